"""The recipe in docs/architecture.md: declare the kind, train, and it is understood, answered and on buttons."""

from dataclasses import replace

from bot.answers.kind import Answering, AnswerKind
from bot.answers.kinds import KINDS
from bot.assistant import Assistant
from bot.questions.encoding import decode, encode
from bot.questions.model import load_models
from bot.render.markdown import to_markdown
from tests.support.installations import TODAY, viewer_with
from tests.support.recipes import as_module, code_in
from tests.support.teams import shop
from training.questions.examples import read_examples
from training.train_questions import train


def test_the_manuals_recipe_adds_a_screen(bylines, monkeypatch):
    [tool] = code_in("Adding a tool")
    screen, declaration = code_in("Adding its screen")
    names = as_module(tool, monkeypatch) | as_module(screen, monkeypatch)
    kind = eval(declaration, names | {"AnswerKind": AnswerKind, "Answering": Answering})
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

    largest = reply("what was the largest commit by Ada in March")
    assert largest.startswith("The largest commit by Ada Lindgren in March 2026 changed 10 lines.")
    assert "print receipts](https://github.com/acme/shop/commit/" in largest
    assert reply("what was the largest commit by Ada in February").startswith("I can measure no commit by Ada")
    assert "the largest commit" in bylines.text("help")
