import pytest

from jobs.sync import history as reading
from jobs.sync.tracking import remove_repo
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, History, numbered
from tests.support.snapshots import lines_by_subject, reports, reports_from_nothing, subjects


def fork(bylines, history, name):
    copy = History(bylines.folder / f"{name}.git")
    copy.git("fetch", "--quiet", history.path, "main:main")
    return copy


def split_lines(bylines, subject):
    row = bylines.row(subject)
    return row["lines_added"], row["lines_excluded"]


def test_a_sync_reads_only_what_is_new(bylines):
    history = bylines.history()
    history.commit("One")
    bylines.add(history)
    assert bylines.sync()[0].commits == 0
    history.commit("Two")
    assert bylines.sync()[0].commits == 1


@pytest.mark.parametrize("collected", [False, True])
def test_a_force_push_takes_commits_and_their_authors_away(bylines, collected):
    history = bylines.history()
    base = history.commit("Keep", on="2026-01-05")
    history.commit("Drop", by=BORIS, on="2026-02-05")
    history.commit("Drop too", on="2026-03-05")
    bylines.add(history)
    history.git("update-ref", "refs/heads/main", base)
    if collected:
        history.git("gc", "--quiet", "--prune=now")
    assert bylines.sync()[0].commits == 0
    assert subjects(bylines) == ["Keep"]
    assert bylines.report("repo acme/app")["contributors"] == ["Ada Lindgren"]
    assert bylines.report("profile Ada Lindgren")["active_months"] == 1


def test_a_foxtrot_merge_does_not_change_when_commits_landed(bylines):
    history = bylines.history()
    history.commit("Base", on="2026-01-05")
    history.git("branch", "topic")
    old_tip = history.commit("On main", on="2026-02-05")
    bylines.add(history)
    history.commit("On topic", on="2026-02-06", branch="topic")
    merge = history.commit("Merge branch 'main' into topic", {}, on="2026-04-01", branch="topic", merge=old_tip)
    history.git("update-ref", "refs/heads/main", merge)
    bylines.sync()
    landed = {row["subject"]: row["landed_at"][:10] for row in bylines.rows()}
    assert landed == {"Base": "2026-01-05", "On topic": "2026-02-06", "On main": "2026-02-05"}


@pytest.mark.parametrize("collected", [False, True])
def test_a_merge_that_is_reworded_with_its_date_kept_regroups_its_commits(bylines, collected):
    history = bylines.history()
    base = history.commit("Start", on="2026-01-05")
    history.git("branch", "topic")
    history.commit("feat: parse invoices", {"in/a.py": numbered(30)}, branch="topic", on="2026-03-01")
    tip = history.commit("feat: draw charts", {"ui/b.py": numbered(30)}, branch="topic", on="2026-03-20")
    history.commit("Merge branch 'develop'", {}, merge=tip, on="2026-03-21")
    bylines.add(history)
    assert bylines.report("profile Ada Lindgren march 2026")["features"] == 2
    history.git("update-ref", "refs/heads/main", base)
    history.commit("Merge pull request #7 from ada/topic\n\nAdd reports", {}, merge=tip, on="2026-03-21")
    if collected:
        history.git("gc", "--quiet", "--prune=now")
    bylines.sync()
    assert bylines.report("profile Ada Lindgren march 2026")["features"] == 1


def test_a_wrong_clock_does_not_make_old_commits_land_again(bylines):
    history = bylines.history()
    history.commit("Base", on="2026-03-01")
    history.git("branch", "topic")
    history.commit_all([(f"Slow {n}", None, ADA, "2001-01-01", None, None) for n in range(12)])
    bylines.add(history)
    tip = history.commit("Topic", branch="topic", on="2026-03-02")
    history.commit("Merge branch 'topic'", {}, merge=tip, on="2026-05-01")
    bylines.sync()
    assert (subjects(bylines)[0], bylines.row("Base")["landed_at"][:10]) == ("Base", "2026-03-01")


def test_folders_limit_commits_and_lines_and_can_be_changed(bylines):
    history = bylines.history()
    history.commit("Both", {"web/a.py": numbered(4), "website/b.py": numbered(9, "b")})
    history.commit("Outside", {"api/c.py": numbered(20, "c")})
    history.commit("Move in", {"api/c.py": None, "web/c.py": numbered(21, "c")})
    bylines.add(history, folders=["web/"])
    assert lines_by_subject(bylines) == {"Both": 4, "Move in": 1}
    history.commit("Outside again", {"d.py": "x\n"})
    history.commit("Inside", {"web/e.py": "y\n"})
    bylines.sync()
    assert subjects(bylines) == ["Both", "Move in", "Inside"]
    bylines.add(history, folders=["website"])
    assert lines_by_subject(bylines) == {"Both": 9}


def test_three_copies_count_once_and_still_do_when_the_first_is_removed(bylines):
    first = bylines.history()
    first.commit("Shared")
    second = fork(bylines, first, "second")
    second.commit("In two", {"two.py": numbered(3, "two")}, on="2026-04-02")
    third = fork(bylines, second, "third")
    third.commit("In one", {"one.py": numbered(3, "one")}, on="2026-04-03")
    for name, history in (("a/first", first), ("a/second", second), ("a/third", third)):
        bylines.add(history, name)
    assert [bylines.report(f"repo {repo.name}")["commits"] for repo in bylines.repos()] == [1, 2, 3]
    for repo in bylines.repos():
        assert bylines.report("profile Ada Lindgren")["commits"] == 3
        assert bylines.report("profile Ada Lindgren in a/third")["lines_added"] == 9
        remove_repo(bylines.installation, repo)
    assert bylines.rows() == []


def test_attributes_apply_to_all_history_and_follow_their_changes(bylines):
    history = bylines.history()
    history.commit("Work", {"api/a.py": numbered(1), "api/own/b.py": numbered(2), "vendor/c.py": numbered(4)})
    bylines.add(history)
    assert split_lines(bylines, "Work") == (3, 4)
    history.commit("Mark", {".gitattributes": "api/** linguist-generated=true\r\nvendor/** -linguist-vendored\r\n"})
    bylines.sync()
    assert split_lines(bylines, "Work") == (4, 3)
    history.commit("Except", {"api/own/.gitattributes": "*.py linguist-generated=false\n"})
    bylines.sync()
    assert bylines.report("profile Ada Lindgren")["lines_added"] == 6 + 2  # With the two lines of the top file.


def test_the_exclude_setting_applies_to_stored_history_at_the_next_sync(bylines):
    history = bylines.history()
    history.commit("Work", {"data/a.csv": numbered(1), "yarn.lock": numbered(2), "b.py": numbered(4)})
    bylines.add(history)
    bylines.configure(BYLINES_EXCLUDE="data/, !yarn.lock")
    bylines.sync()
    assert split_lines(bylines, "Work") == (6, 1)
    assert "1 line in files matched by BYLINES" in bylines.text("why are my commits missing", me=ADA[14:-1])


def test_a_commit_listed_later_in_ignore_revs_keeps_its_place_and_loses_its_lines(bylines):
    history = bylines.history()
    sha = history.commit("Tidy", {"a.py": numbered(50)}, by=BORIS)
    bylines.add(history)
    history.commit("Ignore", {".git-blame-ignore-revs": f"# The formatter\n{sha.upper()} # why\n"})
    bylines.sync()
    assert split_lines(bylines, "Tidy") == (0, 50)


def test_a_mailmap_is_followed_as_it_comes_and_goes_for_authors_and_coauthors(bylines):
    history = bylines.history()
    history.commit("Old", by="Night Owl <owl@elsewhere-works.com>")
    history.commit("Pair\n\nCo-authored-by: owl <OWL@elsewhere-works.com>", by=CARMEN)
    history.commit("New", by=BORIS)
    bylines.add(history)
    for mailmap, name, commits in (
        (f"{BORIS} <owl@elsewhere-works.com>\n", "Boris Okonkwo", 2),
        (None, "Night Owl", 1),
    ):
        history.commit("Map", {".mailmap": mailmap})
        bylines.sync()
        assert (bylines.row("Old")["person"], bylines.row("Pair")["coauthors"]) == (name, [name])
        assert bylines.report("profile Boris Okonkwo")["commits"] == commits


def test_coauthors_are_credited_once_without_doubling_totals_or_listing_machines(bylines):
    history = bylines.history()
    credited = (BORIS, "Boris Okonkwo <bo@elsewhere-works.com>", ADA, DEPENDABOT, "Codex <codex@openai.com>")
    history.commit("Pair\n\n" + "".join(f"Co-authored-by: {each}\n" for each in credited))
    history.commit("Bump", by=DEPENDABOT)
    bylines.add(history)
    assert (bylines.row("Pair")["coauthors"], bylines.row("Pair")["ai_tools"]) == (["Boris Okonkwo"], ["Codex"])
    boris, repo = bylines.report("profile Boris Okonkwo"), bylines.report("repo acme/app")
    assert (boris["commits"], boris["coauthored_commits"], boris["lines_added"]) == (0, 1, 0)
    assert (repo["commits"], sorted(repo["contributors"])) == (2, ["Ada Lindgren", "Boris Okonkwo"])


def test_a_name_reverts_when_the_commits_that_changed_it_are_dropped(bylines):
    history = bylines.history()
    history.commit("One", by="Ada Moreau <ada@fictional-works.com>", on="2024-01-05")
    keep = history.commit("Two", on="2025-01-05")
    history.commit("Three", by="Ada Moreau <ada@fictional-works.com>", on="2026-03-05")
    bylines.add(history)
    assert bylines.row("Two")["person"] == "Ada Moreau"
    history.git("update-ref", "refs/heads/main", keep)
    bylines.sync()
    assert bylines.row("Two")["person"] == "Ada Lindgren"


def test_a_changed_time_zone_moves_months_without_a_sync(bylines, new_database, monkeypatch):
    history = bylines.history()
    history.commit("Late", on="2026-03-31T20:00Z")
    bylines.add(history)
    bylines.configure(BYLINES_TIMEZONE="Asia/Tokyo")
    assert [month["month"] for month in bylines.report("profile Ada Lindgren")["months"]] == ["2026-04"]
    assert reports(bylines) == reports_from_nothing(bylines, new_database, monkeypatch)


def test_new_rules_read_everything_again(bylines, monkeypatch):
    history = bylines.history()
    history.commit("One")
    history.commit("Two")
    bylines.add(history)
    before = reports(bylines)
    monkeypatch.setattr(reading, "RULES_VERSION", reading.RULES_VERSION + 1)
    assert bylines.sync()[0].commits == 2
    assert reports(bylines) == before
