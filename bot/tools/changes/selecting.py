"""The commits that finding and counting go through. The two tools always agree on them."""

from bot.tools.reading import Reading
from bot.tools.scope import ScopeArguments, read_scope
from profiles.periods import TagPeriod
from storage.reports.choosing import ChosenCommits, choose_commits
from storage.reports.searching import breaking_changes, security_fixes
from storage.reports.text_search import with_text
from storage.reports.view import View


class ChangeFilters(ScopeArguments):
    """Work must fit each argument that is given, and any one value of a list."""

    breaking: bool = False
    """Keeps only changes whose message or labels say that they break something."""
    security: bool = False
    """Keeps only changes whose message or labels say that they mend a vulnerability."""


def selected_commits(reading: Reading, arguments: ChangeFilters) -> ChosenCommits:
    """Returns the commits that fit all of the arguments."""
    chosen = choose_commits(reading.visible, read_scope(reading, arguments), arguments.bots, reading.vocabulary)
    view = chosen.view
    if arguments.breaking:
        chosen = chosen.only(breaking_changes(view))
    if arguments.security:
        chosen = chosen.only(security_fixes(view))
    if arguments.text.strip():
        chosen = chosen.only(with_text(view, arguments.text).selection)
    if arguments.exclude.text.strip():
        chosen = chosen.without(with_text(view, arguments.exclude.text).selection)
    return chosen


def what_is_counted(view: View, arguments: ChangeFilters) -> str:
    """Returns the sentences that say what a total covers."""
    bots = "with bots' commits" if arguments.bots else "without bots' commits"
    sentences = [f"Commits on each repository's main branch, by author date, without merges and {bots}."]
    if view.period:
        sentences.append(f"Period: {view.disclosure.text(view.period.label)}.")
    if isinstance(view.period, TagPeriod) and view.period.off_branch:
        sentences.append(f"Commits of that range that are not on that branch are left out: {view.period.off_branch:,}.")
    if arguments.people or arguments.teams or arguments.organisations:
        sentences.append("Commits that they only co-authored do not count.")
    if arguments.paths:
        sentences.append("A commit's `lines` are all of its lines, and not only those in these paths.")
    if arguments.kinds or arguments.exclude.kinds:
        sentences.append(
            "A kind is estimated unless the author declared it, and is often wrong, so search with `text` too."
        )
    if arguments.breaking or arguments.security:
        sentences.append(
            "A breaking change or a security fix that its message does not announce is missed, so read on."
        )
    return " ".join(sentences)
