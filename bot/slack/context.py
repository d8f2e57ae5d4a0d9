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
        """Returns the id of the person who commits under the Slack user's address, if there is one."""
        return self.assistant.toolbox.person_with(self.members.address_of(user_id))


@dataclass(frozen=True, slots=True)
class RequestContext:
    """One request from a member whom `Members.admit` has let in."""

    bot: Bot
    origin: Origin
    member: Member
    viewer: Viewer
    today: date

    @property
    def installation(self) -> Installation:
        return self.bot.installation

    def question_context(self, previous: Question | None = None) -> Context:
        """Returns what reading a question needs: the names that the member may see, and their previous question."""
        return self.bot.assistant.context(self.viewer, self.today, previous, self.bot.slack_person)

    def require_admin(self, to: str) -> None:
        """Raises unless the member is an admin. `to` completes the sentence "Only an admin can"."""
        if not self.member.admin:
            raise BylinesError(f"Only an admin can {to}. Ask one of the workspace’s admins.")


def open_context(bot: Bot, origin: Origin, member: Member) -> RequestContext:
    """Returns the request's context. This is the one place that works out which repositories a Slack user may see."""
    with bot.installation.db.read() as session:
        restricting = restricting_channels(list_repos(session))
    channels = bot.members.channels_of(member.id, restricting)
    viewer = Viewer(
        person=bot.assistant.toolbox.person_with(member.email), channels=channels, admin=member.admin, user=member.id
    )
    return RequestContext(bot, origin, member, viewer, datetime.now(bot.installation.settings.zone).date())


class Manner(Enum):
    """How a reply is shown: in the place of what led to it, or after that."""

    SCREEN = auto()
    """An answer. It takes the place of an ephemeral message that led to it, and of the Home tab."""
    NOTICE = auto()
    """A remark. It is added to what the user sees."""
    VERDICT = auto()
    """The result of a decision. It takes the place of the buttons that asked for the decision."""
    DOCUMENT = auto()
    """Text to copy. It is added to a conversation, and takes the place of the Home tab."""
    FORM = auto()
    """A form has opened in its place, so it is not sent."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a handler returns: the reply, and how to show it."""

    reply: Reply
    manner: Manner = Manner.NOTICE
    later: "Callable[[], Outcome] | None" = None
    """Slow work, which runs on other threads. What it gives takes the place of `reply`."""


def notice(*lead: Phrase, parts: tuple[Part, ...] = ()) -> Outcome:
    """Returns an outcome that is added to what the user sees."""
    return Outcome(Reply(prose(*lead), parts))


def verdict(*lead: Phrase) -> Outcome:
    """Returns an outcome that takes the place of the pressed buttons."""
    return Outcome(Reply(prose(*lead)), Manner.VERDICT)
