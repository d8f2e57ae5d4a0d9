import pytest
from typer.testing import CliRunner

from bot.cli.main import app as command
from jobs.forge.following import add_owner, remove_owner
from jobs.sync.tracking import (
    add_configured,
    find_repo,
    remove_repo,
    restrict_repo,
)
from profiles.errors import BylinesError
from tests.support.github_fixtures import add_source, refresh


@pytest.fixture
def host(bylines, github):
    def host(path, **traits):
        history = bylines.history(f"hosted{len(github.repos)}")
        history.commit(f"Start {path}")
        return github.repo(path, history, **traits)

    return host


def run(*args):
    done = CliRunner().invoke(command, args, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def names(bylines):
    return [repo.name for repo in bylines.repos()]


def test_an_organisation_is_paged_to_the_end_without_forks_and_archives_unless_asked(bylines, host):
    for letter in "abcd":
        host(f"acme/{letter}", private=letter == "d")
    host("acme/fork", fork=True)
    host("acme/old", archived=True)
    assert [repo.name for repo in add_source(bylines.installation, "Acme/*")] == [
        "acme/a",
        "acme/b",
        "acme/c",
        "acme/d",
    ]
    add_owner(bylines.installation, "acme", forks=True)
    assert names(bylines)[4:] == ["acme/fork"]
    add_owner(bylines.installation, "acme", archived=True)
    assert names(bylines)[4:] == ["acme/fork", "acme/old"]


def test_a_users_private_repositories_are_listed_and_nobody_elses(bylines, host):
    host("ada-l/notes", private=True)
    host("ada-l/site")
    host("cvilla/site")
    assert [repo.name for repo in add_source(bylines.installation, "ada-l/*")] == ["ada-l/notes", "ada-l/site"]


def test_an_unknown_owner_is_refused_and_not_followed(bylines, github):
    with pytest.raises(BylinesError, match="no organisation or user called nobody"):
        add_source(bylines.installation, "nobody/*")
    assert refresh(bylines) == []


def test_a_second_sync_with_nothing_new_costs_at_most_two_requests_a_repository(bylines, github, host):
    for path in ("acme/a", "acme/b", "solo/c"):
        repo = host(path)
        for number in range(1, 6):
            repo.pull(number, "Change", "ada-l", "2026-03-10", reviews=["cvilla"])
    add_source(bylines.installation, "acme/*")
    add_source(bylines.installation, "solo/c")
    bylines.sync()
    refresh(bylines)
    github.api_calls()
    bylines.sync()
    assert refresh(bylines) == []
    assert github.api_calls() == [
        *("/orgs/acme/repos", "/repos/solo/c"),
        *("/repos/acme/a/pulls", "/repos/acme/b/pulls", "/repos/solo/c/pulls"),
    ]


@pytest.mark.parametrize("source", ["acme/*", "acme/app"])
@pytest.mark.parametrize("path", ["acme/shop", "globex/app"])
def test_a_renamed_or_transferred_repository_keeps_its_data_and_restriction(bylines, github, host, source, path):
    hosted = host("acme/app", private=True)
    bylines.configure(BYLINES_REPOS=source)
    add_configured(bylines.installation)
    refresh(bylines)
    bylines.sync()
    restrict_repo(bylines.installation, before := bylines.repos()[0], "C0SECRET")
    hosted.move(path)
    hosted.history.commit("Carry on")
    assert refresh(bylines) == []
    add_configured(bylines.installation)
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]
    [after] = bylines.repos()
    assert (after.id, after.name, after.channel, after.url) == (before.id, path, "C0SECRET", f"{github.url}/{path}")


def test_a_tracked_repository_is_not_listed_twice_and_keeps_a_chosen_name(bylines, host):
    hosted = host("acme/app")
    bylines.add("acme/app", name="billing")
    hosted.move("acme/shop")
    add_source(bylines.installation, "acme/*")
    assert names(bylines) == ["billing"]


def test_a_new_repository_under_a_freed_name_is_another_repository(bylines, host):
    old = host("acme/app")
    [before] = add_source(bylines.installation, "acme/*")
    old.move("acme/legacy")
    host("acme/app")
    refresh(bylines)
    assert names(bylines) == ["acme/app", "acme/legacy"]
    assert find_repo(bylines.installation, "acme/legacy").id == before.id


def test_one_that_disappears_keeps_its_data_and_is_flagged_until_it_returns(bylines, github, host):
    hosted = host("acme/app")
    add_source(bylines.installation, "acme/*")
    bylines.sync()
    github.repos.remove(hosted)
    [problem] = refresh(bylines)
    assert problem.startswith("acme/app is no longer listed on GitHub")
    assert "no longer listed" in run("repo", "list")
    assert len(bylines.rows()) == 1
    github.repos.append(hosted)
    assert refresh(bylines) == []


def test_a_deleted_repository_is_not_overwritten_by_its_namesake(bylines, github, host):
    old = host("acme/app")
    add_source(bylines.installation, "acme/*")
    bylines.sync()
    new = host("acme/app")
    new.history.commit("Begin anew")
    github.repos.remove(old)
    assert "has taken its name" in refresh(bylines)[0]
    assert [bool(outcome.error) for outcome in bylines.sync()] == [True, False]
    assert bylines.row("Begin anew")["repo"] == f"acme/app~{new.id}"


def test_one_that_an_admin_removed_comes_back_only_when_added_by_name(bylines, host):
    hosted = host("acme/app")
    remove_repo(bylines.installation, add_source(bylines.installation, "acme/*")[0])
    hosted.move("acme/shop")
    refresh(bylines)
    assert add_source(bylines.installation, "acme/*") == []
    add_source(bylines.installation, "acme/shop")
    assert refresh(bylines) == []
    assert names(bylines) == ["acme/shop"]


def test_after_unfollowing_the_repositories_stay_and_no_more_arrive(bylines, host):
    host("acme/app")
    add_source(bylines.installation, "acme/*")
    remove_owner(bylines.installation, "acme")
    host("acme/new")
    refresh(bylines)
    assert names(bylines) == ["acme/app"]


def test_start_up_makes_no_request_and_writes_only_the_first_time(bylines, github, host, monkeypatch):
    host("acme/app")
    bylines.configure(BYLINES_REPOS=f"acme/*,solo/tool,{bylines.history('local').path}")
    assert add_configured(bylines.installation) == []
    with monkeypatch.context() as patch:
        patch.setattr(bylines.installation.db, "write", None)
        assert add_configured(bylines.installation) == []
    assert github.requests == []
    refresh(bylines)
    assert names(bylines) == ["acme/app", "local", "solo/tool"]


def test_without_a_token_nothing_is_asked_and_an_organisation_names_the_cure(bylines, github, app):
    bylines.configure(GITHUB_TOKEN="", BYLINES_REPOS="acme/*")
    remove_repo(bylines.installation, add_source(bylines.installation, "acme/other")[0])
    assert refresh(bylines) == []
    assert "Set GITHUB_TOKEN" in add_configured(bylines.installation)[0]
    with pytest.raises(BylinesError, match="Set GITHUB_TOKEN"):
        add_source(bylines.installation, "acme/*")
    assert github.api_calls() == []


def test_a_source_from_chat_is_never_a_folder_or_an_unlisted_host(bylines, github):
    (bylines.folder / "acme").mkdir()
    local = bylines.history("acme/app")
    assert add_source(bylines.installation, "acme/app.git")[0].source == f"{github.url}/acme/app.git"
    refused = (local.path, local.url, "./acme/app.git", "../x", "", "http://127.0.0.1:9/a/b", "https://git.invalid/a/b")
    for source in refused:
        with pytest.raises(BylinesError):
            add_source(bylines.installation, str(source))
    assert names(bylines) == ["acme/app"]


def test_the_commands_add_follow_warn_and_unfollow(bylines, github, host):
    host("acme/app", private=True).pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    assert "acme/*: following 1 repository." in run("repo", "add", "acme/*")
    assert bylines.report("profile cvilla")["reviews"] == 1
    host("acme/new")
    github.fail("/pulls", 503, times=99)
    said = run("sync")
    assert "acme/new: read 1 commit." in said
    assert "GitHub failed with error 503" in said
    assert "no longer followed" in run("repo", "remove", "acme/*")
