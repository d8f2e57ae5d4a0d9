"""The Bolt app: which handler takes each command, event, button and form."""

import logging
import os
import re
from collections.abc import Callable
from functools import partial

from slack_bolt import App, BoltContext
from slack_bolt.authorization import AuthorizeResult

from bot.slack import middleware
from bot.slack.context import Outcome, RequestContext
from bot.slack.digests import form_view
from bot.slack.dispatcher import Dispatcher, Handler
from bot.slack.groups import refresh_groups
from bot.slack.handlers import (
    administration,
    asking,
    claims,
    confirming,
    digest_form,
    exporting,
    forms,
    holding,
    home,
    merges,
    model_answers,
    own_data,
    restricting,
    sharing,
    subscribing,
    teams,
    tokens,
)
from bot.slack.manifest import GROUP_EVENTS
from bot.slack.origin import Origin, Payload, is_question

CHANGES: tuple[type[confirming.ConfirmedChange], ...] = (
    administration.ChangeAddress,
    administration.RemoveRepo,
    claims.ApproveClaim,
    digest_form.SubscribeByForm,
    holding.ReleaseRepos,
    holding.StopHolding,
    merges.MergePeople,
    merges.UndoMerge,
    own_data.OptIn,
    own_data.Rename,
    restricting.Restrict,
    restricting.RestrictCopies,
    restricting.Unrestrict,
    subscribing.Subscribe,
    subscribing.Unsubscribe,
    teams.RemoveFromTeam,
)
"""Every change that waits for a confirmation. `build_app` registers the buttons of each."""


def build_app(dispatcher: Dispatcher) -> App:
    """Returns the Bolt app, with a listener for every request that Bylines answers."""
    app = _bare_app(dispatcher)
    for step in (middleware.note_origin, middleware.flood_check(), middleware.acknowledge):
        app.use(step)
    app.error(dispatcher.on_error)
    _add_commands_and_events(app, dispatcher)
    _add_buttons(app, dispatcher)
    _add_digest_form(app, dispatcher)
    _add_empty_form(app, dispatcher, teams.form(), teams.submit_form)
    for name in forms.FORMS:
        _add_empty_form(app, dispatcher, forms.one_field_modal(name), forms.submit_form)
    return app


def _add_commands_and_events(app: App, dispatcher: Dispatcher) -> None:
    """Registers the listeners for what members type, for the Home tab, and for changes in the workspace."""
    bot = dispatcher.bot
    answer = dispatcher.listener(lambda ctx, message: asking.answer_text(ctx, message.get("text") or ""))
    # Slack sends an app only its own commands, so one that was renamed there still works.
    app.command(re.compile("^/"))(answer)
    app.event("message", matchers=[is_question])(answer)
    app.event("app_mention", matchers=[is_question])(answer)

    # Opening the Messages tab sends this event too. That request has no origin.
    show_home = dispatcher.listener(lambda ctx, _: home.front_page(ctx))
    app.event("app_home_opened", matchers=[lambda origin: bool(origin)])(show_home)

    @app.event("channel_id_changed")
    def channel_id_changed(event: Payload) -> None:
        restricting.follow_channel(bot.installation, event["old_channel_id"], event["new_channel_id"])

    for event_name in GROUP_EVENTS:
        app.event(event_name)(lambda: refresh_groups(bot.installation, bot.client))


def _add_buttons(app: App, dispatcher: Dispatcher) -> None:
    """Registers the buttons and menus that open no form. `Dispatcher.on_error` answers any that is not registered."""

    def action(name: str, handler: Callable[[RequestContext, str], Outcome | None]) -> None:
        app.action(_action_ids(name))(dispatcher.listener(lambda ctx, control: handler(ctx, _value_of(control))))

    action("ask", asking.answer_button)
    action(exporting.MARKDOWN, exporting.send_document)
    action(exporting.EXPORT, exporting.export)
    action(exporting.TURN_PAGE, exporting.turn_page)
    action(model_answers.PAGE, model_answers.turn_page)
    action(model_answers.MARKDOWN, model_answers.as_markdown)
    action(model_answers.PREVIEW, model_answers.preview)
    action(model_answers.POST, model_answers.post)
    action(confirming.CANCEL, confirming.cancel)
    for change_type in CHANGES:
        action(confirming.offer_action(change_type), partial(confirming.press_offer, change_type))
        action(confirming.confirm_action(change_type), partial(confirming.press_confirm, change_type))
    action(merges.LIST, merges.list_merges)
    action(claims.ASK, claims.claim)
    action(claims.DECLINE, claims.decline)
    action(holding.START, holding.start)
    action(home.PICK, home.look_up)
    action(home.FRONT, home.front_page)
    action(own_data.OPT_OUT, lambda ctx, _: own_data.opt_out(ctx))
    action(tokens.MAKE, tokens.make)
    action(tokens.REVOKE, tokens.revoke)
    # Share reads the button's id as well as its value.
    app.action(_action_ids(sharing.SHARE))(dispatcher.listener(sharing.share))


def _add_empty_form(app: App, dispatcher: Dispatcher, view: Payload, submit: Handler) -> None:
    """Registers a form that opens with nothing filled in, and the button that opens it."""
    name = view["callback_id"]
    app.action(_action_ids(name), middleware=[middleware.jump_the_queue])(dispatcher.form_opener(view))
    app.view(name)(dispatcher.listener(submit))


def _add_digest_form(app: App, dispatcher: Dispatcher) -> None:
    """Registers the digest's form. It opens filled in, so the member must be admitted before it does."""
    at_once = [middleware.jump_the_queue]
    listener = dispatcher.listener
    opener = listener(lambda ctx, control: digest_form.open_by_button(ctx, _value_of(control)))
    app.action(_action_ids(form_view.OPEN_FORM), middleware=at_once)(opener)
    app.view(form_view.OPEN_FORM, middleware=at_once)(listener(digest_form.submit))

    @app.action(_action_ids(form_view.PREVIEW))
    def preview(origin: Origin, body: Payload, context: BoltContext) -> None:
        listener(digest_form.update_preview)(origin, body, body["view"], context)


def _bare_app(dispatcher: Dispatcher) -> App:
    """Returns a Bolt app for this one workspace, with no listeners yet."""
    bot = dispatcher.bot
    identity = AuthorizeResult.from_auth_test_response(
        auth_test_response=bot.members.workspace, bot_token=bot.client.token
    )
    # Below this level Bolt logs the bodies of requests that it turns down.
    logger = logging.getLogger("slack_bolt")
    logger.setLevel(logging.ERROR)
    # With this set, Bolt would offer installation to any workspace and has no switch against it.
    os.environ.pop("SLACK_CLIENT_ID", None)
    secret = bot.installation.settings.slack_signing_secret
    return App(
        name="bylines",
        logger=logger,
        client=bot.client,
        authorize=lambda: identity,
        signing_secret=secret.get_secret_value() if secret else "",
        # Socket Mode has no signatures. Without a secret, nothing listens for HTTP requests.
        request_verification_enabled=bool(secret),
        listener_executor=dispatcher,
        raise_error_for_unhandled_request=True,
    )


def _action_ids(name: str) -> re.Pattern[str]:
    """Returns the pattern for an action's ids. An id must not repeat in a message, so a suffix follows the name."""
    return re.compile(rf"^{name}(:|$)")


def _value_of(control: Payload) -> str:
    """Returns the value of the pressed button or the chosen option, or the id of the chosen user."""
    chosen = control.get("selected_option") or control
    return str(chosen.get("value") or control.get("selected_user") or "")
