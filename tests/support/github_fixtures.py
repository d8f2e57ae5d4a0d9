"""Fixtures for tests with a GitHub. Import them in a conftest.py to use them."""

import pytest

from jobs.forge.following import add_owner
from jobs.forge.job import check_forge, on_every_site, refresh_site
from jobs.forge.problems import forge_problems
from jobs.forge.sites import owner_in, shorthand_site
from jobs.sync.tracking import add_remote
from storage.history.holds import release_repo
from storage.history.repos import get_repo
from tests.support.github_fake import TOKEN, FakeGitHub


@pytest.fixture
def github(bylines, monkeypatch):
    """The installation's GitHub, where Ada, Boris and Carmen have accounts."""
    monkeypatch.setattr("jobs.forge.client.BACKOFF", (0, 0))
    fake = FakeGitHub()
    fake.user("ada-l", "Ada Lindgren", "ada@fictional-works.com")
    fake.user("quietheron", None, "boris@fictional-works.com")
    fake.user("cvilla", "Carmen Villalobos", "carmen@fictional-works.com")
    # The longest window, so that the tests' dates never fall out of it.
    bylines.configure(GITHUB_API_URL=fake.api_url, GITHUB_TOKEN=TOKEN, BYLINES_GITHUB_MONTHS=600)
    yield fake
    fake.close()


@pytest.fixture
def app(bylines, github):
    """acme/app with one commit of Ada's, hosted and tracked, but not yet read from the API."""
    history = bylines.history()
    history.commit("Start the project", on="2026-01-05")
    hosted = github.repo("acme/app", history)
    bylines.add("acme/app")
    return hosted


def github_site(bylines):
    return shorthand_site(bylines.installation.settings)


def check(bylines):
    """Returns what `doctor` would say is wrong with GitHub."""
    return check_forge(bylines.installation, github_site(bylines))


def refresh(bylines):
    """Runs the forge job, and returns what it leaves stale."""
    list(on_every_site(bylines.installation, refresh_site))
    repos = bylines.repos()
    with bylines.installation.db.read() as session:
        return forge_problems(session, bylines.installation.settings, repos)


def add_source(installation, source):
    """Registers `ORG/*` or one repository as Slack's `add` does, and opens the one as an admin then would."""
    if owner := owner_in(installation.settings, source):
        return add_owner(installation, owner)
    repo, _ = add_remote(installation, source)
    with installation.db.write() as session:
        release_repo(session, repo.id)
        return [get_repo(session, repo.id)]
