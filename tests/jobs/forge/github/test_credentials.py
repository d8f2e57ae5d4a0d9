import logging
import os
import shutil
from base64 import b64encode

import pytest

from jobs.forge.credentials import git_credentials
from jobs.settings import Settings
from jobs.sync.tracking import add_repo
from tests.support.github_fake import TOKEN, FakeGitHub
from tests.support.github_fixtures import add_source, refresh

LOGIN = b64encode(f"x-access-token:{TOKEN}".encode()).decode()


@pytest.fixture
def elsewhere():
    other = FakeGitHub()
    other.token = "its-own"
    yield other
    other.close()


@pytest.fixture
def private(bylines, github):
    history = bylines.history()
    history.commit("Start the project")
    return github.repo("acme/app", history, private=True)


def use_stored_credentials(bylines, monkeypatch):
    """As for a user whose git saves every password that works."""
    store, config = bylines.folder / "saved-passwords", bylines.folder / "gitconfig"
    config.write_text(f"[credential]\nhelper = store --file {store}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    return store


def test_a_private_clone_leaves_the_token_in_no_file_argument_or_log(bylines, github, private, monkeypatch, caplog):
    use_stored_credentials(bylines, monkeypatch)
    # Every git that is started, and everything that it starts, writes its arguments where the search below looks.
    (spy := bylines.folder / "bin").mkdir()
    trace = bylines.folder / "arguments"
    (spy / "git").write_text(f'#!/bin/sh\nGIT_TRACE={trace} exec {shutil.which("git")} "$@"\n')
    (spy / "git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{spy}{os.pathsep}{os.environ['PATH']}")
    caplog.set_level(logging.DEBUG)
    add_source(bylines.installation, "acme/*")
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]
    assert refresh(bylines) == []
    assert any(TOKEN in request.secrets for request in github.requests if "upload-pack" in request.path)
    assert "remote-http" in trace.read_text()
    files = [file for file in bylines.folder.rglob("*") if file.is_file()]
    for form in (TOKEN, LOGIN):
        assert [file for file in files if form.encode() in file.read_bytes()] == []
        assert form not in caplog.text + repr(bylines.repos())


def test_the_token_goes_with_the_first_request_so_throttling_does_not_stop_a_fetch(bylines, github, app):
    github.throttle_anonymous_git()
    github.requests.clear()
    app.history.commit("Add the export")
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]
    assert all(TOKEN in request.secrets for request in github.requests)


def test_an_expired_token_does_not_stop_a_public_repository(bylines, github, app):
    github.token = "a-newer-one"
    app.history.commit("Add the export")
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]


@pytest.mark.parametrize("after", [0, 1, 2])
def test_git_does_not_take_the_token_along_a_redirect(bylines, github, private, elsewhere, after):
    """Whether the redirect comes in answer to the first request or to a later one."""
    # The other host lets git settle on it as the repository's new home, and only then asks for a password.
    elsewhere.repo("acme/app", private.history)
    elsewhere.fail("/git-upload-pack", 401, {"WWW-Authenticate": 'Basic realm="elsewhere"'}, times=99)
    location = f"{elsewhere.url}/acme/app.git/info/refs?service=git-upload-pack"
    github.fail(r"\.git/", 302, {"Location": location}, after=after, times=99)
    add_repo(bylines.installation, "acme/app")
    [outcome] = bylines.sync()
    assert "GITHUB_TOKEN must be valid" in outcome.error
    assert elsewhere.requests
    assert not any(TOKEN in request.secrets for request in elsewhere.requests)


def test_another_host_that_asks_for_a_password_does_not_get_the_token(bylines, private, elsewhere):
    elsewhere.repo("acme/app", private.history, private=True)
    add_repo(bylines.installation, f"{elsewhere.url}/acme/app.git")
    assert bylines.sync()[0].error
    assert refresh(bylines) == []
    assert elsewhere.requests
    assert not any(TOKEN in request.secrets for request in elsewhere.requests)


@pytest.mark.parametrize(("status", "header", "form"), [(301, "Location", "{}"), (200, "Link", '<{}>; rel="next"')])
def test_the_api_client_follows_nothing_to_another_host(bylines, github, app, elsewhere, status, header, form):
    github.fail("/pulls", status, {header: form.format(f"{elsewhere.api_url}/repos/acme/app/pulls")}, [])
    assert "another host" in refresh(bylines)[0]
    assert elsewhere.requests == []


def test_with_a_bad_token_the_users_own_credentials_still_fetch(bylines, github, private, monkeypatch):
    github.token = "the-users-own"
    use_stored_credentials(bylines, monkeypatch).write_text(github.url.replace("//", "//ada:the-users-own@") + "\n")
    bylines.add("acme/app")
    assert len(bylines.rows()) == 1


@pytest.mark.parametrize(
    ("url", "lent"),
    [
        ("https://forge.invalid/acme/app.git", True),
        ("https://FORGE.invalid:443/acme/app", True),
        ("http://forge.invalid/acme/app.git", False),
        ("https://forge.invalid:8443/acme/app.git", False),
        ("https://forge.invalid.other.invalid/acme/app.git", False),
        ("https://forge.invalid@other.invalid/acme/app.git", False),
        ("git@forge.invalid:acme/app.git", False),
    ],
)
def test_the_token_is_lent_only_for_the_configured_scheme_host_and_port(url, lent):
    settings = Settings(GITHUB_TOKEN=TOKEN, GITHUB_API_URL="https://api.forge.invalid")
    assert (LOGIN in str(git_credentials(settings, url))) == lent
