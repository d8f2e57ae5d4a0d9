"""What a question takes from the conversation, and when Bylines asks back instead of answering."""

import pytest

from bot.assistant import Assistant
from bot.questions.encoding import decode, encode
from bot.render.markdown import to_markdown
from jobs.teams import Editor, add_to_team
from tests.support.histories import BORIS, CARMEN, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.teams import ADA_EMAIL, shop

OTHER_BORIS = "Boris Quennell <bq@elsewhere.example>"


@pytest.fixture
def company(bylines):
    shop(bylines)
    site = bylines.history("site")
    site.commit("Add dark mode\n\nPeople read at night.", {"dark.css": numbered(4)}, by=CARMEN, on="2026-02-03")
    site.commit("Fix links in dark mode", {"dark.css": numbered(5)}, by=OTHER_BORIS, on="2026-05-02")
    bylines.add(site, "acme/site")
    return bylines


def talk(bylines, *texts):
    """Returns the last answer. Each question is remembered as Slack remembers it."""
    answer = None
    for text in texts:
        previous = answer and decode(encode(answer.question))
        answer = bylines.ask(text, previous=previous, me=ADA_EMAIL, whole=False)
    return answer


def press(bylines, answer, label):
    [button] = [each for each in answer.reply.controls if getattr(each, "label", "").startswith(label)]
    return Assistant(bylines.installation).answer(decode(button.value), viewer_with(), TODAY, with_report=True)


def test_a_question_with_no_subject_continues_the_conversation_and_can_be_widened(company):
    opening = "what happened in shop in Q1"
    for text in ("what bugs were fixed?", "top 3", "any releases?", "who contributed?"):
        answer = talk(company, opening, text)
        assert (answer.repos, answer.question.period.label) == (["acme/shop"], "in Q1 2026"), text
        assert "This is still about the work in acme/shop in Q1 2026." in to_markdown(answer.reply), text
    assert (answer.report["people"], press(company, answer, "Widen it").report["people"]) == (2, 4)
    for text in ("and what did Carmen do", "digest"):
        assert talk(company, opening, text).repos == [], text


def test_he_they_and_that_are_what_the_last_answer_showed(company):
    assert talk(company, "who knows about gift cards", "when did she last commit").people == ["Carmen Villalobos"]
    each = talk(company, "who contributed to site", "what did each of them do")
    assert each.people == ["Boris Quennell", "Carmen Villalobos"]
    for text in ("who wrote that", "why?", "was it ever reverted"):
        assert talk(company, "when was dark mode added", text).report["change"]["subject"] == "Add dark mode", text


def test_the_purpose_and_the_origin_of_a_thing_lead_to_its_change(company):
    for text in (
        "what is dark mode for",
        "when did we add dark mode, and who did it?",
        "any idea why we read at night",
    ):
        assert talk(company, text).report["change"]["subject"] == "Add dark mode", text
    assert talk(company, "what is shop for").question.intent == "repo"


def test_a_word_with_no_place_gets_the_reading_as_a_button_and_no_report(company):
    for text in ("Download my profile", "who knows redis but has never touched site", "what hasn't Ada touched"):
        assert talk(company, text).question.problem == "unsure", text
    answer = talk(company, "what did Ada do on night")
    assert to_markdown(answer.reply).startswith("I don’t know what to do with “on night”")
    assert [change["subject"] for change in answer.report["changes"]] == ["Add dark mode"]
    assert press(company, answer, "What people or a team did: Ada").report["commits"] == 4


def test_a_described_person_is_not_the_asker_and_teams_are_not_added_up(company):
    [ada] = talk(company, "who is Ada").question.people
    [carmen] = talk(company, "who is Carmen").question.people
    add_to_team(company.installation, "tills", [ada], (), Editor())
    add_to_team(company.installation, "storage", [carmen], (), Editor())
    answer = talk(company, "what did my manager do")
    assert (answer.question.problem, answer.question.choices) == ("unknown_person", ())
    assert talk(company, "Compare my team with @storage").question.problem == "ranking"


def test_the_date_of_an_event_is_no_period(company):
    events = ("Ada is leaving in January, what do we lose?", "My 1:1 on Friday with Ada, what has she done")
    for text in (*events, "the review is in January, what did Ada do"):
        answer = talk(company, text)
        assert (answer.people, answer.question.period) == (["Ada Lindgren"], None), text
    since = talk(company, "our last 1:1 was on March 20, what has Ada done since")
    assert (since.report["commits"], talk(company, "what did Ada do in week 10").report["commits"]) == (2, 1)


def test_of_namesakes_the_askers_teammate_is_taken_but_never_for_a_command(company):
    team = [talk(company, f"who is {name}").question.people[0] for name in ("Ada", "Boris Quennell")]
    assert talk(company, "what did Boris ship").people == [BORIS.partition(" <")[0]]  # They share a repository.
    add_to_team(company.installation, "tills", team, (), Editor())
    answer = talk(company, "what did Boris ship")
    assert "I took Boris Quennell" in to_markdown(answer.reply)
    assert talk(company, "what did Boris ship in shop").people == ["Boris Okonkwo"]
    assert talk(company, "merge Boris and Carmen").question.problem == "ambiguous_person"
