"""Who somebody works with, or whether two people have worked together."""

from bot.answers.common.controls import paging_buttons, period_menu, person_controls
from bot.answers.common.wording import cited, facts, first_of, footer, hash_link, people_count, when, where
from bot.answers.frame import Frame
from bot.answers.people.lead import show_absence
from bot.answers.people.sources import circle_mark
from bot.render.reply import Bullets, Controls, Fact, Facts, Note, Part, Reply
from bot.tools.people.circle import CircleCounts
from bot.tools.people.network import ColleagueWithExample, NetworkResult, WorkTogether
from profiles.history.lineage import NEIGHBOUR_DAYS
from profiles.periods import day_name
from profiles.prose import bold, code, joined, listed, prose

_IN_COMMON = 5


def show_network(result: NetworkResult, frame: Frame) -> Reply:
    """Shows a page of the person's colleagues, or whether the two people have worked together."""
    if result.together:
        return _show_pair(result.name, result.together, frame)
    if result.absence:
        return show_absence(result.name, result.absence, frame)
    name = bold(result.name)
    scope = f"{where(frame)}{when(frame)}"
    if result.closest:
        lead = prose(name, " worked most closely with ", listed(result.closest), f"{scope}.")
    else:
        lead = prose(name, f" shared no commits or recently changed files with anyone{scope}.")
    controls = person_controls(frame, *paging_buttons(frame, result.has_more))
    return Reply(lead, (*network_parts(result), controls), footer(frame), subject=result.name)


def network_parts(result: NetworkResult) -> list[Part]:
    """Lists the colleagues and counts the people around them. The profile's document has these parts too."""
    parts: list[Part] = []
    if result.colleagues:
        parts.append(Facts(tuple(map(_colleague, result.colleagues)), bulleted=True))
        parts.append(Note(prose(f"Same files: one changed a file within {NEIGHBOUR_DAYS} days of the other.")))
    if result.circle:
        parts.append(_circle(result.circle))
    return parts


def _colleague(colleague: ColleagueWithExample) -> Fact:
    text = prose(colleague.reason)
    if colleague.file:
        text = prose(text, ", such as " if colleague.same_files > 1 else ", ", code(colleague.file))
    if colleague.latest:
        text = prose(text, " (", hash_link(colleague.latest.item), ")")
    return Fact(colleague.name, text)


def _circle(counts: CircleCounts) -> Facts:
    mark = circle_mark(counts)
    lines = []
    if counts.organisation:
        lines.append(("Same organisation", f"{people_count(counts.same_organisation)} at {counts.organisation}{mark}"))
    if counts.shared_repositories:
        lines.append(("Shared repositories", f"{people_count(counts.shared_repositories)}{mark}"))
    if counts.people > counts.shared_repositories:
        lines.append(("In all", f"{people_count(counts.people)}{mark}"))
    return facts(*lines)


def _show_pair(name: str, together: WorkTogether, frame: Frame) -> Reply:
    both = listed([bold(name), bold(together.name)])
    scope = f"{where(frame)}{when(frame)}"
    if together.reason:
        lead = prose("Yes. ", both, f" have worked together{scope}: {together.reason}.")
    elif together.repos:
        lead = prose(both, f" have worked in the same repository{when(frame)}, but not on one file at one time.")
    else:
        lead = prose("No. ", both, f" have no repository in common{scope}.")
    common = facts(
        ("Repositories in common", first_of(together.repos, _IN_COMMON)),
        ("Areas in common", joined(map(code, together.areas[:_IN_COMMON]), ", ")),
    )
    latest = tuple(prose(cited(change.item), f" ({day_name(change.day)})") for change in together.changes)
    return Reply(lead, (common, Bullets(latest, "Latest"), Controls((period_menu(frame),))), footer(frame))
