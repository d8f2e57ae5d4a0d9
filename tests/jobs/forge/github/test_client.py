import time
from types import SimpleNamespace

import pytest
import time_machine

from bot.doctor.forges import check_forges
from jobs.forge import client
from jobs.forge.problems import forge_problems
from tests.support.github_fake import NEW_VERSION, OLD_VERSION, TOKEN, Quota
from tests.support.github_fixtures import add_source, check, refresh


@pytest.fixture
def clock():
    with time_machine.travel(1_790_000_000, tick=False) as clock:
        yield clock


@pytest.mark.parametrize(
    ("status", "headers", "message", "wait"),
    [
        (403, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1_790_001_800}, "API rate limit exceeded", 1800),
        (429, {"retry-after": 120, "x-ratelimit-remaining": 0, "x-ratelimit-reset": 1_790_001_800}, "", 120),
        (403, {"x-ratelimit-remaining": 9, "x-ratelimit-reset": 1_790_001_800}, "A secondary rate limit", 60),
        (200, {"x-ratelimit-remaining": 0, "x-ratelimit-reset": 1_790_000_600}, "", 600),
    ],
)
def test_a_long_rate_limit_is_stored_obeyed_and_resumed(bylines, github, app, clock, status, headers, message, wait):
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    github.fail("/1/commits", status, headers, [] if status == 200 else {"message": message})
    assert "rate limit is reached" in refresh(bylines)[0]
    github.api_calls()
    bylines.close()
    clock.shift(wait - 20)
    assert "rate limit is reached" in refresh(bylines)[0]
    assert github.api_calls() == []
    clock.shift(20)
    assert refresh(bylines) == []
    assert bylines.report("profile cvilla")["reviews"] == 1


def test_a_short_rate_limit_is_waited_out(bylines, github, app, clock, monkeypatch):
    monkeypatch.setattr(client.time, "sleep", clock.shift)
    github.fail("/pulls", 403, {"Retry-After": 5})
    assert refresh(bylines) == []
    assert time.time() >= 1_790_000_005


def test_a_revoked_token_is_reported_while_git_and_answers_go_on(bylines, github, app):
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    refresh(bylines)
    assert check(bylines) is None
    github.token = "another"
    app.history.commit("Carry on")
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]
    [problem] = refresh(bylines)
    assert problem.startswith("Pull requests and reviews of acme/app date from 20")
    assert problem.endswith(check(bylines))
    assert "Set a new GITHUB_TOKEN" in problem
    assert "Set a new GITHUB_TOKEN" in bylines.text("status")
    assert bylines.report("profile cvilla")["reviews"] == 1
    github.token = TOKEN
    assert refresh(bylines) == []


@pytest.mark.parametrize(
    ("status", "headers", "body", "said"),
    [
        (200, {}, b"<html>Sign in</html>", "not one of GitHub's API"),
        (200, {}, [{"number": "one"}], "not one of GitHub's API"),
        (200, {"Content-Encoding": "gzip"}, b"plain", "cannot be reached"),
        (200, {"Link": '<pulls?page=2>; rel="next"'}, [], "go round in a circle"),
        (302, {"Location": "pulls"}, None, "keeps redirecting"),
        (403, {}, {"message": f"{TOKEN} lacks SAML"}, "403 (*** lacks SAML)"),
        (500, {}, None, "error 500"),
    ],
)
def test_a_broken_answer_becomes_one_sentence(bylines, github, app, status, headers, body, said):
    github.fail("/pulls", status, headers, body, times=99)
    [problem] = refresh(bylines)
    assert said in problem


def test_problems_name_only_the_repositories_that_were_asked_about(bylines, github, app):
    github.fail("/pulls", 403, times=99)
    assert refresh(bylines)
    with bylines.installation.db.read() as session:
        assert forge_problems(session, bylines.installation.settings, []) == []


def test_the_check_tells_a_wrong_url_from_a_server_without_rate_limits(bylines, github):
    github.fail("/rate_limit", 404, times=2)
    assert "ends in /api/v3" in check(bylines)
    github.fail("/meta", 200, body={})
    assert check(bylines) is None


@pytest.mark.parametrize(
    ("versions", "ended"), [({OLD_VERSION}, set()), ({NEW_VERSION}, set()), ({NEW_VERSION}, {OLD_VERSION})]
)
def test_whichever_api_version_the_server_has_is_used(bylines, github, app, versions, ended):
    refresh(bylines)
    github.versions, github.ended = versions, ended
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    assert refresh(bylines) == []
    assert check(bylines) is None
    assert bylines.report("profile cvilla")["reviews"] == 1


def test_the_end_of_every_known_version_asks_for_an_upgrade_and_deletes_nothing(bylines, github, app):
    refresh(bylines)
    github.ended = {OLD_VERSION, NEW_VERSION}
    [problem] = refresh(bylines)
    assert "no API version that Bylines knows. Upgrade Bylines" in problem


def test_a_410_for_one_request_is_neither_a_deletion_nor_a_lack_of_reviews(bylines, github, app):
    refresh(bylines)
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    github.fail("/app$|/reviews", 410, times=99)
    [problem] = refresh(bylines)
    assert "GitHub answered 410" in problem
    github.recover()
    assert refresh(bylines) == []
    assert bylines.report("profile cvilla")["reviews"] == 1


@pytest.mark.parametrize(
    ("status", "headers", "waits"), [(502, {}, [1, 4]), (504, {}, [1, 4]), (503, {"Retry-After": 3}, [3, 4])]
)
def test_a_servers_error_is_tried_again_after_longer_and_longer(
    bylines, github, app, monkeypatch, status, headers, waits
):
    slept = []
    monkeypatch.setattr(client, "BACKOFF", (1, 4))
    monkeypatch.setattr(client, "time", SimpleNamespace(time=time.time, sleep=slept.append))
    github.fail("/pulls", status, headers, times=2)
    assert refresh(bylines) == []
    assert slept == waits


@pytest.mark.parametrize(("headers", "requests"), [({}, 4), ({"Retry-After": 300}, 1)])
def test_a_github_that_is_down_is_left_alone_until_the_next_sync(bylines, github, app, headers, requests):
    add_source(bylines.installation, "acme/other")
    github.api_calls()
    github.fail("/api/", 503, headers, times=99)
    assert "error 503" in refresh(bylines)[0]
    assert len(github.api_calls()) == requests


def test_a_fifth_of_the_quota_is_left_to_others_and_to_whoever_is_waiting(bylines, github, app, clock):
    for number in range(1, 9):
        app.pull(number, "Change", "ada-l", "2026-03-10", reviews=["cvilla"])
    github.quota = Quota(limit=100, remaining=30, reset=1_790_001_800)
    for _ in range(2):
        assert "left to the token's other users" in refresh(bylines)[0]
        assert github.quota.remaining == 20
    assert check(bylines) is None
    assert len(add_source(bylines.installation, "acme/*")) == 1
    clock.shift(1_800)
    github.quota = Quota(limit=100, remaining=100, reset=1_790_005_400)
    assert refresh(bylines) == []
    assert bylines.report("profile cvilla")["reviews"] == 8


def test_it_is_said_that_a_fine_grained_token_covers_one_owner(bylines, github):
    def notes():
        return str(list(check_forges(bylines.installation)))

    github.token = "github_pat_fictional"
    bylines.configure(GITHUB_TOKEN=github.token)
    add_source(bylines.installation, "acme/*")
    assert "fine-grained" not in notes()
    add_source(bylines.installation, "ada-l/*")
    assert "You follow 2, so the others show only their public repositories" in notes()
    add_source(bylines.installation, "globex/secret")
    assert "A fine-grained token covers one organisation or user" in refresh(bylines)[0]
