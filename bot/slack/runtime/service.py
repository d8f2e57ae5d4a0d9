"""The running bot: the app, its connection to Slack, the sync queue and the jobs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, date, datetime
from functools import partial
from itertools import islice

from bot.assistant import Assistant
from bot.slack.app import build_app
from bot.slack.client import SLACK_FAULTS, start_up_problem, web_client
from bot.slack.context import Bot
from bot.slack.digests.job import digest_job
from bot.slack.dispatcher import Dispatcher
from bot.slack.groups import refresh_groups
from bot.slack.handlers.announcing import send_announcements
from bot.slack.handlers.model_answers import forget_old_turns
from bot.slack.manifest import missing_scopes
from bot.slack.members import Members
from bot.slack.runtime.conversations import Conversations
from bot.slack.runtime.mcp_endpoint import McpEndpoint
from bot.slack.runtime.transports import http_server, listen, socket_mode, socket_url, web_app
from bot.tools.viewer import Viewer
from jobs.authorship.job import update_authorship
from jobs.forge.job import refresh_site
from jobs.forge.sites import connected_sites
from jobs.installation import Installation
from jobs.llm.job import rewrite_summaries
from jobs.runtime.queue import open_queue
from jobs.runtime.scheduler import Job, Scheduler
from jobs.sync.leftovers import finish_leftovers
from profiles.errors import BylinesError

_ANSWERING_SECONDS = 4
_log = logging.getLogger(__name__)


def open_dispatcher(installation: Installation, request_sync: Callable[[int], None]) -> Dispatcher:
    """Checks the bot token with Slack, and returns a dispatcher with all the parts of the bot."""
    client = web_client(installation.settings)
    members = Members(installation, client)
    try:
        workspace = members.workspace
    except SLACK_FAULTS as fault:
        raise start_up_problem(fault, "SLACK_BOT_TOKEN") from None
    if not workspace["bot_id"]:
        raise BylinesError("SLACK_BOT_TOKEN is no bot token. Copy the one that starts with xoxb- from Install App.")
    if missing := missing_scopes(workspace.headers):
        _log.warning("scopes missing: %s. Reinstall the app from bylines manifest.", ", ".join(missing))
    return Dispatcher(
        Bot(installation, client, Assistant(installation), members, Conversations(installation.db), request_sync)
    )


@contextmanager
def running(installation: Installation) -> Iterator[None]:
    """Runs the bot for as long as the context is open.

    On the way out, requests stop first, then answers finish, and then the jobs and syncs.
    """
    settings = installation.settings
    app_token = settings.slack_app_token.get_secret_value() if settings.slack_app_token else ""
    if settings.slack_bot_token and not (app_token or settings.slack_signing_secret):
        raise BylinesError("Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP. See docs/slack.md.")
    # The queue is opened below, once both tokens are known to work. No request arrives before that.
    dispatcher = open_dispatcher(installation, lambda repo_id: queue.request(repo_id))
    app = build_app(dispatcher)
    url = socket_url(app, app_token) if app_token else None
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port)) if settings.listens else None
        queue = stack.enter_context(open_queue(installation))
        # The scheduler starts later, but its place here makes it stop after the answers have finished.
        jobs = stack.enter_context(ExitStack())
        stack.callback(dispatcher.close, _ANSWERING_SECONDS)
        # It connects before any job starts, so that a failure ends the start-up with nothing begun.
        is_connected = stack.enter_context(socket_mode(app, app_token, url)) if url else None
        scheduler = jobs.enter_context(Scheduler(_jobs(dispatcher.bot, queue.request_due)))

        def stopped_parts() -> list[str]:
            parts = {
                "database": installation.db.responds(),
                "scheduler": scheduler.healthy(),
                "queue": queue.healthy(),
                "socket": is_connected is None or is_connected(),
            }
            return [name for name, healthy in parts.items() if not healthy]

        if listener:
            site = web_app(None if app_token else app, McpEndpoint(dispatcher.bot), stopped_parts)
            stack.enter_context(http_server(site, listener))
        port = listener.getsockname()[1] if listener else "none"
        _log.info("serving mode=%s port=%s", "socket" if app_token else "http", port)
        yield
        _log.info("stopping")


def _jobs(bot: Bot, request_due: Callable[[], None]) -> list[Job]:
    """Returns the scheduler's jobs, each with the seconds between its runs."""
    installation = bot.installation
    return [
        Job("syncs", 15, request_due),
        digest_job(installation, bot.client, bot.assistant, bot.request_sync),
        *_forge_jobs(installation),
        Job("authorship", 1, lambda: _blame(installation)),
        Job("summaries", 60, lambda: rewrite_summaries(installation)),
        Job("announcements", 3, lambda: send_announcements(bot)),
        Job("members", 3_600, bot.members.refresh),
        Job("groups", 900, lambda: refresh_groups(installation, bot.client)),
        Job("leftovers", 15, lambda: finish_leftovers(installation)),
        Job("purge", 3_600, bot.conversations.purge),
        Job("model turns", 30, lambda: forget_old_turns(installation)),
        Job("directory", 10, lambda: _index_names(bot.assistant)),
        Job("rehearsal", 86_400, lambda: _warm_up(bot.assistant)),
    ]


def _forge_jobs(installation: Installation) -> list[Job]:
    """Returns a job for each forge, so that a slow one holds up no other."""
    seconds = 60 * installation.settings.sync_minutes
    sites = connected_sites(installation.settings)
    return [Job(f"forge {site.name}", seconds, partial(refresh_site, installation, site)) for site in sites]


def _blame(installation: Installation) -> None:
    """Blames files for ten seconds, so that a small repository's change does not wait for a large one's first blame."""
    update_authorship(installation, progress=lambda *_: installation.turns.give_way(), seconds=10)


def _index_names(assistant: Assistant) -> None:
    """Rebuilds the directory of names if a sync has changed it, so that the next asker does not wait for that."""
    assistant.context(Viewer(), date.min)


def _warm_up(assistant: Assistant) -> None:
    """Answers a few questions for nobody, which loads word lists and compiles queries before anybody waits for them."""
    viewer = Viewer()
    today = datetime.now(UTC).date()
    context = assistant.context(viewer, today)
    texts = [f"who is {person.name}" for person in islice(context.directory.people.values(), 1)]
    texts += [f"what changed in {repo.name} this year" for repo in islice(context.directory.repos.values(), 1)]
    for text in (*texts, "who knows about tests"):
        assistant.answer(assistant.understand(text, context), viewer, today)
