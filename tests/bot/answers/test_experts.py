from dataclasses import replace
from datetime import date

import pytest

from bot.assistant import Assistant
from bot.questions.question import Intent, Question
from bot.render.markdown import to_markdown
from profiles.periods import month_period
from profiles.scope import Scope
from storage.db.schema import metadata
from storage.reports import matches, paths
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, numbered
from tests.support.installations import TODAY, viewer_with

DARA = "Dara Whitlock <dara@fictional-works.com>"
RECENT = "2026-09-01"


def ask(bylines, topic, *, today=TODAY, channels=None, page=0, **fields):
    question = Question(Intent.EXPERTS, Scope(topic=topic, **fields), page=page)
    return Assistant(bylines.installation).answer(question, viewer_with(channels=channels), today, with_report=True)


def people(bylines, topic, **options):
    return {person["name"].split()[0]: person for person in ask(bylines, topic, **options).report["people"]}


def names(bylines, topic, **options):
    return list(people(bylines, topic, **options))


def text(bylines, topic, **options):
    return to_markdown(ask(bylines, topic, **options).reply)


def write(bylines, table, columns, *rows):
    with bylines.installation.db.write() as session:
        session.run(
            metadata().tables[table].insert(), [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
        )


def identity(bylines, name):
    with bylines.installation.db.read() as session:
        return session.run_sql("SELECT id FROM identities WHERE name LIKE :name", name=f"{name}%").scalar()


@pytest.fixture
def shop(bylines):
    """Four people have worked on invoices, Ada most and Dara least, and Carmen alone on the rest."""
    history = bylines.history()
    commits = [
        (f"Add invoice step {n}", {f"shop/billing/{by[:3]}{n}.py": numbered(30, by[:3] + str(n))}, by, RECENT)
        for by, count in ((ADA, 9), (BORIS, 5), (CARMEN, 3), (DARA, 1), (DEPENDABOT, 12))
        for n in range(count)
    ]
    commits += [
        ("Add TokenCache", {"shop/auth/store.go": numbered(30, "token")}, CARMEN, "2026-07-10"),
        ("Add a ratelimit", {"shop/auth/gate_keeper.ts": numbered(30, "gate")}, CARMEN, "2026-07-11"),
        ("Deploy to Kubernetes", {"ops/notes.txt": numbered(30, "ops")}, CARMEN, "2026-07-12"),
        ("Let old carts go", {"shop/carts.py": numbered(30, "cart")}, BORIS, "2026-07-13"),
    ]
    history.commit_all([(*commit, None, None) for commit in commits])
    return bylines.add(history)


def test_the_first_line_names_three_people_and_each_has_reasons(bylines, shop):
    answer = bylines.ask("who knows about invoices?")
    lines = to_markdown(answer.reply).splitlines()
    assert lines[0] == "Ask **Ada Lindgren**, **Boris Okonkwo** or **Carmen Villalobos** about “invoices”."
    assert "9 commits in `shop/billing`. Last touched 1 Sep 2026." in lines
    assert sum(line.startswith("- Add invoice step") for line in lines) == 6
    assert [person["commits"] for person in answer.report["people"]] == [9, 5, 3]


def test_anyone_else_gives_the_next_people_and_then_says_that_nobody_is_left(bylines, shop):
    second = bylines.ask("anyone else?", previous=bylines.ask("who knows about invoices?").question)
    assert [person["name"] for person in second.report["people"]] == ["Dara Whitlock"]
    assert bylines.text("anyone else?", previous=second.question).startswith("I found nobody else")


def test_words_identifiers_skills_languages_and_paths_are_all_topics(bylines, shop):
    topics = "token cache|TokenCache|tokencache|rate limit|k8s|Go|golang|TypeScript|ts|store.go|auth/store.go|*.ts"
    for topic in [*topics.split("|"), "shop/auth", "auth/", "./shop/auth/", "GATE_KEEPER.TS", "gate keeper"]:
        assert names(bylines, topic) == ["Carmen"], topic
    assert names(bylines, None) == ["Ada", "Boris", "Carmen"]


def test_a_common_word_does_not_stand_in_for_an_unknown_one(bylines, shop):
    topics = ["quantum invoice", "add quantum", "add the quantum invoice step", "shop/auth/none.go", "Rust", "the"]
    for topic in [*topics, '" OR *', "%/_", "\\", "🙂", "NEAR(a b)", "gate%keeper.ts/", "invoice_gate.py"]:
        assert names(bylines, topic) == [], topic
    assert "No commit mentions “quantum”." in text(bylines, "quantum invoice")


def test_a_long_phrase_finds_partial_matches_and_says_so(bylines, shop):
    topic = "Expire the token cache behind the gate keeper"
    assert names(bylines, topic) == ["Carmen"]
    assert "2 related commits" in text(bylines, topic)


def test_a_small_typo_is_mended_openly(bylines, shop):
    assert names(bylines, "invioce") == ["Ada", "Boris", "Carmen"]
    assert "Nothing matches “invioce”, so I searched for “invoice”." in text(bylines, "invioce")
    assert names(bylines, "cards") == []


def test_the_period_and_today_limit_the_evidence(bylines, shop):
    assert names(bylines, "invoice", period=month_period("2026-07")) == []
    assert names(bylines, "invoice", today=date(2026, 8, 31)) == []
    assert people(bylines, None, period=month_period("2026-07"))["Carmen"]["commits"] == 3
    assert not people(bylines, "ratelimit", today=date(2026, 8, 31))["Carmen"]["quiet"]


def test_the_excluded_the_opted_out_and_those_who_left_are_never_named(bylines, shop):
    write(bylines, "members", "id, email, handle, gone", ("U2", "boris@fictional-works.com", "boris", True))
    with bylines.installation.db.write() as session:
        session.run_sql("UPDATE people SET hidden = TRUE WHERE name = 'Carmen Villalobos'")
    ada = Assistant(bylines.installation).toolbox.person_with("ada@fictional-works.com")
    assert names(bylines, "invoice", without=Scope((ada,))) == ["Dara"]
    assert "Carmen" not in text(bylines, "ratelimit")


def test_somebody_in_slack_is_preferred_and_linked_without_a_mention(bylines, shop):
    write(bylines, "members", "id, email, handle, gone", ("U2", "boris@fictional-works.com", "boris", False))
    assert names(bylines, "invoice")[0] == "Boris"
    assert "boris](https://slack.com/app_redirect?channel=U2)" in text(bylines, "invoice")


def test_restricted_repositories_give_no_evidence_and_no_spelling(bylines, shop):
    secret = bylines.history("secret")
    secret.commit("Plan the takeover invoice", by=DARA, on=RECENT)
    repo = bylines.add(secret, "acme/secret")
    with bylines.installation.db.write() as session:
        session.run_sql("UPDATE repos SET channel = 'C1' WHERE id = :id", id=repo)
    assert names(bylines, "takeover") == names(bylines, "app/part1.py") == ["Dara"]
    assert names(bylines, "takeover", repos=(shop,)) == []
    for topic in ("takeover", "takeovre", "app/part1.py"):
        assert names(bylines, topic, channels=()) == []
    assert people(bylines, "invoice", channels=(), page=1)["Dara"]["commits"] == 1


def test_a_commit_in_two_repositories_counts_once(bylines, shop):
    fork = bylines.history("fork")
    fork.git("fetch", bylines.folder / "app.git", "main:main")
    bylines.add(fork, "acme/fork")
    assert people(bylines, "invoice")["Ada"]["commits"] == people(bylines, "shop/billing")["Ada"]["commits"] == 9


@pytest.mark.parametrize("topic", ["invoice", "shop/billing", "shop/", None])
def test_counts_say_at_least_when_not_everything_was_read(bylines, shop, monkeypatch, topic):
    assert "At least" not in text(bylines, topic)
    monkeypatch.setattr(matches, "MAX_LOOKUPS", 10)
    monkeypatch.setattr(matches, "MAX_MATCHES", 25)
    monkeypatch.setattr(paths, "_MAX_PATHS", 32)
    assert "At least 5 commits" in text(bylines, topic)


def test_a_common_topic_that_nobody_touched_lately_is_still_found(bylines, shop, monkeypatch):
    monkeypatch.setattr(matches, "MAX_LOOKUPS", 1)
    monkeypatch.setattr(matches, "_LATEST_COMMITS", 5)
    assert names(bylines, "auth") == names(bylines, "shop/auth") == ["Carmen"]


def test_focused_recent_work_beats_sweeps_formatting_and_old_work(bylines):
    history = bylines.history()
    for n in range(3):
        history.commit("Extend the ledger", {f"ledger/old{n}.py": numbered(40, f"old{n}")}, by=DARA, on="2022-01-10")
    history.commit("Add ledger totals", {"ledger/sum.py": numbered(40)}, by=ADA, on="2026-06-01")
    for n in range(3):
        sweep = {f"ledger/f{file}.py": numbered(2, f"f{file}_{n}") for file in range(150)}
        history.commit("Update headers", sweep, by=BORIS, on=RECENT)
        history.commit("style: format the ledger", {"ledger/sum.py": numbered(40, f"v{n}")}, by=CARMEN, on=RECENT)
    bylines.add(history)
    assert names(bylines, "ledger")[0] == names(bylines, "ledger/")[0] == "Ada"
    assert "**Dara Whitlock** (quiet since 10 Jan 2022)" in text(bylines, "old1.py")


def test_renamed_files_and_folders_keep_their_history(bylines):
    history, body = bylines.history(), numbered(60)
    history.commit("Start", {"money/calc.py": body}, by=ADA, on="2026-08-01")
    history.commit("Move", {"money/calc.py": None, "money/sums.py": body}, by=BORIS, on="2026-08-02")
    history.commit("Move", {"money/sums.py": None, "payroll/sums.py": body}, by=BORIS, on="2026-08-03")
    history.commit("Extend", {"payroll/sums.py": body + numbered(9, "more")}, by=CARMEN, on="2026-08-04")
    bylines.add(history)
    for topic in ("payroll/sums.py", "sums.py", "payroll/", "payroll", "money/", "calc.py"):
        found = names(bylines, topic)
        assert (sorted(found[:2]), found[2:]) == (["Ada", "Carmen"], ["Boris"]), topic
    history.commit("Start anew", {"money/calc.py": numbered(90, "other")}, by=DARA, on="2026-08-05")
    bylines.sync()
    assert "Dara" not in names(bylines, "payroll/sums.py")


def test_coauthors_and_reviewers_count_but_not_for_their_own_work(bylines):
    history = bylines.history()
    history.commit("Start", by=CARMEN, on=RECENT)
    shas = [history.commit(f"Add refund step {n}\n\nCo-authored-by: {BORIS}", on=RECENT) for n in range(2)]
    repo = bylines.add(history)
    ada, carmen, at = identity(bylines, "Ada"), identity(bylines, "Carmen"), month_period("2026-09")
    reviewed = at.bounds(bylines.installation.settings.zone)[0] + 200_000
    write(bylines, "pulls", "repo_id, number, title, identity_id", (repo, 7, "Refunds", ada))
    write(bylines, "pull_commits", "repo_id, sha, number", *((repo, sha, 7) for sha in shas))
    write(bylines, "reviews", "repo_id, number, identity_id, at", *((repo, 7, who, reviewed) for who in (ada, carmen)))
    found = [
        (name, p["commits"], p["coauthored_commits"], p["reviews"]) for name, p in people(bylines, "refund").items()
    ]
    assert found == [("Ada", 2, 0, 0), ("Boris", 0, 2, 0), ("Carmen", 0, 0, 1)]
    assert "Reviewed: Refunds" in text(bylines, "refund")
    assert names(bylines, "refund", period=replace(at, end=date(2026, 9, 1))) == ["Ada", "Boris"]
