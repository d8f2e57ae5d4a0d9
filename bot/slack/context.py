"""What the handler of a request is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, auto

from slack_sdk import WebClient

from bot.assistant import Assistant
from bot.questions.context import Context
from bot.questions.question import Question
from bot.render.reply import Part, Reply
from bot.slack.members import Member, Members
from bot.slack.origin import Origin
from bot.slack.runtime.conversations import Conversations
from bot.tools.viewer import Viewer
from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.prose import Phrase, prose
from storage.history.repos import list_repos
from storage.history.restrictions import restricting_channels


@dataclass(frozen=True, slots=True)
class Bot:
    """The parts of the running app."""

    installation: Installation
    client: WebClient
    assistant: Assistant
    members: Members
    conversations: Conversations
    request_sync: Callable[[int], None]

    def slack_person(self, user_id: str) -> int | None:
        return self.assistant.toolbox.person_with(self.members.address_of(user_id))


@dataclass(frozen=True, slots=True)
class RequestContext:
    """One request from somebody who has been let in."""

    bot: Bot
    origin: Origin
    member: Member
    viewer: Viewer
    today: date

    @property
    def installation(self) -> Installation:
        return self.bot.installation

    def question_context(self, previous: Question | None = None) -> Context:
        return self.bot.assistant.context(self.viewer, self.today, previous, self.bot.slack_person)

    def require_admin(self, to: str) -> None:
        if not self.member.admin:
            raise BylinesError(f"Only an admin can {to}. Ask one of the workspace’s admins.")


def open_context(bot: Bot, origin: Origin, member: Member) -> RequestContext:
    """The one place where a Slack user's access to repositories is worked out."""
    with bot.installation.db.read() as session:
        restricting = restricting_channels(list_repos(session))
    channels = bot.members.channels_of(member.id, restricting)
    viewer = Viewer(
        person=bot.assistant.toolbox.person_with(member.email), channels=channels, admin=member.admin, user=member.id
    )
    return RequestContext(bot, origin, member, viewer, datetime.now(bot.installation.settings.zone).date())


class Manner(Enum):
    SCREEN = auto()
    """An answer. It takes the place of an ephemeral message that led to it, and of the Home tab."""
    NOTICE = auto()
    """It is added to what the user sees."""
    VERDICT = auto()
    """It takes the place of the buttons that asked for it."""
    DOCUMENT = auto()
    """It is added to a conversation, and takes the place of the Home tab."""
    FORM = auto()
    """A form has opened in its place, so it is not sent."""


@dataclass(frozen=True, slots=True)
class Outcome:
    reply: Reply
    manner: Manner = Manner.NOTICE
    later: "Callable[[], Outcome] | None" = None
    """Slow work, which runs on other threads. What it gives takes the place of `reply`."""


def notice(*lead: Phrase, parts: tuple[Part, ...] = ()) -> Outcome:
    return Outcome(Reply(prose(*lead), parts))


def verdict(*lead: Phrase) -> Outcome:
    return Outcome(Reply(prose(*lead)), Manner.VERDICT)
