import time

import pytest
import time_machine

from jobs.forge.github import client
from jobs.forge.job import check_forge
from jobs.forge.problems import forge_problems
from tests.support.github_fake import TOKEN
from tests.support.github_fixtures import refresh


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
    assert check_forge(bylines.installation) is None
    github.token = "another"
    app.history.commit("Carry on")
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]
    [problem] = refresh(bylines)
    assert problem.startswith("Pull requests and reviews of acme/app date from 20")
    assert problem.endswith(check_forge(bylines.installation))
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
        assert forge_problems(session, []) == []


def test_the_check_tells_a_wrong_url_from_a_server_without_rate_limits(bylines, github):
    github.fail("/rate_limit", 404, times=2)
    assert "ends in /api/v3" in check_forge(bylines.installation)
    github.fail("/meta", 200, body={})
    assert check_forge(bylines.installation) is None
