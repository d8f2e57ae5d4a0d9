import json
import math
import shutil
import time
from dataclasses import replace
from itertools import pairwise

import pytest

from jobs.digests.outlet import Clock
from jobs.digests.rounds import resolve_held, send_due, send_now
from jobs.people import decide, person_identities
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from storage.digests.subscriptions import rename_channel
from storage.history.repos import update_repo
from tests.support.digests import POST, at, months_of, periods_of
from tests.support.histories import ADA, CARMEN
from tests.support.slack_checks import assert_no_mention
from tests.support.slack_fake import text_of

FEBRUARY = "2026-02-01T09:00"


def everything(slack, channel):
    return json.dumps(slack.channels[channel].messages, ensure_ascii=False)


def assert_one_january(slack, channel):
    [digest] = slack.messages(channel)
    assert months_of([digest]) == months_of(slack.messages(channel, digest["ts"])) == ["2026-01"]


def test_the_digest_comes_at_its_time_after_a_sync_and_only_once(digests, slack, team):
    digests.tick("2026-02-01T08:59")
    assert not slack.messages(team)
    digests.api.commit("Add late webhooks", by=CARMEN, on="2026-01-31")
    digests.tick(FEBRUARY, times=4)
    assert_one_january(slack, team)
    assert len(digests.requested) == 2
    for message in slack.channels[team].messages:
        assert_no_mention(message)
        assert message["unfurl_links"] is message["unfurl_media"] is False
    assert "Carmen Villalobos" in everything(slack, team)


def test_missed_months_are_posted_oldest_first_a_second_apart(digests, slack, team):
    digests.tick("2026-05-03T12:00")
    assert months_of(slack.messages(team)) == ["2026-01", "2026-02", "2026-03", "2026-04"]
    times = [float(message["ts"]) for message in slack.channels[team].messages]
    assert all(later - earlier >= 1 for earlier, later in pairwise(times))


def test_a_failing_sync_is_waited_for_a_bounded_time_and_then_named(digests, slack, team):
    shutil.rmtree(digests.web.path)
    digests.tick("2026-02-10T09:00", times=4, every=1800)
    assert not slack.messages(team)
    digests.tick(times=1)
    assert "I couldn’t sync acme/web (last synced 20 Jan 2026)" in text_of(slack.messages(team)[0])


def test_by_hand_a_failing_sync_is_tried_once(digests, slack, team):
    shutil.rmtree(digests.web.path)
    digests.go(FEBRUARY)
    digests.send()
    assert len(digests.requested) == 2
    assert "I couldn’t sync acme/web" in text_of(slack.messages(team)[0])


def test_a_first_digest_sent_by_hand_is_not_repeated_by_the_scheduler(digests, slack):
    channel = slack.add_channel("team")
    digests.go("2026-02-10T12:00")
    digests.say("subscribe on the 15th", channel)
    assert [each.period.label for each in digests.send()[channel]] == ["in January 2026"]
    assert digests.send() == {}
    digests.tick("2026-03-16T12:00")
    assert months_of(slack.messages(channel)) == ["2026-01", "2026-02"]


def test_a_month_by_hand_leaves_a_weekly_channel_its_weeks(digests, slack):
    channel = slack.add_channel("team")
    digests.say("subscribe weekly on friday", channel)
    digests.go("2026-02-02T12:00")
    digests.send("2026-01")
    digests.send("2026-01")
    digests.tick()
    assert periods_of(slack.messages(channel)) == [
        "2026-01-01/2026-01-31",
        "2026-01-16/2026-01-22",
        "2026-01-23/2026-01-29",
    ]


def test_a_month_is_refused_until_it_has_ended_in_the_installations_zone(digests, slack, team):
    digests.bylines.configure(BYLINES_TIMEZONE="America/Los_Angeles")
    digests.go("2026-02-01T07:59")
    with pytest.raises(BylinesError, match="has not ended"):
        digests.send("2026-01")
    digests.go("2026-02-01T08:00")
    digests.send("2026-01")
    assert_one_january(slack, team)


@pytest.mark.parametrize("nth", [1, 2])
@pytest.mark.parametrize("after", [False, True])
def test_an_unknown_outcome_is_settled_through_pages_of_other_messages(digests, slack, team, nth, after):
    def chatter():
        threads = [message["ts"] for message in slack.messages(team)]
        for thread in [None, *threads] * 5:
            slack.add_message(team, digests.owner, "Nice", thread)

    slack.page_size = 2
    slack.hook(POST, chatter, abort=True, nth=nth, after=after)
    digests.go(FEBRUARY)
    digests.send()
    assert_one_january(slack, team)
    assert not digests.unfinished(team)


def test_a_request_that_lands_late_is_not_posted_again(digests, slack, team):
    slack.drop(POST)
    digests.tick(FEBRUARY, times=4)
    assert slack.calls_to("conversations.history")
    digests.sender.outlet.client.api_call(POST, json=slack.calls_to(POST)[0].args)
    digests.tick(times=5)
    assert_one_january(slack, team)


def test_by_hand_the_last_failed_attempt_is_settled_too(digests, slack, team):
    slack.fail(POST, "fatal_error", times=math.inf)
    digests.go(FEBRUARY)
    digests.send()
    [left] = digests.unfinished(team)
    assert (left.doubt_at, len(slack.calls_to(POST))) == (None, 4)


def test_a_rate_limit_is_waited_out_while_other_channels_go_ahead(digests, slack, team):
    other = slack.add_channel("other")
    digests.say("subscribe", other)
    slack.rate_limit(POST, retry_after=90, channel=team)
    digests.go(FEBRUARY)
    digests.send()
    assert_one_january(slack, team)
    assert float(slack.messages(other)[0]["ts"]) < at(FEBRUARY) + 5
    assert float(slack.messages(team)[0]["ts"]) >= at(FEBRUARY) + 90


def stop_after_the_first_message(digests, slack):
    slack.fail(POST, "token_revoked", nth=2)
    digests.go(FEBRUARY)
    digests.send()


def test_a_half_posted_thread_is_completed_with_what_it_began_with(digests, slack, team):
    stop_after_the_first_message(digests, slack)
    digests.api.commit("Add late webhooks", by=ADA, on="2026-01-31")
    digests.bylines.sync()
    digests.send()
    assert_one_january(slack, team)
    assert "acme/api: 1 commit" in everything(slack, team)


def test_the_rest_of_a_thread_does_not_name_somebody_who_has_opted_out_since(digests, slack, team):
    digests.api.commit_all([(f"Add report number {n}", None, CARMEN, "2026-01-12", None, None) for n in range(40)])
    digests.api.commit_all(
        [(f"Document step {n}", {f"docs/{n}.md": "Text\n"}, CARMEN, "2026-01-13", None, None) for n in "ab"]
    )
    stop_after_the_first_message(digests, slack)
    assert "Carmen" in digests.unfinished(team)[0].messages[1]
    carmen = digests.bylines.ask("who is Carmen Villalobos").question.people[0]
    decide(digests.installation, Action.HIDE, person_identities(digests.installation, carmen), "terminal")
    digests.send()
    [reply] = slack.messages(team, slack.messages(team)[0]["ts"])
    assert "Carmen" not in json.dumps(reply)


def test_a_deleted_digest_is_not_posted_again_for_its_threads_sake(digests, slack, team):
    stop_after_the_first_message(digests, slack)
    slack.channels[team].messages.clear()
    digests.send()
    assert not slack.messages(team)
    assert not digests.unfinished(team)


def hold(digests, slack, *, after):
    slack.scopes.remove("channels:history")
    slack.drop(POST, after=after)
    digests.tick(FEBRUARY, times=4, every=600)


def test_without_history_the_delivery_is_held_an_admin_told_once_and_later_months_go_on(digests, slack, team):
    admin = slack.add_user("Amir Haddad", admin=True)
    hold(digests, slack, after=True)
    digests.tick("2026-03-01T09:00", times=4)
    assert months_of(slack.messages(team)) == ["2026-01", "2026-02"]
    [notice] = slack.messages(admin)
    assert f"bylines digest resolve {team} --missing" in text_of(notice)
    slack.scopes.add("channels:history")
    digests.tick("2026-03-02T09:00")
    assert [len(slack.messages(team, digest["ts"])) for digest in slack.messages(team)] == [1, 1]


@pytest.mark.parametrize("arrived", [False, True])
def test_an_admin_can_say_whether_a_held_digest_arrived(digests, slack, team, arrived):
    hold(digests, slack, after=arrived)
    resolve_held(digests.installation, team, arrived, time.time())
    digests.tick()
    assert months_of(slack.messages(team)) == ["2026-01"]
    assert not digests.unfinished(team)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"archived": True}, "archived"), ({"members": set()}, "/invite"), ({"shared": True}, "another organisation")],
)
def test_a_lost_channel_is_paused_its_owner_told_once_and_nothing_is_lost(digests, slack, team, change, cause):
    other, before = slack.add_channel("other"), slack.channels[team]
    digests.say("subscribe", other)
    digests.say("subscribe acme/api", team)
    slack.channels[team] = replace(before, **change)
    digests.tick(FEBRUARY)
    digests.tick("2026-03-01T09:00")
    assert not slack.messages(team)
    assert months_of(slack.messages(other)) == ["2026-01", "2026-02"]
    [notice] = slack.messages(digests.owner)
    assert cause in text_of(notice)
    slack.channels[team] = before
    assert "Resumed. This channel gets a digest of acme/api" in digests.say("subscribe", team)
    digests.tick()
    assert months_of(slack.messages(team)) == ["2026-01", "2026-02"]


def test_a_notice_that_slack_turned_away_comes_later(digests, slack, team):
    slack.channels[team].archived = True
    slack.rate_limit(POST, channel=digests.owner)
    digests.tick(FEBRUARY, times=5)
    assert [call.error for call in slack.calls_to(POST)] == ["ratelimited", None]


def test_a_revoked_token_loses_nothing_and_an_hour_of_failures_is_reported_once(digests, slack, team):
    slack.fail(POST, "token_revoked", channel=team, times=12)
    digests.tick(FEBRUARY, times=15, every=1000)
    assert_one_january(slack, team)
    assert ["token_revoked" in text_of(notice) for notice in slack.messages(digests.owner)] == [True]


def test_a_slack_that_refuses_the_connection_leaves_no_doubt(digests, slack, team):
    sender = digests.sender
    digests.go(FEBRUARY)
    slack.hook("conversations.history", lambda: setattr(sender.outlet.client, "base_url", "http://127.0.0.1:9/"))
    send_now(sender, digests.sync)
    [left] = digests.unfinished(team)
    assert (left.messages != (), left.doubt_at) == (True, None)


def test_a_refused_chart_becomes_text_bars(digests, slack, team):
    digests.api.commit_all([(f"Fix Gizmo{n}x", None, ADA, "2026-01-12", None, None) for n in range(10)])
    slack.refuse_charts = True
    digests.tick(FEBRUARY)
    assert slack.calls_to(POST)[0].error == "invalid_blocks"
    assert_one_january(slack, team)


def test_a_digest_that_cannot_be_written_holds_up_no_other_channel(digests, slack, team):
    other, sender = slack.add_channel("other"), digests.sender
    digests.say("subscribe", other)
    broken = replace(sender, write=lambda edition: 1 / 0 if edition.channel == team else sender.write(edition))
    digests.tick(FEBRUARY, times=1)
    send_due(broken, digests.sync)
    assert_one_january(slack, other)
    assert digests.unfinished(team)[0].held


def test_a_tick_leaves_a_long_wait_to_a_later_one(digests, slack, team):
    slack.rate_limit(POST, retry_after=60)
    digests.tick(FEBRUARY, times=1)
    sleeps = []
    send_due(replace(digests.sender, clock=Clock(sleep=sleeps.append)), digests.sync)
    assert (sum(sleeps), len(slack.calls_to(POST))) == (0, 1)


def test_a_restricted_repository_is_in_its_own_channels_digest_only(digests, slack, team):
    secret, narrow = slack.add_channel("secret", private=True), slack.add_channel("narrow")
    digests.say("subscribe", secret)
    digests.say("subscribe */web", narrow)
    with digests.installation.db.write() as session:
        update_repo(session, digests.bylines.repos()[1].id, channel=secret)
    digests.tick(FEBRUARY)
    assert "Boris" in everything(slack, secret)
    assert "Boris" not in everything(slack, team) and "acme/web" not in everything(slack, team)
    assert "covers no repository" in everything(slack, narrow) and "Ada" not in everything(slack, narrow)


def test_a_digest_of_people_follows_them_through_a_merge(digests, slack):
    channel = slack.add_channel("team")
    digests.api.commit("Add billing", by=CARMEN, on="2026-01-11")
    digests.bylines.sync()
    digests.say("subscribe for Carmen", channel)
    ada, carmen = (digests.bylines.ask(f"who is {name}").question.people[0] for name in ("Ada", "Carmen"))
    installation = digests.installation
    decide(
        installation,
        Action.MERGE,
        person_identities(installation, ada),
        "terminal",
        person_identities(installation, carmen),
    )
    digests.tick(FEBRUARY)
    assert "billing" in everything(slack, channel)
    assert "Boris" not in everything(slack, channel)


def test_a_channel_keeps_its_record_when_its_id_changes(digests, slack, team):
    digests.tick(FEBRUARY)
    new = slack.add_channel("team")
    with digests.installation.db.write() as session:
        rename_channel(session, team, new)
    digests.send("2026-01")
    digests.tick("2026-03-01T09:00")
    assert months_of(slack.messages(new)) == ["2026-02"]
