"""The recipe in docs/architecture.md: declare the kind, train, and it is understood, answered and on buttons."""

from dataclasses import replace

from bot.answers.kind import Answering, AnswerKind
from bot.answers.kinds import KINDS
from bot.assistant import Assistant
from bot.questions.encoding import decode, encode
from bot.questions.model import load_models
from bot.render.markdown import to_markdown
from bot.render.reply import Reply
from bot.tools.result import Result
from profiles.prose import prose
from storage.reports.totals import by_person
from tests.support.installations import TODAY, viewer_with
from tests.support.teams import shop
from training.questions.examples import read_examples
from training.train_questions import train


class Deletions(Result):
    lines: int


def read_deletions(reading):
    return Deletions(lines=sum(each.deleted for each in by_person(reading.view).values()))


def show_deletions(result, frame):
    return Reply(prose(f"{result.lines} deleted."))


def test_one_declaration_adds_a_kind_of_question(bylines, monkeypatch):
    kind = AnswerKind(
        name="deletions",
        gives="the lines that were deleted",
        examples=("how much did {person} prune {period}", "how much was pruned from {repo}", "pruning by {person}"),
        respond=Answering(read=read_deletions, show=show_deletions),
    )
    monkeypatch.setitem(KINDS, kind.name, kind)
    examples = read_examples(list(KINDS.values()))
    # A part of the other examples, and few rounds, keep the test quick.
    few = [
        each._replace(with_casts=False) for at, each in enumerate(examples) if each.label == kind.name or at % 25 == 0
    ]
    models = load_models(train(few, copies=3, rounds=30))
    shop(bylines)
    assistant, asker = Assistant(bylines.installation), viewer_with()
    context = replace(assistant.context(asker, TODAY), models=lambda: models)

    def reply(text):
        question = decode(encode(assistant.understand(text, context)))
        return to_markdown(assistant.answer(question, asker, TODAY).reply)

    assert reply("how much did Boris prune in January").startswith("1 deleted.")
    assert reply("how much did Boris prune in April").startswith("0 deleted.")
    assert "the lines that were deleted" in bylines.text("help")
