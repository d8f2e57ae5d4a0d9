import pytest

from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.render.markdown import to_markdown
from tests.support.histories import BORIS, CARMEN, numbered
from tests.support.installations import TODAY, viewer_with

BODY = "This moves every extent to a plain file.\n\nWe measured three syncs for each\nwrite under SQLite."


@pytest.fixture
def raw(bylines):
    history = bylines.history()
    history.commit("Add the SQLite store", {"store.py": numbered(40)})
    sha = history.commit(f"Add a raw backend (#91)\n\n{BODY}", {"raw.py": numbered(90, "r")}, by=BORIS)
    history.git("tag", "v1.0.0", "main")
    history.commit(f"fix: close the file (#910)\n\nFixes: {sha[:12]}", {"raw.py": numbered(91, "r")}, by=CARMEN)
    bylines.add(history)
    return sha


def test_a_hash_a_number_and_a_reason_all_lead_to_the_whole_message(bylines, raw):
    named = [f"explain {raw[:10]}", f"`{raw}`", "#91", "What was app PR 91 about?", "who wrote acme/app#91"]
    why = ["why did we move away from sqlite", "Why does app use plain files?", "how come Boris dropped sqlite extents"]
    why.append("what's the reason app uses plain files")
    for text in (*named, *why):
        answer = bylines.ask(text, whole=False)
        assert answer.question.intent == ("change" if text in named else "reason"), text
        shown = to_markdown(answer.reply)
        assert "three syncs for each write under SQLite" in shown, text
        assert all(words in shown for words in ("Boris Okonkwo", "First released in", "v1.0.0", "Fixed by")), text


@pytest.mark.parametrize(
    "text",
    ["why did Boris leave", "why is Carmen so quiet", "why are my commits missing", "what did Boris do after #91"],
)
def test_a_question_about_a_person_is_not_taken_for_one_about_a_change(bylines, raw, text):
    assert bylines.ask(text, me="ada@fictional-works.com").question.intent not in ("change", "reason")


def test_a_reason_that_no_message_gives_is_not_answered_with_another(bylines, raw):
    answer = bylines.ask("why is the sqlite connection pool so tiny")
    assert answer.report["change"] is None
    assert to_markdown(answer.reply).startswith("I found no commit message that explains that.")
    assert "I found no change `#92`" in bylines.text("#92")


def test_a_number_in_two_repositories_offers_both(bylines, raw):
    other = bylines.history("web")
    other.commit("Add a footer (#91)\n\nLawyers asked for it.")
    bylines.add(other, "acme/web")
    [menu] = bylines.ask("#91", whole=False).reply.controls
    opened = Assistant(bylines.installation).answer(decode(menu.options[1].value), viewer_with(), TODAY)
    assert "Lawyers asked for it." in to_markdown(opened.reply)


def test_a_short_message_on_the_subject_beats_a_long_one_that_has_the_words_by_chance(bylines):
    history = bylines.history()
    history.commit("Ignore late replies\n\nA client that was stopped may still have some on their way to us.")
    filler = " ".join(f"word{number}" for number in range(150))
    history.commit(f"Rework everything\n\nclient {filler} discard {filler} stopped {filler} replies")
    bylines.add(history)
    answer = bylines.ask("why do we discard replies from a stopped client")
    assert answer.report["change"]["subject"] == "Ignore late replies"
