"""The digest: one message that anybody can read in a minute, and a thread in which nobody is left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.answers.common.charts import mix_chart
from bot.answers.common.controls import ask, page_of
from bot.answers.common.highlights import credited, spread, under_heading
from bot.answers.common.scope_words import place_words, what_words
from bot.answers.common.wording import by_whom, footer, people_count, roll_names, when
from bot.answers.community.contributors import welcome
from bot.answers.people.summary import digest_summary
from bot.answers.request import Report, Request, Response
from bot.questions.question import Intent, Question
from bot.render.blocks import fits, split_reply
from bot.render.reply import Bullets, Controls, Figures, Heading, Paragraph, Part, Reply
from profiles.digests.news import DigestFigures, News
from profiles.narrative.sentences import project_title
from profiles.narrative.story import Story
from profiles.narrative.summaries import from_people
from profiles.periods import Period, month_of, month_period, period_before, shift_month
from profiles.prose import Prose, counted, joined, prose
from profiles.work.units import SHIPPED, WorkItem
from storage.history.tables import Repo
from storage.people.people import Person
from storage.reports.contributors import Roll
from storage.reports.digest import Landed, count_late, read_landed, read_newcomers, read_reviewers, with_news
from storage.reports.stories import read_story
from storage.reports.work import landed_items

_PROJECTS = 3


@dataclass(frozen=True, slots=True)
class _Size:
    per_project: int
    newcomers: int
    names: int


_SIZES = (_Size(3, 5, 60), _Size(2, 3, 60), _Size(1, 2, 20), _Size(1, 0, 0))
"""Tried in turn until the message fits."""
_REPOS_IN_DETAIL = 8
_EVERY_ITEM = "items"
_ITEMS_PER_PAGE = 15


@dataclass(frozen=True, slots=True)
class Digest:
    message: Reply
    thread: list[Reply]
    """Each fits one Slack message."""
    figures: DigestFigures


@dataclass(frozen=True, slots=True)
class _Month:
    request: Request
    period: Period
    landed: Landed
    before: DigestFigures
    items: list[WorkItem]
    story: Story
    new: Roll
    reviewers: Roll
    has_details: bool
    """Whether its readers can get at them: shared to a channel, it has neither a thread nor buttons."""


def answer_digest(request: Request) -> Response:
    """Asked for, a digest has no thread, so the thread's messages are its later pages."""
    month, asked = _read(request, None, has_details=request.viewer.private or request.whole), request.question
    if asked.argument == _EVERY_ITEM:
        return Response(_every_item(month), lambda: _report(month))
    reply, size = _fitted_message(month)
    if request.whole:
        reply = replace(reply, parts=(*reply.parts, *_details(month, size)))
    elif asked.page and (thread := _thread(month, size)):
        page = min(asked.page, len(thread))
        buttons = [ask("Back", replace(asked, page=page - 1))]
        buttons += [ask("More", replace(asked, page=page + 1))] if page < len(thread) else []
        reply = replace(thread[page - 1], parts=(*thread[page - 1].parts, Controls(tuple(buttons))))
    elif next(_details(month, size), None):
        reply = replace(reply, parts=(*reply.parts, Controls((ask("Details", replace(asked, page=1)),))))
    return Response(reply, lambda: _report(month))


def write_digest(request: Request, news: News | None) -> Digest:
    """For the question's repositories and people; last month's where it has no period."""
    month = _read(request, news, has_details=True)
    message, size = _fitted_message(month)
    return Digest(message, _thread(month, size), month.landed.totals)


def _fitted_message(month: _Month) -> tuple[Reply, _Size]:
    if not month.landed.people:
        return Reply(_opening(month)), _SIZES[0]
    for size in _SIZES:
        message = _message(month, size)
        if fits(message):
            break
    return message, size


def _thread(month: _Month, size: _Size) -> list[Reply]:
    details = tuple(_details(month, size))
    if not details:
        return []
    return split_reply(Reply(prose(f"More on the work {month.period.label}."), details))


def _every_item(month: _Month) -> Reply:
    """By repository, heaviest first."""
    request, several = month.request, len(month.landed.people) > 1
    shown, paging = page_of(request.frame, sorted(month.items, key=lambda item: item.repo.lower()), _ITEMS_PER_PAGE)
    lead = prose(f"{counted(len(month.items), 'work item')} landed{_where(month)}.")
    lines = tuple(credited(item, with_repo=several) for item in shown)
    return Reply(lead, (Bullets(lines), Controls(tuple(paging))), footer(request.frame))


def _where(month: _Month) -> str:
    request = month.request
    active = request.scope.but(repos=tuple(month.landed.people or request.view.repos))
    return (
        place_words(active, request.directory)
        + what_words(request.scope)
        + by_whom(request.frame)
        + when(request.frame)
    )


def _report(month: _Month) -> Report:
    return {
        "commits": month.landed.commits.total(),
        "features": month.landed.features,
        "fixes": month.landed.fixes,
        "people": month.landed.contributors.count,
        "contributors": month.landed.contributors.names,
        "newcomers": month.new.names,
        "reviewers": month.reviewers.names,
    }


def _read(request: Request, news: News | None, *, has_details: bool) -> _Month:
    period = request.view.period or month_period(shift_month(month_of(request.view.today), -1))
    view = request.view.during(period)
    request = replace(request, view=(view := with_news(view, news) if news else view))
    landed, items = read_landed(view), landed_items(view)
    before = (news and news.before) or read_landed(view.during(period_before(period))).totals
    people = read_newcomers(view, landed), read_reviewers(view)
    return _Month(request, period, landed, before, items, read_story(view, items), *people, has_details)


def _opening(month: _Month) -> Prose:
    """What it is a digest of, then releases and the largest projects. A quiet period gets a single line."""
    request, landed, where = month.request, month.landed, _where(month)
    if not (commits := landed.commits.total()):
        return prose(f"Nothing landed{where}.")
    amount = f"{counted(commits, 'commit')}{from_people(commits, landed.contributors.count)} landed{where}"
    late = count_late(request.view)
    amount += f", counting {late:,} from before then that I had not seen yet." if late else "."
    return joined(filter(None, (amount, digest_summary(request, month.story))), " ")


def _message(month: _Month, size: _Size) -> Reply:
    several = len(month.landed.people) > 1
    highlights = [
        Bullets(tuple(credited(item, with_repo=several) for item in items), title)
        for title, items in _highlights(month, size)
    ]
    welcomes = _welcomes(month, month.new.named[: size.newcomers])
    elsewhere = ", named in the details" * month.has_details
    if rest := len(month.new.named) - len(welcomes):
        welcomes.append(prose(f"{rest:,} more" if welcomes else people_count(rest), elsewhere))
    if _names_fit(month, size):
        thanks = _thanks(month)
    else:
        thanks = [Paragraph(prose(f"Thanks to all {people_count(_everyone(month))}{elsewhere}."))]
    parts = (
        _figures(month),
        *highlights,
        *mix_chart(month.items),
        Bullets(tuple(welcomes), "First-time contributors"),
        *thanks,
    )
    return Reply(_opening(month), parts, footer(month.request.frame))


def _highlights(month: _Month, size: _Size) -> list[tuple[str, list[WorkItem]]]:
    """A section for each of the largest projects, and one for the heaviest of the rest."""
    story = month.story
    named = story.named_projects(_PROJECTS)
    sections = [
        (project_title(project), under_heading(project, spread(project.items, size.per_project))) for project in named
    ]
    taken = {id(item) for project in named for item in project.items}
    rest = [item for item in story.items if id(item) not in taken]
    shipped = [item for item in rest if item.kind in SHIPPED]
    others = spread(shipped if len(shipped) > 5 else rest, size.per_project * (1 if len(named) > 1 else 2) + 1)
    return [*sections, ("Other work" if named else "What landed", others)]


def _figures(month: _Month) -> Figures:
    pairs = zip(DigestFigures._fields, month.landed.totals, month.before, strict=True)
    earlier = period_before(month.period).label
    earlier = earlier.removesuffix(f" {month.period.start.year}")
    return Figures(tuple((label.capitalize(), f"{value:,} ({then:,} {earlier})") for label, value, then in pairs))


def _everyone(month: _Month) -> int:
    return month.landed.contributors.count + len(set(month.reviewers.named) - set(month.landed.contributors.named))


def _names_fit(month: _Month, size: _Size) -> bool:
    return len(month.landed.contributors.named) + len(month.reviewers.named) <= size.names


def _thanks(month: _Month) -> list[Part]:
    authors, reviewers = month.landed.contributors, month.reviewers
    sentences = [prose("Thanks to ", roll_names(authors), ".")] if authors.count else []
    if reviewers.count:
        sentences.append(prose("For reviews, thanks to ", roll_names(reviewers), "."))
    return [Paragraph(sentence) for sentence in sentences]


def _welcomes(month: _Month, people: Sequence[Person]) -> list[Prose]:
    return [welcome(month.request.view, person, by_landing=True) for person in people]


def _details(month: _Month, size: _Size) -> Iterator[Part]:
    """All that the message had no room for."""
    shown = {item.sha for _, items in _highlights(month, size) for item in items}
    others: dict[str, list[WorkItem]] = defaultdict(list)
    for item in month.items:
        if item.sha not in shown:
            others[item.repo].append(item)
    repos = sorted((month.request.view.repos[repo] for repo in month.landed.people), key=lambda r: r.name.lower())
    each = max(len(month.items), 1) if month.request.whole else 24 // max(len(repos), 1)
    if len(repos) > _REPOS_IN_DETAIL and not month.request.whole:
        each = 1
        yield Bullets(tuple(_repo_line(month, repo, others[repo.name]) for repo in repos), "By repository")
    elif len(repos) > 1 or others:
        yield from (_repo_section(month, repo, others[repo.name], each) for repo in repos)
    if any(len(items) > each for items in others.values()):
        asked = Question(Intent.DIGEST, month.request.scope.but(period=month.period), argument=_EVERY_ITEM)
        yield Controls((ask("All work items", asked),))
    if rest := month.new.named[size.newcomers :]:
        yield Bullets(tuple(_welcomes(month, rest)), "More first-time contributors")
    if month.landed.people and not _names_fit(month, size):
        yield from (Heading("Thanks"), *_thanks(month))


def _repo_figures(month: _Month, repo: Repo) -> str:
    commits = month.landed.commits[repo.id]
    return f"{repo.name}: {counted(commits, 'commit')}{from_people(commits, len(month.landed.people[repo.id]))}"


def _repo_line(month: _Month, repo: Repo, items: Sequence[WorkItem]) -> Prose:
    return prose(_repo_figures(month, repo), *(prose(". ", credited(item)) for item in items[:1]))


def _repo_section(month: _Month, repo: Repo, items: Sequence[WorkItem], count: int) -> Part:
    lines = [credited(item) for item in (items if len(items) <= count else spread(items, count))]
    if rest := len(items) - len(lines):
        lines.append(prose(f"and {counted(rest, 'more work item')}"))
    title = _repo_figures(month, repo)
    return Bullets(tuple(lines), title) if lines else Paragraph(prose(title))
