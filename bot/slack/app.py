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
"""Everything that waits for a confirmation."""


def build_app(dispatcher: Dispatcher) -> App:
    app, listener = _bare_app(dispatcher), dispatcher.listener
    for step in (middleware.note_origin, middleware.flood_check(), middleware.acknowledge):
        app.use(step)
    app.error(dispatcher.on_error)

    def action(name: str, handler: Callable[[RequestContext, str], Outcome | None]) -> None:
        app.action(_action_ids(name))(listener(lambda ctx, used: handler(ctx, _value_of(used))))

    def form(view: Payload, submit: Handler) -> None:
        name = view["callback_id"]
        app.action(_action_ids(name), middleware=[middleware.jump_the_queue])(dispatcher.form_opener(view))
        app.view(name)(listener(submit))

    typed = listener(lambda ctx, said: asking.answer_text(ctx, said.get("text") or ""))
    # Slack sends an app only its own commands, so one that was renamed there still works.
    app.command(re.compile("^/"))(typed)
    app.event("message", matchers=[is_question])(typed)
    app.event("app_mention", matchers=[is_question])(typed)
    app.event("app_home_opened", matchers=[lambda origin: bool(origin)])(listener(lambda ctx, _: home.front_page(ctx)))

    @app.event("channel_id_changed")
    def channel_id_changed(event: Payload) -> None:
        restricting.follow_channel(dispatcher.bot.installation, event["old_channel_id"], event["new_channel_id"])

    for change in GROUP_EVENTS:
        app.event(change)(lambda: refresh_groups(dispatcher.bot.installation, dispatcher.bot.client))

    action("ask", asking.answer_button)
    action(exporting.MARKDOWN, exporting.send_document)
    action(exporting.EXPORT, exporting.export)
    action(exporting.TURN_PAGE, exporting.turn_page)
    app.action(_action_ids(sharing.SHARE))(listener(sharing.share))
    action(model_answers.PAGE, model_answers.turn_page)
    action(model_answers.MARKDOWN, model_answers.as_markdown)
    action(model_answers.PREVIEW, model_answers.preview)
    action(model_answers.POST, model_answers.post)
    action(confirming.CANCEL, confirming.cancel)
    for kind in CHANGES:
        action(confirming.offer_action(kind), partial(confirming.press_offer, kind))
        action(confirming.confirm_action(kind), partial(confirming.press_confirm, kind))
    action(merges.LIST, merges.list_merges)
    action(claims.ASK, claims.claim)
    action(claims.DECLINE, claims.decline)
    action(holding.START, holding.start)
    action(home.PICK, home.look_up)
    action(home.FRONT, home.front_page)
    action(own_data.OPT_OUT, lambda ctx, _: own_data.opt_out(ctx))
    action(tokens.MAKE, tokens.make)
    action(tokens.REVOKE, tokens.revoke)
    _add_digest_form(app, dispatcher)
    form(teams.form(), teams.submit_form)
    for name in forms.FORMS:
        form(forms.one_field_modal(name), forms.submit_form)
    return app


def _add_digest_form(app: App, dispatcher: Dispatcher) -> None:
    """Registers the form that opens filled in, so that the member must be let in first."""
    at_once, listener = [middleware.jump_the_queue], dispatcher.listener
    opener = listener(lambda ctx, used: digest_form.open_by_button(ctx, _value_of(used)))
    app.action(_action_ids(form_view.OPEN_FORM), middleware=at_once)(opener)
    app.view(form_view.OPEN_FORM, middleware=at_once)(listener(digest_form.submit))

    @app.action(_action_ids(form_view.PREVIEW))
    def preview(origin: Origin, body: Payload, context: BoltContext) -> None:
        listener(digest_form.update_preview)(origin, body, body["view"], context)


def _bare_app(dispatcher: Dispatcher) -> App:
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
    """An action_id must not repeat in a message, so each is the name and a number."""
    return re.compile(rf"^{name}(:|$)")


def _value_of(action: Payload) -> str:
    return str((action.get("selected_option") or action).get("value") or action.get("selected_user") or "")
