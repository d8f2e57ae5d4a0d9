import pytest

from bot.slack.handlers.sources import checked_source
from profiles.errors import BylinesError
from storage.digests.subscriptions import list_subscriptions
from storage.history.repos import update_repo
from tests.support.github_fixtures import github
from tests.support.slack_checks import text_of
from tests.support.slack_office import labels

__all__ = ["github"]


def names(office):
    return [repo.name for repo in office.bylines.repos()]


def test_only_admins_change_repositories_and_people(office):
    before = office.bylines.repos()
    commands = ("add acme/api", "remove app", "remove nothing", "restrict app here", "unrestrict app")
    for text in (*commands, "merge ada and boris"):
        for refusal in office.everywhere(office.ada, text):
            assert text_of(refusal).startswith("Only an admin can"), text
    for text, button in (("remove app", "Remove"), ("merge ada and nightowl", "Merge them")):
        assert "Only an admin" in text_of(office.press(office.ada, office.command(office.dana, text), button))
    assert office.bylines.repos() == before


def test_an_added_repository_is_synced_and_can_be_restricted_and_removed_before_that(office):
    office.start(BYLINES_ADMINS=office.emil, BYLINES_ALLOWED_HOSTS="git.invalid")
    added = office.command(office.emil, "add <https://git.invalid/acme/api.git>")
    assert text_of(added).startswith("Added acme/api. Say /bylines status")
    assert office.requested == [office.bylines.repos()[0].id]
    assert office.bylines.repos()[0].held and labels(added) == ["Open it", "Keep holding"]

    office.confirmed(office.emil, "restrict api", office.team)
    assert office.bylines.repos()[0].channel == office.team
    assert "Nothing has changed" in text_of(
        office.press(office.emil, office.command(office.emil, "remove api"), "Cancel")
    )
    assert names(office) == ["acme/api", "acme/app"]
    question = office.command(office.emil, "remove api")
    press = office.slack.click(office.emil, question, "Remove")
    office.all(press)
    assert text_of(question) == "Removed acme/api." and names(office) == ["acme/app"]
    assert "any more" in text_of(office.one(press))


def test_nothing_on_the_server_and_no_other_host_can_be_added(office, tmp_path):
    office.start(BYLINES_ALLOWED_HOSTS="git.invalid")
    (tmp_path / "local").mkdir()
    folder = office.bylines.history("local/folder")
    folder.commit("feat: start")
    others = ("https://other.invalid/a/b", "http://git.invalid/a/b", "https://u:hunter2@git.invalid/a/b")
    for source in (folder.path, folder.url, *others):
        assert "hunter2" not in text_of(office.command(office.dana, f"add {source}"))
    assert names(office) == ["acme/app"] and office.requested == []

    office.command(office.dana, "add local/folder.git")
    assert office.bylines.repos()[1].source == "http://127.0.0.1:9/local/folder.git"


@pytest.mark.parametrize(
    "source",
    [
        "acme/app",
        "acme/*",
        "https://git.invalid/a/b/c.git",
        "ssh://git@git.invalid:7999/a/b",
        "git@git.invalid:a/b.git",
    ],
)
def test_plain_urls_and_shorthand_are_sources(source):
    assert checked_source(source) == source


@pytest.mark.parametrize(
    "source",
    [
        *("", ".", "../app", "acme/..", "~/app", "/srv/app", "a/b/c", "file:///srv/app", "--branch=x", "-a/b"),
        *("acme/app --name x", "ext::true", "git://git.invalid/a/b", "git@git.invalid:-x", "git.invalid:a/b"),
        *("ssh://other.invalid%2f@git.invalid/a", "https://other.invalid\\@git.invalid/a", "https://git.invalid/a?t=1"),
    ],
)
def test_paths_options_and_urls_that_could_be_read_two_ways_are_not(source):
    with pytest.raises(BylinesError, match="https or ssh URL"):
        checked_source(source)


def test_a_restriction_needs_a_channel_that_the_bot_can_read_and_an_admin_outside_it_can_lift_it(office):
    slack = office.slack
    unseen = slack.add_channel("unseen", [office.ada], private=True, bot_member=False)
    assert "Invite me" in text_of(office.command(office.dana, f"restrict app to <#{unseen}|unseen>"))
    assert "which channel" in text_of(office.command(office.dana, "restrict app #nowhere"))
    assert "which channel" in text_of(office.dm(office.dana, "restrict app"))
    assert office.bylines.repos()[0].channel is None

    slack.channels[unseen].members.add(slack.bot_user_id)
    office.confirmed(office.dana, f"restrict app <#{unseen}>")
    assert "Boris" in text_of(office.dm(office.ada, "who is boris"))
    assert "Boris" not in text_of(office.dm(office.dana, "who is boris"))
    office.press(office.dana, office.dm(office.dana, "unrestrict app"), "Open it")
    assert "Boris" in text_of(office.dm(office.dana, "who is boris"))


def test_restrictions_and_subscriptions_follow_a_channel_to_its_new_id(office):
    security = office.add_vault(office.boris)
    office.command(office.boris, "subscribe", security)
    office.all(
        office.slack.event({"type": "channel_id_changed", "old_channel_id": security, "new_channel_id": "C0NEW"})
    )

    assert [repo.channel for repo in office.bylines.repos()] == [None, "C0NEW"]
    with office.bylines.installation.db.read() as session:
        assert [each.channel for each in list_subscriptions(session)] == ["C0NEW"]


def test_a_merge_can_be_undone_once(office):
    merged = office.confirmed(office.dana, f"merge <@{office.ada}|ada> and nightowl")
    assert "Commits: 4\n" in text_of(office.command(office.ada, "me"))
    undo = office.slack.click(office.dana, office.press(office.dana, merged, "Undo"), "Undo the merge")
    assert text_of(office.one(undo)) == "The merge is undone."
    assert "Commits: 3\n" in text_of(office.command(office.ada, "me"))
    assert "already" in text_of(office.one(undo))


def test_adding_a_tracked_repository_again_never_changes_its_address_unasked(office, github):
    github.repo("acme/site", office.history)
    office.bylines.add("acme/site", "acme/site")
    working = office.bylines.repos()[1].source
    assert labels(office.command(office.dana, "add ACME/Site")) == []

    asked = office.command(office.dana, "add git@127.0.0.1:acme/site.git")
    assert "I track that already" in text_of(asked) and "instead of the address that I use now?" in text_of(asked)
    assert office.bylines.repos()[1].source == working


def test_members_are_told_why_a_sync_failed_without_a_path_or_a_host(office):
    office.history.path.rename(office.history.path.with_name("moved"))
    office.bylines.sync()
    site = office.bylines.history("site")
    site.commit("feat: start")
    site_id = office.bylines.add(site, "acme/site")
    with office.bylines.installation.db.write() as session:
        error = "Cannot fetch https://git.internal.example/a.git: Could not resolve host: buildbox. Check the URL."
        update_repo(session, site_id, error=error)
    for user in (office.ada, office.dana):
        status = text_of(office.command(user, "status"))
        assert "Its folder on the server is gone" in status and "I couldn’t fetch it" in status
        assert not [word for word in (str(office.bylines.folder), "internal", "buildbox") if word in status]
    assert str(office.history.path) in office.bylines.text("status").replace("\\", "")
