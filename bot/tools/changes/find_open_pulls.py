"""The tool that lists open pull requests."""

from bot.tools.changes.open_pulls import OpenPulls, describe_pulls, longest_waiting_first
from bot.tools.cursors import Cursor, as_many_as_fit, next_cursor, offset_of
from bot.tools.names import person_named
from bot.tools.reading import Reading
from bot.tools.scope import Names, ScopeArguments, narrowed
from bot.tools.tool import Arguments
from storage.reports.open_pulls import open_pulls, read_coverage

_PER_PAGE = 30
_COUNTED = (
    "Pull requests that were open at `read_at`, {order}. They count in no other tool's figures. Checks, approvals and"
    " branches without a pull request are not known."
)


class FindOpenPullsArguments(Arguments):
    people: Names = ()
    """Authors, by name, handle or address. "me" is the person who asks."""
    teams: Names = ()
    """Authors, by the name of their team."""
    reviewers: Names = ()
    """Keeps those that ask one of these people for a review."""
    repos: Names = ()
    bots: bool = False
    """Whether bots' are listed. With `reviewers` they always are."""
    cursor: Cursor = ""


class FoundOpenPulls(OpenPulls):
    next_cursor: str | None
    counted: str


def find_open_pulls(reading: Reading, arguments: FindOpenPullsArguments) -> FoundOpenPulls:
    """Lists the pull requests that are open, with their age, draft state and the reviewers asked for.

    Use it for what somebody has in flight, and for what waits for their review.
    """
    reading = narrowed(reading, ScopeArguments(people=arguments.people, teams=arguments.teams, repos=arguments.repos))
    coverage = read_coverage(reading.view)
    if arguments.reviewers:
        asked = [person_named(reading, name) for name in arguments.reviewers]
        found = longest_waiting_first(open_pulls(reading.view, coverage, asked))
        order = "oldest first, then drafts. A request to a team on the forge is not taken for one to its members"
    else:
        found = [pull for pull in open_pulls(reading.view, coverage) if arguments.bots or not pull.by_bot]
        order = "last updated first" if arguments.bots else "last updated first, without those of bots"
    start = offset_of(arguments.cursor)
    described = describe_pulls(reading, coverage, found[start : start + _PER_PAGE], len(found))
    pulls = as_many_as_fit(described.pulls)
    return FoundOpenPulls(
        total=described.total,
        pulls=pulls,
        read_at=described.read_at,
        notes=described.notes,
        next_cursor=next_cursor(arguments.cursor, len(pulls), len(found)),
        counted=_COUNTED.format(order=order),
    )
