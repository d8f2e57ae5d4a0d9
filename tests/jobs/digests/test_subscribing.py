from datetime import time

import pytest

from bot.questions.directory import Directory
from bot.questions.encoding import decode
from bot.render.markdown import to_markdown
from bot.render.reply import Reply
from bot.slack.digests.status import channel_status
from jobs.teams import Editor, add_to_team
from profiles.digests.schedule import Schedule
from storage.history.repos import update_repo
from tests.support.digests import months_of, periods_of
from tests.support.histories import BORIS
from tests.support.slack_checks import text_of


def test_subscribing_says_when_the_first_digest_comes_offers_a_preview_and_posts_nothing(digests, slack):
    channel = slack.add_channel("team")
    reply = digests.reply("subscribe api", channel)
    assert "acme/api, monthly on the 1st at 09:00 UTC" in to_markdown(reply)
    assert "Sun 1 Feb 2026 at 09:00 UTC, on the work in January 2026" in to_markdown(reply)
    preview = decode(reply.parts[-1].items[0].value)
    assert (preview.intent, preview.repos) == ("digest", (digests.bylines.repos()[0].id,))
    assert preview.period.label == "in December 2025"
    digests.tick()
    assert not slack.messages(channel)


def test_schedules_are_understood_in_natural_forms(digests, team):
    for words, expected in {
        "weekly": Schedule(weekday=0),
        "to the weekly digest on Fridays at 2pm": Schedule(weekday=4, at=time(14)),
        "every thurs 14:30 europe/berlin": Schedule(weekday=3, at=time(14, 30), zone="Europe/Berlin"),
        "on the 15th at 12am": Schedule(day=15, at=time(0)),
        "monthly on 15 at 7": Schedule(day=15, at=time(7)),
        "on the last day of the month, at noon UTC": Schedule(day=31, at=time(12), zone="UTC"),
        "on the first at 9.15 p.m. in America/New_York time": Schedule(at=time(21, 15), zone="America/New_York"),
        "once a week, wednesday": Schedule(weekday=2),
        "all repos": Schedule(),
    }.items():
        digests.say("unsubscribe", team)
        assert "Subscribed" in digests.say(f"subscribe {words}", team), words
        assert digests.subscription(team).schedule == expected, words


def test_repositories_and_people_are_understood_in_natural_forms(digests, team):
    for words, covers in {
        "api web": "acme/api and acme/web,",
        "acme/* */web": "acme/* and */web,",
        "https://github.com/acme/api.git, weekly": "acme/api, weekly",
        "for Ada and Boris": "Ada Lindgren and Boris Okonkwo in all repositories",
        "web for boris okonkwo on the 2nd": "Boris Okonkwo in acme/web, monthly on the 2nd",
        "<@U1|ada> <@U2> api": "Ada Lindgren and Boris Okonkwo in acme/api",
        "to the digest for Ada": "Ada Lindgren in all repositories",
        "all except web": "all repositories, leaving out acme/web,",
        "app/ in api": "app/ in acme/api,",
        "fixes about export, weekly": "all repositories on “export” (fixes only), weekly",
    }.items():
        digests.say("unsubscribe", team)
        people = {"U1": "ada@fictional-works.com", "U2": "boris@fictional-works.com"}
        assert f"gets a digest of {covers}" in digests.say(f"subscribe {words}", team, people=people), words


def test_words_that_are_not_understood_change_nothing(digests, team):
    digests.say("subscribe api on the 3rd", team)
    before = digests.subscription(team)
    for words, cause in {
        "daily": "“daily”",
        "every 2 weeks": "don’t know",
        "apii": "Did you mean acme/api",
        "other/*": "No repository matches",
        "for Ada Sample": "“Ada Sample”",
        "<@U9|zed>": "no commits by @zed",
        "at 25:00": "no time of day",
        "at 13pm": "no time of day",
        "on the 32nd": "No month has",
        "monthly on friday": "one schedule",
        "monday and friday": "one schedule",
        "first monday": "don’t know",
        "at 9 EST": "“EST”",
        "Europe/Berlinn": "don’t know",
        "all except": "Except what",
        "about quantum": "No commit mentions “quantum”",
        "my team": "no team",
        "15": "“15”",
    }.items():
        answer = digests.say(f"subscribe {words}", team)
        assert cause in answer and "Nothing has changed" in answer, words
    assert digests.subscription(team) == before


def test_a_channel_that_cannot_get_a_digest_is_told_the_cure(digests, slack):
    for channel, cure in {
        slack.add_channel("public", bot_member=False): "/invite",
        slack.add_channel("private", private=True, bot_member=False): "/invite",
        slack.add_channel("old", archived=True): "Unarchive",
        slack.add_channel("partners", shared=True): "an admin has to",
    }.items():
        assert cure in digests.say("subscribe", channel)
        assert digests.subscription(channel) is None


def test_an_admins_say_counts_only_for_a_channel_that_was_shared_then(digests, slack):
    shared, later = slack.add_channel("partners", shared=True), slack.add_channel("team")
    for channel in (shared, later):
        digests.say("subscribe", channel, admin=True)
    slack.channels[later].shared = True
    digests.tick("2026-02-01T09:00")
    assert (months_of(slack.messages(shared)), slack.messages(later)) == (["2026-01"], [])


def test_a_repository_of_another_channel_is_refused(digests, team):
    with digests.installation.db.write() as session:
        update_repo(session, digests.bylines.repos()[1].id, channel="C0OTHER")
    assert "restricted to another channel" in digests.say("subscribe web", team)


def test_changing_the_schedule_covers_every_day_once(digests, slack, team):
    for moment, words in (
        ("2026-02-01T10:00", "on the 15th"),
        ("2026-03-10T10:00", "on the 1st"),
        ("2026-03-11T10:00", "weekly on friday"),
        ("2026-03-21T10:00", "monthly"),
        ("2026-05-01T10:00", ""),
    ):
        digests.tick(moment)
        digests.say(f"subscribe {words}", team)
    assert periods_of(slack.messages(team)) == [
        "2026-01-01/2026-01-31",
        "2026-02-01/2026-02-28",
        "2026-03-01/2026-03-12",
        "2026-03-13/2026-03-19",
        "2026-03-20/2026-03-31",
        "2026-04-01/2026-04-30",
    ]


def test_a_month_sent_by_hand_is_taken_out_of_the_first_period_after_a_change(digests, slack, team):
    digests.say("subscribe on the 15th", team)
    digests.go("2026-02-10T10:00")
    digests.say("subscribe weekly on friday", team)
    digests.send("2026-01")
    digests.tick("2026-02-13T09:00")
    assert periods_of(slack.messages(team)) == ["2026-01-01/2026-01-31", "2026-02-01/2026-02-12"]


def test_unsubscribing_stops_the_digest_and_subscribing_again_repeats_none(digests, slack, team):
    digests.tick("2026-02-01T09:00")
    assert "Unsubscribed" in digests.say("unsubscribe", team)
    assert "gets no digest" in digests.say("unsubscribe", team)
    assert "on the work in February" in digests.say("subscribe on the 15th", team)
    digests.say("unsubscribe", team)
    digests.tick("2026-04-01T09:00")
    assert months_of(slack.messages(team)) == ["2026-01"]


@pytest.mark.parametrize(
    ("start", "leaving", "answer"),
    [
        ("api web", "web", "now gets a digest of acme/api,"),
        ("api", "api", "Unsubscribed"),
        ("api for Ada", "Ada", "Unsubscribed"),
        ("acme/*", "web", "Nothing has changed"),
    ],
)
def test_unsubscribing_from_a_part_never_widens_the_digest(digests, team, start, leaving, answer):
    digests.say(f"subscribe {start}", team)
    assert answer in digests.say(f"unsubscribe {leaving}", team)
    assert (digests.subscription(team) is None) == (answer == "Unsubscribed")


def test_narrowing_a_private_digest_speaks_of_no_channel(digests, slack):
    direct = slack.dm_channel(digests.owner)
    digests.say("subscribe api web", direct)
    assert "You now get a digest of acme/api," in digests.say("unsubscribe web", direct)


def test_status_shows_the_last_and_next_digest_and_other_channels_to_admins_only(digests, slack, team):
    def status(channel, admin):
        return to_markdown(Reply((), channel_status(digests.installation, channel, admin, Directory([], []))))

    private = slack.add_channel("layoffs", private=True)
    digests.say("subscribe", private)
    digests.tick("2026-02-01T09:00")
    own = status(team, admin=False)
    assert "Sun 1 Feb 2026 at 09:00 UTC, on the work in January" in own and "Sun 1 Mar 2026 at 09:00 UTC" in own
    assert private not in own
    overview = status(None, admin=True)
    assert "#team" in overview and private in overview and "layoffs" not in overview


def test_changing_one_part_keeps_the_others(digests, team):
    digests.say("subscribe api for Ada weekly on friday at 14:00", team)
    for words, expected in {
        "at 10am": "Ada Lindgren in acme/api, weekly on Friday at 10:00",
        "web": "Ada Lindgren in acme/web, weekly on Friday at 10:00",
        "everybody, about export": "acme/web on “export”, weekly on Friday at 10:00",
        "": "acme/web on “export”, weekly on Friday at 10:00",
        "everything": "all repositories, weekly on Friday at 10:00",
    }.items():
        assert f"gets a digest of {expected}" in digests.say(f"subscribe {words}", team), words


def test_a_change_that_makes_an_old_digest_due_says_so(digests, slack, team):
    digests.say("subscribe on the 25th", team)
    digests.tick("2026-02-10T10:00")
    assert "follows in a moment" not in digests.say("subscribe api", team)
    digests.tick()
    assert slack.messages(team) == []
    assert "follows in a moment" in digests.say("subscribe on the 5th", team)


def test_a_teams_digest_comes_privately_each_monday_and_says_its_scope(digests, slack):
    ada = digests.bylines.ask("who is Ada").question.people
    add_to_team(digests.installation, "exports", ada, (), Editor(digests.owner))
    direct = slack.dm_channel(digests.owner)
    assert "You get a digest of the exports team in all repositories" in digests.say("subscribe my team weekly", direct)
    digests.tick("2026-02-16T10:00", times=8)
    quiet, *_, busy = (text_of(message).splitlines()[0] for message in slack.messages(direct))
    assert "Nothing by the exports team landed in acme/api and acme/web in the week of 19 Jan 2026" in quiet
    assert "1 commit" in busy and "by the exports team landed in acme/api in the week of 9 Feb 2026" in busy


def test_a_notice_links_to_a_private_channel_instead_of_giving_its_id(digests, slack):
    private = slack.add_channel("layoffs", private=True)
    digests.say("subscribe", private)
    slack.channels[private].archived = True
    digests.tick("2026-02-01T09:00")
    [notice] = slack.messages(digests.owner)
    assert "paused the digest in a private channel." in text_of(notice) and private not in notice["text"]
    assert f"channel={private}" in str(notice["blocks"])


def test_unsubscribe_me_does_not_end_a_channels_digest_about_several_people(digests, team):
    digests.say("subscribe for Ada and Boris", team)
    assert "Nothing has changed" in digests.say("unsubscribe me", team)
    digests.say("unsubscribe", team)
    digests.say("subscribe", team)
    assert "Unsubscribed" in digests.say("unsubscribe me", team)


def test_unsubscribing_from_another_schedule_than_the_channels_stops_nothing(digests, team):
    digests.say("subscribe weekly", team)
    for text in ("unsubscribe monthly", "stop the monthly digest"):
        assert "The digest here is weekly" in digests.say(text, team)
    assert "Unsubscribed" in digests.say("stop the weekly digest", team)


def test_a_digest_never_covers_and_leaves_out_the_same_thing(digests, team):
    digests.say("subscribe except api", team)
    assert "leaving out" not in digests.say("subscribe api", team).partition("This replaces")[0]
    assert "leaves out all that" in digests.say("subscribe except api", team)
    assert digests.subscription(team).scope.without is None


def test_a_channel_with_a_guest_needs_an_admin_and_one_who_joins_later_pauses_the_digest(digests, slack, team):
    guest = slack.add_user("Gil Visitor", guest=True)
    clients = slack.add_channel("clients", [digests.owner, guest])
    assert "Guests are in the channel, so an admin has to" in digests.say("subscribe", clients)
    assert "Guests are in this channel, and will read it too" in digests.say("subscribe", clients, admin=True)

    slack.channels[team].members.add(guest)
    digests.tick("2026-02-01T09:00")
    assert (months_of(slack.messages(clients)), slack.messages(team)) == (["2026-01"], [])
    assert "Guests are in the channel" in text_of(slack.messages(digests.owner)[0])

    digests.say("subscribe", team, admin=True)
    slack.channels[clients].shared = True
    digests.tick("2026-03-01T09:00", times=4)
    assert [months_of(slack.messages(each)) for each in (team, clients)] == [["2026-01", "2026-02"], ["2026-01"]]


def test_the_private_digest_of_somebody_who_becomes_a_guest_is_paused(digests, slack):
    digests.say("subscribe", direct := slack.dm_channel(digests.owner))
    slack.users[digests.owner]["is_restricted"] = True
    digests.tick("2026-02-01T09:00")
    assert digests.subscription(direct).paused and not [each for each in slack.messages(direct) if "metadata" in each]


@pytest.mark.parametrize(
    ("commands", "covers"),
    [
        (("subscribe except web", "subscribe except Ada"), "all repositories, leaving out Ada Lindgren and acme/web,"),
        (("subscribe except web, Ada", "subscribe everybody"), "all repositories, leaving out acme/web,"),
        (("subscribe api for Ada", "subscribe to all fixes"), "Ada Lindgren in acme/api (fixes only),"),
        (("subscribe api fixes", "subscribe all kinds"), "acme/api, monthly"),
        (("subscribe api about export", "unsubscribe about Export"), "acme/api, monthly"),
        (("subscribe api fixes", "unsubscribe fixes"), "acme/api, monthly"),
    ],
)
def test_a_command_changes_only_the_part_that_it_names(digests, team, commands, covers):
    *_, last = (digests.say(command, team) for command in commands)
    assert f"gets a digest of {covers}" in last


def test_a_folder_that_the_digests_repositories_lack_is_refused(digests, team):
    digests.web.commit_all([("Add a theme", {"themes/dark.css": "a {}\n"}, BORIS, "2026-01-12", None, None)])
    digests.sync(digests.bylines.repos()[1].id)
    assert "no “themes/” in acme/api" in digests.say("subscribe themes/ in api", team)
    digests.say("subscribe themes/", team)
    assert "no “themes/” in acme/api" in digests.say("subscribe api", team)
    assert digests.subscription(team).scope.everywhere


def test_an_unknown_word_or_url_gets_no_strangers_name(digests, team):
    for words in ("boring", "for lingering", "https://git.example/boris/ada"):
        answer = digests.say(f"subscribe {words}", team)
        assert "Nothing has changed" in answer and "Okonkwo" not in answer and "Lindgren" not in answer, words
    assert "Did you mean Boris Okonkwo" in digests.say("subscribe for Boris Okonkow", team)
