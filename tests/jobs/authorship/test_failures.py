"""What git could not read is stored as that, said in answers, shown by doctor and tried again."""

import json
import time

import pytest
import time_machine

from jobs.authorship.job import update_authorship
from jobs.sync.tracking import restrict_repo
from profiles.authorship.codeowners.rules import MAX_RULES
from storage.releases.tags import stored_tags
from tests.jobs.git.test_diffs import filtered_clone
from tests.support.damage import doctor_says, failing_git, lost
from tests.support.histories import BORIS, CARMEN, numbered, run_git

OLD_LEDGER = "main~2:books/ledger.py"
RESTING_ON_BLAME = (
    "who wrote books/",
    "who wrote books/ledger.py",
    "who owns books/ledger.py",
    "who should review a change to books/ledger.py",
    "Ada is leaving, what do we lose?",
    "bus factor of app",
    "what code in app is orphaned",
    "who knows about ledger",
)


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.commit("Add the ledger", {"books/ledger.py": numbered(90, "entry")}, on="2026-08-01")
    history.commit("Grow the ledger", {"books/ledger.py": numbered(99, "entry")}, by=CARMEN, on="2026-08-02")
    history.commit("Add reports", {"books/reports.py": numbered(50, "row")}, by=BORIS, on="2026-08-03")
    return history


def lines_of(bylines, path):
    return [each.get("lines") for each in bylines.report(f"who wrote {path}")["people"]]


def sync_and_blame(bylines):
    assert [each.error for each in bylines.sync()] == [None]
    return update_authorship(bylines.installation)


def test_a_clones_own_settings_change_nothing(bylines, history):
    settings = {"blame.ignoreRevsFile": ".git-blame-ignore-revs", "blame.markIgnoredLines": "true"}
    settings |= {"blame.showRoot": "false", "diff.algorithm": "patience", "core.abbrev": "5"}
    for name, value in settings.items():
        history.git("config", name, value)
    bylines.add(history)
    assert update_authorship(bylines.installation) == []
    assert lines_of(bylines, "books/ledger.py") == [90, 9]


def test_a_file_whose_name_is_not_utf8_is_blamed(bylines, history):
    history.commit("Add a menu", {b"books/caf\xe9.py": numbered(7, "dish")}, by=BORIS)
    bylines.add(history)
    assert update_authorship(bylines.installation) == []
    assert lines_of(bylines, "books/") == [90, 57, 9]


def test_every_answer_says_how_many_files_could_not_be_read_until_the_objects_are_back(bylines, history):
    with lost(history, OLD_LEDGER):
        bylines.add(history)
        problems = update_authorship(bylines.installation)
        for question in RESTING_ON_BLAME:
            text, report = bylines.text(question), bylines.report(question)
            assert "I couldn’t read 1 file" in text, question
            assert (report["counts_complete"], report["unread_files"]) == (False, 1), question
            assert str(bylines.folder) not in text + json.dumps(report)
        assert len(problems) == 1 and "1 file" in problems[0]
        assert lines_of(bylines, "books/reports.py") == [50]
        assert bylines.report("who wrote books/reports.py")["counts_complete"]
        assert "None of the code that I could read" in bylines.text("Ada is leaving, what do we lose?")
        assert "books/ledger.py" in doctor_says()
    assert sync_and_blame(bylines) == []
    assert lines_of(bylines, "books/ledger.py") == [90, 9]
    assert all(bylines.report(question)["counts_complete"] for question in RESTING_ON_BLAME)
    assert doctor_says() == ""


def test_a_missing_commit_does_not_give_its_lines_to_the_next(bylines, history):
    bylines.add(history)
    with lost(history, "main~2"):
        update_authorship(bylines.installation)
        assert not bylines.report("who wrote books/ledger.py")["counts_complete"]
    assert sync_and_blame(bylines) == []
    assert lines_of(bylines, "books/ledger.py") == [90, 9]


@pytest.mark.parametrize("spec", ["blob:none", "tree:0"])
def test_a_partial_clone_is_never_said_to_have_nobody(bylines, history, spec):
    clone = filtered_clone(history, bylines.folder / "partial.git", spec)
    bylines.add(clone)
    update_authorship(bylines.installation)
    for question in (*RESTING_ON_BLAME, "who owns app", "who wrote entry_5"):
        text = bylines.text(question)
        assert "I couldn’t" in text, question
        assert not [words for words in ("obody", "No area", "None of", "I found no", "factor of 0") if words in text]
        assert not bylines.report(question)["counts_complete"], question
    assert "acme/app" in doctor_says()
    run_git("--git-dir", clone, "fetch", "--quiet", "--refetch", "--filter=blob:limit=1g", "origin")
    assert sync_and_blame(bylines) == []
    assert (lines_of(bylines, "books/"), doctor_says()) == ([90, 50, 9], "")


@pytest.mark.parametrize("shell", ["kill -9 $$", "exec sleep 9", "echo 'fatal: /srv/x is odd' >&2; exit 128"])
def test_a_blame_that_fails_holds_up_no_other_and_is_tried_again_after_an_hour(bylines, history, shell):
    bylines.add(history)
    bylines.configure(BYLINES_GIT_TIMEOUT=1)
    with failing_git(bylines, '*" blame "*ledger.py*', shell) as runs:
        update_authorship(bylines.installation)
        sync_and_blame(bylines)
        assert (runs(), lines_of(bylines, "books/reports.py")) == (1, [50])
    text = bylines.text("who wrote books/")
    assert "I couldn’t read 1 file" in text and "/srv" not in text
    with time_machine.travel(time.time() + 3_601):
        assert update_authorship(bylines.installation) == []
    assert lines_of(bylines, "books/ledger.py") == [90, 9]


def test_the_sync_command_tries_again_at_once(bylines, history):
    bylines.add(history)
    with failing_git(bylines, '*" blame "*ledger.py*', "echo 'fatal: odd' >&2; exit 128"):
        bylines.call("sync")
    assert "odd" in doctor_says()
    bylines.call("sync")
    assert lines_of(bylines, "books/ledger.py") == [90, 9]


def test_a_repository_that_cannot_be_opened_is_not_said_to_be_still_at_work(bylines, history):
    bylines.add(history)
    away = history.path.rename(history.path.with_name("away"))
    update_authorship(bylines.installation)
    text = bylines.text("who wrote books/")
    assert "I couldn’t read 2 files" in text and str(bylines.folder) not in text
    away.rename(history.path)
    assert update_authorship(bylines.installation) == []
    assert bylines.report("who wrote books/")["counts_complete"]


def test_the_failures_of_a_restricted_repository_are_not_told(bylines, history):
    other = bylines.history("site")
    other.commit("Add a header", {"header.js": numbered(40)}, on="2026-08-01")
    with lost(history, OLD_LEDGER):
        bylines.add(history)
        bylines.add(other, "acme/site")
        update_authorship(bylines.installation)
    restrict_repo(bylines.installation, bylines.repos()[0], "C0SECRET")
    assert not bylines.report("bus factor")["counts_complete"]
    assert bylines.report("bus factor", channels=())["counts_complete"]


def test_a_file_that_is_left_out_on_purpose_is_said_to_be(bylines, history):
    files = {
        "art/logo.png": ("\0PNG", "binary"),
        "books/huge.py": (f"x = '{'y' * 90}'\n" * 12_000, "over 1 MB"),
        "books/made.py": ("# @generated\nx = 1\n", "generated"),
        "books/blank.py": ("", "empty"),
        "web/app.min.js": ("x = 1\n", "generated"),
    }
    history.commit("Add the rest", {path: content for path, (content, _) in files.items()})
    bylines.add(history)
    assert update_authorship(bylines.installation) == []
    for path, (_, reason) in files.items():
        text = bylines.text(f"who wrote {path}")
        assert reason in text and "has lines" not in text and "not in today’s code" not in text, path
    assert (bylines.report("who wrote books/")["counts_complete"], doctor_says()) == (True, "")


@pytest.mark.parametrize("path", ["CODEOWNERS", ".gitattributes", ".git-blame-ignore-revs", ".mailmap"])
def test_a_file_of_rules_that_cannot_be_read_is_named_and_applied_once_it_can(bylines, history, path):
    rules = {
        "CODEOWNERS": "books/ @acme/finance\n",
        ".gitattributes": "books/reports.py linguist-generated\n",
        ".git-blame-ignore-revs": f"{history.git('rev-parse', 'main~')}\n",
        ".mailmap": "Ada Vega <ada@fictional-works.com>\n",
    }
    history.commit("Add rules", {path: rules[path]})
    with lost(history, f"main:{path}"):
        bylines.add(history)
        update_authorship(bylines.installation)
        assert f"I couldn’t read `{path}`" in bylines.text("who owns books/")
        assert not bylines.report("who owns books/")["counts_complete"]
        assert path in doctor_says()
    sync_and_blame(bylines)
    bylines.add(history.url, "acme/fresh")
    update_authorship(bylines.installation)
    mended, fresh = (json.dumps(bylines.report(f"who owns books/ in acme/{name}")) for name in ("app", "fresh"))
    assert mended == fresh.replace("acme/fresh", "acme/app")
    assert doctor_says() == ""


def test_a_codeowners_file_over_the_limit_is_not_cut_in_silence(bylines, history):
    history.commit("Add owners", {"CODEOWNERS": f"* @acme/all\n#{'.' * (1 << 20)}\nbooks/ @acme/finance\n"})
    bylines.add(history)
    update_authorship(bylines.installation)
    text = bylines.text("who owns books/")
    assert "I couldn’t read `CODEOWNERS`" in text and "@acme/all" not in text


def test_a_tag_that_cannot_be_read_costs_no_tag(bylines, history):
    history.git("tag", "v1", "main~")
    history.git("-c", "user.name=A", "-c", "user.email=a@fictional-works.com", "tag", "-m", "Two", "v2", "main")
    repo = bylines.add(history)
    history.git("tag", "v3", "main")
    with lost(history, "v2"):
        bylines.sync()
        with bylines.installation.db.read() as session:
            assert sorted(tag.name for tag in stored_tags(session, [repo])[repo]) == ["v1", "v2", "v3"]
        assert "v2" in doctor_says()
    bylines.sync()
    assert doctor_says() == ""


def test_a_codeowners_file_with_too_many_rules_costs_no_answer(bylines):
    history = bylines.history()
    rules = "".join(f"/d{number}/ @a\n" for number in range(MAX_RULES + 1))
    history.commit("Add rates", {"rates.py": "rate = 1\n", "CODEOWNERS": rules})
    bylines.add(history)
    bylines.call("sync")
    text = bylines.text("who wrote rates.py")
    assert "Ada Lindgren" in text and "CODEOWNERS" in text and "size limit" in text
