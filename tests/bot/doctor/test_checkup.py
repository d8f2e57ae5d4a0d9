import shutil

import pytest

from bot.doctor import machine
from bot.doctor.checkup import check_up
from bot.doctor.finding import Verdict
from bot.questions.question import Intent
from jobs.settings import load_settings
from profiles.periods import month_period
from storage.digests.deliveries import claim_delivery
from tests.support.digests import subscription
from tests.support.slack_fake import FakeSlack
from tests.support.teams import shop

MARCH = month_period("2026-03")


@pytest.fixture
def slack(bylines):
    with FakeSlack() as slack:
        bylines.configure(**slack.env(socket_mode=True))
        yield slack


def found(verdict=Verdict.FAIL):
    return {finding.subject: finding.text for finding in check_up(load_settings()) if finding.verdict is verdict}


def subscribe(bylines, slack, name, paused=None, **options):
    channel = slack.add_channel(name, [], **options)
    with bylines.installation.db.write() as session:
        session.add(subscription(channel, f"#{name}", "U1", MARCH, paused=paused))
    return channel


def test_a_sound_installation_passes_with_every_screen_validated_and_nothing_shown(bylines, slack):
    shop(bylines)
    subscribe(bylines, slack, "team")
    lines = bylines.run("doctor").stdout.splitlines()
    passed = {line[6:].partition(":")[0] for line in lines if line.startswith("ok")}
    answers = set(list(Intent)[: list(Intent).index(Intent.NONE)])
    assert {f"screen {name}" for name in (*answers, "Home", "posted digest", "claim form", "digest form")} <= passed
    assert {"git", "database", "repository acme/shop", "Slack connection", "Slack scopes", "channel #team"} <= passed
    assert "Ada Lindgren" in str([call.args for call in slack.calls_to("blocks.validate")])
    assert not slack.shown


def test_an_empty_installation_passes(slack):
    assert found() == {}


def test_without_a_slack_token_the_rest_is_checked_and_a_failure_sets_the_exit_status(bylines):
    history = bylines.history()
    history.commit("feat: start")
    bylines.add(history.url)
    assert found() == {}
    shutil.rmtree(history.path)
    done = bylines.run("doctor", status=1)
    assert "FAIL  repository acme/app: Cannot reach" in done.stdout
    assert "skip  Slack: SLACK_BOT_TOKEN is not set" in done.stdout
    assert done.stderr == "1 check failed.\n"


def test_a_repository_that_is_back_still_shows_its_last_error(bylines):
    history = shop(bylines)
    away = history.path.rename(history.path.with_name("away"))
    bylines.sync()
    assert "is not a folder" in found()["repository acme/shop"]
    away.rename(history.path)
    assert "can be reached now, but its last sync failed" in found()["repository acme/shop"]


@pytest.mark.parametrize(
    ("setting", "subject", "cure"),
    [
        ({"SLACK_BOT_TOKEN": "xoxb-mistyped-token"}, "Slack bot token", "Copy the bot token"),
        ({"SLACK_APP_TOKEN": "xapp-mistyped-token"}, "Slack connection", "connections:write"),
        ({"SLACK_APP_TOKEN": ""}, "Slack connection", "SLACK_SIGNING_SECRET"),
        ({"BYLINES_DATABASE_URL": "postgresql://me@127.0.0.1:9/app"}, "database", "Check the server"),
        ({"BYLINES_REPOS": "/"}, "repositories", "not a git repository"),
        ({"BYLINES_LLM_URL": "http://127.0.0.1:9/", "BYLINES_LLM_MODEL": "small"}, "model", "BYLINES_LLM_URL"),
        ({"GITHUB_TOKEN": "some-token"}, "GitHub", "GitHub"),
        ({"PATH": ""}, "git", "Install git"),
    ],
)
def test_one_bad_setting_fails_its_own_check_with_the_cure(bylines, slack, setting, subject, cure):
    bylines.configure(**setting)
    failures = found()
    assert list(failures) == [subject]
    assert cure in failures[subject]


def test_an_old_git_and_a_broken_skills_file_fail(bylines, monkeypatch, tmp_path):
    monkeypatch.setattr(machine, "version", lambda: "2.9.5")
    (tmp_path / "skills.toml").write_text("[[")
    bylines.configure(BYLINES_SKILLS_FILE=tmp_path / "skills.toml")
    assert list(found()) == ["git", "skills file"]


def test_missing_scopes_unusable_channels_and_held_digests_are_named(bylines, slack):
    slack.scopes.discard("users:read.email")
    subscribe(bylines, slack, "old", archived=True)
    subscribe(bylines, slack, "left", bot_member=False)
    subscribe(bylines, slack, "back", paused="It was archived.")
    channel = subscribe(bylines, slack, "team")
    with bylines.installation.db.write() as session:
        claim_delivery(session, channel, MARCH, 0)
        session.run_sql("UPDATE deliveries SET held = TRUE, doubt_at = 1, problem = 'I may not read the history.'")
    cures = {
        "Slack scopes": "users:read.email",
        "channel #old": "Unarchive",
        "channel #left": "/invite",
        "channel #back": "/bylines subscribe",
        "digests": f"bylines digest resolve {channel}",
    }
    assert {subject: cures[subject] in text for subject, text in found().items()} == dict.fromkeys(cures, True)


def test_a_refused_screen_fails_alone_and_a_refused_chart_is_only_noted(bylines, slack):
    shop(bylines)
    slack.fail("blocks.validate", "invalid_blocks")
    assert list(found()) == ["screen profile"]
    slack.refuse_charts = True
    assert "text bars" in found(Verdict.NOTE)["screen repo"]


def test_a_slack_without_the_method_skips_the_screens(slack):
    slack.fail("blocks.validate", "unknown_method")
    assert "blocks.validate" in found(Verdict.SKIP)["screens"]
