"""What all the answers about one person start from."""

import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.answers.common.controls import period_menu
from bot.answers.common.scope_words import kinds_words, place_words, some_repos, what_words
from bot.answers.common.wording import day, footer, when, where
from bot.answers.request import Request
from bot.answers.work.work import work_amount
from bot.render.reply import Controls, Reply
from jobs.llm.texts import ModelTexts
from profiles.narrative.sentences import capitalised
from profiles.narrative.story import Story
from profiles.narrative.summaries import month_summary
from profiles.prose import Prose, Span, bold, counted, joined, listed, prose
from profiles.work.tally import Facet, Tally, total
from profiles.work.units import WorkItem
from storage.people.people import Person
from storage.reports.imported import Imported, read_imported, with_imported
from storage.reports.network import Collaborator, collaborators
from storage.reports.profile import Profile, read_profile
from storage.reports.quality import Signal, quality_signals
from storage.reports.stories import person_story
from storage.reports.totals import by_repo
from storage.reports.view import View
from storage.reports.work import items_by_month

log = logging.getLogger(__name__)

_TITLES_INSTEAD = 5


@dataclass(frozen=True)
class Subject:
    """A person's figures from git alone, and with their saved pages added."""

    view: View
    in_git: Profile
    pages: list[Imported]
    profile: Profile
    by_model: ModelTexts

    @property
    def person(self) -> Person:
        return self.profile.person

    @cached_property
    def collaborators(self) -> list[Collaborator]:
        return collaborators(self.view, self.in_git)

    @cached_property
    def story(self) -> Story:
        return person_story(self.view, self.in_git)

    @cached_property
    def signals(self) -> list[Signal]:
        return quality_signals(self.view, self.in_git)

    @property
    def languages(self) -> list[str]:
        return _unique([*self.in_git.languages, *(name for each in self.pages for name in each.page.languages)])

    @property
    def skills(self) -> list[str]:
        return _unique([*self.in_git.skills, *(name for each in self.pages for name in each.page.skills)])


def read_subject(request: Request) -> Subject:
    """Once for a request, whose reply and JSON both need it."""
    return request.once(_read_subject)


def _read_subject(request: Request) -> Subject:
    profile = read_profile(request.view, request.people[0])
    pages = read_imported(request.view, profile.person.id, named_repos=bool(request.question.repos))
    by_model = ModelTexts(request.settings, request.view.session, request.scope)
    return Subject(request.view, profile, pages, with_imported(profile, pages), by_model)


def subject_repos(request: Request, subject: Subject) -> list[str]:
    tracked = [request.view.repos[repo].name for repo in subject.in_git.repos]
    short_names = {name.rpartition("/")[2].lower() for name in tracked}
    paged = (name for each in subject.pages for name in each.page.repos)
    return _unique([*tracked, *(name for name in paged if name.rpartition("/")[2].lower() not in short_names)])


def activity_line(request: Request, subject: Subject) -> Prose:
    figures = subject.profile.total
    if figures.commits:
        did = f"made {work_amount(figures, request.scope.kinds)}"
        repos = [request.view.repos[repo].name for repo, tally in subject.in_git.repos.items() if tally.commits]
    else:
        did = f"co-authored {counted(figures.coauthored, 'commit')}"
        did = did if figures.coauthored else f"reviewed {counted(figures.reviews, 'pull request')}"
    if subject.pages or not figures.commits:
        repos = subject_repos(request, subject)
    place = place_words(request.scope, request.directory) if request.scope.paths else f" in {some_repos(repos)}"
    return prose(
        bold(subject.person.name), f" {did}{place}{what_words(request.scope, with_kinds=False)}{when(request.frame)}."
    )


def after_name(summary: Prose, subject: Subject) -> Prose:
    """For below a line that has just said who it is about: "Ann Example fixed …" becomes "Fixed …"."""
    if len(summary) > 1 and summary[0].text == subject.person.name and not summary[1].url:
        return capitalised(prose(summary[1].text.lstrip(), summary[2:]))
    return summary


def nothing_found(request: Request, person: Person) -> Reply:
    ever = total(by_repo(request.visible, person.id).values())
    what = kinds_words(request.scope.kinds, "or") if request.scope.kinds else "commits"
    latest = f" Their latest commit anywhere was on {day(request.frame, ever.last_at)}." if ever.last_at else ""
    lead = prose(
        bold(person.name), f" has no {what}{where(request.frame, with_kinds=False)}{when(request.frame)}.{latest}"
    )
    return Reply(lead, (Controls((period_menu(request.frame),)),), footer(request.frame))


def month_stories(request: Request, subject: Subject, months: Collection[str]) -> dict[str, Prose]:
    """A few sentences on each month."""
    items = items_by_month(request.view, subject.person.id, months)
    return {month: month_story(subject, month, items[month]) for month in months}


def month_story(subject: Subject, month: str, items: list[WorkItem]) -> Prose:
    pages = (each for page in subject.pages for each in page.months)
    saved = [prose("Imported: ", each.text) for each in pages if each.month == month and each.text]
    told = subject.by_model.month(subject.person, month, items) or _told(month, items)
    sentences = [told, _with_others(subject.profile.months[month]), *saved]
    story = joined(filter(None, sentences), " ")
    return story or prose("Followed up on earlier work." if month in subject.in_git.months else "Imported.")


def ai_commits(figures: Tally) -> tuple[int, list[tuple[str, int]]]:
    """The commits that disclose any tool, and the commits by tool."""
    tools = figures.ranked(Facet.AI_TOOL)
    return dict(tools).get("", 0), [(tool, count) for tool, count in tools if tool]


def _told(month: str, items: list[WorkItem]) -> Prose:
    """Titles are anybody's text. If one defeats the wording, its month is a list, and the answer stands."""
    try:
        return month_summary(items)
    except Exception:
        log.exception("could not word the month %s", month)
        return joined((Span(item.title, item.url) for item in items[:_TITLES_INSTEAD]), "; ")


def _with_others(month: Tally) -> Prose:
    did = [f"co-authored {counted(month.coauthored, 'commit')}"] if month.coauthored else []
    did += [f"reviewed {counted(month.reviews, 'pull request')}"] if month.reviews else []
    return prose(listed([did[0].capitalize(), *did[1:]]), ".") if did else ()


def _unique(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return list(first.values())
