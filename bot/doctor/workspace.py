"""Checks of Slack: the tokens, the scopes, the subscribed channels and their deliveries. Nothing is posted."""

from collections.abc import Iterator
from functools import partial

from slack_sdk import WebClient
from slack_sdk.web import SlackResponse

from bot.doctor.finding import Finding, Verdict, attempt
from bot.doctor.screens import check_screens
from bot.slack.client import SLACK_FAULTS, start_up_problem, web_client
from bot.slack.digests.posting import SlackOutlet
from bot.slack.manifest import EVENTS_PATH, OPTIONAL_SCOPES, missing_scopes
from bot.slack.members import Members
from jobs.digests.sender import trouble_with
from jobs.installation import Installation
from jobs.settings import Settings
from profiles.errors import BylinesError
from storage.digests.deliveries import unfinished_deliveries
from storage.digests.subscriptions import list_subscriptions
from storage.digests.tables import Subscription


def check_slack(settings: Settings, installation: Installation | None) -> Iterator[Finding]:
    """Checks the tokens and scopes, and then the channels and screens.

    `installation` is None if the database cannot be opened, and then only the tokens and scopes are checked.
    """
    if not settings.slack_bot_token:
        text = "SLACK_BOT_TOKEN is not set, so Slack was not checked. The terminal works without it; serve does not."
        yield Finding(Verdict.SKIP, "Slack", text)
        return
    client = web_client(settings)
    yield attempt("Slack connection", lambda: _check_connection(settings, client))
    try:
        identity = client.auth_test()
    except SLACK_FAULTS as fault:
        yield Finding(Verdict.FAIL, "Slack bot token", str(start_up_problem(fault, "SLACK_BOT_TOKEN")))
        yield Finding(Verdict.SKIP, "Slack", "Scopes, channels and screens need a bot token that works.")
        return
    yield attempt("Slack bot token", lambda: _check_identity(identity))
    yield _check_scopes(identity)
    if installation:
        with installation.db.read() as session:
            subscriptions = list_subscriptions(session)
        outlet = SlackOutlet(client, settings.command, Members(installation, client))
        for subscription in subscriptions:
            yield attempt(f"channel {subscription.label}", partial(_check_channel, outlet, subscription))
        yield from check_screens(installation, client)


def check_deliveries(installation: Installation) -> list[Finding]:
    """Returns a failure for each digest that needs an admin, and a note for each that is late."""
    findings = []
    with installation.db.read() as session:
        for subscription in list_subscriptions(session):
            for delivery in unfinished_deliveries(session, subscription.channel):
                if delivery.held:
                    findings.append(Finding(Verdict.FAIL, "digests", trouble_with(subscription, delivery)))
                elif delivery.problem:
                    findings.append(Finding(Verdict.NOTE, "digests", trouble_with(subscription, delivery)))
    return findings or [Finding(Verdict.OK, "digests", "none is held")]


def _check_connection(settings: Settings, client: WebClient) -> str:
    if settings.slack_app_token:
        try:
            client.apps_connections_open(app_token=settings.slack_app_token.get_secret_value())
        except SLACK_FAULTS as fault:
            raise start_up_problem(fault, "SLACK_APP_TOKEN") from None
        return "Socket Mode, and the app token works"
    if settings.slack_signing_secret:
        return f"HTTP at {EVENTS_PATH} on port {settings.port}; only a request from Slack can prove the signing secret"
    raise BylinesError("Slack has no way in. Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.")


def _check_identity(identity: SlackResponse) -> str:
    if not identity.get("bot_id"):
        raise BylinesError("SLACK_BOT_TOKEN is a person's token. Copy the bot token (xoxb-…) from Install App.")
    return f"@{identity.get('user')} in {identity.get('team')}"


def _check_scopes(identity: SlackResponse) -> Finding:
    if missing := missing_scopes(identity.headers):
        cure = "Paste the output of bylines manifest into the app's App Manifest page, and reinstall the app"
        return Finding(Verdict.FAIL, "Slack scopes", f"The token lacks {', '.join(missing)}. {cure}.")
    if wanted := missing_scopes(identity.headers, OPTIONAL_SCOPES):
        gains = " and ".join(f"{OPTIONAL_SCOPES[scope]} ({scope})" for scope in wanted)
        return Finding(Verdict.NOTE, "Slack scopes", f"Reinstalling the app from bylines manifest would add {gains}.")
    return Finding(Verdict.OK, "Slack scopes", "Slack reports none of the manifest's as missing")


def _check_channel(outlet: SlackOutlet, subscription: Subscription) -> str:
    outlet.check(subscription)
    if subscription.paused:
        raise BylinesError(f"The bot can post there again, but it is paused. Run {outlet.command} subscribe there.")
    return "the bot can post there"
