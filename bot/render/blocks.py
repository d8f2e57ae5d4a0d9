"""A Reply as Slack messages or a view, within Slack's limits whatever it holds."""

import json
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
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
_LONGEST_NOTIFICATION = 300

# Slack links a bare @name, #channel, URL or domain in a message's `text`. An invisible joiner inside one stops that.
_LINKABLE = re.compile(r"(?<=@)|(?<=#)(?=\w)|(?<=:)(?=\S)(?!\d\d\b(?!:))|(?<=\w\.)(?=[^\W\d])")
_EMPHASIS = re.compile(r"[*~`]|(?<![^\W_])_|_(?![^\W_])")
_LOOKALIKES = {"*": "∗", "~": "∼", "`": "ˋ", "_": "ˍ"}


@dataclass(frozen=True, slots=True)
class _Surface:
    """The limits of a place in Slack that shows blocks."""

    blocks: int
    characters: int
    charts: bool

    def has_room_for(self, reply: FlatReply) -> bool:
        return self.takes(lay_out(reply, charts=self.charts))

    def takes(self, blocks: list[dict[str, Any]]) -> bool:
        # Measured as the SDK sends it, with every escape spelt out: no way of counting gives more.
        return len(blocks) <= self.blocks and len(json.dumps(blocks)) <= self.characters


# A little short of 10,000, since delivery may add an id to each row of controls.
_MESSAGE = _Surface(50, 9_850, charts=True)
_MESSAGE_WITH_BARS = replace(_MESSAGE, charts=False)
_SPARE_CHARACTERS = 900
"""A message is said to fit only if it leaves this many characters for the buttons or the note that its sender adds."""
# Short of a view's 100 blocks and 250 kB, since a view adds pickers and inputs of its own.
_VIEW = _Surface(80, 200_000, charts=False)


def to_blocks(reply: Reply, *, charts: bool = True, view: bool = False) -> list[dict[str, Any]]:
    """Returns the reply as Block Kit. Too large a reply is cut, with a sign that says so.

    Charts are bars of text with `charts=False`, and on a view.
    """
    if view:
        surface = _VIEW
    elif charts:
        surface = _MESSAGE
    else:
        surface = _MESSAGE_WITH_BARS
    flat = _pressable(flattened(reply))
    blocks = lay_out(flat, charts=surface.charts)
    if surface.takes(blocks):
        return blocks
    return lay_out(_cut(flat, surface), charts=surface.charts)


def notification_text(reply: Reply) -> str:
    """Returns the message's top-level `text`. That is its lead, in which nothing can mention, link or format."""
    text = clip(one_line(plain(reply.lead)), _LONGEST_NOTIFICATION) or "Bylines"
    text = _EMPHASIS.sub(lambda mark: _LOOKALIKES[mark[0]], text)
    return escaped(_LINKABLE.sub("\u2060", text))


def fits(reply: Reply) -> bool:
    """Says whether one message holds all of the reply, however its charts are drawn. Labels may still be clipped."""
    flat = flattened(reply)
    return _pressable(flat) == flat and _fits(flat)


def split_reply(reply: Reply, *, reserve: int = 0) -> list[Reply]:
    """Spreads a reply, in order, over messages that each fit. The first has its lead and the last its footer.

    Each leaves `reserve` more characters free than usual.
    """
    flat = replace(flattened(reply), reserved=reserve)
    if _pressable(flat) == flat and _fits(flat):
        return [reply]
    return [Reply(message.lead, message.parts, message.footer) for message in _split(_pressable(flat))]


def _split(reply: FlatReply) -> list[FlatReply]:
    """Spreads a reply that is too large. A lead or a footer that does not fit is spread like any other part."""
    first = FlatReply(reply.lead, reserved=reply.reserved)
    waiting = deque(reply.parts)
    if not _fits(first):
        first = replace(first, lead=())
        waiting.appendleft(Paragraph(reply.lead))
    messages = _spread(first, waiting)
    with_footer = replace(messages[-1], footer=reply.footer)
    if _fits(with_footer):
        return [*messages[:-1], with_footer]
    return messages + _spread(FlatReply(_CONTINUED), deque([Note(reply.footer)]))


def _fits(reply: FlatReply) -> bool:
    """Says whether the reply fits a message and leaves room for its sender, with charts of either sort."""
    spare_blocks = 6 if reply.reserved else 2
    characters = _MESSAGE.characters - _SPARE_CHARACTERS - reply.reserved
    surface = _Surface(_MESSAGE.blocks - spare_blocks, characters, charts=False)
    if not surface.has_room_for(reply):
        return False
    has_chart = any(isinstance(part, Chart) for part in reply.parts)
    return not has_chart or replace(surface, charts=True).has_room_for(reply)


def _largest_allowed(limit: int, allowed: Callable[[int], bool]) -> int:
    """Returns the largest allowed number up to `limit`, or else 0. Small ones are tried first, as they cost least."""
    good = 0
    step = 1
    while good + step <= limit and allowed(good + step):
        good += step
        step *= 2
    untried = range(good + 1, min(good + step, limit + 1))
    return good + bisect_left(untried, True, key=lambda number: not allowed(number))


def _with_buttons(part: FlatPart, keep: Callable[[Button], bool]) -> FlatPart:
    """Returns the part with only the buttons and options that `keep` accepts. It asks about them in order."""
    if not isinstance(part, Controls):
        return part
    items: list[Button | Menu] = []
    for item in part.items:
        if isinstance(item, Button):
            if keep(item):
                items.append(item)
        elif options := tuple(filter(keep, item.options)):
            items.append(replace(item, options=options))
    return Controls(tuple(items))


def _pressable(reply: FlatReply) -> FlatReply:
    """Returns the reply without the buttons that Slack would refuse, and with a sign of the cut if it had any."""
    parts = tuple(_with_buttons(part, can_press) for part in reply.parts)
    return reply if parts == reply.parts else replace(reply, parts=(*parts, _CUT))


def _cut(reply: FlatReply, surface: _Surface) -> FlatReply:
    """Makes the reply fit. It shortens the longest parts first, then drops parts from the end, and last controls."""
    body = [index for index, part in enumerate(reply.parts) if not isinstance(part, Controls)]
    controls = [index for index, part in enumerate(reply.parts) if isinstance(part, Controls)]

    def version(extra: int, kept: int) -> FlatReply:
        """Keeps the controls and the first `kept` other parts, each `extra` characters longer than the shortest."""
        size = _SHORTEST_PART + extra
        parts = []
        for index in sorted(body[:kept] + controls):
            parts += shortened(reply.parts[index], size)
        if kept < len(body):
            parts.append(_CUT)
        return FlatReply(shortened_prose(reply.lead, size), tuple(parts), shortened_prose(reply.footer, size))

    bare = version(0, 0)
    if not surface.has_room_for(bare):
        buttons = _largest_allowed(
            surface.characters, lambda number: surface.has_room_for(_first_buttons(bare, number))
        )
        return _first_buttons(bare, buttons)
    # All of the parts may fit where all but one, with the sign of a cut, do not.
    if len(body) <= surface.blocks and surface.has_room_for(version(0, len(body))):
        kept = len(body)
    else:
        kept = _largest_allowed(len(body), lambda number: surface.has_room_for(version(0, number)))
    extra = _largest_allowed(surface.characters, lambda extra: surface.has_room_for(version(extra, kept)))
    return version(extra, kept)


def _first_buttons(reply: FlatReply, number: int) -> FlatReply:
    """Returns the reply with no parts but that many of its buttons, and a sign of the cut."""
    positions = count()

    def is_among_the_first(button: Button) -> bool:
        return next(positions) < number

    parts = [_with_buttons(part, is_among_the_first) for part in reply.parts if isinstance(part, Controls)]
    return replace(reply, parts=(*parts, _CUT))


def _spread(first: FlatReply, waiting: deque[FlatPart]) -> list[FlatReply]:
    """Adds the waiting parts to the first message, and to as many more as they need."""
    messages = [first]
    while waiting:
        part = waiting.popleft()
        if not _add(messages, part):
            waiting.extendleft(reversed(_divide(messages, part)))
    return messages


def _with(message: FlatReply, *parts: FlatPart) -> FlatReply:
    return replace(message, parts=(*message.parts, *parts))


def _start_next_message(last: FlatReply) -> tuple[FlatReply, FlatReply]:
    """Returns the last message and the start of the next. Headings move with what they head."""
    staying = len(last.parts)
    while staying and isinstance(last.parts[staying - 1], Heading):
        staying -= 1
    following = FlatReply(_CONTINUED, last.parts[staying:], reserved=last.reserved)
    if staying and _fits(following):
        return replace(last, parts=last.parts[:staying]), following
    return last, FlatReply(_CONTINUED, reserved=last.reserved)


def _add(messages: list[FlatReply], part: FlatPart) -> bool:
    """Puts the whole part in the last message or in a new one. It returns False if the part must be divided."""
    longer = _with(messages[-1], part)
    if _fits(longer):
        messages[-1] = longer
        return True
    last, following = _start_next_message(messages[-1])
    if isinstance(part, Bullets) and not last.parts:
        return False  # Moving the list would leave a message with only its lead.
    following = _with(following, part)
    if not _fits(following):
        return False
    messages[-1:] = [last, following]
    return True


def _divide(messages: list[FlatReply], part: FlatPart) -> list[FlatPart]:
    """Spreads the part's pieces over messages. If one piece alone is too large, it returns what is left to place."""
    divided = pieces(part)
    start = 0

    def pieces_that_fit(message: FlatReply) -> int:
        remaining = divided.count - start
        return _largest_allowed(remaining, lambda taken: _fits(_with(message, divided.between(start, start + taken))))

    while start < divided.count:
        if taken := pieces_that_fit(messages[-1]):
            messages[-1] = _with(messages[-1], divided.between(start, start + taken))
            start += taken
        elif pieces_that_fit(FlatReply(_CONTINUED, reserved=messages[-1].reserved)):
            messages[-1:] = _start_next_message(messages[-1])
        else:
            unplaced = loosened(divided.between(start, start + 1)) or [_CUT]
            if start + 1 < divided.count:
                unplaced.append(divided.between(start + 1, divided.count))
            return unplaced
    return []
