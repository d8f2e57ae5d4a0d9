"""A person's months, each with its figures and a few sentences."""

from collections.abc import Sequence

from bot.tools.people.subject import Subject
from bot.tools.result import ForScreens, Result
from profiles.narrative.sentences import paragraph
from profiles.narrative.story import Story, lasting
from profiles.narrative.summaries import group_summary, work_summary
from profiles.prose import Prose, counted, listed, plain, prose
from profiles.work.tally import Tally
from profiles.work.units import WorkItem
from storage.reports.work import items_by_month

_NAMES = 3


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
    """The names of the month's main work, or its largest titles."""
    opening: ForScreens[Prose]
    """What the summary says that a list of the month's titles would not."""
    story: ForScreens[Story]


def read_months(subject: Subject, months: Sequence[str]) -> list[PersonMonth]:
    """Reads those months in that order. Give the latest first, since a model is asked to rewrite only the first few."""
    if not months:
        return []
    items = items_by_month(subject.view, subject.person.id, months)
    return [_month(subject, month, items[month]) for month in months]


def _month(subject: Subject, month: str, items: list[WorkItem]) -> PersonMonth:
    figures = subject.profile.months[month]
    story = Story(lasting(items))
    written = subject.by_model.month(subject.person, month, items) if subject.by_model else ()
    own_work = written or work_summary(story, most=_NAMES)
    besides = _besides_own_work(subject, month, has_items=bool(story.items))
    return PersonMonth(
        month=month,
        commits=figures.commits,
        coauthored_commits=figures.coauthored,
        features=figures.features,
        fixes=figures.fixes,
        reviews=figures.reviews,
        summary=plain(paragraph([own_work, besides])),
        opening=paragraph([written or group_summary(story), besides]),
        story=story,
    )


def _besides_own_work(subject: Subject, month: str, *, has_items: bool) -> Prose:
    """Tells what there is to say of the month besides their own work items, such as their reviews."""
    sentences = [_with_others(subject.profile.months[month]), *subject.remarks_on(month)]
    if has_items or any(sentences):
        return paragraph(sentences)
    return subject.empty_month_summary(month)


def _with_others(month: Tally) -> Prose:
    """Returns a sentence such as "Co-authored 2 commits and reviewed 3 pull requests.", or nothing."""
    did = []
    if month.coauthored:
        did.append(f"co-authored {counted(month.coauthored, 'commit')}")
    if month.reviews:
        did.append(f"reviewed {counted(month.reviews, 'pull request')}")
    if not did:
        return ()
    return prose(listed([did[0].capitalize(), *did[1:]]), ".")
