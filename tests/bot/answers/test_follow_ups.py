"""Questions that a wrong guess would answer with something else."""

from dataclasses import replace

from bot.questions.doubts import clarify
from bot.questions.question import Choice, Intent, Problem
from profiles.work.units import Kind
from tests.support.teams import shop


def test_a_follow_up_chooses_none_of_the_readings_that_were_offered(bylines):
    shop(bylines)
    skills, profile = (bylines.ask(text).question for text in ("what is Ada good at", "who is Ada"))
    offered = replace(clarify(Problem.UNSURE, "", skills), choices=(Choice("a", skills), Choice("b", profile)))
    question = bylines.ask("and Boris?", previous=offered).question
    assert question.problem is Problem.UNSURE
    assert [choice.question.intent for choice in question.choices] == [Intent.SKILLS, Intent.PROFILE]
    assert all("Boris Okonkwo" in choice.label for choice in question.choices)


def test_why_it_was_needed_is_about_the_last_topic(bylines):
    shop(bylines)
    experts = bylines.ask("who knows about gift cards").question
    answer = bylines.ask("why did we need it", previous=experts)
    assert answer.report["change"]["subject"] == "feat: sell gift cards"


def test_a_kind_with_a_word_before_it_can_be_left_out(bylines):
    shop(bylines)
    scope = bylines.ask("what changed in shop since March, skip the dep bumps").question.scope
    assert (scope.kinds, scope.left_out.kinds) == ((), (Kind.BUILD,))


def test_a_change_says_when_no_release_has_it_yet(bylines):
    history = bylines.history()
    first, second = history.commit("feat: add invoices"), history.commit("fix: round totals")
    bylines.add(history)
    assert "eleased" not in bylines.text(f"commit {second}")
    history.git("tag", "v1.0.0", first)
    bylines.sync()
    assert "**Released:** not yet" in bylines.text(f"commit {second}")
    assert "not yet" not in bylines.text(f"commit {first}")


def test_the_beginning_of_a_handle_is_offered_and_not_guessed(bylines):
    history = bylines.history()
    history.commit("feat: add invoices", by="Ledgerfox1234 <lf@fictional-works.com>")
    bylines.add(history)
    question = bylines.ask("what did ledgerfox ship").question
    assert question.problem is Problem.UNKNOWN_PERSON
    assert [choice.label.partition(" ")[0] for choice in question.choices] == ["Ledgerfox1234"]
