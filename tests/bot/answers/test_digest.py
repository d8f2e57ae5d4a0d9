import re

import pytest

from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.render.blocks import fits
from bot.render.markdown import to_markdown
from bot.render.reply import Controls
from profiles.periods import month_period
from profiles.scope import Scope
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.teams import shop


def digest(bylines, month, **question):
    asked = Scope(period=month_period(month), **question)
    return Assistant(bylines.installation).digest(asked, viewer_with(private=False, channels=()), TODAY)


def test_a_digest_compares_welcomes_and_thanks(bylines):
    shop(bylines)
    april = digest(bylines, "2026-04")
    assert april.figures == (4, 3, 1, 1)
    text = to_markdown(april.message)
    assert text.startswith("4 commits from 3 people landed in acme/shop in April 2026")
    assert "4 (2 in March)" in text
    assert "**Carmen Villalobos**: [Sell gift cards]" in text
    assert "Thanks to Ada Lindgren, Boris Okonkwo and Carmen Villalobos." in text
    assert not any(word in text for word in ("dependabot", "Claude", "Correctness"))


def test_a_quiet_month_gets_one_line(bylines):
    shop(bylines)
    february = digest(bylines, "2026-02")
    assert (to_markdown(february.message).strip(), february.thread) == (
        "Nothing landed in acme/shop in February 2026.",
        [],
    )


def test_work_and_newcomers_belong_to_the_month_in_which_they_landed(bylines):
    history = bylines.history()
    history.commit("Start", on="2026-01-05")
    history.commit("Add invoices", by=BORIS, on="2026-02-20", landed="2026-03-02")
    bylines.add(history)
    assert digest(bylines, "2026-02").figures.commits == 0
    march = bylines.report("digest 2026-03")
    assert (march["features"], march["newcomers"]) == (1, ["Boris Okonkwo"])


def test_more_people_than_commits_is_explained(bylines):
    history = bylines.history()
    history.commit(f"Add invoices\n\nCo-authored-by: {BORIS}")
    bylines.add(history)
    assert "1 commit from 2 authors and co-authors landed" in to_markdown(digest(bylines, "2026-03").message)


def test_a_digest_for_some_people_holds_only_their_work(bylines):
    shop(bylines)
    [carmen] = bylines.ask("who is Carmen").question.people
    april = digest(bylines, "2026-04", people=(carmen,))
    assert april.figures.commits == 1 and "Thanks to Carmen Villalobos." in to_markdown(april.message)
    assert "tax" not in to_markdown(april.message)


def test_a_busy_month_fits_and_its_thread_leaves_nobody_and_no_repository_out(bylines):
    names = [f"Given{n} Family{n}" for n in range(150)]
    for repo in range(3):
        history = bylines.history(f"service{repo}")
        history.git("config", "remote.origin.url", f"https://github.com/acme/service{repo}")
        history.commit_all([
            (f"feat: add widget{n} to the catalogue", {f"w/{n}.py": numbered(5)}, f"{names[n]} <u{n}@corp.example>",
             "2026-06-10", None, None)
            for n in range(repo, 150, 3)
        ])  # fmt: skip
        bylines.add(history, f"acme/service{repo}")
    june = digest(bylines, "2026-06")
    assert all(fits(reply) for reply in (june.message, *june.thread))
    thread = "\n".join(map(to_markdown, june.thread))
    thanks = thread[thread.index("Thanks to") :]
    assert [name for name in names if name not in thanks] == []
    assert all(f"acme/service{repo}: 50 commits from 50 people" in thread for repo in range(3))
    assert (to_markdown(june.message) + thread).count("**Given") == 150


def test_every_item_can_be_reached_and_a_shared_digest_points_to_no_details(bylines):
    history = bylines.history()
    people = [f"Person{letter} Sample{letter} <{letter}@fictional-works.com>" for letter in "abcdefgh"]
    history.commit_all([(f"Add Gizmo{n}x", None, people[n % 8], "2026-04-10", None, None) for n in range(50)])
    bylines.add(history)
    assert "details" not in bylines.text("digest april 2026", whole=False, private=False)
    assistant, seen = Assistant(bylines.installation), ""
    asked = assistant.digest(Scope(period=month_period("2026-04")), viewer_with(private=False), TODAY).thread[-1]
    while buttons := [
        each for part in asked.parts if isinstance(part, Controls) for each in part.items if each.label != "Back"
    ]:
        asked = assistant.answer(decode(buttons[0].value), viewer_with(), TODAY).reply
        seen += to_markdown(asked)
    assert [n for n in range(50) if f"Gizmo{n}x" not in seen] == []


def everything(digest):
    return "\n".join(map(to_markdown, (digest.message, *digest.thread))).replace("\\", "")


def with_commits(bylines, *commits, name="shop"):
    """Each commit is a message, an author, a day and optionally files."""
    history = bylines.history(name)
    history.commit_all([(message, (*files, None)[0], by, on, None, None) for message, by, on, *files in commits])
    bylines.add(history, f"acme/{name}")
    return history


def test_each_person_is_thanked_once_and_namesakes_are_told_apart(bylines):
    authors = (
        "oxbowly <git@oxbowly.example>",
        "oxbowly <oxbowly@corp.example>",
        "Jonas Böttgerling <one@a.example>",
        "Jonas Bötttgerling <two@b.example>",
        "Alex <alex@north.example>",
        "Alex <7+alexq@users.noreply.github.com>",
    )
    with_commits(bylines, *((f"Add Gizmo{n}x", by, f"2026-03-1{n}") for n, by in enumerate(authors)))
    march = digest(bylines, "2026-03")
    assert "Thanks to Alex @alexq, Alex of north.example, Jonas Böttgerling and oxbowly." in everything(march)
    assert re.search(r"Gizmo4x.* \(Alex of north.example\)", everything(march))
    assert march.figures.contributors == 4


def test_a_first_commit_to_a_folder_or_on_a_topic_makes_nobody_new(bylines):
    with_commits(
        bylines,
        ("Start", BORIS, "2021-01-05"),
        ("Add invoices", BORIS, "2026-03-10", {"billing/invoices.py": numbered(5)}),
        ("Print invoices", CARMEN, "2026-03-11", {"billing/printing.py": numbered(6, "page")}),
        ("Add a map", ADA, "2026-03-12"),
    )
    for scope in ({"paths": ("billing",)}, {"topic": "invoices"}):
        text = everything(digest(bylines, "2026-03", **scope))
        assert re.findall(r"\*\*(\w+) \w+\*\*: ", text) == ["Carmen"]


def test_a_topic_is_found_after_the_name_of_its_repository(bylines):
    titles = ("shoptls: check the key list", "shoptls: skip empty policies", "Add a shopping list", "Add titles")
    with_commits(bylines, *((title, ADA, "2026-03-10") for title in titles))
    assert digest(bylines, "2026-03", topic="TLS").figures.commits == 2
    assert digest(bylines, "2026-03", topic="ping").figures.commits == 0


def test_a_period_of_coauthoring_alone_tells_of_that_work(bylines):
    with_commits(
        bylines, (f"Add invoices\n\nCo-authored-by: {BORIS}", ADA, "2026-03-10"), ("Add maps", ADA, "2026-03-11")
    )
    [boris] = bylines.ask("who is Boris").question.people
    text = everything(digest(bylines, "2026-03", people=(boris,)))
    assert text.startswith("1 commit co-authored by Boris Okonkwo landed in acme/shop in March 2026.")
    assert "Add invoices" in text and "maps" not in text


def test_the_only_author_is_not_named_on_every_line(bylines):
    with_commits(bylines, ("Start", ADA, "2026-01-05"), *((f"Add Gizmo{n}x", ADA, "2026-03-10") for n in range(20)))
    march = digest(bylines, "2026-03")
    assert [to_markdown(reply).count("Ada Lindgren") for reply in (march.message, *march.thread)] == [1, 1]


def test_the_work_of_bots_is_not_put_down_to_the_one_person(bylines):
    bumps = [(f"Bump lib{n} from 1 to 2", DEPENDABOT, "2026-03-10") for n in range(3)]
    with_commits(bylines, ("Add maps", ADA, "2026-03-10"), *bumps)
    assert everything(digest(bylines, "2026-03")).startswith("4 commits (3 from bots) landed")


@pytest.mark.parametrize(
    "revert",
    [
        'Revert "Merge pull request #12 from acme/coupons"\n\n'
        "This reverts commit {merge}, reversing\nchanges made to {main}.",
        "Revert the discounts\n\nThis reverts commit {merge:.9}.",
        'Revert "Merge pull request #12 from acme/coupons"',
        'Revert "Offer discounts"',
        "Revert \"Merge branch 'x' into 'main'\"\n\nThis reverts merge request !12",
    ],
)
def test_work_whose_merge_was_reverted_is_not_announced_until_it_is_back(bylines, revert):
    history = bylines.history()
    main = history.commit("Start", on="2026-01-05")
    history.git("branch", "coupons", "main")
    history.commit("feat: add vouchers", {"vouchers.py": numbered(30)}, by=BORIS, branch="coupons")
    tip = history.commit("feat: print vouchers", {"print.py": numbered(9, "page")}, by=BORIS, branch="coupons")
    message = "Merge pull request #12 from acme/coupons\n\nOffer discounts"
    files = {"vouchers.py": numbered(30), "print.py": numbered(9, "page")}
    merge = history.commit(message, files, on="2026-03-11", merge=tip)
    undone = history.commit(revert.format(merge=merge, main=main), dict.fromkeys(files), on="2026-03-12")
    history.commit(f'Reapply "Offer discounts"\n\nThis reverts commit {undone}.', files, on="2026-04-02")
    bylines.add(history)
    march = digest(bylines, "2026-03")
    assert march.figures.features == 0 and "vouchers" not in everything(march)
    assert digest(bylines, "2026-04").figures.features == 1


@pytest.mark.parametrize(
    ("subject", "commits"),
    [
        ("Merge branch 'main' into rewrite", [2, 1]),
        ("Merge remote-tracking branch 'origin/main' into rewrite", [2, 1]),
        ("Merge branch 'other' into rewrite", [0, 3]),
        ("Merge remote-tracking branch 'upstream/master' into main", [0, 3]),
    ],
)
def test_work_keeps_its_month_when_main_is_merged_into_a_branch_and_fast_forwarded(bylines, subject, commits):
    history = bylines.history()
    history.commit("Start", on="2026-01-05")
    history.git("branch", "rewrite", "main")
    history.git("branch", "maps", "main")
    maps = history.commit("Add maps", on="2026-01-20", branch="maps")
    history.commit("Merge pull request #3 from acme/maps", {}, on="2026-02-03", merge=maps)
    main = history.commit("Add invoices", on="2026-02-10")
    history.commit("Rewrite the cart", by=BORIS, on="2026-04-02", branch="rewrite")
    history.commit(subject, {}, by=BORIS, on="2026-04-20", branch="rewrite", merge=main)
    history.git("update-ref", "refs/heads/main", "rewrite")
    bylines.add(history)
    assert [digest(bylines, month).figures.commits for month in ("2026-02", "2026-04")] == commits
