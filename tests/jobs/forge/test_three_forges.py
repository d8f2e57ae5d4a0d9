"""What holds on every forge, and when all three stand side by side in one installation."""

import threading
from collections import Counter

import pytest
import time_machine

from bot.cli import repos as repo_commands
from bot.doctor.forges import check_forges
from jobs.sync.tracking import add_remote
from profiles.errors import BylinesError
from tests.support.forge_fakes import FakeGitea, FakeGitLab
from tests.support.github_fake import FakeGitHub
from tests.support.github_fixtures import add_source, refresh
from tests.support.histories import BORIS

FAKES = {"GitHub": FakeGitHub, "GitLab": FakeGitLab, "Gitea": FakeGitea}
PULL_PAGES = {"GitHub": "pull", "GitLab": "-/merge_requests", "Gitea": "pulls"}
PULL_LIST = r"/(pulls|merge_requests)\?"


@pytest.fixture
def forges(bylines, monkeypatch):
    """All three, on one host. Their ids repeat, so Ada's on one forge is Carmen's on the next."""
    monkeypatch.setattr("jobs.forge.client.BACKOFF", (0, 0))
    fakes = {title: fake() for title, fake in FAKES.items()}
    people = [("ada-l", "Ada Lindgren", "ada@fictional-works.com"), ("cvilla", "Carmen Villalobos")]
    for title, fake in fakes.items():
        fake.token = f"fictional-{title.lower()}-token"
        for person in people:
            fake.user(*person)
        people.reverse()
        bylines.configure(**{f"{title.upper()}_TOKEN": fake.token})
    urls = {"GITLAB_URL": fakes["GitLab"].url, "GITEA_URL": fakes["Gitea"].url}
    bylines.configure(GITHUB_API_URL=fakes["GitHub"].api_url, BYLINES_FORGE_MONTHS=600, **urls)
    yield fakes
    for fake in fakes.values():
        fake.close()


def host_app(bylines, forges, title, path="acme/app", **traits):
    """Hosts a repository whose one commit came by a pull request of Ada's that Carmen reviewed."""
    history = bylines.history(f"{title}-{path.replace('/', '-')}")
    sha = history.commit(f"Start {path} on {title}", {f"{title}/{path}.py": f"{title} = '{path}'\n"})
    hosted = forges[title].repo(path, history, **traits)
    hosted.pull(1, f"Start on {title}", "ada-l", "2026-03-10", sha, reviews=["cvilla"])
    return hosted


def reviews(bylines):
    return bylines.report("profile Carmen Villalobos")["reviews"]


def held(bylines):
    return {repo.name: repo.held for repo in bylines.repos()}


def stored(bylines, query):
    with bylines.installation.db.read() as session:
        return [tuple(row) for row in session.run_sql(query)]


@pytest.mark.parametrize("title", FAKES)
def test_one_scenario_with_empty_pages_a_rate_limit_a_revoked_token_and_a_deleted_account(bylines, forges, title):
    forge = forges[title]
    forge.page_size, forge.empty_pages = 2, True
    app = host_app(bylines, forges, title)
    history = app.history
    squashed = history.commit("Round the totals", by=BORIS)
    app.pull(2, "Round totals", None, "2026-03-11", squashed, reviews=[None, "cvilla"], labels=["bug"], body="For tax.")
    for branch in ("charts", "export"):
        history.git("branch", branch, "main")
    merged = [history.commit(f"Draw {part}", branch="charts") for part in ("bars", "pies")]
    app.pull(3, "Charts", "ada-l", "2026-03-12", history.commit("Merge charts", {}, merge=merged[-1]), commits=merged)
    proposed = [history.commit(f"Export {form}", branch="export") for form in ("CSV", "PDF")]
    rebased = [history.commit(f"Export {form}", landed="2026-03-13") for form in ("CSV", "PDF")]
    app.pull(4, "Exports", "ada-l", "2026-03-13", rebased[-1], commits=proposed, reviews=["ada-l"])
    app.review(4, "cvilla", "2026-03-13", "COMMENTED")
    app.open(5, "Refunds", "ada-l", "2026-03-14", draft=True, asked=["cvilla"])
    host_app(bylines, forges, title, "acme/fork", fork=True)
    host_app(bylines, forges, title, "acme/vault", private=True, has_pull_requests=False)

    with time_machine.travel(1_790_000_000, tick=False) as clock:
        forge.fail(PULL_LIST, 429, {"Retry-After": 600}, after=1)
        bylines.call("repo", "add", f"{forge.url}/acme/*")
        assert held(bylines) == {"acme/app": False, "acme/vault": True}
        forge.api_calls()
        assert f"{title}'s rate limit is reached" in refresh(bylines)[0]
        assert forge.api_calls() == []
        clock.shift(600)
        assert refresh(bylines) == []

    changes = bylines.tool("find_changes", repos=["acme/app"])["changes"]
    assert Counter(change["pull"] for change in changes) == {1: 1, 2: 1, 3: 2, 4: 2}
    assert [change["sha"] for change in bylines.tool("find_changes", text="tax")["changes"]] == [squashed]
    assert stored(bylines, "SELECT kind, identity_id FROM pulls WHERE number = 2") == [("fix", None)]
    assert bylines.tool("get_change", ref="#2")["reviewers"] == ["Carmen Villalobos"]
    assert reviews(bylines) == 3
    assert bylines.report("profile ada-l")["commits"] == 6
    assert f"({forge.url}/acme/app/{PULL_PAGES[title]}/3)" in bylines.text("what changed in acme/app in March 2026")
    [waiting] = bylines.tool("find_open_pulls")["pulls"]
    assert (waiting["title"], waiting["draft"], waiting["reviewers"]) == ("Refunds", True, ["Carmen Villalobos"])

    app.move("acme/billing")
    app.private = True
    bylines.call("sync")
    assert held(bylines) == {"acme/billing": True, "acme/vault": True}

    forge.token = "another"
    [problem] = refresh(bylines)
    assert f"Set a new {title.upper()}_TOKEN" in problem
    failing = [each.subject for each in check_forges(bylines.installation) if each.verdict.name == "FAIL"]
    assert failing == [title]
    assert reviews(bylines) == 3


def test_namesakes_on_three_forges_stay_apart_and_each_token_stays_at_home(bylines, forges):
    for title, forge in forges.items():
        host_app(bylines, forges, title, private=title != "Gitea")
        bylines.call("repo", "add", f"{forge.url}/acme/*")
    repos = sorted(bylines.repos(), key=lambda repo: repo.id)
    assert [(repo.forge, repo.held) for repo in repos] == [("github", True), ("gitlab", True), ("gitea", False)]
    ada = bylines.report("profile Ada Lindgren")
    assert (ada["commits"], ada["reviews"], reviews(bylines)) == (3, 0, 3)

    bylines.call("repo", "release", "acme/*")
    assert [repo.forge for repo in bylines.repos() if repo.held] == ["gitlab"]
    bylines.call("repo", "remove", repos[2].name)
    for title, forge in forges.items():
        others = [other.token for other in forges.values() if other is not forge]
        assert not any(token in request.secrets for request in forge.requests for token in others), title
        forge.api_calls()
    bylines.call("sync")
    assert sorted(repo.forge for repo in bylines.repos()) == ["github", "gitlab"]
    assert forges["GitLab"].api_calls() == ["/groups/acme/projects", "/projects/acme%2Fapp/merge_requests"]


def test_one_address_joins_accounts_that_share_no_name(bylines, forges):
    for title, login in zip(FAKES, ("quietheron", "bok", "lanternfish"), strict=True):
        forges[title].user(login, None, "boris@fictional-works.com")
        app = host_app(bylines, forges, title, f"acme/{title.lower()}")
        app.history.commit(f"Tidy {title}", {f"{login}.py": f"{login} = 1\n"}, by=BORIS)
        app.review(1, login, "2026-03-10")
        bylines.call("repo", "add", f"{forges[title].url}/acme/*")
    boris = bylines.report("profile Boris Okonkwo")
    assert (boris["commits"], boris["reviews"]) == (3, 3)


def test_a_forge_that_hangs_or_is_limited_holds_up_no_other(bylines, forges, monkeypatch):
    for title, forge in forges.items():
        host_app(bylines, forges, title, f"acme/{title.lower()}")
        bylines.call("repo", "add", "--no-sync", f"{forge.url}/acme/*")
    gitea_read, in_time = threading.Event(), []
    real_github, real_gitea = forges["GitHub"].answer, forges["Gitea"].answer

    def hanging(*request):
        in_time.append(gitea_read.wait(20))
        return real_github(*request)

    def watched(target, *rest):
        if "/reviews" in target:
            gitea_read.set()
        return real_gitea(target, *rest)

    forges["GitHub"].answer, forges["Gitea"].answer = hanging, watched
    forges["GitLab"].fail("/api/", 429, {"RateLimit-Remaining": 0, "Retry-After": 600})
    said = []
    monkeypatch.setattr(repo_commands, "say", said.append)
    bylines.call("sync")
    assert in_time[0] and reviews(bylines) == 2
    [problem] = [line for line in said if line.startswith("Pull requests")]
    assert "of acme/gitlab are incomplete. GitLab's rate limit is reached" in problem


@pytest.mark.parametrize("title", ["GitLab", "Gitea"])
def test_a_redirect_takes_no_token_to_the_forge_next_door(bylines, forges, title):
    host_app(bylines, forges, title)
    forges[title].fail(PULL_LIST, 302, {"Location": f"{forges['GitHub'].api_url}/rate_limit"}, times=99)
    bylines.call("repo", "add", f"{forges[title].url}/acme/*")
    assert "another host" in refresh(bylines)[0]
    assert forges["GitHub"].requests == []


def test_a_gitlab_group_has_its_subgroups_and_a_subgroup_can_be_followed_alone(bylines, forges):
    url = forges["GitLab"].url
    for path in ("acme/app", "acme/data/app", "acme/data/old/app"):
        host_app(bylines, forges, "GitLab", path, private=True)
    add_source(bylines.installation, f"{url}/acme/data/*")
    assert held(bylines) == {"acme/data/app": True, "acme/data/old/app": True}
    bylines.call("repo", "add", f"{url}/acme/*")
    bylines.call("repo", "release", f"{url}/acme/data/*")
    bylines.call("repo", "remove", "acme/data/old/app")
    bylines.call("repo", "remove", f"{url}/acme/data/*")
    bylines.call("sync")
    assert held(bylines) == {"acme/app": True, "acme/data/app": False}
    assert reviews(bylines) == 2


@pytest.mark.parametrize("title", ["GitLab", "Gitea"])
def test_with_a_folder_only_its_open_pull_requests_are_kept_and_a_given_review_waits_no_more(bylines, forges, title):
    app = host_app(bylines, forges, title)
    app.open(2, "Inside", "ada-l", "2026-03-14", files=[f"{title}/more.py"])
    app.review(2, "cvilla", "2026-03-15", "COMMENTED")
    app.open(3, "Outside", "ada-l", "2026-03-14", files=["README.md"])
    bylines.call("repo", "add", f"{forges[title].url}/acme/app.git", "--folder", title)
    assert [(pull["title"], pull["reviewers"]) for pull in bylines.tool("find_open_pulls")["pulls"]] == [("Inside", [])]


def test_on_gitlab_a_comment_on_the_whole_request_is_no_review(bylines, forges):
    app = host_app(bylines, forges, "GitLab")
    app.pull(2, "Talk", "ada-l", "2026-03-11")
    app.review(2, "cvilla", "2026-03-11", "CHATTED")
    bylines.call("repo", "add", f"{forges['GitLab'].url}/acme/app.git")
    assert reviews(bylines) == 1


def test_a_group_needs_a_forge_that_is_set_up_and_its_token(bylines, forges):
    with pytest.raises(BylinesError, match="GITLAB_URL and GITLAB_TOKEN"):
        add_remote(bylines.installation, "https://gitlab.example/acme/*")
    with pytest.raises(BylinesError, match="GitLab shows no group or user called globex"):
        add_source(bylines.installation, f"{forges['GitLab'].url}/globex/*")
    bylines.configure(GITEA_TOKEN="")
    with pytest.raises(BylinesError, match="Set GITEA_TOKEN"):
        add_source(bylines.installation, f"{forges['Gitea'].url}/acme/*")


@pytest.mark.parametrize("needs_login", [False, True])
def test_a_public_repository_is_held_where_its_whole_gitea_needs_a_login(bylines, forges, needs_login):
    forges["Gitea"].needs_login = needs_login
    host_app(bylines, forges, "Gitea")
    bylines.call("repo", "add", f"{forges['Gitea'].url}/acme/*")
    assert held(bylines) == {"acme/app": needs_login}
