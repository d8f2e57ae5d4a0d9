"""Where a request came from, and so where its reply goes."""

import re
from dataclasses import dataclass
from typing import Any

Payload = dict[str, Any]
_SAID = (None, "file_share", "thread_broadcast")
_THREAD_MARK = re.compile(r"thread:(\d+\.\d+):\d+")


@dataclass(frozen=True, slots=True)
class Origin:
    user: str
    channel: str | None = None
    """None on the Home tab and in its modals."""
    thread: str | None = None
    response_url: str | None = None
    trigger: str = ""
    direct: bool = False
    """In the bot's own conversation with the user, where an ordinary message is private."""
    group_chat: bool = False
    pressed: str | None = None
    """The timestamp of the message whose control was used."""
    ephemeral: bool = False
    """Whether that message is one that only the user sees."""

    @property
    def room(self) -> str | None:
        """The channel, if it is one that can be shared to or restricted to."""
        return None if self.group_chat or not self.channel or _is_dm(self.channel) else self.channel

    @property
    def places(self) -> list[str]:
        """The conversations that a follow-up may continue, the nearest first."""
        if not self.channel:
            return []
        return [f"{self.channel}/{self.thread}", self.channel] if self.thread else [self.channel]


def find_origin(body: Payload) -> Origin | None:
    """None for a request to which nobody awaits a reply."""
    if "command" in body:
        return _of_command(body)
    if body.get("type") in ("block_actions", "view_submission"):
        return _of_interaction(body)
    event = body.get("event") or {}
    if event.get("type") == "app_home_opened":
        return Origin(event["user"]) if event.get("tab") == "home" else None
    return _of_message(event) if event.get("type") in ("message", "app_mention") and is_question(event) else None


def is_question(event: Payload) -> bool:
    """Something new that a person said to the bot: no edit, no bot's message, no talk in a channel."""
    to_bot = event["type"] == "app_mention" or event.get("channel_type") == "im"
    by_person = event.get("user") not in (None, "USLACKBOT") and not event.get("bot_id")
    return to_bot and by_person and event.get("subtype") in _SAID and "edited" not in event


def _of_command(command: Payload) -> Origin:
    return Origin(
        command["user_id"],
        command["channel_id"],
        response_url=command.get("response_url"),
        trigger=command.get("trigger_id", ""),
        group_chat=_is_group_chat(command.get("channel_name")),
    )


def _of_message(event: Payload) -> Origin:
    channel, group_chat = event["channel"], event.get("channel_type") == "mpim"
    return Origin(event["user"], channel, event.get("thread_ts"), direct=_is_dm(channel), group_chat=group_chat)


def _of_interaction(body: Payload) -> Origin:
    """A press on a message or on Home, or a modal's submission."""
    container, channel = body.get("container") or {}, body.get("channel") or {}
    channel_id, ephemeral = container.get("channel_id") or channel.get("id"), bool(container.get("is_ephemeral"))
    if body["type"] == "view_submission" and (opened_in := body["view"].get("private_metadata")):
        place, _, thread = opened_in.partition("/")
        return Origin(body["user"]["id"], place, thread or None)
    pressed = container.get("message_ts")
    thread = container.get("thread_ts") or (body.get("message") or {}).get("thread_ts")
    if mark := _THREAD_MARK.fullmatch((body.get("actions") or [{}])[0].get("block_id", "")):
        thread = mark[1]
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


def marked_with_thread(blocks: list[Payload], thread: str) -> list[Payload]:
    """Slack need not say which thread an ephemeral message is in when it is pressed, so its controls do."""
    return [
        block | {"block_id": f"thread:{thread}:{number}"} if block["type"] == "actions" else block
        for number, block in enumerate(blocks)
    ]


def marked_with_origin(view: Payload, origin: Origin) -> Payload:
    """A submission does not say where the form was opened, which is where its reply belongs."""
    return view | {"private_metadata": next(iter(origin.places), "")}


def _is_dm(channel: str) -> bool:
    return channel.startswith("D")


def _is_group_chat(name: str | None) -> bool:
    return (name or "").startswith("mpdm-")
