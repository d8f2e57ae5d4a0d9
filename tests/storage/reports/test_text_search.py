from dataclasses import replace
from datetime import date

import pytest

from profiles.errors import BylinesError
from profiles.periods import Period
from profiles.scope import Scope
from profiles.work.units import Kind
from storage.reports import ranking, text_search
from storage.reports.change_refs import find_commits
from storage.reports.messages import read_changes, read_message
from storage.reports.ranking import rank
from storage.reports.scoping import narrow, scoped
from storage.reports.searching import breaking_changes, security_fixes
from storage.reports.text_search import is_small, latest_part, with_text
from tests.support.histories import ADA, BORIS, DEPENDABOT, numbered
from tests.support.searches import changes_in, found, ranked, subjects_in, viewing

RAW = "Add a raw backend (#91)"
OPENING = "Each extent is now a plain file. " + "The format has a header and blocks. " * 9
REASON = "We measured three syncs for each write under SQLite,\nand one without it."


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.git("config", "remote.origin.url", "https://gitlab.acme.example/acme/app.git")
    history.commit("Tune SQLite", {"store/extent_map.py": numbered(9)}, on="2026-01-05")
    body = f"<!-- Mention the zeppelin -->\n{OPENING}\n\n{REASON} Ask pat@quill.example.\n\nReviewed-by: Rhea Vole"
    history.raw = history.commit(f"{RAW}\n\n{body}", by=BORIS, on="2026-02-05")
    history.commit("Bump sqlite\n\nIt moves raw syncs.", by=DEPENDABOT, on="2026-02-06")
    history.git("branch", "topic")
    tip = history.commit("wip", files := {"pay/disputes.py": numbered(9, "d")}, branch="topic")
    title = "Merge branch 'BILL-88-disputes' into 'main'\n\nfeat!: add disputes"
    history.merge = history.commit(f"{title}\n\nBanks demand it.\n\nSee merge request a/b!5", files, merge=tip)
    history.commit("fix: 修复重复扣款\n\nFixes CVE-2026-1234.")
    bylines.add(history)
    return history


def test_a_commit_is_found_by_all_the_words_of_its_message_description_and_paths(bylines, history):
    assert found(bylines, "why was SQLite measured?") == [RAW]
    assert found(bylines, "sqlite extents") == ["Tune SQLite", RAW]
    assert found(bylines, "bank pay wip") == found(bylines, "ticket bill-88") == ["wip"]
    assert found(bylines, "扣款") == found(bylines, "CVE-2026-1234") == ["fix: 修复重复扣款"]
    for text in ("zeppelin", "quill", "Rhea", "BILL-8", "sqlite banks", "merge request", 'sqlite" OR "wip*'):
        assert found(bylines, text) == [], text
    with viewing(bylines) as view:
        assert len(subjects_in(narrow(view, with_text(view, "sqlite").selection, negated=True))) == 2
        assert not with_text(view, "sqlite").messages_missing
        for text, cause in (("why is it?", "no word"), ("a" * 1_001, "too long"), (numbered(30), "at most 24")):
            with pytest.raises(BylinesError, match=cause):
                with_text(view, text)


def test_a_record_says_what_is_known_of_a_change(bylines, history):
    with viewing(bylines) as view:
        tune, raw, _, wip, fix = changes_in(view)
        assert (raw.repo, raw.sha, raw.added, raw.pull_number) == ("acme/app", history.raw, 3, 91)
        assert raw.url.endswith(f"/-/commit/{history.raw}") and raw.pull_url.endswith("/-/merge_requests/91")
        assert view.disclosure.people([raw.person])[raw.person].name == "Boris Okonkwo"
        assert raw.excerpt.startswith("Each extent") and raw.excerpt.endswith("…") and len(raw.excerpt) <= 201
        assert (tune.excerpt, wip.excerpt, wip.tickets, wip.pull_number) == ("", "Banks demand it.", ("BILL-88",), 5)
        kinds = [(each.kind, each.kind_estimated) for each in (raw, wip, fix)]
        assert kinds == [(Kind.FEATURE, True), (Kind.FEATURE, True), (Kind.FIX, False)]
        assert [(each.breaking, each.security) for each in (raw, wip, fix)] == [(0, 0), (1, 0), (0, 1)]
        assert changes_in(narrow(view, breaking_changes(view))) == [wip]
        assert changes_in(narrow(view, security_fixes(view))) == [fix]

        last, first = read_changes(view, [raw.id, tune.id], with_text(view, "sqlite syncs"))
        assert last.excerpt.startswith("We measured three syncs") and first == tune
        assert read_message(view, raw.id).message == f"{RAW}\n\n{OPENING}\n\n{REASON} Ask …."
        merged = read_message(view, wip.id)
        assert (merged.message, merged.pull_title, merged.description) == ("wip", "feat!: add disputes", wip.excerpt)


def test_a_change_is_found_by_hash_number_or_link(bylines, history):
    other = bylines.history("other")
    other.git("config", "remote.origin.url", "ssh://git@git.acme.example:7999/shop/till.git")
    other.commit("Open the till (#91)")
    bylines.add(other, "till")
    bylines.add(history.url, "acme/fork")
    app, till = "https://gitlab.acme.example/acme/app", ["Open the till (#91)"]
    refs = {
        **dict.fromkeys((history.raw, history.raw[:5].upper(), f"{app}/-/commit/{history.raw}?view=inline"), (RAW,)),
        **dict.fromkeys(("#91", "!91", "PR 91", "pull request #91", "91"), (RAW, *till)),
        **dict.fromkeys(("acme/app#91", f"<{app}/-/merge_requests/91/diffs>", f"{app}/pulls/91"), (RAW,)),
        "https://git.acme.example/projects/SHOP/repos/till/pull-requests/91/overview": till,
        history.merge[:10]: ["wip"],
        **dict.fromkeys(("#9", "0" * 40, "https://github.com/acme/app/pull/91", f"{app}s/pull/91"), ()),
    }
    with viewing(bylines) as view:
        for ref, subjects in refs.items():
            assert [each.subject for each in read_changes(view, find_commits(view, ref))] == list(subjects), ref
        for ref in ("", "abc", "the raw backend", f"{app}/-/issues/91", "#" + "9" * 30):
            with pytest.raises(BylinesError, match="names no change"):
                find_commits(view, ref)


def test_the_commit_that_explains_comes_first_within_the_scope(bylines, history):
    question = "why did we move from SQLite to plain files"
    with viewing(bylines) as view:
        assert ranked(view, "sqlite") == [RAW, "Tune SQLite"]
        assert "Bump sqlite" in ranked(view, "sqlite", bots=True)
        assert ranked(view, question) == []
        assert ranked(view, question, some_words=True) == [RAW, "Tune SQLite"]
        ada = changes_in(view)[0].person
        january = Period(date(2026, 1, 1), date(2026, 1, 31), "")
        for scope in (Scope(people=(ada,)), Scope(period=january), Scope(paths=("store/",))):
            assert ranked(scoped(view, scope, None), question, some_words=True) == ["Tune SQLite"]


def test_a_restricted_repository_is_not_found_and_does_not_change_the_order(bylines):
    app, vault = bylines.history(), bylines.history("vault")
    app.commit_all([(subject, None, ADA, "2026-03-10", None, None) for subject in ("Falcon", "Heron", "Heron")])
    sha = vault.commit_all([("Falcon (#4)", None, BORIS, "2026-03-10", None, None)] * 9)
    bylines.add(app)
    bylines.add(vault, "acme/vault")
    bylines.call("repo", "restrict", "acme/vault", "C0SECRET01")
    with viewing(bylines) as view:
        assert ranked(view, "falcon heron", 1, some_words=True) == ["Heron"]
        [secret] = find_commits(view, sha)
    with viewing(bylines, channels=()) as view:
        assert ranked(view, "falcon heron", some_words=True) == ["Falcon", "Heron", "Heron"]
        assert find_commits(view, sha) == find_commits(view, "#4") == read_changes(view, [secret]) == []
        assert read_message(view, secret) is None


def test_common_words_are_searched_in_the_latest_months_and_pages_agree(bylines, monkeypatch):
    history = bylines.history()
    days = [f"2025-{month:02}-10" for month in range(1, 13)]
    history.commit("Warm the cache for herons", on="2024-01-10")
    history.commit_all([(f"Tune cache {day}", None, ADA, day, None, None) for day in days])
    bylines.add(history)
    for name in ("MOST_MATCHES", "LATEST_COMMITS", "_FEW_COMMITS"):
        monkeypatch.setattr(text_search, name, 3)
    for name, value in (("MOST_JUDGED", 4), ("_COMMON", 5), ("MOST_MATCHES", 3)):
        monkeypatch.setattr(ranking, name, value)
    with viewing(bylines) as view:
        search = with_text(view, "cache")
        assert not is_small(view)
        assert latest_part(view).period.start == date(2025, 10, 1)
        assert len(subjects_in(replace(view, filters=(search.selection.test(),)))) == 13
        assert len(subjects_in(narrow(view, search.selection))) == 13
        in_old_file = scoped(view, Scope(paths=("part1.py",)), None)
        assert is_small(in_old_file)
        assert ranked(in_old_file, "cache") == ["Warm the cache for herons"]
        assert sorted(ranked(view, "cache", 3)) == [f"Tune cache {day}" for day in days[-3:]]
        assert rank(view, search, 8)[:2] == rank(view, search, 2)
        assert ranked(view, "heron cache tuning", 1, some_words=True) == ["Warm the cache for herons"]


def test_a_rewritten_message_is_no_longer_found(bylines, history):
    history.git("update-ref", "refs/heads/main", f"{history.raw}^")
    history.commit("Add a backend\n\nNothing was timed.")
    bylines.sync()
    assert (found(bylines, "measured"), found(bylines, "timed")) == ([], ["Add a backend"])
