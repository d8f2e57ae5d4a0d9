"""Answers about releases, and within them."""

import json

import pytest

from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.render.markdown import to_markdown
from bot.render.reply import Controls, Menu
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.installations import TODAY, viewer_with

DANA = "Dana Whitlock <dana@fictional-works.com>"


@pytest.fixture
def app(bylines):
    """Boris's gift cards are older than v1.2.0, but came after its branch was cut."""
    history = bylines.history()
    history.git("tag", "v1.1.0", history.commit("feat: add baskets", on="2026-01-05"))
    history.commit("feat: add invoices", {"billing/invoices.py": numbered(30)}, on="2026-02-02")
    history.commit("fix: count stock once", by=CARMEN, on="2026-02-03")
    history.git("branch", "release-1.2")
    history.git("tag", "v1.2.0", history.commit("Release 1.2.0", branch="release-1.2", on="2026-02-12"))
    history.commit("feat: add gift cards", {"billing/gifts.py": numbered(90, "gift")}, by=BORIS, on="2026-02-05")
    history.commit("feat: add wish lists", by=CARMEN, on="2026-02-20")
    history.git("tag", "v1.3.0", history.commit("Release 1.3.0", on="2026-03-02"))
    history.commit("feat: add refunds", by=DANA, on="2026-03-02")
    bylines.add(history)
    return history


def press(bylines, answer, label):
    controls = [item for part in answer.reply.parts if isinstance(part, Controls) for item in part.items]
    buttons = [each for item in controls for each in (item.options if isinstance(item, Menu) else [item])]
    [value] = [button.value for button in buttons if button.label == label]
    return Assistant(bylines.installation).answer(decode(value), viewer_with(), TODAY, with_report=True)


def test_a_release_has_what_its_tag_reaches_whatever_the_dates(bylines, app):
    def contributors(words):
        return [name.split()[0] for name in bylines.report(f"what shipped {words}")["contributors"]]

    assert contributors("in v1.2.0") == ["Ada", "Carmen"]
    assert contributors("in v1.3.0") == contributors("in the last release") == ["Ada", "Boris", "Carmen"]
    assert contributors("since v1.2.0") == ["Ada", "Boris", "Carmen", "Dana"]
    assert contributors("since the last release") == ["Dana"]


def test_every_kind_of_answer_keeps_to_the_range_and_names_it(bylines, app):
    for question in (
        "what changed in app",
        "digest",
        "who contributed to app",
        "who is new in app",
        "write a thank-you post for app",
        "write an update for app",
        "top 3 changes in app",
        "who knows about billing",
        "who wrote billing/",
        "who last touched billing/",
        "who is Ada Lindgren",
        "what did Carmen do",
        "write a self-review for Carmen",
    ):
        text = bylines.text(f"{question} in v1.2.0")
        lines = text.strip().splitlines()
        assert "in release v1.2.0" in lines[0] and "v1.1.0..v1.2.0" in lines[-1], question
        assert "Git has 1 more commit in release v1.2.0 that is not on main" in text, question
        assert not [word for word in ("boris", "gift", "wish", "refunds") if word in text.lower()], question


def test_newcomers_are_new_to_the_repository_in_the_range(bylines, app):
    assert bylines.report("who is new in v1.2.0")["newcomers"] == ["Carmen Villalobos"]
    assert bylines.report("digest v1.3.0")["newcomers"] == ["Boris Okonkwo"]
    assert bylines.report("who is new in billing/ in v1.2.0")["newcomers"] == []


def test_buttons_keep_the_range_and_a_new_period_replaces_it(bylines, app):
    answer = bylines.ask("what changed in app in v1.3.0", whole=False)
    comparison = press(bylines, answer, "Compare with before")
    assert (comparison.report["commits"], comparison.report["before"]["commits"]) == (3, 2)
    assert "1 more commit in release v1.2.0" in to_markdown(comparison.reply)
    assert press(bylines, comparison, "Release v1.2.0").report["commits"] == 2
    assert press(bylines, answer, "All time").report["commits"] == 7
    assert press(bylines, answer, "This year").report["commits"] == 7


def test_json_has_the_tags_and_no_period(bylines, app):
    answer = json.loads(bylines.call("ask", "who contributed between v1.1 and v1.3", "--format", "json"))
    assert [answer[field] for field in ("after_tag", "up_to_tag", "period")] == ["v1.1.0", "v1.3.0", None]


def test_the_list_has_each_release_with_the_one_before_and_its_commits(bylines, app):
    fields = ("tag", "previous", "commits", "commits_off_branch", "author")
    assert [[each[field] for field in fields] for each in bylines.report("releases of app")["releases"]] == [
        ["v1.3.0", "v1.2.0", 3, 0, "Ada Lindgren"],
        ["v1.2.0", "v1.1.0", 2, 1, None],
        ["v1.1.0", None, 1, 0, None],
    ]
    assert [each["tag"] for each in bylines.report("releases since v1.1.0")["releases"]] == ["v1.3.0", "v1.2.0"]


def test_a_hotfix_is_its_own_work_in_the_release_after_the_feature(bylines):
    history = bylines.history()
    history.git("tag", "v1.0.0", history.commit("feat: add invoices", {"invoices.py": numbered(40)}, on="2026-03-02"))
    history.git(
        "tag", "v1.0.1", history.commit("fix: oops, round invoices", {"invoices.py": numbered(41)}, on="2026-03-03")
    )
    bylines.add(history)
    assert [bylines.report("repo app")[count] for count in ("features", "fixes")] == [1, 0]
    for question in ("digest", "what changed in app", "what did Ada do"):
        answer = bylines.ask(f"{question} in v1.0.1")
        text = to_markdown(answer.reply).lower()
        assert (answer.report["features"], answer.report["fixes"]) == (0, 1), question
        assert "round invoices" in text and "add invoices" not in text, question


def test_a_patch_release_has_its_cherry_picked_fix(bylines):
    history, fix = bylines.history(), {"totals.py": numbered(9, "total")}
    history.git("tag", "v1.0.0", history.commit("feat: add invoices", on="2026-03-02"))
    history.git("branch", "release")
    history.commit("fix: round totals", fix, by=BORIS, on="2026-03-10")
    picked = history.commit("fix: round totals", fix, by=BORIS, on="2026-03-10", landed="2026-03-12", branch="release")
    history.git("tag", "v1.0.1", picked)
    history.commit("Merge branch 'release'", {}, merge=picked, on="2026-03-13")
    bylines.add(history)
    assert bylines.report("repo app")["commits"] == 2
    assert bylines.report("what shipped in v1.0.1")["contributors"] == ["Boris Okonkwo"]
    assert "1 second copy of a commit" in bylines.text("why are my commits missing", me="boris@fictional-works.com")
    assert "second cop" not in bylines.text("why are my commits missing", me="ada@fictional-works.com")


def test_a_revert_in_a_later_release_takes_nothing_out_of_this_one(bylines):
    history = bylines.history()
    added = history.commit("feat: add invoices", on="2026-03-02")
    history.git("tag", "v1", added)
    history.git("tag", "v2", history.commit(f'Revert "feat: add invoices"\n\nThis reverts commit {added}.'))
    bylines.add(history)
    assert [bylines.report(f"digest {words}")["features"] for words in ("v1", "up to v2")] == [1, 0]


def test_every_family_is_listed_and_announced_as_it_was_tagged(bylines):
    history = bylines.history()
    for day, tag in enumerate(("shop-v1.4.0", "26.02", "till-v18"), 2):
        history.git("tag", tag, history.commit(f"feat: add screen {day}", on=f"2026-02-0{day}"))
    bylines.add(history)
    assert [each["tag"] for each in bylines.report("releases of app")["releases"]] == [
        "till-v18",
        "26.02",
        "shop-v1.4.0",
    ]
    assert "Releases: app 26.02, app shop-v1.4.0 and app till-v18." in bylines.text("digest February 2026")


def test_tags_give_away_no_hidden_name_and_no_restricted_repository(bylines, app):
    app.git("tag", "boris-okonkwo-v1.9", "main")
    secret = bylines.history("merger")
    secret.git("tag", "v1.9.1", secret.commit("Draft the terms", {"terms.md": "Terms\n"}, by=ADA))
    bylines.add(secret, "acme/merger")
    bylines.call("repo", "restrict", "acme/merger", "C0000001")
    bylines.call("people", "hide", "boris@fictional-works.com")
    for question in ("releases", "what shipped in v1.9", "what shipped in v1.9.1", "what's unreleased", "digest March"):
        answer = bylines.ask(question, channels=())
        said = f"{answer.question} {answer.reply} {answer.report}".lower()
        assert "okonkwo" not in said and "merger" not in said, question
