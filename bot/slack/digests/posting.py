"""Posting digests to Slack, and looking for one whose fate is unknown."""

import json
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient

from bot.render.blocks import notification_text, to_blocks
from bot.render.reply import Reply
from bot.slack.client import NOT_A_CHANNEL, SLACK_FAULTS, UNREACHABLE, error_code, patiently, retry_after
from bot.slack.members import Members, Outsiders, SlackUnsure
from jobs.digests.outlet import Fault, OutletError
from jobs.tls import certificate_problem
from profiles.errors import BylinesError
from profiles.prose import Prose, Span, code, prose
from storage.digests.tables import Delivery, Notice, Subscription

EVENT_TYPE = "bylines_digest"
_NO_UNFURLING: dict[str, Any] = {"unfurl_links": False, "unfurl_media": False}
_CHANNEL_ID = re.compile(r"\b([CG](?=[A-Z]*\d)[A-Z0-9]{4,})\b")
_SKEW_SECONDS = 3600
"""How far our clock may be ahead of Slack's."""
_PAGE_PATIENCE = 90

_NOT_INVITED = "I’m not in the channel. Invite me with `/invite @Bylines`, then run `{subscribe}` there."
_NOT_ALLOWED = "I’m not allowed to post in the channel. Change who can post, then run `{subscribe}` there."
_CHANNEL_PROBLEMS = {
    "channel_not_found": _NOT_INVITED,
    "not_in_channel": _NOT_INVITED,
    "is_archived": "The channel is archived. Unarchive it, then run `{subscribe}` there.",
    NOT_A_CHANNEL: "Digests go to a channel, or to my own conversation with you. Run `{subscribe}` in one of those.",
    "is_ext_shared": "The channel is shared with another organisation, so an admin has to run `{subscribe}` there.",
    "has_guests": "Guests are in the channel, so an admin has to run `{subscribe}` there.",
}
_TOKEN_ERRORS = ("not_authed", "invalid_auth", "token_revoked", "token_expired", "account_inactive", "missing_scope")
_MAYBE_DONE = (UNREACHABLE, "fatal_error", "internal_error", "request_timeout", "unknown_error")
"""After these errors, a message may have been posted all the same."""
_PAYLOAD_ERRORS = ("invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long")


@dataclass(frozen=True, slots=True)
class Channel:
    """A conversation that a digest can be posted in."""

    label: str
    outsiders: Outsiders


def pack(reply: Reply) -> str:
    """Returns a message in the form that is stored. One with charts has a second layout, with text bars."""
    layouts = [to_blocks(reply)]
    with_bars = to_blocks(reply, charts=False)
    if with_bars not in layouts:
        layouts.append(with_bars)
    return json.dumps({"text": notification_text(reply), "layouts": layouts})


def with_commands(text: str) -> Reply:
    """Returns one of our own sentences as a reply. What is between backticks is shown as code."""
    pieces = enumerate(text.split("`"))
    return Reply(prose(*(code(piece) if index % 2 else with_channels(piece) for index, piece in pieces)))


def with_channels(text: str) -> Prose:
    """Returns the text with each channel id turned into a link that reads "a private channel".

    A private channel's label is its id, because its name is not for every reader. Its members can follow the link.
    """
    link = "https://slack.com/app_redirect?channel="
    pieces = enumerate(_CHANNEL_ID.split(text))
    return prose(*(Span("a private channel", link + piece) if index % 2 else piece for index, piece in pieces))


@dataclass(frozen=True, slots=True)
class SlackOutlet:
    """Slack as a `jobs.digests.outlet.Outlet`, which describes the methods."""

    client: WebClient
    command: str
    members: Members

    def open_channel(self, channel: str, *, allowed: Outsiders) -> Channel:
        """Returns the channel. It raises if the bot cannot post there, or outsiders who are not `allowed` read it."""
        if channel.startswith("D"):  # Asking Slack about one would take another scope.
            return Channel("a direct message", Outsiders())
        with self._calling():
            info = self.members.channel_info(channel, patience=0)
        if info.get("is_im") or info.get("is_mpim"):
            raise self._channel_problem(NOT_A_CHANNEL)
        if info.get("is_archived"):
            raise self._channel_problem("is_archived")
        if info.get("is_member") is False:
            raise self._channel_problem("not_in_channel")
        with self._calling():
            outsiders = self.members.outsiders_in(info)
        if outsiders.organisation and not allowed.organisation:
            raise self._channel_problem("is_ext_shared")
        if outsiders.guests and not allowed.guests:
            raise self._channel_problem("has_guests")
        if info.get("is_private") or not info.get("name"):
            return Channel(channel, outsiders)
        return Channel(f"#{info['name']}", outsiders)

    def check(self, subscription: Subscription) -> None:
        allowed = Outsiders(organisation=subscription.may_be_shared, guests=subscription.may_have_guests)
        self.open_channel(subscription.channel, allowed=allowed)
        if subscription.channel.startswith("D"):
            self._check_reader(subscription.owner)

    def post(self, delivery: Delivery) -> str:
        message = json.loads(delivery.messages[delivery.posted])
        # If Slack refuses the layout with charts, the one with text bars is tried.
        for blocks in message["layouts"]:
            try:
                with self._calling(changes=True):
                    posted = self.client.chat_postMessage(
                        channel=delivery.channel,
                        thread_ts=delivery.thread,
                        text=message["text"],
                        blocks=blocks,
                        metadata=_metadata(delivery),
                        **_NO_UNFURLING,
                    )
                return str(posted["ts"])
            except OutletError as error:
                if error.fault is not Fault.STUCK:
                    raise
                refusal = error
        raise refusal

    def find(self, delivery: Delivery) -> str | None:
        wanted = _metadata(delivery)["event_payload"]["message"]
        for message in self._messages_since(delivery, delivery.doubt_at or 0):
            if _payload(message).get("message") == wanted:
                return str(message["ts"])
        return None

    def find_period(self, delivery: Delivery, since: float) -> str | None:
        wanted = _metadata(delivery)["event_payload"]["period"]
        with self._calling():
            own_id = self.members.workspace["bot_id"]
        for message in self._messages_since(delivery, since):
            # Another installation, such as one for trials, may post to the same channel.
            if _payload(message).get("period") == wanted and message.get("bot_id", own_id) == own_id:
                return str(message["ts"])
        return None

    def tell(self, notice: Notice) -> None:
        """Sends the notice to the first of its recipients who can be reached."""
        reply = with_commands(notice.text)
        text = notification_text(reply)
        blocks = to_blocks(reply)
        for user in self._recipients(notice):
            try:
                with self._calling(changes=True):
                    self.client.chat_postMessage(channel=user, text=text, blocks=blocks, **_NO_UNFURLING)
                return
            except OutletError as error:
                if error.fault is not Fault.DESTINATION:
                    raise
        raise OutletError(Fault.DESTINATION, "Neither the subscription’s owner nor an admin can be reached.")

    def _recipients(self, notice: Notice) -> Iterator[str]:
        """Yields the subscription's owner and the admins, in the order in which to try them."""
        if not notice.for_admin:
            yield notice.owner
        # An owner who is an admin knows the channel best.
        yield from sorted(self.members.admins(), key=lambda admin: admin != notice.owner)
        if notice.for_admin:
            yield notice.owner

    def _check_reader(self, user: str) -> None:
        """Raises if the reader of a private digest has become a guest or has left, which pauses the digest."""
        try:
            self.members.admit(user)
        except SlackUnsure as error:
            raise OutletError(Fault.OUTAGE, str(error)) from None
        except BylinesError:
            raise OutletError(Fault.DESTINATION, "Its reader is no longer a full member of the workspace.") from None

    def _messages_since(self, delivery: Delivery, since: float) -> Iterator[Any]:
        """Lists the delivery's thread if it has one, and otherwise the channel from that time on."""
        oldest = str(int(max(since - _SKEW_SECONDS, 0)))
        window: dict[str, Any] = {"channel": delivery.channel, "include_all_metadata": True, "limit": 200}
        while True:
            if delivery.thread:
                read = partial(self.client.conversations_replies, ts=delivery.thread, **window)
            else:
                read = partial(self.client.conversations_history, oldest=oldest, **window)
            with self._calling(reads_history=True):
                # Giving up at a later page would mean starting again, and perhaps never getting past it.
                page = patiently(read, _PAGE_PATIENCE if "cursor" in window else 0)
            yield from page["messages"]
            window["cursor"] = (page["response_metadata"] or {}).get("next_cursor")
            if not window["cursor"]:
                return

    @contextmanager
    def _calling(self, *, changes: bool = False, reads_history: bool = False) -> Iterator[None]:
        """Turns a failed call into an `OutletError`. `changes` says that the call posts something."""
        try:
            yield
        except (*SLACK_FAULTS, ValueError) as fault:
            raise self._outlet_error(fault, changes, reads_history) from None

    def _outlet_error(self, fault: BaseException, changes: bool, reads_history: bool) -> OutletError:
        name = error_code(fault)
        if name == "ratelimited":
            return OutletError(Fault.RATE_LIMIT, "Slack is limiting requests. Try again soon.", retry_after(fault))
        if name in _CHANNEL_PROBLEMS or name.startswith(("restricted_action", "user_", "cannot_dm", "ekm_")):
            return self._channel_problem(name)
        if name == "thread_not_found":
            return OutletError(Fault.THREAD_GONE, "The digest was deleted before its thread was complete.")
        if reads_history and name in ("missing_scope", "no_permission", "access_denied"):
            cure = "Reinstall me with the channels:history and groups:history scopes, and I will go on by myself"
            return OutletError(Fault.STUCK, f"I may not read the channel’s history. {cure}.")
        if name in _TOKEN_ERRORS:
            cure = "Check SLACK_BOT_TOKEN, and reinstall the app from its manifest if a scope is missing"
            return OutletError(Fault.CREDENTIALS, f"Slack refused the bot’s token ({name}). {cure}.")
        if name in _PAYLOAD_ERRORS:
            return OutletError(Fault.STUCK, f"Slack refused the message ({name}). Run `bylines doctor`.")
        if problem := certificate_problem(fault, "Slack"):
            return OutletError(Fault.OUTAGE, problem)
        unsure = changes and name in _MAYBE_DONE and not _never_sent(fault)
        cure = "Check the network and Slack’s status"
        return OutletError(Fault.UNKNOWN if unsure else Fault.OUTAGE, f"The call to Slack failed ({name}). {cure}.")

    def _channel_problem(self, name: str) -> OutletError:
        text = _CHANNEL_PROBLEMS.get(name, _NOT_ALLOWED)
        return OutletError(Fault.DESTINATION, text.format(subscribe=f"{self.command} subscribe"))


def _metadata(delivery: Delivery) -> dict[str, Any]:
    """Returns the metadata of the delivery's next message, by which it can be found in the channel later."""
    period = f"{delivery.period.start}/{delivery.period.end}"
    return {
        "event_type": EVENT_TYPE,
        "event_payload": {"period": period, "message": f"{delivery.id}-{delivery.posted}"},
    }


def _payload(message: Any) -> dict[str, Any]:
    return (message.get("metadata") or {}).get("event_payload") or {}


def _never_sent(fault: BaseException) -> bool:
    """Says whether the call failed before it was connected, so that it cannot have had an effect."""
    before_connecting = (ConnectionRefusedError, socket.gaierror, ssl.SSLCertVerificationError)
    return isinstance(fault, URLError) and isinstance(fault.reason, before_connecting)
