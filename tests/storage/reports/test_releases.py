from contextlib import contextmanager

import pytest
from sqlalchemy import select

from bot.tools.toolbox import Toolbox
from profiles.errors import BylinesError
from storage.history.tables import CommitRow
from storage.reports.releases import first_release
from storage.reports.tags import resolve_tags
from tests.support.installations import TODAY, viewer_with


@contextmanager
def visible(bylines):
    with Toolbox(bylines.installation).reading(viewer_with(), TODAY) as reading:
        yield reading.view


def first_releases(bylines):
    with visible(bylines) as view:
        commits = view.session.rows(select(CommitRow.subject, CommitRow.id))
        return {subject: first_release(view, key) for subject, key in commits}


@pytest.fixture
def mall(bylines):
    history = bylines.history("mall")
    for subject, path, tag in (
        ("Add baskets", "packages/shop/baskets.py", None),
        ("Add a guide", "guide.md", None),
        ("Add receipts", "packages/till/receipts.py", "till-v1.0"),
        ("Add vouchers", "packages/shop/vouchers.py", "shop-v1.0"),
        ("Add refunds", "packages/shop/refunds.py", None),
        ("Add tips", "packages/till/tips.py", "till-v1.1"),
    ):
        sha = history.commit(subject, {path: f"# {subject}\n"})
        if tag:
            history.git("tag", tag, sha)
    bylines.add(history, "acme/mall")
    return history


def test_a_commits_first_release_is_one_of_the_package_that_it_touches(bylines, mall):
    assert first_releases(bylines) == {
        "Add baskets": "shop-v1.0",
        "Add vouchers": "shop-v1.0",
        "Add refunds": None,
        "Add receipts": "till-v1.0",
        "Add tips": "till-v1.1",
        "Add a guide": "till-v1.0",
    }


def test_a_commits_first_release_is_the_earliest_and_not_the_lowest(bylines):
    history = bylines.history()
    history.commit("Add baskets", on="2026-01-05")
    history.git("branch", "old")
    history.git("tag", "v2.0", history.commit("Add vouchers", on="2026-02-05"))
    history.git("tag", "v1.9", history.commit("Mend baskets", branch="old", on="2026-03-05"))
    history.git("tag", "v2.1-rc1", history.commit("Add tips", on="2026-04-05"))
    bylines.add(history)
    assert first_releases(bylines) == {"Add baskets": "v2.0", "Add vouchers": "v2.0", "Add tips": None}


def test_a_tag_in_doubt_is_an_error_that_names_it_and_the_choices(bylines, mall):
    other = bylines.history("kiosk")
    sha = other.commit("Add a screen")
    other.git("tag", "till-v1.1", sha)
    other.git("tag", "v7", sha)
    bylines.add(other, "acme/kiosk")
    with visible(bylines) as view:
        assert resolve_tags(view, "till-v1.0", "till 1.1").label == "in release till-v1.1"
        for tags, words in (
            (("shop-v9", None), r"“shop-v9”.* shop-v1.0 \(acme/mall\)"),
            ((None, "1.0"), "“1.0”.*(shop|till)-v1.0, (shop|till)-v1.0"),
            (("till-v1.1", None), "“till-v1.1”: acme/kiosk, acme/mall"),
            (("shop-v1.0", "v7"), "No one repository has both"),
        ):
            with pytest.raises(BylinesError, match=words):
                resolve_tags(view, *tags)
