"""Telling the asker what the model looked up, and offering the screens that show the same.

The words come from the results, and never from the model's arguments, which are its own unchecked text.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from bot.answers.common.controls import ask
from bot.model.turns import Lookup
from bot.questions.question import Intent, Question
from bot.render.reply import Button
from bot.tools.names import person_named, repo_named
from bot.tools.reading import Reading
from bot.tools.registry import TOOLS
from bot.tools.scope import ScopeArguments, narrowed
from profiles.errors import BylinesError
from profiles.prose import counted
from profiles.scope import Scope

_MOST_BUTTONS = 3
_PHRASES = {
    "count_changes": "counts of commits",
    "find_open_pulls": "open pull requests",
    "find_people": "the contributors",
    "get_repository": "the repositories",
    "find_experts": "who knows the topic",
    "find_authors": "who wrote the code",
    "plan_handover": "what rests on whom",
}


def describe_lookups(lookups: Sequence[Lookup]) -> list[str]:
    """Returns phrases such as "24 commits" and "Ann Lee’s profile"."""
    results = [(lookup.tool, lookup.result) for lookup in lookups if lookup.result is not None]
    listed = {change["sha"] for tool, result in results if tool == "find_changes" for change in result["changes"]}
    whole = {result["sha"] for tool, result in results if tool == "get_change"}
    phrases = []
    for tool, result in results:
        if tool == "find_changes":
            phrases.append(counted(len(listed), "commit") if listed else "commits, of which none fitted")
        elif tool == "get_change":
            phrases.append(counted(len(whole), "whole message"))
        elif tool == "get_profile":
            phrases.append(f"{_without_number(result['name'])}’s profile")
        else:
            phrases.append(_PHRASES.get(tool, tool.replace("_", " ")))
    return list(dict.fromkeys(phrases))


def screens_behind(reading: Reading, lookups: Sequence[Lookup]) -> list[Button]:
    """Returns buttons to the screens for the first few lookups that found something."""
    buttons: dict[str, Button] = {}
    for lookup in lookups:
        if lookup.result is not None and len(buttons) < _MOST_BUTTONS:
            with suppress(BylinesError):
                for label, question in _screens(reading, lookup, lookup.result):
                    buttons.setdefault(label, ask(label, question))
    return list(buttons.values())


def _screens(reading: Reading, lookup: Lookup, result: dict[str, Any]) -> Iterator[tuple[str, Question]]:
    given = lookup.arguments
    match lookup.tool:
        case "get_change":
            repo = Scope(repos=(repo_named(reading, result["repo"]),))
            yield f"Commit {result['sha'][:8]}", Question(Intent.CHANGE, repo, argument=result["sha"][:12])
        case "get_profile":
            scope = _scope(reading, given).but(people=(person_named(reading, given["person"]),))
            yield f"{_without_number(result['name'])}’s profile", Question(Intent.PROFILE, scope)
        case "find_changes" | "count_changes" if result["total"] and not (
            given.get("breaking") or given.get("security")
        ):
            scope = _scope(reading, given)
            if words := given.get("text"):
                yield "Matching commits", Question(Intent.REASON, scope.but(topic=words))
            else:
                yield "The work", Question(Intent.REPO if scope.everybody else Intent.HISTORY, scope)
        case "find_people" if result["total"] and not (given.get("name") or given.get("text")):
            kinds = {"new": Intent.NEWCOMERS, "returned": "returned", "quiet": "quiet"}
            yield (
                "The people",
                Question(kinds.get(given.get("status") or "", Intent.CONTRIBUTORS), _scope(reading, given)),
            )
        case "get_repository" if given.get("repo"):
            name = result["repos"][0]["name"]
            yield name, Question(Intent.REPO, Scope(repos=(repo_named(reading, name),)))
        case "find_experts" if result["people"]:
            topic = given.get("topic") or given.get("text") or None
            yield "Who to ask", Question(Intent.EXPERTS, _scope(reading, given).but(topic=topic))
        case "find_authors" if result["people"]:
            scope = _scope(reading, given)
            repos = reading.directory.repos_named(given["target"]) if result["found_as"] == "repository" else None
            yield (
                "The authors",
                Question("authors", Scope(repos=tuple(repos)) if repos else scope.but(topic=given["target"])),
            )
        case "plan_handover":
            kind = "orphaned" if given.get("orphaned") else Intent.DEPENDS
            yield "What depends on whom", Question(kind, _scope(reading, given))


def _scope(reading: Reading, given: dict[str, Any]) -> Scope:
    of_the_scope = {name: value for name, value in given.items() if name in ScopeArguments.model_fields}
    arguments = TOOLS["find_changes"].parse(of_the_scope | {"text": None})
    assert isinstance(arguments, ScopeArguments)
    return narrowed(reading, arguments).scope


def _without_number(name: str) -> str:
    """Takes off what tells namesakes apart in a tool's result."""
    plain, mark, number = name.rpartition(" #")
    return plain if mark and number.isdecimal() else name
