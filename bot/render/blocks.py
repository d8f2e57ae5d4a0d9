"""A Reply as Slack messages or a view, within Slack's limits whatever it holds."""

import json
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.render.blockkit import can_press, escaped, lay_out
from bot.render.flat import FlatReply, flattened
from bot.render.literal import ELLIPSIS, clip, one_line
from bot.render.pieces import loosened, pieces, shortened, shortened_prose
from bot.render.reply import Bullets, Button, Chart, Controls, FlatPart, Heading, Menu, Note, Paragraph, Reply
from profiles.prose import plain, prose

_CUT = Note(prose(f"{ELLIPSIS} shortened to fit in Slack"))
_CONTINUED = prose("Continued:")
_SHORTEST_PART = 250
_NOTIFICATION = 300

# Slack links a bare @name, #channel, URL or domain in a message's `text`. An invisible joiner inside one stops that.
_LINKABLE = re.compile(r"(?<=@)|(?<=#)(?=\w)|(?<=:)(?=\S)(?!\d\d\b(?!:))|(?<=\w\.)(?=[^\W\d])")
_EMPHASIS = re.compile(r"[*~`]|(?<![^\W_])_|_(?![^\W_])")
_LOOKALIKES = {"*": "∗", "~": "∼", "`": "ˋ", "_": "ˍ"}


@dataclass(frozen=True, slots=True)
class _Surface:
    blocks: int
    characters: int
    charts: bool

    def holds(self, reply: FlatReply) -> bool:
        return self.takes(lay_out(reply, charts=self.charts))

    def takes(self, blocks: list[dict[str, Any]]) -> bool:
        # Measured as the SDK sends it, with every escape spelt out: no way of counting gives more.
        return len(blocks) <= self.blocks and len(json.dumps(blocks)) <= self.characters


# A little short of 10,000, since delivery may add an id to each row of controls.
_MESSAGE = _Surface(50, 9_850, charts=True)
_MESSAGE_WITH_BARS = replace(_MESSAGE, charts=False)
_ROOM = 900
"""Left in a message that is said to fit, for the buttons or the note that its sender adds."""
# Short of a view's 100 blocks and 250 kB, since a view adds pickers and inputs of its own.
_VIEW = _Surface(80, 200_000, charts=False)


def to_blocks(reply: Reply, *, charts: bool = True, view: bool = False) -> list[dict[str, Any]]:
    """Charts are text bars with `charts=False` and on a view. Too large a reply is cut, with a sign that says so."""
    surface = _VIEW if view else _MESSAGE if charts else _MESSAGE_WITH_BARS
    flat = _pressable(flattened(reply))
    blocks = lay_out(flat, charts=surface.charts)
    return blocks if surface.takes(blocks) else lay_out(_cut(flat, surface), charts=surface.charts)


def notification_text(reply: Reply) -> str:
    """The message's top-level `text`: its lead, in which nothing can mention, link or format."""
    text = clip(one_line(plain(reply.lead)), _NOTIFICATION) or "Bylines"
    return escaped(_LINKABLE.sub("\u2060", _EMPHASIS.sub(lambda mark: _LOOKALIKES[mark[0]], text)))


def fits(reply: Reply) -> bool:
    """Whether one message holds all of it, with native charts and with text bars. Labels may still be abbreviated."""
    flat = flattened(reply)
    return _pressable(flat) == flat and _fits(flat)


def split_reply(reply: Reply, *, reserve: int = 0) -> list[Reply]:
    """Spread a reply, in order, over messages that each fit. The first has its lead and the last its footer.

    Each leaves `reserve` more characters free than usual.
    """
    flat = replace(flattened(reply), reserved=reserve)
    if _pressable(flat) == flat and _fits(flat):
        return [reply]
    return [Reply(message.lead, message.parts, message.footer) for message in _split(_pressable(flat))]


def _split(reply: FlatReply) -> list[FlatReply]:
    lead, waiting = reply.lead, deque(reply.parts)
    if not _fits(FlatReply(lead, reserved=reply.reserved)):
        lead, waiting = (), deque((Paragraph(lead), *waiting))
    messages = _spread(FlatReply(lead, reserved=reply.reserved), waiting)
    if _fits(last := replace(messages[-1], footer=reply.footer)):
        return [*messages[:-1], last]
    return messages + _spread(FlatReply(_CONTINUED), deque([Note(reply.footer)]))


def _fits(reply: FlatReply) -> bool:
    layouts = (True, False) if any(isinstance(part, Chart) for part in reply.parts) else (False,)
    characters = _MESSAGE.characters - _ROOM - reply.reserved
    return all(
        _Surface(_MESSAGE.blocks - (6 if reply.reserved else 2), characters, charts).holds(reply) for charts in layouts
    )


def _most(limit: int, allowed: Callable[[int], bool]) -> int:
    """The largest number up to `limit` that is allowed, else 0. Small ones are tried first, as they cost least."""
    good, step = 0, 1
    while good + step <= limit and allowed(good + step):
        good, step = good + step, step * 2
    untried = range(good + 1, min(good + step, limit + 1))
    return good + bisect_left(untried, True, key=lambda number: not allowed(number))


def _with_buttons(part: FlatPart, keep: Callable[[Button], bool]) -> FlatPart:
    if not isinstance(part, Controls):
        return part
    items: list[Button | Menu] = []
    for item in part.items:
        if isinstance(item, Button):
            items += [item] if keep(item) else []
        elif options := tuple(filter(keep, item.options)):
            items.append(replace(item, options=options))
    return Controls(tuple(items))


def _pressable(reply: FlatReply) -> FlatReply:
    parts = tuple(_with_buttons(part, can_press) for part in reply.parts)
    return reply if parts == reply.parts else replace(reply, parts=(*parts, _CUT))


def _cut(reply: FlatReply, surface: _Surface) -> FlatReply:
    """Shorten the longest parts first; then drop parts from the end; and only then controls."""
    body = [index for index, part in enumerate(reply.parts) if not isinstance(part, Controls)]
    controls = [index for index, part in enumerate(reply.parts) if isinstance(part, Controls)]

    def version(extra: int, kept: int) -> FlatReply:
        size = _SHORTEST_PART + extra
        parts = [short for index in sorted(body[:kept] + controls) for short in shortened(reply.parts[index], size)]
        parts += [_CUT] if kept < len(body) else []
        return FlatReply(shortened_prose(reply.lead, size), tuple(parts), shortened_prose(reply.footer, size))

    bare = version(0, 0)
    if not surface.holds(bare):
        buttons = _most(surface.characters, lambda number: surface.holds(_first_buttons(bare, number)))
        return _first_buttons(bare, buttons)
    # All of the parts may fit where all but one, with the sign of a cut, do not.
    whole = len(body) <= surface.blocks and surface.holds(version(0, len(body)))
    kept = len(body) if whole else _most(len(body), lambda number: surface.holds(version(0, number)))
    return version(_most(surface.characters, lambda extra: surface.holds(version(extra, kept))), kept)


def _first_buttons(reply: FlatReply, number: int) -> FlatReply:
    places = iter(range(number))
    controls = (part for part in reply.parts if isinstance(part, Controls))
    parts = (_with_buttons(part, lambda _: next(places, None) is not None) for part in controls)
    return replace(reply, parts=(*parts, _CUT))


def _spread(first: FlatReply, waiting: deque[FlatPart]) -> list[FlatReply]:
    messages = [first]
    while waiting:
        part = waiting.popleft()
        if not _add(messages, part):
            waiting.extendleft(reversed(_divide(messages, part)))
    return messages


def _with(message: FlatReply, *parts: FlatPart) -> FlatReply:
    return replace(message, parts=(*message.parts, *parts))


def _page_turned(last: FlatReply) -> tuple[FlatReply, FlatReply]:
    """Returns the last message and the start of the next. Headings move with what they head."""
    staying = len(last.parts)
    while staying and isinstance(last.parts[staying - 1], Heading):
        staying -= 1
    following = FlatReply(_CONTINUED, last.parts[staying:], reserved=last.reserved)
    if staying and _fits(following):
        return replace(last, parts=last.parts[:staying]), following
    return last, FlatReply(_CONTINUED, reserved=last.reserved)


def _add(messages: list[FlatReply], part: FlatPart) -> bool:
    """Put the part, whole, in the last message or a new one. A list is divided rather than leave a lead alone."""
    if _fits(longer := _with(messages[-1], part)):
        messages[-1] = longer
        return True
    last, following = _page_turned(messages[-1])
    if (isinstance(part, Bullets) and not last.parts) or not _fits(following := _with(following, part)):
        return False
    messages[-1:] = [last, following]
    return True


def _divide(messages: list[FlatReply], part: FlatPart) -> list[FlatPart]:
    """Spread the part's pieces over messages. Returns what is left to place if one piece alone is too large."""
    divided, start = pieces(part), 0

    def room(message: FlatReply) -> int:
        return _most(divided.count - start, lambda taken: _fits(_with(message, divided.between(start, start + taken))))

    while start < divided.count:
        if taken := room(messages[-1]):
            messages[-1] = _with(messages[-1], divided.between(start, start + taken))
            start += taken
        elif room(FlatReply(_CONTINUED, reserved=messages[-1].reserved)):
            messages[-1:] = _page_turned(messages[-1])
        else:
            rest = [divided.between(start + 1, divided.count)] if start + 1 < divided.count else []
            return (loosened(divided.between(start, start + 1)) or [_CUT]) + rest
    return []
