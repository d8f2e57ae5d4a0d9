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
    github.organisations.add(path.partition("/")[0])
    history = office.bylines.history(path.replace("/", "-"))
    history.commit(f"feat: start {path}", {f"{path}.py": f"name = {path!r}\n"}, on=LAST_MONTH)
    if private:
        takeover = {f"{path}.py": f"price = {path!r}\n"}
        history.commit("feat: price the takeover", takeover, by="Quentin Marsh <q@fictional-works.com>", on=LAST_MONTH)
    return github.repo(path, history, private=private)


def arrive(office, github, *paths, private=True):
    hosted = [host(office, github, path, private) for path in paths]
    refresh(office.bylines)
    office.bylines.sync()
    return hosted


@pytest.fixture
def held(office, github):
    arrive(office, github, "acme/merger")
    return office


def sees(office, user, name="acme/merger"):
    return name in text_of(office.command(user, "repos"))


def run(*args, status=0):
    done = CliRunner().invoke(command, args)
    assert done.exit_code == status, done.output
    return done.output + str(done.exception or "")


def test_a_private_repository_is_in_nobodys_answers_and_is_shown_to_admins_and_the_operator(held, github):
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
    assert "held until released" in run("repo", "list")


def test_one_press_after_the_add_opens_todays_private_repositories_and_no_later_one(office, github):
    for name in ("one", "two"):
        host(office, github, f"globex/{name}", private=True)
    added = office.command(office.dana, "add globex/*")
    assert "2 repositories are held" in text_of(added) and office.announced() == []
    arrive(office, github, "globex/three")
    assert not sees(office, office.emil, "globex")

    assert "2 repositories are open" in text_of(office.press(office.dana, added, "Open both"))
    assert "takeover" in text_of(office.dm(office.emil, "repo globex/one"))
    assert [sees(office, office.emil, f"globex/{name}") for name in ("two", "three")] == [True, False]


def test_each_admin_gets_one_message_for_all_that_arrive_together(office, github):
    owner = office.slack.add_user("Olu Brandt", "olu@fictional-works.com", owner=True)
    arrive(office, github, "acme/merger", "acme/second")
    assert len(office.announced()) == 2
    refresh(office.bylines)
    assert office.announced() == []
    [to_dana], [to_owner] = office.slack.messages(office.dana), office.slack.messages(owner)
    assert "acme/merger and acme/second" in text_of(to_dana)

    office.press(office.dana, to_dana, "Open both")
    assert sees(office, office.emil) and "no longer held" in text_of(office.press(owner, to_owner, "Open both"))


def test_a_public_repository_that_is_made_private_is_held_once(office, github):
    [docs] = arrive(office, github, "acme/docs", private=False)
    docs.private = True
    refresh(office.bylines)
    assert not sees(office, office.emil, "acme/docs")
    office.confirm(office.dana, *office.announced())
    refresh(office.bylines)
    assert sees(office, office.emil, "acme/docs")


def test_an_admin_opens_one_from_home_after_being_asked(held):
    asked = held.press(held.dana, held.home(held.dana), "acme/merger")
    assert "Open it to everybody?" in text_of(asked)
    held.press(held.dana, asked, "Keep holding")
    assert "Only an admin" in text_of(held.press(held.emil, asked, "Open it"))
    assert not sees(held, held.emil)
    held.press(held.dana, asked, "Open it")
    refresh(held.bylines)
    assert sees(held, held.emil)


def test_a_held_one_can_be_restricted_and_an_old_button_does_not_open_it(held):
    asked = held.press(held.dana, held.home(held.dana), "acme/merger")
    channel = held.slack.add_channel("deals", [held.dana, held.ada], private=True)
    held.press(held.dana, held.command(held.dana, f"restrict acme/merger <#{channel}|deals>"), "Release it")
    assert "no longer held" in text_of(held.press(held.dana, asked, "Open it"))
    assert (sees(held, held.ada), sees(held, held.emil)) == (True, False)


@pytest.mark.parametrize("verb", ["release", "unrestrict"])
def test_the_operator_releases_one(held, verb):
    assert "acme/site is not held" in run("repo", "release", "merger", "site", status=1)
    assert not sees(held, held.emil)
    assert "open to the whole workspace" in run("repo", verb, "merger")
    assert sees(held, held.emil)


def test_the_operator_is_told_how_many_are_held_and_releases_todays_with_a_pattern(held, github):
    host(held, github, "globex/other", private=True)
    added = run("repo", "add", "globex/*")
    assert "1 repository is held" in added and "bylines repo release 'globex/*'" in added
    run("repo", "release", "ACME/*")
    arrive(held, github, "acme/later")
    assert [sees(held, held.emil, name) for name in ("acme/merger", "acme/later", "globex")] == [True, False, False]
    assert "No repository belongs to nobody" in run("repo", "release", "nobody/*", status=1)


def test_where_the_setting_is_off_home_has_a_switch_that_asks_before_it_opens_anything(office, github):
    assert not any("hold" in label.lower() for label in labels(office.home(office.dana)))
    office.start(BYLINES_HOLD_PRIVATE="false")
    assert "Only an admin" in text_of(office.press(office.emil, office.home(office.dana), "Hold new private ones"))
    office.press(office.dana, office.home(office.dana), "Hold new private ones")
    asked = office.press(office.dana, office.home(office.dana), "Stop holding…")
    arrive(office, github, "acme/second")
    office.press(office.dana, asked, "Stop holding")
    arrive(office, github, "acme/third")
    assert [sees(office, office.emil, f"acme/{name}") for name in ("second", "third")] == [False, True]


def test_a_held_repository_is_not_opened_by_a_second_name(held):
    held.bylines.call("repo", "add", "acme/merger", "--name", "copy")
    assert not sees(held, held.emil, "copy")
