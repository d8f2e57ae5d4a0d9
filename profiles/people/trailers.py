"""Who and what a commit message credits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from profiles.people.assistants import is_reviewer, tool_as_coauthor, tool_behind, tool_named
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
    """The co-authors in order of appearance. Bots are among them, but AI tools are not."""
    ai_tools: tuple[str, ...] = ()
    author: Contact | None = None
    """The person whose work it is, if git's author is a pair, an agent or an export account."""


class _Signer(NamedTuple):
    """What one name and address stand for: one or several people, an AI tool, or neither."""

    members: tuple[Contact, ...]
    tool: str | None
    human: bool


def read_credits(author_name: str, author_email: str, message: str) -> Credits:
    """Returns the people and the AI tools that a commit credits, by its author and its message."""
    signer = _signer(author_name, author_email)
    coauthors, tools = _read_trailers(author_name, author_email, message)
    if signer.tool:
        tools.add(signer.tool)
    if author_name.endswith("(aider)"):
        tools.add("Aider")
    if "Claude Code" in message and _FOOTER.search(message):
        tools.add("Claude Code")

    authors = _real_authors(signer, coauthors, message) or signer.members
    distinct: dict[Contact, Contact] = {}
    for name, email in (*authors, *coauthors):
        distinct.setdefault((name, email.lower()), (name, email))
    author, *others = distinct.values()
    return Credits(
        coauthors=tuple(others[:MOST_COAUTHORS]),
        ai_tools=tuple(sorted(tools)),
        author=None if author == (author_name, author_email) else author,
    )


def reviewer_addresses(message: str) -> list[str]:
    """Returns the addresses in the message's Reviewed-by and Approved-by trailers, in lower case."""
    if "ed-by" not in message and "ed-By" not in message:
        return []
    addresses = []
    for value in _REVIEWED.findall(message):
        _, email = _name_and_address(value)
        if email and email.isprintable():
            addresses.append(email.lower())
    return list(dict.fromkeys(addresses))[:_MOST_REVIEWERS]


def _read_trailers(author_name: str, author_email: str, message: str) -> tuple[list[Contact], set[str]]:
    """Returns the co-authors and the AI tools that the message's trailers name."""
    coauthors: list[Contact] = []
    tools: set[str] = set()
    for key, value in _trailers(message):
        name, email = _name_and_address(value)
        if key in _MARKER_KEYS:
            tools.add(_MARKER_KEYS[key])
            continue
        signer = _signer(name, email)
        if signer.tool:
            tools.add(signer.tool)
        elif key.startswith("co"):
            tool = None if is_service(name) else tool_as_coauthor(name, email, author_name, author_email)
            if tool:
                tools.add(tool)
            elif email and not is_reviewer(email.lower()):
                coauthors += signer.members
        else:
            # With an address that takes replies, a trailer such as Assisted-by names a person.
            is_person = email and "reply" not in email.lower().partition("@")[0]
            if not is_person and (tool := tool_named(name)):
                tools.add(tool)
    return coauthors, tools


@lru_cache(maxsize=4096)
def _signer(name: str, email: str) -> _Signer:
    human = not (is_machine_signature(name, email) or is_placeholder(name, email))
    return _Signer(tuple(members_of(name, email)), tool_behind(name, email.lower()), human)


def _real_authors(signer: _Signer, coauthors: Sequence[Contact], message: str) -> Sequence[Contact]:
    """Returns the people for whom an AI tool or an export account made the commit, if there are any.

    Other bots keep their commits, since touching up a dependency bump is not writing it.
    """
    if signer.human and "ORIGINAL_AUTHOR" not in message:
        return ()
    exported = _EXPORTED.search(message)
    if exported or not signer.human:
        for value in _ORIGINAL.findall(message):
            name, email = _name_and_address(value.strip(" \t\r'\""))
            if "@" not in email[1:]:
                continue
            original = _signer(name, email)
            if original.human:
                return original.members
    if signer.tool or (exported and not signer.human):
        return [each for each in coauthors if _signer(*each).human][:1]
    return ()


def _trailers(message: str) -> list[tuple[str, str]]:
    """Returns the lower-case key and the value of each trailer that can credit somebody."""
    lower = message.lower()
    if "ed-by" in lower or "made-with" in lower or "claude-session" in lower or "agent-logs-url" in lower:
        return [(key.lower(), value) for key, value in _TRAILER.findall(message)]
    return []


def _name_and_address(value: str) -> tuple[str, str]:
    """Splits a trailer's value into a name and an address, with or without angle brackets. Either may be empty."""
    name, bracket, rest = value.partition("<")
    if bracket:
        return name.strip().strip('"'), rest.partition(">")[0].strip()
    name, _, last = value.strip().rpartition(" ")
    if "@" in last[1:] and "." in last.rpartition("@")[2]:
        return name.strip(), last
    return value.strip(), ""
