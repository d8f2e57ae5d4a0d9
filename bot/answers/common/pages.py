"""A document as the pages of a message."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers.common.controls import page_of
from bot.answers.frame import Frame
from bot.render.blocks import split_reply
from bot.render.reply import Button, Controls, Menu, Reply


def one_page(document: Reply, frame: Frame, controls: Sequence[Button | Menu]) -> Reply:
    """Returns the page that was asked for. A document is never cut: what one message cannot hold is a button away."""
    pages = [document] if frame.whole else split_reply(document)
    question = replace(frame.question, page=min(frame.question.page, len(pages) - 1))
    [page], paging = page_of(replace(frame, question=question), pages, 1)
    return replace(page, parts=(*page.parts, Controls((*paging, *controls))))
