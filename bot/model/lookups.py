"""Telling the asker what the model looked up, and offering the screens that show the same.

The words come from the results, and never from the model's arguments, which are its own unchecked text.
"""

from collections.abc import Sequence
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
_INTENT_OF_STATUS = {"new": Intent.NEWCOMERS, "returned": "returned", "quiet": "quiet"}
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
    listed: set[str] = set()
    whole: set[str] = set()
    for tool, result in results:
        if tool == "find_changes":
            listed.update(change["sha"] for change in result["changes"])
        elif tool == "get_change":
            whole.add(result["sha"])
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
        if lookup.result is None or len(buttons) >= _MOST_BUTTONS:
            continue
        with suppress(BylinesError):
            if screen := _screen(reading, lookup, lookup.result):
                label, question = screen
                buttons.setdefault(label, ask(label, question))
    return list(buttons.values())


def _screen(reading: Reading, lookup: Lookup, result: dict[str, Any]) -> tuple[str, Question] | None:
    """Returns the label and the question of the screen that shows the same as the lookup, if there is one."""
    arguments = lookup.arguments
    has_flag = arguments.get("breaking") or arguments.get("security")  # No screen is narrowed by these.
    match lookup.tool:
        case "get_change":
            scope = Scope(repos=(repo_named(reading, result["repo"]),))
            return f"Commit {result['sha'][:8]}", Question(Intent.CHANGE, scope, argument=result["sha"][:12])
        case "get_profile":
            scope = _scope(reading, arguments).but(people=(person_named(reading, arguments["person"]),))
            return f"{_without_number(result['name'])}’s profile", Question(Intent.PROFILE, scope)
        case "find_changes" | "count_changes" if result["total"] and not has_flag:
            scope = _scope(reading, arguments)
            if words := arguments.get("text"):
                return "Matching commits", Question(Intent.REASON, scope.but(topic=words))
            return "The work", Question(Intent.REPO if scope.everybody else Intent.HISTORY, scope)
        case "find_people" if result["total"] and not (arguments.get("name") or arguments.get("text")):
            intent = _INTENT_OF_STATUS.get(arguments.get("status") or "", Intent.CONTRIBUTORS)
            return "The people", Question(intent, _scope(reading, arguments))
        case "get_repository" if arguments.get("repo"):
            name = result["repos"][0]["name"]
            return name, Question(Intent.REPO, Scope(repos=(repo_named(reading, name),)))
        case "find_experts" if result["people"]:
            topic = arguments.get("topic") or arguments.get("text") or None
            return "Who to ask", Question(Intent.EXPERTS, _scope(reading, arguments).but(topic=topic))
        case "find_authors" if result["people"]:
            scope = _scope(reading, arguments).but(topic=arguments["target"])
            if result["found_as"] == "repository" and (repos := reading.directory.repos_named(arguments["target"])):
                scope = Scope(repos=tuple(repos))
            return "The authors", Question("authors", scope)
        case "plan_handover":
            intent = "orphaned" if arguments.get("orphaned") else Intent.DEPENDS
            return "What depends on whom", Question(intent, _scope(reading, arguments))
    return None


def _scope(reading: Reading, arguments: dict[str, Any]) -> Scope:
    """Returns the scope that a call's arguments give, without the text that it searched for."""
    of_the_scope = {name: value for name, value in arguments.items() if name in ScopeArguments.model_fields}
    parsed = TOOLS["find_changes"].parse(of_the_scope | {"text": None})
    assert isinstance(parsed, ScopeArguments)
    return narrowed(reading, parsed).scope


def _without_number(name: str) -> str:
    """Takes off the number, such as " #12", that tells namesakes apart in a tool's result."""
    bare, sign, number = name.rpartition(" #")
    return bare if sign and number.isdecimal() else name
