"""A person's months, each with its figures and a few sentences."""

import logging
from collections.abc import Sequence

from bot.tools.people.subject import Subject
from bot.tools.result import ForScreens, Result
from profiles.narrative.summaries import month_summary
from profiles.prose import Prose, Span, counted, joined, listed, plain, prose
from profiles.work.tally import Tally
from profiles.work.units import WorkItem
from storage.reports.work import items_by_month

log = logging.getLogger(__name__)

_TITLES_INSTEAD = 5


class PersonMonth(Result):
    month: str
    """As YYYY-MM, by author date."""
    commits: int
    """The commits that they authored."""
    coauthored_commits: int
    """Other people's commits that name them as a co-author."""
    features: int
    """Pieces of work, whose kind is often estimated."""
    fixes: int
    """Pieces of work, whose kind is often estimated."""
    reviews: int
    """The pull requests that they reviewed."""
    summary: str
    """A few sentences on the month's work."""
    story: ForScreens[Prose]
    """The summary with its links."""
    items: ForScreens[list[WorkItem]]
    """All the month's work, heaviest first."""


def read_months(subject: Subject, months: Sequence[str]) -> list[PersonMonth]:
    """Reads those months in that order. Give the latest first, since a model is asked to rewrite only the first few."""
    if not months:
        return []
    items = items_by_month(subject.view, subject.person.id, months)
    return [_month(subject, month, items[month]) for month in months]


def _month(subject: Subject, month: str, items: list[WorkItem]) -> PersonMonth:
    figures, story = subject.profile.months[month], _story(subject, month, items)
    return PersonMonth(
        month=month,
        commits=figures.commits,
        coauthored_commits=figures.coauthored,
        features=figures.features,
        fixes=figures.fixes,
        reviews=figures.reviews,
        summary=plain(story),
        story=story,
        items=items,
    )


def _story(subject: Subject, month: str, items: list[WorkItem]) -> Prose:
    """Tells of their own work, then of their part in other people's, and then what saved pages say."""
    written = subject.by_model.month(subject.person, month, items) if subject.by_model else ()
    sentences = [written or _own_work(month, items), _with_others(subject.profile.months[month])]
    for page in subject.pages:
        sentences += [prose("Imported: ", each.text) for each in page.months if each.month == month and each.text]
    if any(sentences):
        return joined(filter(None, sentences), " ")
    return prose("Followed up on earlier work." if month in subject.in_git.months else "Imported.")


def _own_work(month: str, items: list[WorkItem]) -> Prose:
    """Words the month's work. Titles are anybody's text, so if one defeats the wording, the month is a list of them."""
    try:
        return month_summary(items)
    except Exception:
        log.exception("could not word the month %s", month)
        return joined((Span(item.title, item.url) for item in items[:_TITLES_INSTEAD]), "; ")


def _with_others(month: Tally) -> Prose:
    did = []
    if month.coauthored:
        did.append(f"co-authored {counted(month.coauthored, 'commit')}")
    if month.reviews:
        did.append(f"reviewed {counted(month.reviews, 'pull request')}")
    if not did:
        return ()
    return prose(listed([did[0].capitalize(), *did[1:]]), ".")
