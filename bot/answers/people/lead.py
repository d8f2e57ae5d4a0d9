"""The first lines that the screens about one person share."""

from bot.answers.common.controls import period_menu
from bot.answers.common.estimates import estimate_parts, near_kinds_hint, work_sought
from bot.answers.common.scope_words import place_words, some_repos, what_words
from bot.answers.common.wording import footer, when, where
from bot.answers.frame import Frame
from bot.answers.people.sources import repos_of_commits
from bot.answers.work.work import work_amount
from bot.render.reply import Controls, Reply
from bot.tools.people.person import Absence, PersonTotals
from profiles.periods import day_name
from profiles.prose import Prose, bold, counted, prose
from profiles.work.tally import Tally


def activity_line(totals: PersonTotals, frame: Frame) -> Prose:
    """Says how much they did, where and when, as in "Ann Example made 12 commits in acme/app in May 2026"."""
    if frame.scope.paths:
        place = place_words(frame.scope, frame.directory)
    elif totals.commits:
        place = f" in {some_repos(repos_of_commits(totals))}"
    else:
        place = f" in {some_repos(totals.repos)}"
    what = what_words(frame.scope, with_kinds=False)
    return prose(bold(totals.name), f" {_what_they_did(totals, frame)}{place}{what}{when(frame)}.")


def show_absence(name: str, absence: Absence, frame: Frame) -> Reply:
    """Says that the person has no work in the scope, and when they last had any."""
    what = work_sought(frame)
    text = f" has no {what}{where(frame, with_kinds=False)}{when(frame)}."
    if however := near_kinds_hint(absence.near_kinds):
        text += however
    elif absence.latest_commit:
        text += f" Their latest commit anywhere was on {day_name(absence.latest_commit)}."
    parts = (*estimate_parts(frame, absence.near_kinds), Controls((period_menu(frame),)))
    return Reply(prose(bold(name), text), parts, footer(frame), subject=name)


def _what_they_did(totals: PersonTotals, frame: Frame) -> str:
    if totals.commits:
        figures = Tally(totals.commits, features=totals.features, fixes=totals.fixes, upkeep=totals.upkeep)
        return f"made {work_amount(figures, frame.scope.kinds)}"
    if totals.coauthored_commits:
        return f"co-authored {counted(totals.coauthored_commits, 'commit')}"
    return f"reviewed {counted(totals.reviews, 'pull request')}"
