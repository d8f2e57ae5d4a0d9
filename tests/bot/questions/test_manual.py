"""The examples of docs/asking.md, against the demo's people and repositories."""

import re
import tomllib
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from bot.answers.kinds import KINDS
from bot.questions.context import Context, History
from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from bot.questions.parse import parse
from bot.questions.question import Intent

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/asking.md").read_text(encoding="utf-8")
SIGNATURES = tomllib.loads((ROOT / "seeds/data/people.toml").read_text(encoding="utf-8"))["people"].values()
NAMES = dict.fromkeys(signature.partition(" <")[0] for signature in SIGNATURES)
DIRECTORY = Directory(
    [KnownPerson(number, name) for number, name in enumerate(NAMES, 1)],
    [KnownRepo(number, f"lumen/{name}") for number, name in enumerate(("api", "web", "platform"), 1)],
)


class Released(History):
    def release(self, tag, repos):
        return date(2025, 3, 3), date(2025, 6, 2)

    def own_teams(self):
        return [1]


CONTEXT = Context(KINDS, DIRECTORY.with_teams([KnownTeam(1, "payments")]), date(2025, 10, 15), 1, history=Released())
ROWS = re.findall(r"^\| `(\w+)` \|(.*)\|(.*“.*)\|$", PAGE, re.MULTILINE)


def quoted(text):
    return re.findall("“(.*?)”", text)


@pytest.mark.parametrize(
    ("intent", "before", "text"),
    [(intent, quoted(middle), text) for intent, middle, last in ROWS for text in quoted(last)],
)
def test_an_example_has_the_intent_of_its_row(intent, before, text):
    previous = parse(before[0], CONTEXT) if before else None
    assert parse(text, replace(CONTEXT, previous=previous)).intent == intent


def test_every_example_is_in_a_row_and_every_typed_intent_has_one():
    assert sum(len(quoted(middle + last)) for _, middle, last in ROWS) == len(quoted(PAGE))
    assert {intent for intent, _, _ in ROWS} == {*KINDS, *Intent} - {Intent.CLARIFY}


@pytest.mark.parametrize("words", re.findall("`(.*?)`", PAGE.split("## Periods")[1].split("##")[0]))
def test_a_listed_period_is_understood(words):
    question = parse(f"what did Amara do {words}", CONTEXT)
    assert (question.intent, question.period is not None) == (Intent.HISTORY, True)
