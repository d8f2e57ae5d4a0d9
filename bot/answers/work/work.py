"""The work of several people, of a team, or of anybody in a folder, on a topic or of a kind."""

from bot.answers.common.controls import page_of, paging_buttons, period_menu, switch
from bot.answers.common.estimates import estimate_parts, near_kinds_hint, work_sought
from bot.answers.common.found_in import found_in
from bot.answers.common.highlights import credited, spread
from bot.answers.common.scope_words import kind_nouns, kinds_words, who_words
from bot.answers.common.wording import by_whom, cited, everywhere, facts, first_of, footer, roll_names, when, where
from bot.answers.frame import Frame
from bot.questions.question import Intent
from bot.render.reply import Bullets, Button, Controls, Figures, Note, Paragraph, Part, Reply
from bot.tools.work.self_review import SelfReviewResult
from bot.tools.work.work import MemberList, WorkResult
from profiles.narrative.summaries import from_whom, group_summary
from profiles.periods import day_name
from profiles.prose import Prose, Span, bold, counted, prose
from profiles.work.tally import Tally
from profiles.work.units import Kind

_ITEMS_PER_PAGE = 10
_NAMES = 10


def show_work(result: WorkResult, frame: Frame) -> Reply:
    """Shows what `read_work_result` has read: by person where the scope names people, and otherwise by item."""
    if not result.commits:
        return show_no_work(result, frame)
    parts: list[Part] = []
    if result.story.has_projects and not frame.question.page:
        parts.append(Paragraph(group_summary(result.story)))
    if not frame.scope.kinds:
        counts = (("Features", result.features), ("Fixes", result.fixes), ("Upkeep", result.upkeep))
        parts.append(Figures(tuple((label, f"{count:,}") for label, count in counts)))
    if result.members:
        listing, buttons = _by_member(result.members, frame)
    else:
        listing, buttons = _by_item(result, frame)

    if result.story.has_projects:
        buttons.append(switch(frame, "Projects", Intent.PROJECTS))
    if frame.scope.topic or frame.scope.paths:
        buttons.append(switch(frame, "Who to ask", Intent.EXPERTS))
    controls = Controls((*buttons, switch(frame, "Compare with before", Intent.COMPARISON), period_menu(frame)))
    estimates = estimate_parts(frame, result.near_kinds)
    return Reply(work_lead(result, frame), (*parts, *listing, *estimates, controls), footer(frame))


def show_no_work(result: WorkResult, frame: Frame, lacking: str = "pieces of work") -> Reply:
    """Says that there are no commits. Where there are some, it says what else is `lacking`."""
    if not result.commits:
        lacking = work_sought(frame)
    hint = near_kinds_hint(result.near_kinds)
    if not hint and result.latest_ever:
        hint = f" The latest was on {day_name(result.latest_ever)}."
    lead = prose(f"There are no {lacking}{by_whom(frame)}{everywhere(frame, with_kinds=False)}{when(frame)}.{hint}")
    return Reply(lead, (*estimate_parts(frame, result.near_kinds), Controls((period_menu(frame),))), footer(frame))


def work_lead(result: WorkResult, frame: Frame) -> Prose:
    """Returns a sentence such as "There were 4 commits from 2 people in acme/app in April 2026"."""
    amount = work_amount(result, frame.scope.kinds)
    found = found_in(frame, result.found_in)
    if not frame.scope.everybody:
        return prose(subject_of(frame), f" made {amount}{where(found, with_kinds=False)}{when(frame)}.")
    authors = from_whom(result.commits, result.bot_commits, result.people)
    return prose(there_were(amount), f"{authors}{everywhere(found, with_kinds=False)}{when(frame)}.")


def subject_of(frame: Frame) -> Span:
    """Returns the scope's people and teams, to open a sentence."""
    who = who_words(frame.scope, frame.directory)
    return bold(who[0].upper() + who[1:])


def there_were(amount: str) -> Prose:
    """Opens a sentence with "There was" or "There were", to suit an amount such as "1 commit"."""
    return prose("There was " if amount.startswith("1 ") else "There were ", bold(amount))


def work_amount(figures: WorkResult | SelfReviewResult | Tally, kinds: tuple[Kind, ...]) -> str:
    """Returns words such as "15 commits", or for a kind of work "12 fixes (15 commits)"."""
    commits = counted(figures.commits, "commit")
    if not kinds:
        return commits
    items = figures.features + figures.fixes + figures.upkeep
    if not items:
        return f"{commits} with {kinds_words(kinds)} as part of other work"
    nouns = kind_nouns(kinds[0]) if len(kinds) == 1 else (kinds_words(kinds, "or"), kinds_words(kinds))
    amount = counted(items, *nouns)
    return amount if items == figures.commits else f"{amount} ({commits})"


def _by_item(result: WorkResult, frame: Frame) -> tuple[list[Part], list[Button]]:
    """Returns a page of the items, with the buttons to other pages. On the first, authors take turns."""
    items = result.story.items
    first = spread(items, _ITEMS_PER_PAGE)
    rest = [item for item in items if item not in first]
    shown, paging = page_of(frame, first + rest, _ITEMS_PER_PAGE)
    several_repos = len({item.repo for item in items}) > 1
    lines = tuple(credited(item, with_repo=several_repos) for item in shown)
    names = roll_names(result.contributors, result.people, None if frame.whole else _NAMES)
    return [Bullets(lines), facts(("Contributors", names))], paging


def _by_member(members: MemberList, frame: Frame) -> tuple[list[Part], list[Button]]:
    """Lists people in alphabetical order and without counts, which would be read as a ranking."""
    parts: list[Part] = []
    for name, items in members.page.items:
        parts.append(Bullets(tuple(cited(item) for item in spread(items, members.items_each)), name))
    if members.without_commits:
        names = first_of(members.without_commits, _NAMES)
        parts.append(Note(prose("No commits of their own here: ", names, ". Git shows only part of anybody’s work.")))
    return parts, paging_buttons(frame, members.page.has_more)
