"""The answers to a wish to start or stop a regular digest, where there is no form: the command that does it."""

from datetime import time

from bot.answers.common.controls import ask
from bot.answers.frame import Frame
from bot.questions.context import Context
from bot.questions.directory import Directory
from bot.questions.question import Intent, Question
from bot.questions.subscription import SubscriptionRequest
from bot.questions.wish_words import NAMED_PARTS, read_wish
from bot.render.reply import Controls, Note, Reply
from bot.tools.help.guidance import NoFacts
from profiles.digests.schedule import WEEKDAYS, Schedule
from profiles.prose import code, prose
from profiles.scope import Scope

_ADDING = "The command replaces each part that it names, so name what the digest has in that part already too."


def show_start_digest(result: NoFacts, frame: Frame) -> Reply:
    """Gives the command for the wish. Slack opens a form instead, so only a terminal gets here."""
    wish = read_wish(frame.question.argument, Context({}, frame.directory, frame.today))
    words = [frame.settings.command, "subscribe", *wish.request.patterns]
    words += _scope_as_typed(frame.scope, frame.directory)
    words += _timing_as_typed(wish.request)
    if left_out := _scope_as_typed(frame.scope.left_out, frame.directory):
        words += ["except", *left_out]
    lead = prose("In Slack, run ", code(" ".join(words)), " in the channel that the digest is for.")
    remarks = list(wish.remarks)
    # Only the question's own reading could look up the asker and their team.
    found = {"me": frame.scope.people, "my team": frame.scope.teams, "our team": frame.scope.teams}
    for aspect, typed in wish.unknown:
        if aspect in NAMED_PARTS and not found.get(typed):
            remarks.append(f"I found no single match for “{typed}”, so add the whole name to the command.")
    if wish.adds and wish.is_change:
        remarks.append(_ADDING)
    return Reply(lead, tuple(Note(prose(remark)) for remark in remarks))


def show_stop_digest(result: NoFacts, frame: Frame) -> Reply:
    lead = prose("To stop the digest, say ", code(f"{frame.settings.command} unsubscribe"), " where it is posted.")
    return Reply(lead, (Controls((ask("Stop it here", Question(Intent.UNSUBSCRIBE)),)),))


def _scope_as_typed(scope: Scope, directory: Directory) -> list[str]:
    """Returns the scope in the words that `subscribe` takes."""
    words = [directory.repos[repo].name for repo in scope.repos or ()]
    words += [f"team {directory.teams[team].name}" for team in scope.teams]
    words += [f'for "{directory.people[person].name}"' for person in scope.people or ()]
    words += [*scope.paths, *scope.kinds]
    if scope.topic:
        words.append(f'about "{scope.topic}"')
    return words


def _timing_as_typed(request: SubscriptionRequest) -> list[str]:
    """Returns the parts of the schedule that were asked for, in the words that `subscribe` takes."""
    timing = request.timing
    schedule = request.schedule(Schedule())
    words = [str(timing["how often"])] if "how often" in timing else []
    if "weekday" in timing and schedule.weekday is not None:
        words.append(f"on {WEEKDAYS[schedule.weekday]}")
    if "day" in timing:
        words.append(f"on day {schedule.day}")
    if isinstance(timing.get("at"), time):
        words.append(f"at {schedule.at:%H:%M}")
    if schedule.zone:
        words.append(schedule.zone)
    return words
