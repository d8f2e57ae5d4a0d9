"""Getting a reply in front of somebody, by whichever way still works."""

import logging
from collections.abc import Callable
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
"""One way to deliver a message. It raises `Undelivered` if the message did not arrive."""
_PATIENCE = 30
_BAD_PAYLOAD = ("invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "invalid_arguments")
_DEAD_URL = ("expired_url", "used_url")
_UNSHOWN = " (Slack wouldn’t show the rest. Try again, or ask about less.)"
_FOLLOWS = "The document that you asked for follows."
_log = logging.getLogger(__name__)


class Undelivered(Exception):
    """A message was not delivered. `bad_payload` says that Slack may have refused it for its content."""

    def __init__(self, code: str, *, bad_payload: bool) -> None:
        super().__init__(code)
        self.code = code
        self.bad_payload = bad_payload


def send_privately(client: WebClient, origin: Origin, reply: Reply, *, replace: bool = False) -> bool:
    """Sends the reply to the user alone, by the first route that works, and says whether one did.

    With `replace`, the reply takes the place of the pressed message, provided that nobody else sees that. If Slack
    refuses the blocks, only the reply's first words are sent.
    """
    failures = []
    pressed_is_private = origin.ephemeral or origin.direct
    for route in _private_routes(client, origin, replace=replace and pressed_is_private):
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
    replacing_route: Route | None = None
    with suppress(Undelivered, *SLACK_FAULTS):
        if origin.direct and origin.channel:
            message: Payload = {
                "text": notification_text(reply),
                "blocks": to_blocks(reply),
                "thread_ts": origin.thread,
            }
            posted = patiently(partial(client.chat_postMessage, channel=origin.channel, **message), _PATIENCE)
            replacing_route = _by_update(client, posted["channel"], posted["ts"])
        elif origin.response_url:
            send(by_response_url(origin.response_url, response_type="ephemeral"), reply)
            replacing_route = by_response_url(origin.response_url, replace_original=True)
        else:
            send_privately(client, origin, reply)

    def send_instead(final: Reply) -> bool:
        if replacing_route:
            with suppress(Undelivered):
                send(replacing_route, final)
                return True
        return send_privately(client, origin, final)

    return send_instead


def send_direct(client: WebClient, user: str, reply: Reply) -> bool:
    """Sends the reply to the user's conversation with the bot, and says whether it arrived."""
    return send_privately(client, Origin(user, user, direct=True), reply)


def send_file(client: WebClient, origin: Origin, name: str, content: bytes) -> None:
    """Sends a file to the user's conversation with the bot, because Slack has no ephemeral files.

    It does not use `files_upload_v2`, which needs that conversation's id before it knows whether the app may upload at
    all.
    """
    try:
        slot = patiently(partial(client.files_getUploadURLExternal, filename=name, length=len(content)), _PATIENCE)
        _upload(client, slot["upload_url"], content)
        if origin.direct:
            channel = origin.channel
            thread = origin.thread
        else:
            # A file needs the conversation's id. Posting a message returns it, whereas asking would take another scope.
            posted = patiently(partial(client.chat_postMessage, channel=origin.user, text=_FOLLOWS), _PATIENCE)
            channel = posted["channel"]
            thread = None
        complete = partial(client.files_completeUploadExternal, channel_id=channel, thread_ts=thread)
        patiently(lambda: complete(files=[{"id": slot["file_id"], "title": name}]), _PATIENCE)
    except SLACK_FAULTS as fault:
        raise Undelivered(error_code(fault), bad_payload=False) from None


def _upload(client: WebClient, url: str, content: bytes) -> None:
    """Uploads the content, and raises unless that succeeds. The URL authorises the upload, so no token is sent."""
    request = Request(url, content, {"Content-Type": "application/octet-stream"})
    with urlopen(request, timeout=client.timeout, context=client.ssl) as response:
        response.read()


def send(route: Route, reply: Reply, ephemeral_in: str | None = None) -> None:
    """Sends the reply by the route. If Slack refuses its charts, it is sent again with text bars.

    For an ephemeral message in a thread, `ephemeral_in` is that thread.
    """

    def message(charts: bool) -> Payload:
        blocks = to_blocks(reply, charts=charts)
        if ephemeral_in:
            blocks = marked_with_thread(blocks, ephemeral_in)
        return {"text": notification_text(reply), "blocks": blocks}

    with_charts = message(charts=True)
    try:
        route(with_charts)
    except Undelivered as failure:
        if not failure.bad_payload:
            raise
        with_bars = message(charts=False)
        if with_bars == with_charts:
            raise
        route(with_bars)


def by_post(client: WebClient, channel: str, thread: str | None = None) -> Route:
    """Returns the route that posts an ordinary message, which everybody in the channel sees."""
    post = partial(client.chat_postMessage, channel=channel, thread_ts=thread, unfurl_links=False, unfurl_media=False)
    return lambda message: _call(partial(post, **message))


def _by_update(client: WebClient, channel: str, timestamp: str) -> Route:
    """Returns the route that overwrites the message with that timestamp."""
    update = partial(client.chat_update, channel=channel, ts=timestamp)
    return lambda message: _call(partial(update, **message))


def by_response_url(url: str, **options: object) -> Route:
    """Returns the route through a request's response URL. The options are Slack's, such as `replace_original`."""

    def respond(message: Payload) -> None:
        body = message | {"unfurl_links": False, "unfurl_media": False, **options}
        try:
            response = WebhookClient(url, **client_options()).send_dict(body)
        except SLACK_FAULTS as fault:
            raise Undelivered(error_code(fault), bad_payload=False) from None
        if response.status_code != 200 or '"ok":false' in response.body.replace(" ", ""):
            # Its status for blocks that it cannot take is not documented, so only a URL known to be dead is given up.
            dead = any(word in response.body for word in _DEAD_URL)
            raise Undelivered(f"http_{response.status_code}", bad_payload=not dead)

    return respond


def _by_ephemeral(client: WebClient, channel: str, user: str, thread: str | None) -> Route:
    """Returns the route that posts a message in the channel for that user's eyes only."""
    post = partial(client.chat_postEphemeral, channel=channel, user=user, thread_ts=thread)
    return lambda message: _call(partial(post, **message))


def _private_routes(client: WebClient, origin: Origin, replace: bool) -> list[Route]:
    """Returns the routes that reach the user alone, the best first. The last is always a direct message."""
    routes = []
    url = origin.response_url
    if url and replace:
        routes.append(by_response_url(url, replace_original=True))
    if origin.channel and origin.direct:
        routes.append(by_post(client, origin.channel, origin.thread))
    elif origin.channel:
        ephemeral = _by_ephemeral(client, origin.channel, origin.user, origin.thread)
        if url:
            by_url = by_response_url(url, replace_original=False, response_type="ephemeral")
            # The URL comes second in a thread, because its messages land outside, and where it has just failed.
            routes += [ephemeral, by_url] if origin.thread or replace else [by_url, ephemeral]
        else:
            routes.append(ephemeral)
    routes.append(by_post(client, origin.user))
    return routes


def _call(call: Callable[[], SlackResponse]) -> None:
    """Makes a call to the Web API, and turns its failure into `Undelivered`."""
    try:
        patiently(call, _PATIENCE)
    except SLACK_FAULTS as fault:
        code = error_code(fault)
        raise Undelivered(code, bad_payload=code in _BAD_PAYLOAD) from None


def own_conversation(client: WebClient, user: str) -> str:
    """Returns the id of the bot's conversation with the user.

    It posts a message there to learn the id, because asking for it would take another scope.
    """
    try:
        text = "You asked about your digest. Private ones come to this conversation."
        return str(patiently(lambda: client.chat_postMessage(channel=user, text=text), _PATIENCE)["channel"])
    except SLACK_FAULTS as fault:
        raise BylinesError(f"I can’t message you ({error_code(fault)}). Say that in my Messages tab.") from None
