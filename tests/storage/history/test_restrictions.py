import pytest

from bot.slack.handlers.restricting import follow_channel
from jobs.sync.tracking import add_repo, remove_repo, restrict_repo
from tests.support.github_fixtures import add_source, app, github, refresh  # noqa: F401


@pytest.fixture(autouse=True)
def removed(bylines, app):  # noqa: F811
    restrict_repo(bylines.installation, bylines.repos()[0], "C0SECRET1")
    remove_repo(bylines.installation, bylines.repos()[0], for_good=False)
    return app


def channels(bylines):
    return {repo.name: repo.channel for repo in bylines.repos()}


@pytest.mark.parametrize("source", ["acme/app", "ACME/App", "git@127.0.0.1:acme/app.git"])
def test_it_returns_restricted_under_any_address_or_name_and_others_stay_open(bylines, source):
    add_repo(bylines.installation, source, "again")
    add_repo(bylines.installation, "acme/other")
    assert channels(bylines) == {"again": "C0SECRET1", "acme/other": None}


def test_a_listing_brings_it_back_restricted_even_after_a_rename(bylines, removed):
    add_repo(bylines.installation, "acme/app")
    refresh(bylines)
    remove_repo(bylines.installation, bylines.repos()[0], for_good=False)
    removed.move("acme/renamed")
    add_source(bylines.installation, "acme/*")
    assert channels(bylines) == {"acme/renamed": "C0SECRET1"}


def test_the_kept_restriction_follows_its_channel_to_a_new_id(bylines):
    follow_channel(bylines.installation, "C0SECRET1", "C0NEW")
    add_repo(bylines.installation, "acme/app")
    assert channels(bylines) == {"acme/app": "C0NEW"}
