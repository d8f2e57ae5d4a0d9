"""Who and what a commit message credits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from profiles.people.assistants import is_reviewer, tool_behind, tool_beside, tool_named
from profiles.people.machines import is_machine_signature, is_service
from profiles.people.pairs import members_of
from profiles.people.placeholders import is_placeholder
from profiles.people.signature import Contact

MOST_COAUTHORS = 200

# Squashing indents the inner messages or makes bullets of them. Every repeat is bounded, so matching is linear.
_TRAILER = re.compile(
    r"^[ \t*-]{0,16}(co-?authored-by|co-developed-by|assisted-by|generated-by|made-with|claude-session|agent-logs-url)"
    r"[ \t]{0,4}:([^\n]{1,600})$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_ORIGINAL = re.compile(
    r"^[ \t]{0,16}(?:original[-_ ]author|originally-authored-by|authored-by|on-behalf-of)[ \t]{0,4}[:=]([^\n]{1,600})$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_REVIEWED = re.compile(
    r"^[ \t*-]{0,16}(?:reviewed|approved)-by:([^\n]{1,600})$", re.IGNORECASE | re.MULTILINE | re.ASCII
)
_MOST_REVIEWERS = 20
_EXPORTED = re.compile(r"^(\w{1,40}-RevId|fbshipit-source-id): ", re.MULTILINE)
_FOOTER = re.compile(r"^[^\w\n]{0,16}Generated with \[?Claude Code\b", re.MULTILINE)
_MARKER_KEYS = {"claude-session": "Claude Code", "agent-logs-url": "Copilot"}


@dataclass(frozen=True, slots=True)
class Credits:
    coauthors: tuple[Contact, ...] = ()
    """In order of appearance. Bots are among them; AI tools are not."""
    ai_tools: tuple[str, ...] = ()
    author: Contact | None = None
    """Whose work it is, where git's author is a pair, an agent or an export account."""


class _Signer(NamedTuple):
    members: tuple[Contact, ...]
    tool: str | None
    human: bool


def read_credits(author_name: str, author_email: str, message: str) -> Credits:
    signer = _signer(author_name, author_email)
    tools = {signer.tool, "Aider" if author_name.endswith("(aider)") else None}
    if "Claude Code" in message and _FOOTER.search(message):
        tools.add("Claude Code")
    named = list(signer.members)
    for key, value in _trailers(message):
        name, email = _name_and_address(value)
        if tool := _MARKER_KEYS.get(key) or _signer(name, email).tool:
            tools.add(tool)
        elif not key.startswith("co"):
            tools.add(None if email and "reply" not in email.lower().partition("@")[0] else tool_named(name))
        elif not is_service(name) and (tool := tool_beside(name, email, author_name, author_email)):
            tools.add(tool)
        elif email and not is_reviewer(email.lower()):
            named += _signer(name, email).members
    if principals := _principals(signer, named[len(signer.members) :], message):
        named[: len(signer.members)] = principals
    distinct: dict[Contact, Contact] = {}
    for name, email in named:
        distinct.setdefault((name, email.lower()), (name, email))
    author, *others = distinct.values()
    return Credits(
        tuple(others[:MOST_COAUTHORS]),
        tuple(sorted(filter(None, tools))),
        None if author == (author_name, author_email) else author,
    )


def reviewer_addresses(message: str) -> list[str]:
    """Returns the addresses in the message's Reviewed-by and Approved-by trailers, in lower case."""
    if "ed-by" not in message and "ed-By" not in message:
        return []
    addresses = (_name_and_address(value)[1].lower() for value in _REVIEWED.findall(message))
    return list(dict.fromkeys(filter(str.isprintable, filter(None, addresses))))[:_MOST_REVIEWERS]


@lru_cache(maxsize=4096)
def _signer(name: str, email: str) -> _Signer:
    human = not (is_machine_signature(name, email) or is_placeholder(name, email))
    return _Signer(tuple(members_of(name, email)), tool_behind(name, email.lower()), human)


def _principals(signer: _Signer, coauthors: Sequence[Contact], message: str) -> Sequence[Contact]:
    """Whom the commit was made for. Other bots keep theirs: touching up a dependency bump is not writing it."""
    if signer.human and "ORIGINAL_AUTHOR" not in message:
        return ()
    exported = _EXPORTED.search(message)
    if exported or not signer.human:
        for value in _ORIGINAL.findall(message):
            name, email = _name_and_address(value.strip(" \t\r'\""))
            if "@" in email[1:] and (original := _signer(name, email)).human:
                return original.members
    if signer.tool or (exported and not signer.human):
        return [each for each in coauthors if _signer(*each).human][:1]
    return ()


def _trailers(message: str) -> list[tuple[str, str]]:
    lower = message.lower()
    if "ed-by" in lower or "made-with" in lower or "claude-session" in lower or "agent-logs-url" in lower:
        return [(key.lower(), value) for key, value in _TRAILER.findall(message)]
    return []


def _name_and_address(value: str) -> tuple[str, str]:
    name, bracket, rest = value.partition("<")
    if bracket:
        return name.strip().strip('"'), rest.partition(">")[0].strip()
    name, _, last = value.strip().rpartition(" ")
    if "@" in last[1:] and "." in last.rpartition("@")[2]:
        return name.strip(), last
    return value.strip(), ""
