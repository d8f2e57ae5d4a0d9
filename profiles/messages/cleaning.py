"""Taking out of a message what its author did not mean to say, and what must not be passed on."""

import re

MOST_CHARACTERS = 16_000
"""This much is kept of a message's body, and of a pull request's description."""
OMITTED = "…"

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PEOPLE_KEYS = (
    r"(?!caused)[a-z]{2,20}+(?:-[a-z]{2,20}+){0,3}(?<=-by)"
    r"|(?:signed.off|co.?authored|reviewed|approved|acked|tested|reported|suggested|pulled|merged) by"
    r"|reviewers?|subscribers|approvers?|b?cc|authors?|committer|original.author|on-behalf-of"
)
_TOOL_KEYS = r"made-with|claude-session|agent-logs-url|change-id|reviewed-on"
# Squashing indents the messages that it gathers, or makes bullets of them.
_UNWANTED_LINE = re.compile(
    rf"\n[ \t>*-]{{0,16}}+(?:(?:{_PEOPLE_KEYS}|{_TOOL_KEYS}) ?:"
    r"|(?:🤖 )?generated with \[?claude code|\[(?://|comment)\]: [#<])[^\n]*",
    re.IGNORECASE,
)
_SIGNED_MID_LINE = re.compile(r" (?i:signed-off|co-?authored|reviewed|acked)-[Bb]y: [^\n@:]{1,100}@[^\n]*")
_SQUASH_HEADER = re.compile(r"\n(?:Squashed commit of the following:|commit [0-9a-f]{40,64}|Date:   [^\n]*)(?=\n|\Z)")
_GIT_COMMENT = re.compile(
    r"\n(?:# (?:Please enter (?:the|a) commit|On branch |Conflicts:|Changes to be committed:)[^\n]*(?:\n#[^\n]*)*"
    r"|# (?:This is (?:a combination of|the (?:\w+ )?commit message))[^\n]*|Conflicts:\n?(?:\n\t[^\n]*)+)"
)
_SCISSORS = "\n# ------------------------ >8"
# What follows the @ of `left-pad@1.3.0`, `icon@2x.png` and `git@host:path` is no mailbox's domain.
_DOMAIN = re.compile(r"(?!v?\d+\.[\dx]|\dx\.)(?:[\w-]{1,63}+\.){1,8}[^\W\d_]{2,24}")
_HOST = re.compile(r"[\w.()-]{1,200}>")
_REVERSED_MAILBOX = re.compile(r"(?:\]tob\[)?[A-Za-z0-9\u00c0-\u052f._%+'=-]{1,100}")
_EMPTY_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}")


def clean(text: str) -> str:
    """Returns the text without template comments, people's trailers, e-mail addresses and control characters.

    Its first line is a title, in which a comment or a trailer is only being talked about.
    """
    text = _CONTROLS.sub(" ", text)
    title, newline, body = text.partition("\n")
    if body:
        body = _without_comments(newline + body)
        body = _UNWANTED_LINE.sub("", body)
        if "\ncommit " in body:
            body = _SQUASH_HEADER.sub("", body)
    text = title + body
    if "@" in text:
        text = without_addresses(_SIGNED_MID_LINE.sub("", text))
    return text


def shortened(body: str) -> tuple[str, bool]:
    """Returns as much of a cleaned body as is kept, and whether there was more."""
    # GitHub puts a rule between a squashed message and its trailers.
    body = _EMPTY_LINES.sub("\n\n", body).strip("\n").rstrip().removesuffix("---------").rstrip()
    if len(body) <= MOST_CHARACTERS:
        return body, False
    kept = body[:MOST_CHARACTERS]
    # Half of a name or of an address would not be recognised, so the cut is at the end of a line where one is near.
    for separator in ("\n", ". ", " "):
        end = kept.rfind(separator, MOST_CHARACTERS - 500)
        if end > 0:
            return kept[: end + 1].rstrip(), True
    return kept, True


def without_addresses(text: str) -> str:
    """Returns the text with an ellipsis for each e-mail address, and with nothing for one in angle brackets."""
    kept = []
    done = 0
    at = text.find("@")
    while at >= 0:
        if span := _address_around(text, at, done):
            start, end = span
            if text[start - 1 : start] == "<" and text[end : end + 1] == ">":
                kept.append(text[done : start - 1].removesuffix(" "))
                done = end + 1
            else:
                kept += [text[done:start], OMITTED]
                done = end
        at = text.find("@", max(at + 1, done))
    return "".join([*kept, text[done:]])


def _address_around(text: str, at: int, earliest: int) -> tuple[int, int] | None:
    """Returns the start and end of the address whose @ is at that offset, or None if it is no address."""
    # The text before the @ is reversed, so that the pattern can read away from the @.
    mailbox = _REVERSED_MAILBOX.match(text[max(earliest, at - 105) : at][::-1])
    if not mailbox:
        return None
    name = mailbox[0][::-1].lstrip("'.=")
    start = at - len(name)
    is_clone_address = name == "git" and ":" in text[at : at + 80].partition(" ")[0]
    if not name or is_clone_address:
        return None
    if text[start - 1 : start] == "<" and (host := _HOST.match(text, at + 1)):
        return start, host.end() - 1
    domain = _DOMAIN.match(text, at + 1)
    return (start, domain.end()) if domain else None


def _without_comments(body: str) -> str:
    """Returns the body without git's own comments and HTML comments."""
    if "\n# " in body or "\nConflicts:" in body:
        body = _GIT_COMMENT.sub("", body.partition(_SCISSORS)[0])
    kept = []
    done = 0
    while (start := body.find("<!--", done)) >= 0:
        end = body.find("-->", start)
        if end < 0:
            break
        kept.append(body[done:start])
        done = end + len("-->")
    return "".join([*kept, body[done:]])
