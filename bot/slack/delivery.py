"""Getting a reply in front of somebody, by whichever way still works."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from urllib.request import Request, urlopen

from slack_sdk import WebClient
from slack_sdk.web import SlackResponse
from slack_sdk.webhook import WebhookClient

from bot.render.blocks import notification_text, to_blocks
from bot.render.reply import Reply
from bot.slack.client import SLACK_FAULTS, client_options, error_code, patiently
from bot.slack.origin import Origin, Payload, marked_with_thread
from profiles.errors import BylinesError

Route = Callable[[Payload], None]
_PATIENCE = 30
_BAD_PAYLOAD = ("invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "invalid_arguments")
_DEAD_URL = ("expired_url", "used_url")
_UNSHOWN = " (Slack wouldn’t show the rest. Try again, or ask about less.)"
_FOLLOWS = "The document that you asked for follows."
_log = logging.getLogger(__name__)


class Undelivered(Exception):
    def __init__(self, code: str, *, bad_payload: bool) -> None:
        super().__init__(code)
        self.code, self.bad_payload = code, bad_payload


def send_privately(client: WebClient, origin: Origin, reply: Reply, *, replace: bool = False) -> bool:
    """To the user alone. `replace` puts it in the place of the pressed message, provided nobody else sees that."""
    failures = []
    for route in _private_routes(client, origin, replace and (origin.ephemeral or origin.direct)):
        try:
            send(route, reply, None if origin.direct else origin.thread)
        except Undelivered as failure:
            failures.append(failure)
        else:
            return True
    _log.warning("reply undelivered user=%s errors=%s", origin.user, ",".join(one.code for one in failures))
    if any(failure.bad_payload for failure in failures):
        for route in _private_routes(client, origin, replace=False):
            with suppress(Undelivered):
                route({"text": notification_text(reply) + _UNSHOWN})
                return True
    return False


def send_for_now(client: WebClient, origin: Origin, reply: Reply) -> Callable[[Reply], bool]:
    """Sends a reply to the user alone, and returns the function that sends another in its place.

    Slack cannot change an ephemeral message that answers a mention, so there the second follows the first.
    """
    in_its_place: Route | None = None
    with suppress(Undelivered, *SLACK_FAULTS):
        if origin.direct and origin.channel:
            message: Payload = {
                "text": notification_text(reply),
                "blocks": to_blocks(reply),
                "thread_ts": origin.thread,
            }
            posted = patiently(partial(client.chat_postMessage, channel=origin.channel, **message), _PATIENCE)
            in_its_place = _by_update(client, posted["channel"], posted["ts"])
        elif origin.response_url:
            send(by_response_url(origin.response_url, response_type="ephemeral"), reply)
            in_its_place = by_response_url(origin.response_url, replace_original=True)
        else:
            send_privately(client, origin, reply)

    def send_instead(final: Reply) -> bool:
        if in_its_place:
            with suppress(Undelivered):
                send(in_its_place, final)
                return True
        return send_privately(client, origin, final)

    return send_instead


def send_direct(client: WebClient, user: str, reply: Reply) -> bool:
    return send_privately(client, Origin(user, user, direct=True), reply)


def send_file(client: WebClient, origin: Origin, name: str, content: bytes) -> None:
    """To the user's conversation with the bot, since no file is ephemeral.

    Not by `files_upload_v2`, which needs that conversation before it knows whether the app may upload at all.
    """
    try:
        slot = patiently(partial(client.files_getUploadURLExternal, filename=name, length=len(content)), _PATIENCE)
        _upload(client, slot["upload_url"], content)
        channel, thread = origin.channel, origin.thread
        if not origin.direct:
            # A user's id will not do for a file. Posting tells the conversation's, where asking would take a scope.
            said = patiently(partial(client.chat_postMessage, channel=origin.user, text=_FOLLOWS), _PATIENCE)
            channel, thread = said["channel"], None
        complete = partial(client.files_completeUploadExternal, channel_id=channel, thread_ts=thread)
        patiently(lambda: complete(files=[{"id": slot["file_id"], "title": name}]), _PATIENCE)
    except SLACK_FAULTS as fault:
        raise Undelivered(error_code(fault), bad_payload=False) from None


def _upload(client: WebClient, url: str, content: bytes) -> None:
    """The address is all the authority that it needs, so the token is not sent. Any status but success raises."""
    request = Request(url, content, {"Content-Type": "application/octet-stream"})
    with urlopen(request, timeout=client.timeout, context=client.ssl) as response:
        response.read()


def send(route: Route, reply: Reply, ephemeral_in: str | None = None) -> None:
    """With text bars where Slack refuses a chart. `ephemeral_in` is the thread, for an ephemeral message in one."""

    def message(charts: bool) -> Payload:
        blocks = to_blocks(reply, charts=charts)
        blocks = marked_with_thread(blocks, ephemeral_in) if ephemeral_in else blocks
        return {"text": notification_text(reply), "blocks": blocks}

    native = message(charts=True)
    try:
        route(native)
    except Undelivered as failure:
        if not failure.bad_payload or (bars := message(charts=False)) == native:
            raise
        route(bars)


def by_post(client: WebClient, channel: str, thread: str | None = None) -> Route:
    post = partial(client.chat_postMessage, channel=channel, thread_ts=thread, unfurl_links=False, unfurl_media=False)
    return lambda message: _call(partial(post, **message))


def _by_update(client: WebClient, channel: str, timestamp: str) -> Route:
    update = partial(client.chat_update, channel=channel, ts=timestamp)
    return lambda message: _call(partial(update, **message))


def by_response_url(url: str, **how: object) -> Route:
    def respond(message: Payload) -> None:
        body = message | {"unfurl_links": False, "unfurl_media": False, **how}
        try:
            response = WebhookClient(url, **client_options()).send_dict(body)
        except SLACK_FAULTS as fault:
            raise Undelivered(error_code(fault), bad_payload=False) from None
        if response.status_code != 200 or '"ok":false' in response.body.replace(" ", ""):
            # Its status for blocks that it cannot take is not documented, so only a URL known to be dead is given up.
            dead = any(word in response.body for word in _DEAD_URL)
            raise Undelivered(f"http_{response.status_code}", bad_payload=not dead)

    return respond


def _private_routes(client: WebClient, origin: Origin, replace: bool) -> Iterator[Route]:
    url = origin.response_url
    aside = [by_response_url(url, replace_original=False, response_type="ephemeral")] if url else []
    if url and replace:
        yield by_response_url(url, replace_original=True)
    if origin.channel and origin.direct:
        yield by_post(client, origin.channel, origin.thread)
    elif origin.channel:
        whisper = partial(client.chat_postEphemeral, channel=origin.channel, user=origin.user, thread_ts=origin.thread)
        in_place: list[Route] = [lambda message: _call(partial(whisper, **message))]
        # A new private message by a response_url lands outside the thread.
        yield from in_place + aside if origin.thread or replace else aside + in_place
    yield by_post(client, origin.user)


def _call(call: Callable[[], SlackResponse]) -> None:
    try:
        patiently(call, _PATIENCE)
    except SLACK_FAULTS as fault:
        code = error_code(fault)
        raise Undelivered(code, bad_payload=code in _BAD_PAYLOAD) from None


def own_conversation(client: WebClient, user: str) -> str:
    """The id of the bot's conversation with the user. Posting there tells it, where asking would take another scope."""
    try:
        text = "You asked about your digest. Private ones come to this conversation."
        return str(patiently(lambda: client.chat_postMessage(channel=user, text=text), _PATIENCE)["channel"])
    except SLACK_FAULTS as fault:
        raise BylinesError(f"I can’t message you ({error_code(fault)}). Say that in my Messages tab.") from None
