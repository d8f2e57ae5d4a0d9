"""Links from tickets' keys to the team's tracker."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from profiles.messages.tickets import keys_written_in
from profiles.prose import Prose, Span, prose

_AZURE = "AB#"


def ticket_url(tracker: str | None, key: str) -> str | None:
    """Returns the ticket's page. In `tracker`, {key} stands for a key such as SHOP-12, and {number} for 12 in AB#12."""
    blank = "{number}" if key.startswith(_AZURE) else "{key}"
    if tracker is None or blank not in tracker:
        return None
    return tracker.replace(blank, key.removeprefix(_AZURE))


def ticket_urls(tracker: str | None, keys: Iterable[str]) -> dict[str, str]:
    """Returns the page of each key that has one."""
    return {key: url for key in keys if (url := ticket_url(tracker, key))}


def with_keys_linked(text: Prose, tracker: str) -> Prose:
    """Links each key in the text to the tracker. The words around a key keep the link that they had."""
    pieces: list[Span] = []
    for span in text:
        pieces += _split_at_keys(span, tracker)
    return prose(*pieces)


def _split_at_keys(span: Span, tracker: str) -> Iterator[Span]:
    """Yields the span in pieces, of which each key is one with a link of its own."""
    keys = [] if span.code else keys_written_in(span.text)
    # A title that is nothing but keys would be left with no link to its change.
    only_keys = _count_letters(span.text) <= sum(_count_letters(key[0]) for key in keys)
    if only_keys and span.url:
        yield span
        return
    done = 0
    for key in keys:
        url = ticket_url(tracker, key[0])
        # After a slash, it is part of an address, a branch or a repository's name.
        if url and not span.text.endswith("/", 0, key.start()):
            yield from _words(span, span.text[done : key.start()])
            yield replace(span, text=key[0], url=url)
            done = key.end()
    if done:
        yield from _words(span, span.text[done:])
    else:
        yield span


def _count_letters(text: str) -> int:
    return sum(character.isalnum() for character in text)


def _words(span: Span, text: str) -> Iterator[Span]:
    """Yields a piece of the span. Signs and spaces at its ends are no link, so that links do not run together."""
    core = text.strip(" :,[]")
    before, _, after = text.partition(core) if core else (text, "", "")
    yield replace(span, text=before, url=None)
    yield replace(span, text=core)
    yield replace(span, text=after, url=None)
