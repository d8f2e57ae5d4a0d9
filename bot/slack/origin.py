"""Where a request came from, and so where its reply goes."""

import re
from dataclasses import dataclass
from typing import Any

Payload = dict[str, Any]
_TYPED_SUBTYPES = (None, "file_share", "thread_broadcast")
"""The subtypes of a message that somebody has just written."""
_THREAD_MARK = re.compile(r"thread:(\d+\.\d+):\d+")


@dataclass(frozen=True, slots=True)
class Origin:
    """Who made a request, and in which conversation."""

    user: str
    channel: str | None = None
    """It is None on the Home tab and in its modals."""
    thread: str | None = None
    response_url: str | None = None
    trigger: str = ""
    direct: bool = False
    """Whether it is the bot's own conversation with the user, where an ordinary message is private."""
    group_chat: bool = False
    pressed: str | None = None
    """The timestamp of the message whose control was used."""
    ephemeral: bool = False
    """Whether that message is one that only the user sees."""

    @property
    def room(self) -> str | None:
        """Returns the channel if it is a real one, and None on Home or in a direct or group conversation."""
        if not self.channel or self.group_chat or _is_dm(self.channel):
            return None
        return self.channel

    @property
    def places(self) -> list[str]:
        """Returns the keys of the conversations that a follow-up may continue: the thread's, then the channel's."""
        if not self.channel:
            return []
        return [f"{self.channel}/{self.thread}", self.channel] if self.thread else [self.channel]


def find_origin(body: Payload) -> Origin | None:
    """Returns where the request came from, or None if nobody awaits a reply to it."""
    if "command" in body:
        return _of_command(body)
    if body.get("type") in ("block_actions", "view_submission"):
        return _of_interaction(body)
    event = body.get("event") or {}
    if event.get("type") == "app_home_opened":
        return Origin(event["user"]) if event.get("tab") == "home" else None
    if event.get("type") in ("message", "app_mention") and is_question(event):
        return _of_message(event)
    return None


def is_question(event: Payload) -> bool:
    """Says whether a person has just written to the bot. Edits, bots' messages and talk in a channel do not count."""
    to_bot = event["type"] == "app_mention" or event.get("channel_type") == "im"
    by_person = event.get("user") not in (None, "USLACKBOT") and not event.get("bot_id")
    return to_bot and by_person and event.get("subtype") in _TYPED_SUBTYPES and "edited" not in event


def _of_command(command: Payload) -> Origin:
    return Origin(
        command["user_id"],
        command["channel_id"],
        response_url=command.get("response_url"),
        trigger=command.get("trigger_id", ""),
        group_chat=_is_group_chat(command.get("channel_name")),
    )


def _of_message(event: Payload) -> Origin:
    channel = event["channel"]
    group_chat = event.get("channel_type") == "mpim"
    return Origin(event["user"], channel, event.get("thread_ts"), direct=_is_dm(channel), group_chat=group_chat)


def _of_interaction(body: Payload) -> Origin:
    """Returns the origin of a press on a message or on Home, or of a modal's submission."""
    if body["type"] == "view_submission" and body["view"].get("private_metadata"):
        place, _, thread = body["view"]["private_metadata"].partition("/")
        return Origin(body["user"]["id"], place, thread or None)
    container = body.get("container") or {}
    channel = body.get("channel") or {}
    channel_id = container.get("channel_id") or channel.get("id")
    ephemeral = bool(container.get("is_ephemeral"))
    pressed = container.get("message_ts")
    thread = _thread_of(body)
    return Origin(
        body["user"]["id"],
        channel_id,
        # The first message of a thread names itself as the thread.
        thread=None if thread == pressed else thread,
        response_url=body.get("response_url"),
        trigger=body.get("trigger_id", ""),
        # The bot leaves lasting messages in no direct conversation but its own.
        direct=bool(channel_id and _is_dm(channel_id) and not ephemeral),
        group_chat=_is_group_chat(channel.get("name")),
        pressed=pressed,
        ephemeral=ephemeral,
    )


def _thread_of(body: Payload) -> str | None:
    """Returns the thread of the pressed message. The mark from `marked_with_thread` goes before what Slack says."""
    actions = body.get("actions")
    if actions:
        mark = _THREAD_MARK.fullmatch(actions[0].get("block_id", ""))
        if mark:
            return mark[1]
    container = body.get("container") or {}
    message = body.get("message") or {}
    thread: str | None = container.get("thread_ts") or message.get("thread_ts")
    return thread


def marked_with_thread(blocks: list[Payload], thread: str) -> list[Payload]:
    """Returns the blocks with the thread written into the id of each row of controls.

    When an ephemeral message is pressed, Slack does not always say which thread it is in.
    """
    marked = []
    for number, block in enumerate(blocks):
        if block["type"] == "actions":
            block = block | {"block_id": f"thread:{thread}:{number}"}
        marked.append(block)
    return marked


def marked_with_origin(view: Payload, origin: Origin) -> Payload:
    """Returns the form with its conversation in its metadata, because a submission does not say where to reply."""
    return view | {"private_metadata": next(iter(origin.places), "")}


def _is_dm(channel: str) -> bool:
    return channel.startswith("D")


def _is_group_chat(name: str | None) -> bool:
    return (name or "").startswith("mpdm-")
