"""What free words about a regular digest get. They change nothing: they lead to the command, which a button runs."""

from bot.answers.common.controls import ask
from bot.answers.common.wording import by_whom, where
from bot.answers.frame import Frame
from bot.questions.question import Intent, Question
from bot.render.reply import Controls, Note, Reply
from bot.tools.help.guidance import NoFacts
from profiles.prose import code, prose


def show_start_digest(result: NoFacts, frame: Frame) -> Reply:
    words = _coverage_as_typed(frame)
    buttons = tuple(
        ask(often.capitalize(), Question(Intent.SUBSCRIBE, argument=" ".join([*words, often])))
        for often in ("weekly", "monthly")
    )
    command = " ".join([frame.settings.command, "subscribe", *words, "weekly on Monday"])
    hint = Note(prose("To choose the day and time, say for example ", code(command), "."))
    lead = prose(f"I can post a regular digest of the work{by_whom(frame)}{where(frame)} here. How often?")
    return Reply(lead, (Controls(buttons), hint))


def show_stop_digest(result: NoFacts, frame: Frame) -> Reply:
    lead = prose("To stop the digest, say ", code(f"{frame.settings.command} unsubscribe"), " where it is posted.")
    return Reply(lead, (Controls((ask("Stop it here", Question(Intent.UNSUBSCRIBE)),)),))


def _coverage_as_typed(frame: Frame) -> list[str]:
    """Returns the scope in the words that `subscribe` takes."""
    scope, directory = frame.scope, frame.directory
    words = [f"team {directory.teams[team].name}" for team in scope.teams]
    words += [f'"{directory.people[person].name}"' for person in frame.question.people]
    words += [directory.repos[repo].name for repo in frame.question.repos]
    words += [*scope.paths, *scope.kinds]
    if scope.topic:
        words.append(f'about "{scope.topic}"')
    return words
