"""From a commit's subject to a title: the author's words without the bookkeeping around them."""

import re

from profiles.kinds.prefix import split_prefix
from profiles.narrative.words import lexicon

LONGEST = 300

_TICKET = r"(?!(?:UTF|SHA|ISO|AES|RFC|CVE|PEP|GPT|RSA|CRC|IEEE|HTTP|TLS|BERT|GLM)-)[A-Z][A-Z0-9]{1,9}-\d++(?![.-]*+\w)"
# Atomic, or a subject made of numbers would take exponential time to reject.
_NUMBER = r"(?>[\w./-]{0,140}+#\d+|!\d+|(?i:gh)-\d+|b/\d+)"
_CLOSING_VERB = r"(?:this )?(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|address(?:es)?)"
_CLOSES = rf"(?i:(?:{_CLOSING_VERB}|refs?|see|re|for|in|from|to|of|issues?|pr)\b:? ?)"
# Atomic too: in "#1/#2" the slash may end one reference or begin the next.
_REFERENCES = rf"(?>{_CLOSES}{{0,2}}(?:{_NUMBER}|{_TICKET})(?:[,;/& ]|and ){{0,3}})+"
_BRACKETED = re.compile(rf" ?[(\[] ?(?:{_REFERENCES}|\d+/[\dNn]+) ?[)\]]")
_LEADING = re.compile(
    rf"^(?:(?:{_NUMBER}|{_TICKET})|{_CLOSES}{{1,2}}(?:{_NUMBER}|{_TICKET}|\d+) ?[-:,.])[-:,. ]+(?=\S)"
)
# Only after a pause: "Grow the heap to avoid #12" needs its last word.
_TRAILING = re.compile(rf"(?<![-,;:. ]) *+[-,;:.]++ ++{_CLOSES}{{0,2}}(?:{_NUMBER}(?:, ?| and | )?){{1,20}}\.?$")
_MARKER = re.compile(r"(?:(?:fixup|squash|amend)! *|(?i:wip)\b[-:, ]+(?=\w)|[-*•] +)+")
_TAG = re.compile(r" ?\[(?i:(?:skip|no)[ -]\w+|\w+[ -]skip|wip|\d+/[\dn]+)\]")
_BRANCH_NAME = re.compile(r"(?i:feat(?:ure)?|(?:bug|hot)?fix|chore)/(?=\w)")
_SLUG = re.compile(r"[A-Za-z]+(?:[-_][A-Za-z\d]+)+")
_ADVISORY = re.compile(r" ?\((?i:fixes )?GHSA(?:-\w{4}){3}\)")
_REVERTED = re.compile(r"""revert(?:s|ed)?:? ["“'](.+?)["”']?$""", re.IGNORECASE)
_DIGIT = re.compile(r"\d")


def clean_title(subject: str) -> str:
    """Returns the subject without prefixes and references: `[api] fix: Stop the leak. (#12)` gives `Stop the leak`.

    It runs for every commit, so a cheap test comes before each pattern.
    """
    whole = " ".join(subject[:LONGEST].split())
    title = _strip_start(_MARKER, whole)
    numbered = _DIGIT.search(title) is not None
    if numbered:
        title = _strip_start(_LEADING, _BRACKETED.sub("", title).lstrip())
    if ":" in title or "：" in title or not title[:1].isalpha() or title[:3].isupper():
        title = split_prefix(title)[2]
    if numbered:
        title = _strip_start(_LEADING, title)
        title = _without_trailing_numbers(title)
    if "[" in title:
        title = _TAG.sub("", title)
    if "GHSA" in title:
        title = _ADVISORY.sub("", title)
    return _from_branch(title.rstrip(" .,;:|。").lstrip()) or whole


def reverted_title(title: str) -> str | None:
    """Returns the title of what `Revert "…"` undid, or None for any other title."""
    match = _REVERTED.match(title)
    return clean_title(match[1]) if match else None


def _without_trailing_numbers(title: str) -> str:
    """Takes off an ending such as ", fixes #12", unless only one word would be left."""
    if "#" not in title:
        return title
    shorter = _TRAILING.sub("", title)
    return shorter if " " in shorter else title


def _from_branch(title: str) -> str:
    """Turns a branch's name, which forges offer as the title, into words: "feat/gift-cards" gives "gift cards"."""
    name = _strip_start(_BRANCH_NAME, title)
    if " " in name or not _SLUG.fullmatch(name):
        return name
    parts = name.split("-" if "-" in name else "_")
    verb = lexicon().verbs.get(parts[0].lower())
    # With underscores it is more likely a function, such as `get_user`.
    opens_with_verb = verb and verb.authoring and ("-" in name or verb.base == "fix")
    return " ".join(parts) if name != title or opens_with_verb else name


def _strip_start(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return text[match.end() :] if match else text
