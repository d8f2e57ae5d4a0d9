"""The tracked repositories, and whether they are up to date."""

from bot.answers.common.controls import page_of
from bot.answers.common.wording import moment
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Controls, Note, Reply
from bot.tools.help.status import RepoState, StatusResult
from profiles.prose import Prose, Span, code, counted, prose

_PER_PAGE = 15


def show_status(result: StatusResult, frame: Frame) -> Reply:
    failing = sum(repo.failing for repo in result.repos)
    shown, paging = page_of(frame, result.repos, _PER_PAGE)
    advice: Prose = ()
    if failing and not frame.viewer.is_operator:
        advice = prose("Whoever runs me can see the details with ", code("bylines doctor"), ".")
    parts = (
        Bullets(tuple(_line(repo, frame) for repo in shown)),
        Bullets(tuple(prose(problem) for problem in result.forge_problems), "Pull requests"),
        Note(advice),
        Controls(tuple(paging)),
    )
    return Reply(_lead(result, failing), parts)


def held_words(held: int) -> Prose:
    """Returns the sentence that says how many repositories wait to be opened."""
    return prose(f"{counted(held, 'repository is', 'repositories are')} held until an admin opens them on my Home tab.")


def _lead(result: StatusResult, failing: int) -> Prose:
    if not result.repos:
        return held_words(result.held) if result.held else prose("I track no repositories yet.")
    lead = prose(f"I track {counted(len(result.repos), 'repository', 'repositories')}.")
    if failing:
        lead = prose(lead, f" The last sync of {failing:,} failed.")
    if result.held:
        lead = prose(lead, " ", held_words(result.held))
    return lead


def _line(repo: RepoState, frame: Frame) -> Prose:
    access = ""
    if repo.held:
        access = " (held)"
    elif repo.restricted:
        access = " (restricted)"
    state = "not synced yet"
    if repo.synced_at:
        state = f"{counted(repo.commits, 'commit')}, last synced {moment(frame, repo.synced_at)}"
    failure = f". The last sync failed: {repo.failure}" if repo.failing else ""
    return prose(Span(repo.name, repo.url, bold=True), access, f": {state}{failure}")
