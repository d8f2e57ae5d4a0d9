"""Open pull requests, as the tool, their own screens, the profile and the handover list them."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.questions.question import UNFINISHED
from bot.tools.changes.change import names_of
from bot.tools.code.contributors import Citation
from bot.tools.code.places import repos_named
from bot.tools.code.subsystems import read_latest_work
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.forge.open_pulls import MOST_OPEN_PULLS
from profiles.messages.refs import read_ref
from profiles.messages.ticket_links import ticket_urls
from profiles.messages.tickets import tickets_in
from profiles.people.redaction import SOMEONE
from profiles.periods import DAY, day_name, day_of
from storage.reports.change_refs import repos_of_ref
from storage.reports.open_pulls import OpenPullCoverage, OpenPullRecord, open_pulls, read_coverage, reviewers_asked
from storage.reports.view import View

_PER_PAGE = 8
_IN_A_SECTION = 3


class ListedPull(Result):
    repo: str
    number: int
    url: str | None
    title: str
    author: str
    draft: bool
    opened: datetime.date
    age_days: int
    """The days from then to today."""
    updated: datetime.date
    reviewers: list[str]
    """Those who are asked for a review. Somebody who has given theirs may no longer be listed."""
    reviewer_teams: list[str]
    """The forge's teams that are asked. Their members are not known."""
    ticket_urls: dict[str, str]
    """The tracker's page for each key in the title, if the tracker's address is set."""


class OpenPulls(Result):
    total: int | None
    """It is null where none of the repositories has been read, which does not mean that none is open."""
    pulls: list[ListedPull]
    read_at: datetime.datetime | None
    """When the forge was last read. `notes` names any repository that was read much earlier."""
    notes: list[str]
    """What is missing or stale."""


class InFlight(OpenPulls):
    """One page of a screen."""

    has_more: bool
    latest_work: Sequence[Citation] = ()
    """What they landed last, where the question is what they were in the middle of."""
    by_bots: ForScreens[int] = 0
    """How many were left out because a bot opened them."""


class PullsInHand(Result):
    """The section of a profile or a handover."""

    authored: OpenPulls
    """Only the first few are listed."""
    reviews_waiting: int
    """How many open pull requests ask for their review."""


def read_open_pulls(reading: Reading) -> InFlight:
    """Reads those that the scope's people have open, last updated first. It leaves out those of bots."""
    coverage = read_coverage(reading.view)
    found = open_pulls(reading.view, coverage)
    by_people = [pull for pull in found if not pull.by_bot]
    result = _page(reading, coverage, by_people).model_copy(update={"by_bots": len(found) - len(by_people)})
    if reading.argument == UNFINISHED and reading.scope.people and not reading.page:
        return result.model_copy(update={"latest_work": read_latest_work(reading)})
    return result


def read_review_requests(reading: Reading) -> InFlight:
    """Reads those that ask one of the scope's people for a review."""
    coverage = read_coverage(reading.view)
    return _page(reading, coverage, _waiting_for(reading.view, coverage))


def read_named_pull(reading: Reading) -> InFlight | None:
    """Reads the open pull requests with the number that is the reading's argument, or None if there is none."""
    ref = read_ref(reading.argument)
    if ref is None or ref.number is None:
        return None
    view = reading.view
    if ref.path:
        view = view.within(repos_of_ref(view, ref))
    coverage = read_coverage(view)
    found = [pull for pull in open_pulls(view, coverage) if pull.number == ref.number]
    if not found:
        return None
    view = view.within({pull.repo_id for pull in found})
    return _page(replace(reading, view=view), read_coverage(view), found)


def read_pulls_in_hand(reading: Reading) -> PullsInHand | None:
    """Reads the section about the scope's people, or None where the scope is about the past or some of the work."""
    view = reading.view
    scope = reading.scope
    if scope.picks_commits or scope.has_tags:
        return None
    if view.period and view.period.end < view.today:
        return None
    coverage = read_coverage(view)
    found = open_pulls(view, coverage)
    authored = describe_pulls(reading, coverage, found[:_IN_A_SECTION], len(found))
    return PullsInHand(authored=authored, reviews_waiting=len(_waiting_for(view, coverage)))


def longest_waiting_first(pulls: Iterable[OpenPullRecord]) -> list[OpenPullRecord]:
    """Returns them in the order for a reviewer, with drafts at the end."""
    return sorted(pulls, key=lambda pull: (pull.draft, pull.opened_at))


def describe_pulls(
    reading: Reading, coverage: OpenPullCoverage, shown: Sequence[OpenPullRecord], total: int
) -> OpenPulls:
    """Describes the pull requests that are `shown` of a `total`, with when they were read and what is missing."""
    view = reading.view
    newest = max(coverage.read_at.values(), default=0)
    behind = {repo: at for repo, at in coverage.read_at.items() if newest - at > DAY}
    current = [at for repo, at in coverage.read_at.items() if repo not in behind]
    return OpenPulls(
        total=total if current else None,
        pulls=_listed(reading, shown),
        read_at=datetime.datetime.fromtimestamp(min(current), view.zone) if current else None,
        notes=_notes(view, coverage, behind),
    )


def _waiting_for(view: View, coverage: OpenPullCoverage) -> list[OpenPullRecord]:
    """Returns those that ask the view's people for a review, whoever wrote them."""
    asked = (view.people or frozenset()) - view.left_out
    by_anybody = replace(view, people=None, left_out=frozenset())
    return longest_waiting_first(open_pulls(by_anybody, coverage, asked))


def _page(reading: Reading, coverage: OpenPullCoverage, found: Sequence[OpenPullRecord]) -> InFlight:
    page = reading.page_of(found, _PER_PAGE)
    return InFlight(**dict(describe_pulls(reading, coverage, page.items, len(found))), has_more=page.has_more)


def _listed(reading: Reading, records: Sequence[OpenPullRecord]) -> list[ListedPull]:
    if not records:
        return []
    view = reading.view
    asked = reviewers_asked(view, records)
    authors = {record.person for record in records if record.person}
    names = names_of(reading, authors.union(*asked.values()))
    pulls = []
    for record in records:
        title = view.disclosure.text(record.title)
        opened = day_of(record.opened_at, view.zone)
        pull = ListedPull(
            repo=view.repos[record.repo_id].name,
            number=record.number,
            url=record.url,
            title=title,
            author=names.get(record.person or 0, SOMEONE),
            draft=record.draft,
            opened=opened,
            age_days=max((view.today - opened).days, 0),
            updated=day_of(record.updated_at, view.zone),
            reviewers=sorted(names[person] for person in asked.get((record.repo_id, record.number), ())),
            reviewer_teams=[view.disclosure.text(team) for team in record.teams],
            ticket_urls=ticket_urls(reading.settings.ticket_url, tickets_in(title, "", "")),
        )
        pulls.append(pull)
    return pulls


def _notes(view: View, coverage: OpenPullCoverage, behind: dict[int, int]) -> list[str]:
    """Says which repositories' pull requests are unknown, stale or cut. `behind` has when each stale one was read."""

    def named(repos: Iterable[int]) -> str:
        return repos_named(sorted(view.repos[repo].name for repo in repos))

    if not coverage.hosted:
        place = f" for {named(view.repos)}" if view.repos else ""
        return [f"No forge is connected{place}, so open pull requests are not known."]
    notes = []
    if unread := coverage.hosted - coverage.read_at.keys():
        notes.append(f"The open pull requests of {named(unread)} have not been read yet.")
    if behind:
        day = day_name(day_of(min(behind.values()), view.zone))
        notes.append(f"Those of {named(behind)} were read as long ago as {day}.")
    if coverage.failing:
        notes.append(f"The last read of {named(coverage.failing)} failed.")
    if coverage.cut:
        notes.append(f"In {named(coverage.cut)}, only the {MOST_OPEN_PULLS} that were updated last are kept.")
    if elsewhere := view.repos.keys() - coverage.hosted:
        notes.append(f"No forge is connected for {named(elsewhere)}.")
    return notes
