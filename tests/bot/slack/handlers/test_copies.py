"""A fork, clone or copy of a restricted or held repository opens to nobody by itself."""

import pytest

from jobs.sync.repo import sync_repo
from jobs.sync.tracking import add_repo, remove_repo, restrict_repo
from tests.support.github_fixtures import github, refresh
from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH

__all__ = ["github"]


def clone(office, history, name="fork"):
    copy = office.bylines.history(name)
    copy.git("fetch", history.path, "main:main")
    return copy


def access(office):
    return {repo.name: repo.channel for repo in office.bylines.repos() if repo.name != "acme/app"}


def leaks(office):
    return "ledger" in text_of(office.dm(office.emil, "what did Quentin Marsh do"))


def test_a_clone_starts_held_and_an_admin_outside_the_channel_is_not_told_of_what(office):
    security = office.add_vault(office.ada)
    fork = clone(office, office.vault)
    fork.commit("feat: go another way", on=LAST_MONTH)
    office.bylines.add(fork, "acme/fork")
    assert access(office) == {"acme/fork": "held", "acme/vault": security} and not leaks(office)

    [told] = office.announced()
    assert "same commits as a restricted repository" in text_of(told) and "vault" not in text_of(told)
    office.confirm(office.dana, told)
    fork.commit("feat: go further", on=LAST_MONTH)
    office.bylines.sync()
    assert leaks(office)


def test_a_rewritten_copy_starts_held(office):
    secret = {"keys.py": "rotate = True\n"}
    vault, copy = office.bylines.history("vault"), office.bylines.history("copy")
    vault.commit("feat: rotate the keys", secret, on="2026-02-02")
    copy.commit("Start", on="2026-01-01")
    copy.commit("feat: rotate the keys", secret, on="2026-02-02", landed="2026-03-03")
    office.bylines.add(vault, "acme/vault")
    office.bylines.call("repo", "restrict", "vault", "C0SECRET1")
    office.bylines.add(copy, "acme/copy")
    assert access(office)["acme/copy"] == "held"


@pytest.mark.parametrize("how", ["empty at first", "read before the original", "the original was removed", "widened"])
def test_a_copy_is_held_in_whatever_order_things_happen(office, how):
    bylines, installation = office.bylines, office.bylines.installation
    vault, fork = bylines.history("vault"), bylines.history("fork")
    vault.commit("feat: add a guide", {"docs/guide.md": "Hello\n"})
    vault.commit("feat: seal the ledger", by="Quentin Marsh <quentin@fictional-works.com>", on=LAST_MONTH)
    original, _ = add_repo(installation, str(vault.path), "acme/vault", folders=["app"])
    restrict_repo(installation, original, "C0SECRET1")
    if how != "read before the original":
        sync_repo(installation, original.id)
    if how == "empty at first":
        bylines.add(fork, "acme/fork")
    if how == "the original was removed":
        remove_repo(installation, original)
    fork.git("fetch", vault.path, "main:main")
    if how == "widened":
        bylines.add(fork, "acme/fork", folders=["docs"])
        assert access(office)["acme/fork"] is None

    bylines.add(fork, "acme/fork", folders=["."])
    bylines.sync()
    assert access(office)["acme/fork"] == "held" and not leaks(office)


def test_opening_a_whole_organisation_leaves_a_copy_of_a_restricted_repository_held(office, github):
    office.add_vault(office.ada)
    github.organisations.add("globex")
    github.repo("globex/mirror", clone(office, office.vault), private=True)
    other = office.bylines.history("other")
    other.commit("feat: start the site", {"site.py": "up = True\n"})
    github.repo("globex/site", other, private=True)
    early = office.command(office.dana, "add globex/*")
    office.bylines.sync()

    again = office.confirm(office.dana, early)
    assert "globex/mirror stays held" in text_of(again)
    office.confirm(office.dana, again)
    office.bylines.call("repo", "release", "globex/*")
    refresh(office.bylines)
    assert (access(office)["globex/site"], access(office)["globex/mirror"]) == (None, "held")


def test_a_copy_that_is_opened_before_its_first_sync_is_held_again(office, github):
    office.add_vault(office.ada)
    github.repo("globex/mirror", clone(office, office.vault))
    office.confirmed(office.dana, "add globex/mirror")
    assert access(office)["globex/mirror"] is None
    office.bylines.sync()
    assert access(office)["globex/mirror"] == "held" and len(office.announced()) == 1


def test_restricting_offers_to_restrict_the_open_copies(office):
    for name in ("one", "two"):
        office.bylines.add(clone(office, office.history, name), f"acme/{name}")
    done = office.confirmed(office.dana, "restrict acme/app", office.team)
    assert "acme/one and acme/two have some of the same commits" in text_of(done)
    assert set(access(office).values()) == {None}
    office.press(office.dana, done, "Restrict them too")
    assert set(access(office).values()) == {office.team}


def test_the_terminal_names_the_open_copies_and_restricts_them_when_told_to(office):
    office.bylines.add(clone(office, office.history), "acme/fork")
    said = office.bylines.run("repo", "restrict", "acme/app", "C0SECRET1").stderr
    assert "acme/fork has some of the same commits" in said and "--with-copies" in said
    office.bylines.call("repo", "restrict", "acme/app", "C0SECRET1", "--with-copies")
    assert access(office) == {"acme/fork": "C0SECRET1"}
