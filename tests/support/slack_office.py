"""A small company on the fake Slack, with real synced repositories and the real app in this process."""

import re
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from bot.slack import members
from bot.slack.app import build_app
from bot.slack.handlers.announcing import send_announcements
from bot.slack.manifest import BOT_SCOPES, OPTIONAL_SCOPES
from bot.slack.runtime.mcp_endpoint import McpEndpoint
from bot.slack.runtime.service import open_dispatcher
from bot.slack.runtime.transports import http_server, listen, socket_mode, web_app
from jobs.sync.tracking import restrict_repo
from tests.support.histories import ADA, BORIS, CARMEN
from tests.support.slack_checks import assert_no_mention, nodes
from tests.support.slack_fake import FakeSlack, text_of

LAST_MONTH = (datetime.now(UTC).date().replace(day=1) - timedelta(days=10)).isoformat()
ALIAS = "nightowl <owl77@elsewhere.example.org>"
PATIENCE = 30


def labels(shown):
    return [node["text"]["text"] for node in nodes(shown.get("blocks", [])) if node.get("type") == "button"]


def confirmations(shown):
    """The labels of the buttons that carry out a change."""
    buttons = (node for node in nodes(shown.get("blocks", [])) if node.get("type") == "button")
    return [node["text"]["text"] for node in buttons if node["action_id"].startswith("confirm_")]


def said(shown):
    return "\n".join(map(text_of, shown))


class Office(ExitStack):
    """Ada, Boris and Carmen commit to acme/app. Dana is an admin and Emil a manager; neither has a commit."""

    def __init__(self, bylines, monkeypatch, *, with_work=True):
        super().__init__()
        monkeypatch.setattr(members, "TRUSTED_SECONDS", 0)
        self.bylines, self.requested, self.dispatchers = bylines, [], []
        self.slack = slack = self.enter_context(FakeSlack((*BOT_SCOPES, *OPTIONAL_SCOPES)))
        self.ada = slack.add_user("Ada Lindgren", "Ada@fictional-works.com", handle="ada")
        self.boris = slack.add_user("Boris Okonkwo", "boris@fictional-works.com")
        self.carmen = slack.add_user("Carmen Villalobos", "carmen@fictional-works.com")
        self.dana = slack.add_user("Dana Whitlock", "dana@fictional-works.com", admin=True)
        self.emil = slack.add_user("Emil Sandoval", "emil@fictional-works.com")
        self.everybody = [self.ada, self.boris, self.carmen, self.dana, self.emil]
        self.team = slack.add_channel("team", self.everybody)
        if with_work:
            self._add_work()

    def _add_work(self):
        self.history = self.bylines.history()
        work = [
            ("feat: add the invoice export\n\nCo-authored-by: Claude <noreply@anthropic.com>", ADA, "2025-04-08"),
            ("fix: round taxes correctly", ADA, "2025-05-12"),
            ("feat: add a rate limiter", BORIS, "2025-05-14"),
            ("docs: explain the scheduler", ALIAS, "2025-05-20"),
            (f"feat: add dark mode\n\nCo-authored-by: {ADA}", CARMEN, LAST_MONTH),
            ("fix: stop the cache from growing", ADA, LAST_MONTH),
        ]
        self.history.commit_all([(message, None, by, on, None, None) for message, by, on in work])
        self.bylines.add(self.history)

    def add_vault(self, *readers):
        """A repository, with a contributor of its own, that is restricted to a new private channel."""
        self.vault = history = self.bylines.history("vault")
        history.commit("feat: rotate the signing keys", on=LAST_MONTH)
        history.commit("feat: seal the ledger", by="Quentin Marsh <quentin@fictional-works.com>", on=LAST_MONTH)
        vault = self.bylines.add(history, "acme/vault")
        channel = self.slack.add_channel("security", readers, private=True)
        restrict_repo(
            self.bylines.installation, next(repo for repo in self.bylines.repos() if repo.id == vault), channel
        )
        return channel

    def start(self, socket=False, **settings):
        """Starts one more app, as another process would be. Over HTTP, requests go to the latest."""
        self.bylines.configure(**self.slack.env(socket), **settings)
        self.dispatchers.append(dispatcher := open_dispatcher(self.bylines.installation, self.requested.append))
        self.callback(dispatcher.bot.installation.db.close)
        self.callback(dispatcher.close, PATIENCE)
        if socket:
            self.enter_context(socket_mode(build_app(dispatcher), self.slack.app_token, self.slack.socket.url()))
        else:
            listener = listen("127.0.0.1", 0)
            self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            self.slack.request_url = f"{self.url}/slack/events"
            site = web_app(build_app(dispatcher), McpEndpoint(dispatcher.bot), list)
            self.enter_context(http_server(site, listener))
        return self

    def stop(self):
        """Lets go of the database, as the end of every process would."""
        for dispatcher in self.dispatchers:
            dispatcher.close(PATIENCE)
            dispatcher.bot.installation.db.close()
        self.dispatchers.clear()

    def all(self, *payloads):
        """Everything that the bot shows because of these. None of it may mention anybody."""
        if not self.dispatchers:
            self.start()
        before = len(self.slack.shown)
        for payload in payloads:
            assert self.slack.send(payload).status == 200
        assert all(dispatcher.drain(PATIENCE) for dispatcher in self.dispatchers)
        for shown in self.slack.shown[before:]:
            assert_no_mention(shown)
        return self.slack.shown[before:]

    def one(self, payload):
        [shown] = self.all(payload)
        return shown

    def command(self, user, text, channel=None):
        return self.one(self.slack.command(user, text, channel or self.team))

    def dm(self, user, text, thread=None):
        return self.one(self.slack.dm(user, text, thread))

    def home(self, user):
        return self.one(self.slack.home_opened(user))

    def press(self, user, shown, label, **chosen):
        return self.one(self.slack.click(user, shown, label, **chosen))

    def confirmed(self, user, text, channel=None):
        """The reply to a command, after pressing its confirmation if it has one. Without a channel it is a DM."""
        shown = self.command(user, text, channel) if channel else self.dm(user, text)
        return self.confirm(user, shown) if confirmations(shown) else shown

    def confirm(self, user, shown):
        """The last thing that pressing the confirmation shows."""
        return self.all(self.slack.click(user, shown, confirmations(shown)[0]))[-1]

    def undo(self, user, shown):
        """The reply to pressing Undo, and then its confirmation if it has one."""
        asked = self.press(user, shown, "Undo")
        return self.confirm(user, asked) if confirmations(asked) else asked

    def rename(self, user, name):
        return self.confirmed(user, f"call me {name}")

    def announced(self):
        """The direct messages that the running bot would send within seconds."""
        before = len(self.slack.shown)
        if not self.dispatchers:
            self.start()
        send_announcements(self.dispatchers[-1].bot)
        for shown in self.slack.shown[before:]:
            assert_no_mention(shown)
        return self.slack.shown[before:]

    def everywhere(self, user, text):
        """The replies to one text as a command, a direct message and a mention."""
        return [self.command(user, text), self.dm(user, text), self.one(self.slack.mention(user, text, self.team))]


def is_profile(text, name, commits=None):
    """Whether the text is that person's profile, with that many commits."""
    has_lead = re.search(rf"(?m)^{re.escape(name)} (?:started|maintains|is|was) ", text) is not None
    return has_lead and (commits is None or f"\nCommits: {commits}\n" in text)
