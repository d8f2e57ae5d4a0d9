"""The screen for what rests on one or several people who are leaving."""

from bot.answers.changes.open_pulls import in_flight_buttons, in_flight_parts, latest_work_list, nothing_in_flight
from bot.answers.code.wording import percent, with_caveat
from bot.answers.common.controls import paging_buttons
from bot.answers.common.scope_words import some_repos
from bot.answers.common.wording import cited, first_of, footer, where
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Controls, Note, Part, Reply
from bot.tools.code.depends import HandoverResult
from bot.tools.code.holdings import Successor
from bot.tools.code.subsystems import DependentSubsystem
from profiles.prose import Prose, bold, code, counted, joined, listed, prose

_METHOD = (
    "A file rests on those who wrote two thirds of it, or most of a large one. Tests, docs and data are left out. A"
    " successor is active, and has done more than routine work there."
)


def show_handover(result: HandoverResult, frame: Frame) -> Reply:
    """Shows one page of the subsystems. The first page ends with what they were last working on, and have open."""
    parts: list[Part] = [_subsystem(each, result) for each in result.subsystems]
    buttons = paging_buttons(frame, result.has_more)
    if not frame.question.page or frame.whole:
        parts.append(latest_work_list(result.latest_work, with_authors=len(result.names) > 1))
        parts += in_flight_parts(result.in_flight, frame) or nothing_in_flight(result.in_flight, frame)
        buttons += in_flight_buttons(result.in_flight, frame)
    parts += [Note(prose(_METHOD)), Controls(tuple(buttons))]
    return with_caveat(Reply(_lead(result, frame), tuple(parts), footer(frame)), result)


def successors_line(successors: list[Successor], *, lacks_files: bool) -> Prose:
    """Names who could take over, each with a change that shows their work there."""
    if not successors:
        return prose("Could take over: ", "unknown" if lacks_files else bold("nobody"))
    names = []
    for each in successors:
        nearby = "nearby: " if each.knows == "the code around it" else ""
        names.append(prose(bold(each.name), f" ({nearby}", cited(each.evidence.item), ")"))
    return prose("Could take over: ", listed(names, "or"))


def _lead(result: HandoverResult, frame: Frame) -> Prose:
    who = prose(listed([bold(name) for name in result.names]), f"{frame.leaving_out}.")
    if not result.path_files:
        which = "the code that I could read" if result.lacks_files else "today’s code"
        return prose(f"None of {which}{where(frame)} rests mainly on ", who)
    place = where(frame) if frame.scope.paths else f" in {some_repos(result.path_repos)}"
    amount = f"{counted(result.path_files, 'file')}{place}, with {counted(result.path_lines, 'line')},"
    rests = "rests" if result.path_files == 1 else "rest"
    return prose(f"{amount} {rests} mainly on ", who)


def _subsystem(subsystem: DependentSubsystem, result: HandoverResult) -> Bullets:
    details = [subsystem.repo.rpartition("/")[2]] if len(result.path_repos) > 1 else []
    share = "all" if subsystem.lines == subsystem.of_lines else percent(subsystem.lines, subsystem.of_lines)
    details.append(f"wrote {share} of its {counted(subsystem.of_lines, 'line')}")
    names = [code(file.path.removeprefix(subsystem.path), file.url) for file in subsystem.main_files]
    lines = [prose("Rests on them: ", first_of(names, None, subsystem.files))]
    if subsystem.explained_by:
        lines.append(prose("Start with: ", joined((cited(each.item) for each in subsystem.explained_by), "; ")))
    lines.append(successors_line(subsystem.successors, lacks_files=result.lacks_files))
    return Bullets(tuple(lines), subsystem.path or "Top level", ", ".join(details))
