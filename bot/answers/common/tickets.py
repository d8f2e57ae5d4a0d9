"""Making links of the tickets' keys in a finished reply, so that no screen has to know of the tracker."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from bot.render.blocks import fits
from bot.render.reply import Reply
from profiles.messages.ticket_links import with_keys_linked
from profiles.prose import Span


def with_ticket_links(reply: Reply, tracker: str | None, *, whole: bool = False) -> Reply:
    """Returns the reply with its keys linked, unless it is a message that the links would make too long."""
    if tracker is None:
        return reply
    linked: Reply = _linked(reply, tracker)
    if whole or linked == reply or fits(linked) or not fits(reply):
        return linked
    return reply


def _linked(value: Any, tracker: str) -> Any:
    """Returns a copy of any part of a reply, in which all prose has its keys linked."""
    if type(value) is tuple:
        if value and isinstance(value[0], Span):
            return with_keys_linked(value, tracker)
        return tuple(_linked(each, tracker) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{field.name: _linked(getattr(value, field.name), tracker) for field in fields(value)})
    return value
