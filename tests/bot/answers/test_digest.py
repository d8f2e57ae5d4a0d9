from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.render.blocks import fits
from bot.render.markdown import to_markdown
from bot.render.reply import Controls
from profiles.periods import month_period
from profiles.scope import Scope
from tests.support.histories import BORIS, numbered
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
