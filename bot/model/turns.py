"""One question to the model and its answer, as a conversation keeps them."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from bot.render.reply import Button
from profiles.llm.draft import DraftLine

KEPT_SECONDS = 3_540
"""A job deletes older turns every minute, so none is kept for more than an hour."""
MOST_TURNS = 10


class Lookup(BaseModel):
    """A call of a tool, and what it gave."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    tool: str
    arguments: dict[str, Any]
    result: dict[str, Any] | None = None
    error: str = ""

    @property
    def as_sent(self) -> str:
        """Returns what the model is given. Links are left out, since it may not write any."""
        if self.result is None:
            return f"Error: {self.error}"
        return json.dumps(_without_links(self.result), ensure_ascii=False, separators=(",", ":"))


class Turn(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    key: str
    """The random id by which a button refers to it."""
    at: int
    stamp: str
    """A hash of the open repositories and the withheld names. Once they change, the turn is neither sent nor shown."""
    prompt: str
    """The question, as it was sent."""
    stand_ins: dict[str, str]
    """What the asker typed, by the fictional name that was sent in its place."""
    lookups: list[Lookup]
    reply: str
    """What passed the checks, in the form in which the model is reminded of it."""
    lines: list[DraftLine]
    """What passed the checks, in the form in which it is shown."""
    cited: list[str]
    """The whole hashes of the commits that it cites."""
    dropped: int
    """How many sentences failed the checks."""
    looked_up: list[str]
    """Phrases for the line under the answer."""
    screens: list[Button]
    leaves_out: bool
    """Whether the asker may see a repository that the model may not."""


def still_valid(turns: Sequence[Turn], stamp: str, now: int) -> list[Turn]:
    """Returns the latest turns that may still be sent."""
    return [turn for turn in turns if turn.stamp == stamp and now - turn.at < KEPT_SECONDS][-MOST_TURNS:]


def _without_links(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_links(each) for key, each in value.items() if key != "url" or each is None}
    if isinstance(value, list):
        return [_without_links(each) for each in value]
    return value
