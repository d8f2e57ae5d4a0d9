"""The results about work, the community and digests, and what their screens say of them."""

import json
from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import event

from bot.answers.frame import frame_of
from bot.answers.kinds import KINDS
from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.questions.question import Question
from bot.render.blocks import to_blocks
from bot.render.markdown import to_markdown
from profiles.periods import month_period
from profiles.scope import Scope
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.teams import ADA_EMAIL, shop

CORA = "Cora Stand <cora@fictional-works.com>"


def three_repositories(bylines):
    """In April, people worked in api and web, and only a bot in docs. Only api had a fix, and only web a newcomer."""
    api, web, docs = (bylines.history(name) for name in ("api", "web", "docs"))
    for month in ("01", "02", "03"):
        docs.commit(f"docs: describe release {month}", by=CORA, on=f"2025-{month}-05")
    docs.commit("fix: mend the index", by=ADA, on="2026-03-04")
    docs.commit("build: bump the theme", by=DEPENDABOT, on="2026-04-09")
    api.commit("feat: list invoices", by=BORIS, on="2025-02-03")
    api.commit("fix: round invoices", by=ADA, on="2026-04-02")
    api.commit("feat: void invoices", by=BORIS, on="2026-04-03")
    web.commit(f"feat: show invoices\n\nCo-authored-by: {BORIS}", by=CARMEN, on="2026-04-06")
    web.commit("feat: print invoices", by=CARMEN, on="2026-06-08")
    for history, name in ((api, "api"), (web, "web"), (docs, "docs")):
        bylines.add(history, f"acme/{name}")


SENTENCES = {
    "what changed on invoices in April": "There were **3 commits** from 3 people in acme/api and acme/web on",
    "what bugs were fixed in April": "There was **1 fix** from 1 person in acme/api in April 2026.",
    "what changed in api, web and docs in June": "**acme/web** had 1 commit from 1 person in June 2026.",
    "what changed in api, web and docs in April": "**3 repositories** had 4 commits from 3 people in April 2026",
    "what did Ada and Boris do in api, web and docs in April": "made 2 commits in acme/api in April 2026.",
    "write an update for June": "There was **1 commit** from 1 person in acme/web in June 2026.",
    "write a self-review for Ada in api, web and docs for April": "**Ada Lindgren** in acme/api in April 2026",
    "main projects in June": " in acme/web in June 2026:",
    "top 3 changes in June": " in acme/web in June 2026:",
    "write a thank-you post for April": "who contributed to acme/api and acme/web in April 2026!",
    "who contributed in April": "**3 people** contributed to acme/api and acme/web in April 2026.",
    "first-time contributors in April": "**1 person** made a first contribution to acme/web in April 2026.",
    "who has gone quiet": "**1 regular contributor** in acme/docs has made no commit",
    "who came back in April": "**1 person** came back to acme/api and acme/web in April 2026.",
    "which newcomers stayed in April": "Of 1 newcomer in acme/web in April 2026, **1 stayed**.",
    "contributors by month in June": "contributed each month in acme/web in June 2026.",
    "June vs March": "**1 commit** in acme/web in June 2026, against 1 in acme/docs in March 2026.",
    "digest for Boris in April": "1 commit by Boris Okonkwo landed in acme/api",
    "who contributed in May": "**Nobody** contributed to 3 repositories in May 2026.",
}


def test_a_sentence_names_the_repositories_that_the_work_is_in_and_otherwise_those_searched(bylines):
    three_repositories(bylines)
    leads = {question: bylines.text(question, whole=False).partition("\n")[0] for question in SENTENCES}
    assert {question: lead for question, lead in leads.items() if SENTENCES[question] not in lead} == {}


def test_buttons_keep_the_scope_that_was_asked_about(bylines):
    three_repositories(bylines)
    assistant, viewer = Assistant(bylines.installation), viewer_with()
    answer = bylines.ask("what bugs were fixed in api, web and docs in April", whole=False)
    all_time = answer.reply.parts[-1].items[-1].options[-1]
    assert all_time.label == "All time"
    wider = assistant.answer(decode(all_time.value), viewer, TODAY)
    assert "**2 fixes** from 1 person in acme/api and acme/docs." in to_markdown(wider.reply)


def test_no_answer_says_that_there_is_work_where_there_is_none_or_the_reverse(bylines):
    history = bylines.history()
    history.commit("feat: list invoices", on="2026-03-02")
    history.commit("build: bump the theme", by=DEPENDABOT, on="2026-04-09")
    bylines.add(history)
    assert bylines.text("contributors by month in app in 2025").startswith("There were no contributors in acme/app")
    assert bylines.text("write a thank-you post for April").startswith("There are no commits by people in acme/app")


def every_kind(bylines):
    """Yields each kind's question, for everybody and for two people, over all time and in April."""
    assistant = Assistant(bylines.installation)
    ada, boris = map(assistant.toolbox.person_with, (ADA_EMAIL, "boris@fictional-works.com"))
    for kind in KINDS.values():
        topic, argument = "basket" if kind.searches else None, "#1" if kind.name == "change" else ""
        for people in [(ada,)] if kind.needs_person else [None, (ada, boris)]:
            for period in (None, month_period("2026-04")):
                yield Question(
                    kind.name, Scope(people, topic=topic, period=period).keeping(kind.honours), argument=argument
                )


def test_the_folder_of_somebody_who_opted_out_is_in_no_area_project_or_field(bylines):
    history = bylines.history()
    history.commit("feat: add a basket", {"shop/basket/core.py": numbered(9)}, by=CORA, on="2026-03-02")
    for number in range(12):
        subject = ("wip", f"cora_stand: try solver {number}", f"feat: tune step {number}")[number % 3]
        files = {f"sandbox/cora_stand/try{number}.py": numbered(30 + number, f"try{number}")}
        history.commit(subject, files, by=ADA, on=f"2026-04-{number + 1:02}")
    history.commit("fix: keep the basket", {"shop/basket/core.py": numbered(12)}, by=BORIS, on="2026-04-20")
    history.commit("stuff", {"sandbox/cora_stand/last.py": numbered(4)}, by=ADA, on="2026-04-21")
    bylines.add(history)
    assert "sandbox/cora_stand" in bylines.report("repo app")["areas"]
    bylines.call("people", "hide", "cora@fictional-works.com")

    assistant, leaks = Assistant(bylines.installation), set()
    for question in every_kind(bylines):
        for whole in (False, True):
            answer = assistant.answer(question, viewer_with(), TODAY, whole=whole, with_report=True)
            if "cora" in json.dumps([to_blocks(answer.reply), to_markdown(answer.reply), answer.report]).lower():
                leaks.add(str(question.intent))
    assert leaks == set()
    report = bylines.report("main projects in app")
    assert "someone" not in [project["name"] for project in report["projects"]]
    assert bylines.report("repo app")["areas"] == ["sandbox/someone", "shop/basket"]


@pytest.mark.parametrize("whole", [False, True])
def test_every_screen_is_made_without_a_query(bylines, whole):
    shop(bylines)
    toolbox, questions, queries = Assistant(bylines.installation).toolbox, list(every_kind(bylines)), []
    event.listen(bylines.installation.db.engine, "before_cursor_execute", lambda *call: queries.append(call[2]))
    for question in questions:
        respond = KINDS[question.intent].respond
        with toolbox.reading(viewer_with(), TODAY) as everything:
            reading = replace(everything, whole=whole, argument=question.argument)
            reading = reading.about(question.scope, searching=KINDS[question.intent].searches)
            result, frame = respond.read(reading), frame_of(question, reading)
        assert queries
        queries.clear()
        assert respond.show(result, frame).lead
        json.dumps(result.model_dump(mode="json"))
        assert queries == [], question.intent


def test_a_first_or_latest_commit_has_its_changes_with_dates(bylines):
    shop(bylines)
    first = bylines.report("what was the first commit in shop")
    assert [(each["title"], each["date"], each["author"]) for each in first["changes"][:2]] == [
        ("add a shopping basket", "2026-01-10", "Ada Lindgren"),
        ("stop negative quantities", "2026-01-20", "Boris Okonkwo"),
    ]
    assert (first["commits"], first["people"]) == (8, 3)
    latest = bylines.report("who last touched shop/basket/core.py")
    assert latest["people"] == [{"name": "Boris Okonkwo"}, {"name": "Ada Lindgren"}]
    assert latest["changes"][0]["url"] == f"https://github.com/acme/shop/commit/{latest['changes'][0]['sha']}"


def test_a_result_about_one_person_has_its_own_fields(bylines):
    shop(bylines)
    assistant = Assistant(bylines.installation)
    scope = Scope((assistant.toolbox.person_with(ADA_EMAIL),), period=month_period("2026-04"))

    def read(kind):
        with assistant.toolbox.reading(viewer_with(), date(2026, 5, 1)) as everything:
            reading = replace(everything, whole=True).about(scope)
            return KINDS[kind].respond.read(reading).model_dump(mode="json")

    assert [each["name"] for each in read("highlights")["highlights"]] == ["round tax half up"]
    assert [each["date"] for each in read("first_change")["changes"]] == ["2026-04-08"]
    review = read("self_review")
    assert (review["commits"], review["fixes"], review["before"]["commits"]) == (1, 1, 2)
