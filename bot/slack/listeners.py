"""The Bolt app. Its listeners only acknowledge, and hand the work to the desk."""

import logging
import os
import re
from collections.abc import Callable
from functools import partial

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult

from bot.slack import administration, asking, claims, forms, home, own_data, sharing
from bot.slack.desk import Desk
from bot.slack.origin import Origin, Payload, of_command, of_interaction, of_message
from bot.slack.visit import Outcome, Visit, notice

_PRESSES: dict[str, Callable[[Visit, str], Outcome | None]] = {
    "ask": asking.answer_button,
    asking.MARKDOWN: asking.answer_markdown,
    sharing.SHARE: sharing.share,
    administration.REMOVE: administration.remove,
    administration.KEEP: administration.keep,
    administration.UNDO: administration.undo_merge,
    claims.APPROVE: claims.approve,
    claims.DECLINE: claims.decline,
    home.PICK: home.look_up,
    home.FRONT: home.front_page,
    home.OPT_OUT: lambda visit, _: own_data.opt_out(visit),
    home.OPT_IN: lambda visit, _: own_data.opt_in(visit),
    **{name: partial(forms.open_form, name) for name in forms.FORMS},
}
_ANYTHING = re.compile("")
_SAID = (None, "file_share", "thread_broadcast")


def build_app(desk: Desk) -> App:
    app = _bare_app(desk)

    # Slack sends an app only its own commands, so one that was renamed there still works.
    @app.command(_ANYTHING)
    def command(ack: Ack, command: Payload) -> None:
        ack(desk.take(of_command(command), lambda visit: asking.answer_text(visit, command.get("text") or "")) or "")

    @app.event("message")
    @app.event("app_mention")
    def message(event: Payload, body: Payload) -> None:
        if _is_question(event):
            text = event.get("text") or ""
            desk.take_or_refuse(of_message(event), lambda visit: asking.answer_text(visit, text), body.get("event_id"))

    @app.event("app_home_opened")
    def home_opened(event: Payload) -> None:
        if event.get("tab") == "home":
            desk.take_or_refuse(Origin(event["user"]), home.front_page)

    @app.event("channel_id_changed")
    def channel_id_changed(event: Payload) -> None:
        old, new = event["old_channel_id"], event["new_channel_id"]
        desk.run_errand(lambda: administration.follow_channel(desk.bot.site, old, new))

    @app.event(_ANYTHING)
    def other_event() -> None:
        """Unacknowledged events are sent again, and in the end make Slack switch the app's events off."""

    @app.action(_ANYTHING)
    def press(ack: Ack, body: Payload, action: Payload) -> None:
        ack()
        value = (action.get("selected_option") or action).get("value") or action.get("selected_user") or ""
        handle = _PRESSES.get(action["action_id"].partition(":")[0], _outdated)
        desk.take_or_refuse(of_interaction(body), lambda visit: handle(visit, value))

    @app.view(_ANYTHING)
    def submission(ack: Ack, body: Payload, view: Payload) -> None:
        ack()
        desk.take_or_refuse(of_interaction(body), lambda visit: forms.submit_form(visit, view))

    return app


def _bare_app(desk: Desk) -> App:
    bot = desk.bot
    identity = AuthorizeResult.from_auth_test_response(
        auth_test_response=bot.members.workspace, bot_token=bot.client.token
    )
    # Below this level Bolt logs the bodies of requests that it turns down.
    logger = logging.getLogger("slack_bolt")
    logger.setLevel(logging.ERROR)
    # With this set, Bolt would offer installation to any workspace and has no switch against it.
    os.environ.pop("SLACK_CLIENT_ID", None)
    secret = bot.site.settings.slack_signing_secret
    return App(
        name="bylines",
        logger=logger,
        client=bot.client,
        authorize=lambda: identity,
        signing_secret=secret.get_secret_value() if secret else "",
        # Socket Mode has no signatures. Without a secret, nothing listens for HTTP requests.
        request_verification_enabled=bool(secret),
        # Listeners return at once, so they need not queue for one of Bolt's five threads.
        process_before_response=True,
    )


def _is_question(event: Payload) -> bool:
    """Something new that a person said to the bot: no edit, no bot's message, no talk in a channel."""
    to_bot = event["type"] == "app_mention" or event.get("channel_type") == "im"
    by_person = event.get("user") not in (None, "USLACKBOT") and not event.get("bot_id")
    return to_bot and by_person and event.get("subtype") in _SAID and "edited" not in event


def _outdated(_visit: Visit, _value: str) -> Outcome:
    return notice("That button is out of date. Please ask the question again.")
