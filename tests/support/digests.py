"""An installation with a few months of work, a Slack to post to, and a clock that only the test moves."""

import sys
import time
from datetime import datetime

import pytest
import time_machine

from bot.assistant import Assistant
from bot.render.markdown import to_markdown
from bot.render.reply import Controls
from bot.slack.client import web_client
from bot.slack.context import Bot, RequestContext
from bot.slack.digests.job import slack_sender
from bot.slack.handlers.confirming import confirm_action, press_confirm
from bot.slack.handlers.subscribing import Subscribe, Unsubscribe, subscribe, unsubscribe
from bot.slack.members import Member, Members
from bot.slack.origin import Origin
from bot.tools.viewer import operator_viewer
from jobs.digests.outlet import Clock
from jobs.digests.rounds import send_due, send_now
from jobs.sync.repo import sync_repo
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule
from profiles.periods import day_of, month_period
from storage.digests.deliveries import unfinished_deliveries
from storage.digests.subscriptions import get_subscription
from storage.digests.tables import Subscription
from storage.slack.members import save_member
from storage.slack.tables import SlackAccount
from tests.support.histories import ADA, BORIS
from tests.support.slack_fake import FakeSlack

POST = "chat.postMessage"
HURRIED_COMMAND = [
    sys.executable,
    "-c",
    "from jobs.digests import sender; sender.PACE_SECONDS = 0.01; sender.LANDING_SECONDS = 0.2;"
    "from bot.cli.main import main; main()",
]
"""The `bylines` command, with shorter waits."""


def at(moment):
    """Unix seconds of an ISO time, which is in UTC unless it says otherwise."""
    return datetime.fromisoformat(moment if moment[-6] in "+-" and "T" in moment else moment + "Z").timestamp()


def months_of(messages):
    return [message["metadata"]["event_payload"]["period"][:7] for message in messages]


def periods_of(messages):
    return [message["metadata"]["event_payload"]["period"] for message in messages]


def subscription(channel, label, owner, upcoming, **more):
    """To everything, on the default schedule."""
    days = {"first_day": upcoming.start, "last_day": upcoming.end}
    return Subscription(
        channel=channel, label=label, owner=owner, scope=Coverage(), schedule=Schedule(), **days, **more
    )


def add_work(bylines):
    """Two repositories, so that the digests of January to March 2026 have a thread."""
    histories = []
    for name, author in (("api", ADA), ("web", BORIS)):
        histories.append(history := bylines.history(name))
        history.commit_all(
            [(f"Add {name} export {month}", None, author, f"2026-0{month}-10", None, None) for month in (1, 2, 3)]
        )
        bylines.add(history, f"acme/{name}")
    return histories


class Digests:
    def __init__(self, bylines, traveller, owner):
        self.bylines, self.traveller, self.owner = bylines, traveller, owner
        self.requested = []

    @property
    def installation(self):
        return self.bylines.installation

    @property
    def sender(self):
        clock = Clock(sleep=lambda seconds: seconds and self.traveller.shift(seconds + 0.001))
        return slack_sender(
            self.installation, web_client(self.installation.settings), Assistant(self.installation), clock
        )

    def go(self, moment):
        self.traveller.move_to(at(moment))

    def reply(self, text, channel, *, admin=False, people=None):
        """What a command says in the end, once any question is confirmed. `people` maps Slack ids to git addresses."""
        installation, client = self.installation, web_client(self.installation.settings)
        with installation.db.write() as session:
            for user, email in (people or {}).items():
                save_member(session, SlackAccount(id=user, email=email, handle="", gone=False))
        bot = Bot(installation, client, Assistant(installation), Members(installation, client), None, None)
        member = Member(self.owner, "", "", "", admin=admin, guest=False, gone=False, bot=False, external=False)
        origin = Origin(self.owner, channel, direct=channel.startswith("D"))
        today = day_of(int(time.time()), installation.settings.zone)
        ctx = RequestContext(bot, origin, member, operator_viewer(user=self.owner), today)
        question = bot.assistant.understand(text, ctx.question_context())
        act, kind = {"subscribe": (subscribe, Subscribe), "unsubscribe": (unsubscribe, Unsubscribe)}[question.intent]
        reply = act(ctx, question).reply
        for button in (item for part in reply.parts if isinstance(part, Controls) for item in part.items):
            if button.action == confirm_action(kind):
                return press_confirm(kind, ctx, button.value).reply
        return reply

    def say(self, text, channel, **how):
        return to_markdown(self.reply(text, channel, **how)).replace("\\", "")

    def sync(self, repo_id):
        self.requested.append(repo_id)
        sync_repo(self.installation, repo_id)

    def tick(self, moment=None, *, times=2, every=3):
        """The first tick only asks for syncs."""
        if moment:
            self.go(moment)
        for _ in range(times):
            send_due(self.sender, self.sync)
            self.traveller.shift(every)

    def send(self, month=None):
        return send_now(self.sender, self.sync, month_period(month) if month else None)

    def subscription(self, channel):
        with self.installation.db.read() as session:
            return get_subscription(session, channel)

    def unfinished(self, channel):
        with self.installation.db.read() as session:
            return unfinished_deliveries(session, channel)


@pytest.fixture
def slack(bylines):
    with FakeSlack() as fake:
        bylines.configure(**fake.env())
        yield fake


@pytest.fixture
def digests(bylines, slack):
    """It is 20 January 2026."""
    with time_machine.travel(at("2026-01-20T12:00"), tick=False) as traveller:
        rig = Digests(bylines, traveller, slack.add_user("Olga Brandt", "olga@fictional-works.com"))
        rig.api, rig.web = add_work(bylines)
        yield rig


@pytest.fixture
def team(digests, slack):
    """A channel with the default subscription."""
    channel = slack.add_channel("team", [digests.owner])
    digests.say("subscribe", channel)
    return channel
