import pytest
from typer.testing import CliRunner

from bot.cli.main import app as command
from jobs.digests.subscriptions import repos_in
from profiles.digests.coverage import Coverage
from tests.support.github_fixtures import github, refresh
from tests.support.slack_fake import text_of
from tests.support.slack_office import LAST_MONTH, labels, said

__all__ = ["github"]
SECRETS = ("merger", "Quentin", "takeover")


@pytest.fixture
def office(office, github):
    """It follows an organisation with one public repository."""
    host(office, github, "acme/site")
    office.command(office.dana, "add acme/*")
    return office


def host(office, github, path, private=False):
    history = office.bylines.history(path.replace("/", "-"))
    if private:
        history.commit("feat: price the takeover", by="Quentin Marsh <quentin@fictional-works.com>", on=LAST_MONTH)
    history.commit(f"feat: start {path}", on=LAST_MONTH)
    github.repo(path, history, private=private)


def arrive(office, github, path="acme/merger", private=True):
    host(office, github, path, private)
    refresh(office.bylines)
    office.bylines.sync()


@pytest.fixture
def held(office, github):
    office.press(office.dana, office.home(office.dana), "Hold new private ones")
    arrive(office, github)
    return office


def sees(office, user, name="acme/merger"):
    return name in text_of(office.command(user, "repos"))


def run(*args, status=0):
    done = CliRunner().invoke(command, args)
    assert done.exit_code == status, done.output
    return done.output + str(done.exception or "")


def test_by_default_a_private_repository_is_open_and_only_admins_are_offered_the_switch(office, github):
    arrive(office, github)
    assert sees(office, office.emil)
    assert "Hold new private ones" not in labels(office.home(office.emil))
    refused = office.press(office.emil, office.home(office.dana), "Hold new private ones")
    assert "Only an admin" in text_of(refused)
    run("repo", "remove", "acme/*")
    assert "Private repositories" not in text_of(office.home(office.dana))


def test_a_held_repository_is_in_nobodys_answers_and_is_shown_to_admins_and_the_operator(held, github):
    arrive(held, github, "acme/docs", private=False)
    assert sees(held, held.emil, "acme/docs")
    questions = ("repos", "who is ada", "contributors", "digest last month", "who is marsh", "export commits")
    shown = [
        each for user in (held.dana, held.ada) for text in questions for each in held.all(held.slack.dm(user, text))
    ]
    everything = said([*shown, held.home(held.ada)]) + str(held.slack.files)
    assert [secret for secret in SECRETS if secret in everything] == []
    with held.bylines.installation.db.read() as session:
        assert "acme/merger" not in [repo.name for repo in repos_in(session, Coverage(), held.team)]
    home = text_of(held.home(held.dana))
    assert "acme/merger" in home and "Invite me to each channel" not in home
    assert held.slack.calls_to("conversations.members") == []
    assert "held until released" in run("repo", "list")


def test_an_admin_releases_one_after_being_asked(held):
    asked = held.press(held.dana, held.home(held.dana), "acme/merger")
    assert "Release acme/merger?" in text_of(asked)
    held.press(held.dana, asked, "Keep holding")
    assert "Only an admin" in text_of(held.press(held.emil, asked, "Release"))
    assert not sees(held, held.emil)
    held.press(held.dana, asked, "Release")
    refresh(held.bylines)
    assert sees(held, held.emil)


def test_a_held_one_can_be_restricted_and_an_old_button_does_not_open_it(held):
    asked = held.press(held.dana, held.home(held.dana), "acme/merger")
    channel = held.slack.add_channel("deals", [held.dana, held.ada], private=True)
    held.press(held.dana, held.command(held.dana, f"restrict acme/merger <#{channel}|deals>"), "Release it")
    assert "no longer held" in text_of(held.press(held.dana, asked, "Release"))
    assert (sees(held, held.ada), sees(held, held.emil)) == (True, False)


@pytest.mark.parametrize("verb", ["release", "unrestrict"])
def test_the_operator_releases_one(held, verb):
    assert "acme/site is not held" in run("repo", "release", "merger", "site", status=1)
    assert not sees(held, held.emil)
    assert "open to the whole workspace" in run("repo", verb, "merger")
    assert sees(held, held.emil)


def test_switching_off_asks_first_and_releases_nothing(held, github):
    asked = held.press(held.dana, held.home(held.dana), "Stop holding…")
    arrive(held, github, "acme/second")
    held.press(held.dana, asked, "Stop holding")
    arrive(held, github, "acme/third")
    assert [sees(held, held.emil, f"acme/{name}") for name in ("merger", "second", "third")] == [False, False, True]


def test_the_setting_holds_what_an_admin_adds_and_home_cannot_undo_it(office, github):
    office.start(BYLINES_HOLD_PRIVATE="true")
    host(office, github, "acme/merger", private=True)
    added = text_of(office.command(office.dana, "add acme/*"))
    assert "I am holding acme/merger" in added and "Everybody" not in added
    assert not sees(office, office.emil)
    assert not any("hold" in label.lower() for label in labels(office.home(office.dana)))


def test_a_held_repository_is_not_opened_by_a_second_name(held):
    held.bylines.call("repo", "add", "acme/merger", "--name", "copy")
    assert not sees(held, held.emil, "copy")
