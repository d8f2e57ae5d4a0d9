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
from profiles.history.releases import RepoTags, Tag

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/asking.md").read_text(encoding="utf-8")
SIGNATURES = tomllib.loads((ROOT / "seeds/data/people.toml").read_text(encoding="utf-8"))["people"].values()
NAMES = dict.fromkeys(signature.partition(" <")[0] for signature in SIGNATURES)
DIRECTORY = Directory(
    [KnownPerson(number, name) for number, name in enumerate(NAMES, 1)],
    [KnownRepo(number, f"lumen/{name}") for number, name in enumerate(("api", "web", "platform"), 1)],
)


class Released(History):
    def tags(self, repos):
        names = ("v1.1.0", "v1.2.0", "shop-v1.5.0", "26.02", "v18")
        return {1: RepoTags("lumen/api", [Tag(name, at, name, reach=((0, at),)) for at, name in enumerate(names, 1)])}

    def own_teams(self):
        return [1]


CONTEXT = Context(KINDS, DIRECTORY.with_teams([KnownTeam(1, "payments")]), date(2025, 10, 15), 1, history=Released())
RELEASES = PAGE.split("## Releases")[1].split("##")[0]
ROWS = re.findall(r"^\|(.*)\|(.*“.*)\| `(\w+)` \|$", PAGE, re.MULTILINE)
"""Each row has what it gives or the question before it, then its examples, and then their intent."""


def quoted(text):
    return re.findall("“(.*?)”", text)


@pytest.mark.parametrize(
    ("intent", "before", "text"),
    [(intent, quoted(first), text) for first, examples, intent in ROWS for text in quoted(examples)],
)
def test_an_example_has_the_intent_of_its_row(intent, before, text):
    previous = parse(before[0], CONTEXT) if before else None
    assert parse(text, replace(CONTEXT, previous=previous)).intent == intent


def test_every_example_is_in_a_row_and_every_typed_intent_has_one():
    without_output = re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL)
    assert sum(len(quoted(first + examples)) for first, examples, _ in ROWS) == len(quoted(without_output))
    assert {intent for _, _, intent in ROWS} == {*KINDS, *Intent} - {Intent.CLARIFY, Intent.MODEL}


@pytest.mark.parametrize("words", re.findall("`(.*?)`", PAGE.split("## Periods")[1].split("##")[0]))
def test_a_listed_period_is_understood(words):
    question = parse(f"what did Amara do {words}", CONTEXT)
    assert (question.intent, question.period is not None) == (Intent.HISTORY, True)


@pytest.mark.parametrize("words", re.findall("`(.*?)`", "".join(re.findall(r"^\| `.*? \|", RELEASES, re.MULTILINE))))
def test_a_listed_range_of_tags_is_understood(words):
    question = parse(f"what did Amara do {words}", CONTEXT)
    assert (question.intent, question.scope.has_tags, question.ignored) == (Intent.HISTORY, True, ())
