"""One work item as a line. It is the author's own title, with nothing reworded."""

import re

from profiles.history.reasons import gives_cause
from profiles.narrative.words import lexicon
from profiles.projects.names import prefix_name
from profiles.prose import Prose, Span, code, prose
from profiles.work.units import WorkItem

LONGEST = 160
"""A longer title is cut after a word, with a sign that says so."""

_BACKTICKED = re.compile(r"(?<!`)`++([^`]++)`+")
_LONGEST_PREFIX = 24


def headline(item: WorkItem) -> Prose:
    """Returns the title, linked as a whole, after the prefix that says which part of the project it is about."""
    return linked(_title(item), item.url)


def quoted(item: WorkItem) -> Prose:
    """Returns the title in quotation marks, for use in a sentence."""
    return prose("“", linked(_inside_quotes(_title(item)), item.url), "”")


def reason(item: WorkItem) -> Prose:
    """Returns the author's reason in quotation marks, or nothing where what they wrote gives no cause."""
    if not gives_cause(item.why):
        return ()
    return prose("“", linked(_inside_quotes(item.why), None), "”")


def capitalise(text: str) -> str:
    """Gives the text a capital, unless its first word is code, whose case matters."""
    first = text.partition(" ")[0].rstrip(",:")
    if first.islower() and first.isalpha():
        return text[0].upper() + text[1:]
    return text


def linked(text: str, url: str | None) -> Prose:
    """Links the whole text, and shows what is between backticks as code."""
    spans = []
    for at, part in enumerate(_BACKTICKED.split(text)):
        spans.append(code(part.strip(), url) if at % 2 else Span(part.replace("`", ""), url))
    return prose(*spans)


def _title(item: WorkItem) -> str:
    title = shortened(item.title) if item.title.strip("` ") else "(no title)"
    opens_with_verb = title.partition(" ")[0].lower() in lexicon().verbs
    # Without its author's `fix:`, "crash on start" would read as what they added.
    if item.declared_fix and not opens_with_verb and "fix" not in title.lower():
        title = f"Fix: {title}"
    if prefix := _needed_prefix(item):
        return f"{prefix}: {title}"
    return capitalise(title)


def shortened(title: str) -> str:
    """Cuts a title that is longer than `LONGEST`."""
    if len(title) <= LONGEST:
        return title
    whole_words = title[:LONGEST].rpartition(" ")[0]
    return (whole_words or title[:LONGEST]).rstrip(" ,:") + "…"


def _needed_prefix(item: WorkItem) -> str:
    """Returns its prefix, where the title alone would not say which part of the project it is about."""
    prefix = item.scopes[0] if item.scopes else ""
    if not prefix_name(prefix) or len(prefix) > _LONGEST_PREFIX:
        return ""
    is_mentioned = prefix.lower() in item.title.lower() or prefix.lower() in item.repo.lower().split("/")
    return "" if is_mentioned else prefix


def _inside_quotes(text: str) -> str:
    return text.replace("“", "‘").replace("”", "’")
