"""The commits that finding and counting go through. The two tools always agree on them."""

from bot.tools.reading import Reading
from bot.tools.scope import ScopeArguments, narrowed
from profiles.periods import TagPeriod
from storage.reports.counts import without_bots
from storage.reports.scoping import narrow
from storage.reports.searching import breaking_changes, security_fixes
from storage.reports.view import View


class ChangeFilters(ScopeArguments):
    """Work must fit each argument that is given, and any one value of a list."""

    breaking: bool = False
    """Keeps only changes whose message or labels say that they break something."""
    security: bool = False
    """Keeps only changes whose message or labels say that they mend a vulnerability."""


def selected_commits(reading: Reading, arguments: ChangeFilters) -> View:
    view = narrowed(reading, arguments).view
    if not arguments.bots:
        view = without_bots(view)
    if arguments.breaking:
        view = narrow(view, breaking_changes(view))
    if arguments.security:
        view = narrow(view, security_fixes(view))
    return view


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
