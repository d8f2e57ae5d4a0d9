"""The pull requests that were open at the last read, and how far that can be trusted."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from profiles.sources import pull_url
from storage.db.expressions import among
from storage.forge.hostings import read_outage
from storage.forge.tables import Hosting, OpenList, OpenPullRow, ReviewRequestRow
from storage.people.tables import PERSON, IdentityRow, PersonRow
from storage.reports.view import View

_REQUEST_OF_PULL = (ReviewRequestRow.repo_id == OpenPullRow.repo_id) & (ReviewRequestRow.number == OpenPullRow.number)


@dataclass(frozen=True, slots=True)
class OpenPullRecord:
    """An open pull request. Its title and teams are as they are stored, and have not been through the disclosure."""

    repo_id: int
    number: int
    title: str
    draft: bool
    opened_at: int
    updated_at: int
    teams: tuple[str, ...]
    person: int | None
    by_bot: bool
    url: str | None


@dataclass(frozen=True, slots=True)
class OpenPullCoverage:
    """What is known of the open pull requests of a view's repositories, each of which is given by its id."""

    read_at: dict[int, int]
    """When each was last read. Nothing is known of the others."""
    hosted: set[int]
    """Those that are on a connected forge."""
    failing: set[int]
    """Those whose last read failed."""
    cut: set[int]
    """Those that have more than are kept."""


def read_coverage(view: View) -> OpenPullCoverage:
    """Reads when each repository's list was read. A list that was read for other folders does not count."""
    session = view.session
    lists = select(OpenList.repo_id, OpenList.read_at, OpenList.cut, OpenList.folders)
    read_at = {}
    cut = set()
    for repo, at, is_cut, folders in session.rows(lists.where(among(OpenList.repo_id, view.repos))):
        if folders == view.repos[repo].folders:
            read_at[repo] = at
            if is_cut:
                cut.add(repo)
    places = select(Hosting.repo_id, Hosting.forge, Hosting.problem, Hosting.absence)
    hostings = session.rows(places.where(among(Hosting.repo_id, view.repos)))
    forges = {hosting.forge for hosting in hostings}
    down = {forge for forge in forges if read_outage(session, forge)}
    failing = {repo for repo, forge, problem, absence in hostings if forge in down or problem or absence}
    return OpenPullCoverage(read_at, {hosting.repo_id for hosting in hostings}, failing, cut)


def open_pulls(view: View, coverage: OpenPullCoverage, asked: Collection[int] | None = None) -> list[OpenPullRecord]:
    """Returns those by the view's people, last updated first. With `asked`, one of those people must be a reviewer."""
    query = (
        select(Hosting.forge_id, OpenPullRow.repo_id, OpenPullRow.number, OpenPullRow.title, OpenPullRow.draft)
        .add_columns(OpenPullRow.opened_at, OpenPullRow.updated_at, OpenPullRow.teams, PersonRow.id, PersonRow.bot)
        .join_from(OpenPullRow, Hosting, Hosting.repo_id == OpenPullRow.repo_id)
        .outerjoin(IdentityRow, IdentityRow.id == OpenPullRow.identity_id)
        .outerjoin(PersonRow, PERSON)
        .where(among(OpenPullRow.repo_id, coverage.read_at))
        .order_by(OpenPullRow.updated_at.desc(), OpenPullRow.repo_id, OpenPullRow.number.desc())
    )
    if view.people is not None:
        query = query.where(among(IdentityRow.person_id, view.people))
    if asked is not None:
        theirs = view.session.column(select(IdentityRow.id).where(among(IdentityRow.person_id, asked)))
        requests = select(ReviewRequestRow.number).where(_REQUEST_OF_PULL, among(ReviewRequestRow.identity_id, theirs))
        query = query.where(requests.exists())
    records: dict[tuple[str | None, int, int], OpenPullRecord] = {}
    for forge_id, repo, number, title, draft, opened, updated, teams, person, bot in view.session.rows(query):
        if person in view.left_out:
            continue
        url = pull_url(view.repos[repo], number)
        record = OpenPullRecord(repo, number, title, draft, opened, updated, teams, person, bool(bot), url)
        # A repository that is tracked twice has each one once.
        records.setdefault((view.repos[repo].forge, forge_id, number), record)
    return list(records.values())


def reviewers_asked(view: View, pulls: Sequence[OpenPullRecord]) -> dict[tuple[int, int], set[int]]:
    """Returns the people who are asked to review, by repository and number."""
    rows = view.session.rows(
        select(ReviewRequestRow.repo_id, ReviewRequestRow.number, IdentityRow.person_id)
        .join(IdentityRow, IdentityRow.id == ReviewRequestRow.identity_id)
        .where(among(ReviewRequestRow.repo_id, {pull.repo_id for pull in pulls}))
        .where(among(ReviewRequestRow.number, {pull.number for pull in pulls}))
    )
    asked: dict[tuple[int, int], set[int]] = defaultdict(set)
    for repo, number, person in rows:
        if person is not None:
            asked[repo, number].add(person)
    return asked
