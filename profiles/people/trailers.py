"""Who and what a commit message credits."""

import re
from dataclasses import dataclass

from profiles.people.assistants import is_reviewer, tool_at, tool_named
from profiles.people.spellings import spell

MOST_COAUTHORS = 200

# Squashing indents the inner messages or makes bullets of them. Every repeat is bounded, so matching is linear.
_TRAILER = re.compile(
    r"^[ \t*-]{0,16}(co-?authored-by|co-developed-by|assisted-by|generated-by|made-with|claude-session|agent-logs-url)"
    r"[ \t]{0,4}:([^\n]{1,600})$",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_FOOTER = re.compile(r"^[^\w\n]{0,16}Generated with \[?Claude Code\b", re.MULTILINE)
_MARKER_KEYS = {"claude-session": "Claude Code", "agent-logs-url": "Copilot"}


@dataclass(frozen=True, slots=True)
class Credits:
    coauthors: tuple[tuple[str, str], ...] = ()
    """Names and addresses in order of appearance. Bots are among them; AI tools are not."""
    ai_tools: tuple[str, ...] = ()


_NO_CREDITS = Credits()


def read_credits(author_name: str, author_email: str, message: str) -> Credits:
    author = (author_name, author_email.lower())
    tools = {tool_at(author[1]), "Aider" if author_name.endswith("(aider)") else None}
    if "Claude Code" in message and _FOOTER.search(message):
        tools.add("Claude Code")
    coauthors: dict[tuple[str, str], tuple[str, str]] = {}
    for key, value in _trailers(message):
        name, email = _name_and_address(value)
        address = email.lower()
        if tool := _MARKER_KEYS.get(key) or tool_at(address):
            tools.add(tool)
        elif not key.startswith("co"):
            tools.add(None if email and "reply" not in address.partition("@")[0] else tool_named(name))
        elif email and not is_reviewer(address) and (name, address) != author and len(coauthors) < MOST_COAUTHORS:
            coauthors.setdefault((name, address), (name, email))
    others = tuple(each for each in coauthors.values() if not _is_handle_of(each[0], author_name))
    if not others and not any(tools):
        return _NO_CREDITS
    return Credits(others, tuple(sorted(filter(None, tools))))


def _is_handle_of(name: str, author_name: str) -> bool:
    """A squash merge lists the author's other signatures as co-authors: "ann-e2" on a commit by Ann Example."""
    if " " in name or not (author := spell(author_name)).spaced:
        return False
    given, family = author.words[0], author.words[-1]
    return spell(name).joined.startswith((given + (family[0] if len(given) > 3 else family), family + given))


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
