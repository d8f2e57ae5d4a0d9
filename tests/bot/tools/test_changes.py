import json
import random
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.tools.changes import count
from bot.tools.tool import MOST_CHARACTERS
from profiles.errors import BylinesError
from tests.support.histories import ADA, BORIS, CARMEN, numbered

DEPENDABOT = "dependabot[bot] <49699333+dependabot[bot]@users.noreply.github.com>"


def subjects(found):
    return [change["subject"] for change in found["changes"]]


def groups(bylines, by, **scope):
    return {group["key"]: group["commits"] for group in bylines.tool("count_changes", by=by, **scope)["groups"]}


def every_page(bylines, tool, field, **arguments):
    entries, cursor = [], ""
    while cursor is not None:
        page = bylines.tool(tool, cursor=cursor, **arguments)
        entries, cursor = entries + page[field], page["next_cursor"]
    return entries


@pytest.fixture
def shop(bylines):
    history = bylines.history()
    history.commit("feat: add baskets", {"src/shop/basket.py": numbered(30), "README.md": "Shop\n"}, on="2025-12-31")
    why = "Every write took three syncs under SQLite.\n\nA plain file takes one."
    history.commit(f"Add a raw store (#91)\n\n{why}", {"src/store/raw.py": numbered(90)}, by=BORIS, on="2026-01-05")
    history.commit("chore(deps): bump sqlite", {"setup.cfg": "sqlite=2\n"}, by=DEPENDABOT, on="2026-01-06")
    files = {"src/shop/tax/rates.py": numbered(5), "src/store/raw.py": numbered(91)}
    history.commit(f"fix!: round taxes up\n\nCo-authored-by: {CARMEN}\nReviewed-by: {BORIS}", files, on="2026-04-02")
    history.commit("fix: escape names, which allowed XSS (CVE-2026-1234)", by=CARMEN, on="2026-04-03")
    bylines.add(history)
    return history


def test_random_scopes_agree_with_the_history_in_any_time_zone(bylines):
    bylines.configure(BYLINES_TIMEZONE="Pacific/Auckland")
    chance, commits = random.Random(3), []
    for repo in ("acme/app", "acme/web"):
        history, script = bylines.history(repo[5:]), []
        for number in range(60):
            # Most fall within hours of a month's end, where a zone matters.
            month = datetime(chance.choice((2025, 2026)), chance.randint(1, 8), 1, tzinfo=UTC)
            at = int(month.timestamp()) + chance.randint(-16, 4) * 3_600
            who, kind = chance.choice((ADA, BORIS, DEPENDABOT)), chance.choice(("fix", "docs"))
            folder, word = chance.choice(("billing", "search")), chance.choice(("ledger", "quota"))
            message = f"{kind}: part {number}\n\nIt is about the {word}."
            script.append((message, {f"{folder}/{repo[5:]}{number}.py": numbered(2, f"n{number}")}, who, at, at, None))
            day = datetime.fromtimestamp(at, ZoneInfo("Pacific/Auckland")).date().isoformat()
            facts = {"repo": repo, "person": who.partition(" <")[0], "kind": kind, "folder": folder, "word": word}
            commits.append(facts | {"day": day, "month": day[:7], "year": day[:4], "bot": who == DEPENDABOT})
        history.commit_all(script)
        bylines.add(history, repo)
    parts = [
        ({"repos": ["web"]}, lambda c: c["repo"] == "acme/web"),
        ({"people": ["ada"]}, lambda c: c["person"] == "Ada Lindgren"),
        ({"paths": ["billing"]}, lambda c: c["folder"] == "billing"),
        ({"kinds": ["fix"]}, lambda c: c["kind"] == "fix"),
        ({"text": "Ledgers"}, lambda c: c["word"] == "ledger"),
        (
            {"exclude": {"text": "ledger", "people": ["Boris"]}},
            lambda c: c["word"] != "ledger" and "Boris" not in c["person"],
        ),
        ({"since": "2025-03-01", "until": "2026-04-30"}, lambda c: "2025-03-01" <= c["day"] <= "2026-04-30"),
    ]
    for _ in range(25):
        chosen, bots = chance.sample(parts, chance.randint(0, 3)), chance.random() < 0.3
        scope = {name: value for arguments, _ in chosen for name, value in arguments.items()} | {"bots": bots}
        inside = [c for c in commits if all(fits(c) for _, fits in chosen) and (bots or not c["bot"])]
        by = chance.choice(("month", "year", "kind", "repo", "person"))
        counted = bylines.tool("count_changes", by=by, **scope)
        days = {c[by]: sorted(d["day"] for d in inside if d[by] == c[by]) for c in inside}
        wanted = {key: (len(each), each[0], each[-1]) for key, each in days.items()}
        assert {g["key"]: (g["commits"], g["first"], g["last"]) for g in counted["groups"]} == wanted, (by, scope)
        assert counted["total"] == len(inside)
        order = chance.choice(("relevance", "newest", "oldest", "largest"))
        listed = every_page(bylines, "find_changes", "changes", order=order, limit=40, **scope)
        assert Counter(change["date"] for change in listed) == Counter(c["day"] for c in inside), (order, scope)
        assert len({change["sha"] for change in listed}) == len(inside)


def test_each_order_and_flag(bylines, shop):
    def first(**arguments):
        return subjects(bylines.tool("find_changes", **arguments))[0][:12]

    assert [first(), first(order="oldest"), first(order="largest")] == ["fix: escape ", "feat: add ba", "Add a raw st"]
    assert subjects(bylines.tool("find_changes", breaking=True)) == ["fix!: round taxes up"]
    assert first(security=True) == "fix: escape "
    assert bylines.tool("count_changes", security=True)["total"] == 1
    estimated = {c["subject"][:4]: c["kind_estimated"] for c in bylines.tool("find_changes")["changes"]}
    assert (estimated["feat"], estimated["Add "]) == (False, True)


def test_a_question_that_no_commit_has_whole_gives_near_misses_and_says_so(bylines, shop):
    found = bylines.tool("find_changes", text="why did we abandon sqlite for raw files")
    assert (found["total"], subjects(found)[0], found["next_cursor"]) == (0, "Add a raw store (#91)", None)
    assert "may be about something else" in found["notes"][0]
    assert bylines.tool("find_changes", text="sqlite baskets")["changes"] == []


def test_folders_and_files_count_what_git_log_would_list(bylines, shop):
    assert groups(bylines, "folder") == {"src/shop": 2, "src/store": 2, "/*": 1, "app": 1}
    assert groups(bylines, "folder", paths=["src/shop"]) == {"src/shop/*": 1, "src/shop/tax": 1}
    assert groups(bylines, "file", paths=["store/"]) == {"src/store/raw.py": 2}
    assert groups(bylines, "quarter") == {"2025-Q4": 1, "2026-Q1": 1, "2026-Q2": 2}
    assert list(groups(bylines, "person")) == ["Ada Lindgren", "Boris Okonkwo", "Carmen Villalobos"]


def test_too_many_commits_to_split_by_file_are_refused(bylines, shop, monkeypatch):
    monkeypatch.setattr(count, "MOST_SPLIT_BY_PATH", 3)
    with pytest.raises(BylinesError, match="has 4 commits, and at most 3"):
        bylines.tool("count_changes", by="file")


def test_long_lists_stay_small_and_lose_nothing_between_pages(bylines):
    history = bylines.history()
    subject, body = "Rework the part that " + "goes on and on " * 12, "A sentence that explains it. " * 30
    files = [{f"a_folder_with_a_long_name/file_with_a_long_name_{n}.py": numbered(2, f"n{n}")} for n in range(160)]
    history.commit_all(
        [(f"{subject}{n}\n\n{body}", each, ADA, "2026-03-10", None, None) for n, each in enumerate(files)]
    )
    history.commit("Touch everything", {path: "x = 1\n" for each in files for path in each})
    bylines.add(history)
    whole = bylines.tool("get_change", ref=history.git("rev-parse", "main"))
    for result in (bylines.tool("find_changes"), bylines.tool("count_changes", by="file"), whole):
        assert len(json.dumps(result, separators=(",", ":"))) <= MOST_CHARACTERS
    assert (whole["total_files"], "40 most changed of 160" in whole["notes"][-1]) == (160, True)
    assert len({change["sha"] for change in every_page(bylines, "find_changes", "changes")}) == 161
    assert len({group["key"] for group in every_page(bylines, "count_changes", "groups", by="file")}) == 160


def test_one_change_has_its_message_files_people_and_release(bylines, shop):
    shop.git("tag", "v1.0.0", "main~1")
    bylines.sync()
    raw = bylines.tool("get_change", ref="PR 91")
    assert raw["message"].endswith("under SQLite.\n\nA plain file takes one.")
    assert raw["files"] == [{"path": "src/store/raw.py", "added": 90, "deleted": 0, "status": "added"}]
    assert (raw["author"], raw["pull"], raw["release"], raw["reverted_by"]) == ("Boris Okonkwo", 91, "v1.0.0", None)
    taxes = bylines.tool("get_change", ref=shop.git("rev-parse", "--short", "main~1").upper())
    assert (taxes["coauthors"], taxes["reviewers"]) == (["Carmen Villalobos"], ["Boris Okonkwo"])
    assert bylines.tool("get_change", ref=shop.git("rev-parse", "main"))["release"] is None


def test_a_revert_is_named_until_it_is_reverted_in_turn(bylines):
    history = bylines.history()
    added = history.commit("feat: add vouchers", {"vouchers.py": numbered(9)})
    message = 'Revert "{}"\n\nThis reverts commit {}.'
    revert = history.commit(message.format("feat: add vouchers", added), {"vouchers.py": None}, by=BORIS)
    bylines.add(history)
    change = bylines.tool("get_change", ref=added)
    assert (change["reverted"], change["reverted_by"]) == (True, revert)
    assert [each["relation"] for each in bylines.tool("get_change", ref=revert)["related"]] == ["reverted by this"]

    history.commit(message.format('Revert "feat: add vouchers"', revert), {"vouchers.py": numbered(9)})
    bylines.sync()
    change = bylines.tool("get_change", ref=added)
    assert (change["reverted"], change["reverted_by"]) == (False, None)


def test_a_number_that_two_repositories_have_needs_the_repository(bylines, shop):
    other = bylines.history("web")
    other.commit("Add a footer (#91)")
    bylines.add(other, "acme/web")
    with pytest.raises(BylinesError, match=r"2 changes.*acme/app.*acme/web"):
        bylines.tool("get_change", ref="#91")
    assert bylines.tool("get_change", ref="#91", repo="web")["subject"] == "Add a footer (#91)"
    with pytest.raises(BylinesError, match="No such change"):
        bylines.tool("get_change", ref="#92")
