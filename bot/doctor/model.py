"""Checks of the language model: whether it can write summaries, and whether it can answer with the tools."""

import json
import time
from collections.abc import Iterator, Mapping
from typing import Any

from bot.doctor.finding import Finding, Verdict
from bot.model.instructions import instructions_for
from bot.model.turns import Lookup
from bot.tools.registry import TOOLS
from jobs.installation import Installation
from jobs.llm.failures import ModelFailure, ModelFault
from jobs.llm.job import check_llm
from jobs.settings import Settings
from profiles.errors import BylinesError
from profiles.periods import day_of

_TOPIC = "lantern"
_QUESTION = f"Which change mentions the {_TOPIC}? Give its hash."
_SHA = "5d41402a"
_RESULT = {"changes": [{"sha": _SHA, "repo": "acme/shop", "subject": f"Add a {_TOPIC} to the catalogue"}]}
"""The question and the result are fictional, so the trial sends nothing from git."""
_CURE = "Use a model that can call tools, and turn tool calls on in its server."
_OFFER = (
    "Set BYLINES_LLM_ANSWERS=true to let it answer open questions and write documents. "
    "It is then sent questions and people's names."
)


def check_language_model(installation: Installation) -> Iterator[Finding]:
    """Has the model write a summary, and if that works, answer a question."""
    settings = installation.settings
    if not settings.llm_url:
        yield Finding(Verdict.SKIP, "model", "BYLINES_LLM_URL is not set, so summaries are written by rules.")
        return
    if problem := check_llm(installation):
        yield Finding(Verdict.FAIL, "model", problem)
        return
    yield Finding(Verdict.OK, "model", f"{settings.llm_model} writes summaries")
    yield _check_answers(settings)


def _check_answers(settings: Settings) -> Finding:
    """Tries a question. If that goes wrong, it is a failure only where BYLINES_LLM_ANSWERS is on."""
    problem = _try_a_question(settings)
    name = settings.llm_model
    if not problem and settings.llm_answers:
        return Finding(Verdict.OK, "model answers", f"{name} called a tool and answered from its result")
    if not problem:
        return Finding(Verdict.NOTE, "model answers", f"{name} can call tools. {_OFFER}")
    cannot = f"{name} can write, but could not answer a question. {problem}"
    if settings.llm_answers:
        return Finding(Verdict.FAIL, "model answers", f"{cannot} Or unset BYLINES_LLM_ANSWERS.")
    return Finding(Verdict.NOTE, "model answers", f"{cannot} Until then, leave BYLINES_LLM_ANSWERS off.")


def _try_a_question(settings: Settings) -> str:
    """Runs one question with the real instructions and tools, and returns what went wrong, or an empty text."""
    from bot.model.agent import AgentRun

    lookups: list[Lookup] = []
    drafts: list[str] = []

    def look_up(tool: str, arguments: Mapping[str, Any]) -> Lookup:
        lookups.append(_fictional_lookup(tool, arguments))
        return lookups[-1]

    def review(draft: str) -> str:
        drafts.append(draft)
        return ""

    instructions = instructions_for(None, (), ["acme/shop"], day_of(int(time.time()), settings.zone))
    try:
        AgentRun(settings, look_up, review).ask(instructions, (), _QUESTION, settings.llm_answer_timeout)
    except ModelFailure as failure:
        if failure.fault is not ModelFault.OVER_LIMIT:
            return str(failure)
    if not lookups:
        return f"It called no tool, or wrote its call as text. {_CURE}"
    if all(lookup.error for lookup in lookups):
        return f"It called tools with wrong arguments: “{lookups[0].error}” Use a larger model."
    if not (drafts and _SHA[:7] in drafts[-1]):
        return "It called a tool, but did not answer from the result. Use a larger model."
    return ""


def _fictional_lookup(tool: str, arguments: Mapping[str, Any]) -> Lookup:
    """Checks a tool's arguments, and gives the fictional result if they mention the topic. No tool runs."""
    try:
        TOOLS[tool].parse(arguments)
    except BylinesError as error:
        return Lookup(tool=tool, arguments=dict(arguments), error=str(error))
    if _TOPIC not in json.dumps(arguments).lower():
        return Lookup(tool=tool, arguments=dict(arguments), error="That does not search for what was asked.")
    return Lookup(tool=tool, arguments=dict(arguments), result=_RESULT)
