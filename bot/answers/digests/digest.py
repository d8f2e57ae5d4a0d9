"""The digest: one message that anybody can read in a minute, and a thread in which nobody is left out."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.answers.common.charts import mix_chart
from bot.answers.common.controls import ask, page_of
from bot.answers.common.found_in import found_in
from bot.answers.common.highlights import credited, credited_lines, only_author, spread
from bot.answers.common.outline import Room, shared_chapters, shared_outline
from bot.answers.common.scope_words import place_words, what_words
from bot.answers.common.wording import by_whom, footer, people_count, roll_names, when
from bot.answers.community.contributors import welcome_line
from bot.answers.frame import Frame
from bot.questions.question import Intent, Question
from bot.render.blocks import fits, split_reply
from bot.render.reply import Bullets, Controls, Figure, Figures, Paragraph, Part, Reply, Section
from bot.tools.digests.digest import EVERY_ITEM, WELCOMES_IN_MESSAGE, DigestResult, RepoLandings, wants_every_item
from profiles.digests.news import DigestFigures
from profiles.narrative.summaries import from_whom, group_summary
from profiles.periods import period_before
from profiles.prose import Prose, counted, joined, prose
from profiles.work.units import WorkItem


@dataclass(frozen=True, slots=True)
class _Size:
    """The most that the message may show: its outline, its welcomes, and the names in its thanks."""

    room: Room
    newcomers: int
    names: int


_SIZES = (
    _Size(Room(headings=3, titles_each=3, others=4), WELCOMES_IN_MESSAGE, 60),
    _Size(Room(3, 2, 3), 3, 60),
    _Size(Room(3, 1, 2), 2, 20),
    _Size(Room(3, 1, 2), 0, 0),
)
"""Tried in turn until the message fits."""
_REPOS_IN_DETAIL = 8
_ITEMS_IN_DETAIL = 24
_ITEMS_PER_PAGE = 15
_COAUTHORED_IN_MESSAGE = 3
_FEWEST_FOR_A_CHART = 10
"""Fewer items are nearly all listed, and their bars would only repeat that."""


@dataclass(frozen=True, slots=True)
class Digest:
    """A digest that is ready to be posted."""

    message: Reply
    thread: list[Reply]
    """Each fits one Slack message."""
    figures: DigestFigures


def show_digest(result: DigestResult, frame: Frame) -> Reply:
    """Shows a digest that somebody asked for. It has no thread, so the thread's messages are its later pages."""
    frame = frame.during(result.period)
    question = frame.question
    if wants_every_item(question.argument):
        return _every_item(result, frame)
    # Shared to a channel, it has neither a thread nor buttons, so its readers cannot get at the details.
    message, size = _fitted_message(result, frame, has_details=frame.viewer.private or frame.whole)
    if frame.whole:
        return _followed_by(message, *_details(result, frame, size))
    thread = _thread(result, frame, size) if question.page else []
    if thread:
        return _page_of_thread(thread, question)
    if next(_details(result, frame, size), None):
        return _followed_by(message, Controls((ask("Details", replace(question, page=1)),)))
    return message


def _page_of_thread(thread: Sequence[Reply], question: Question) -> Reply:
    """Returns the thread's message that the question asks for. Page 1 is the first, since page 0 is the digest."""
    page = min(question.page, len(thread))
    buttons = [ask("Back", replace(question, page=page - 1))]
    if page < len(thread):
        buttons.append(ask("More", replace(question, page=page + 1)))
    return _followed_by(thread[page - 1], Controls(tuple(buttons)))


def show_posted_digest(result: DigestResult, frame: Frame) -> Digest:
    """Returns the message and the thread that a channel is to get."""
    frame = frame.during(result.period)
    message, size = _fitted_message(result, frame, has_details=True)
    return Digest(message, _thread(result, frame, size), result.totals)


def _followed_by(reply: Reply, *parts: Part) -> Reply:
    return replace(reply, parts=(*reply.parts, *parts))


def _fitted_message(result: DigestResult, frame: Frame, *, has_details: bool) -> tuple[Reply, _Size]:
    """Returns the fullest message that Slack takes, with its size. A quiet period gets a single line."""
    opening = _opening(result, frame)
    if not (result.commits or result.coauthored):
        return Reply(opening), _SIZES[0]
    for size in _SIZES:
        message = Reply(opening, _body(result, frame, size, has_details=has_details), footer(frame))
        if fits(message):
            break
    return message, size


def _thread(result: DigestResult, frame: Frame, size: _Size) -> list[Reply]:
    details = tuple(_details(result, frame, size))
    if not details:
        return []
    return split_reply(Reply(prose(f"More on the work {result.period.label}."), details))


def _every_item(result: DigestResult, frame: Frame) -> Reply:
    """Lists the work items by repository, heaviest first."""
    shown, paging = page_of(frame, sorted(result.items, key=lambda item: item.repo.lower()), _ITEMS_PER_PAGE)
    scope = _scope_words(frame, {item.repo for item in result.items})
    lead = prose(f"{counted(len(result.items), 'work item')}{by_whom(frame)} landed{scope}.")
    author = only_author(result.items)
    lines = credited_lines(shown, with_authors=not author, with_repo=len(result.repos) > 1)
    if author and frame.scope.everybody:
        lead = prose(lead, f" All are by {author}.")
    return Reply(lead, (Bullets(lines), Controls(tuple(paging))), footer(frame))


def _scope_words(frame: Frame, repos: Collection[str]) -> str:
    """Returns the words for the scope of work in those repositories. It names them even beside a path."""
    place = place_words(frame.scope.but(repos=tuple(found_in(frame, repos).repos)), frame.directory)
    return place + what_words(frame.scope) + when(frame)


def _opening(result: DigestResult, frame: Frame) -> Prose:
    """Says what it is a digest of, and then names the releases and the largest projects."""
    scope = _scope_words(frame, result.found_in)
    if not result.commits and result.coauthored:
        scope = _scope_words(frame, {item.repo for item in result.coauthored})
        return prose(f"{counted(len(result.coauthored), 'commit')} co-authored{by_whom(frame)} landed{scope}.")
    if not result.commits:
        return prose(f"Nothing{by_whom(frame)} landed{scope}.")
    by_bots = sum(repo.by_bots for repo in result.repos)
    authors = by_whom(frame) or from_whom(result.commits, by_bots, result.people)
    amount = counted(result.commits, "commit") + authors
    late = f", counting {result.late:,} from before then that I had not seen yet" if result.late else ""
    # A model tells of the projects only, so the releases stay in our words.
    ours = replace(result.story, items=()) if result.by_model else result.story
    sentences = [prose(f"{amount} landed{scope}{late}."), group_summary(ours), result.by_model]
    return joined([sentence for sentence in sentences if sentence], " ")


def _body(result: DigestResult, frame: Frame, size: _Size, *, has_details: bool) -> tuple[Part, ...]:
    """Returns the message after its opening: the figures, the main work, the welcomes and the thanks."""
    parts: list[Part] = [_figures(result, frame)] if result.commits else []
    parts += shared_outline(result.story, size.room, is_author_named=result.people == 1)
    coauthored = _coauthored_lines(result, _COAUTHORED_IN_MESSAGE)
    parts.append(Bullets(coauthored, "Co-authored", counted(len(result.coauthored), "commit")))
    if len(result.items) >= _FEWEST_FOR_A_CHART and (result.features or result.fixes):
        parts += mix_chart(result.items)

    elsewhere = ", named in the details" if has_details else ""
    welcomes = [welcome_line(welcome, frame) for welcome in result.welcomes[: size.newcomers]]
    if rest := len(result.newcomers) - len(welcomes):
        welcomes.append(prose(f"{rest:,} more" if welcomes else people_count(rest), elsewhere))
    parts.append(Bullets(tuple(welcomes), "First-time contributors"))

    if _names_fit(result, size):
        parts += _thanks(result)
    else:
        everybody = people_count(result.people + result.only_reviewed.count)
        parts.append(Paragraph(prose(f"Thanks to all {everybody}{elsewhere}.")))
    return tuple(parts)


def _coauthored_lines(result: DigestResult, limit: int | None) -> tuple[Prose, ...]:
    repos = {item.repo for item in result.coauthored}.union(result.found_in)
    return credited_lines(result.coauthored[:limit], with_authors=False, with_repo=len(repos) > 1)


def _figures(result: DigestResult, frame: Frame) -> Figures:
    """Returns each figure beside that of the period before.

    It leaves out a figure that was 0 both times, and the number of contributors where the digest is of one person.
    """
    is_one_persons = len(frame.scope.people or ()) == 1 and not frame.scope.teams
    earlier = period_before(result.period).label.removesuffix(f" {result.period.start.year}")
    figures = []
    for label, now, then in zip(DigestFigures._fields, result.totals, result.before, strict=True):
        if is_one_persons and label == "contributors":
            continue
        if now or then:
            figures.append(Figure(label.capitalize(), f"{now:,}", f"{then:,} {earlier}"))
    return Figures(tuple(figures))


def _names_fit(result: DigestResult, size: _Size) -> bool:
    return len(result.contributors) + len(result.only_reviewed.named) <= size.names


def _thanks(result: DigestResult) -> Iterator[Paragraph]:
    if result.people:
        yield Paragraph(prose("Thanks to ", roll_names(result.contributors, result.people), "."))
    reviewers = result.only_reviewed
    if reviewers.count:
        yield Paragraph(prose("For reviews, thanks to ", roll_names(reviewers.names, reviewers.count), "."))


def _details(result: DigestResult, frame: Frame, size: _Size) -> Iterator[Part]:
    """Yields all that the message had no room for."""
    yield from _other_work(result, frame, size)
    coauthored = _coauthored_lines(result, None if frame.whole else _ITEMS_IN_DETAIL)
    if unlisted := len(result.coauthored) - len(coauthored):
        coauthored += (prose(f"and {counted(unlisted, 'more commit')}"),)
    if more_coauthored := coauthored[_COAUTHORED_IN_MESSAGE:]:
        yield Bullets(more_coauthored, "Also co-authored")
    if rest := result.welcomes[size.newcomers :]:
        yield Bullets(tuple(welcome_line(welcome, frame) for welcome in rest), "More first-time contributors")
    if (result.commits or result.coauthored) and not _names_fit(result, size):
        yield Section("Thanks", tuple(_thanks(result)))


def _other_work(result: DigestResult, frame: Frame, size: _Size) -> Iterator[Part]:
    """Yields, by repository, the work that the message does not list. A button leads to any that is still left out."""
    shown: set[str] = set()
    for chapter in shared_chapters(result.story, size.room):
        shown.update(item.sha for item in chapter.items)
    others: dict[str, list[WorkItem]] = defaultdict(list)
    for item in result.items:
        if item.sha not in shown:
            others[item.repo].append(item)
    items_each = len(result.items) if frame.whole else _ITEMS_IN_DETAIL // max(len(result.repos), 1)
    if len(result.repos) > _REPOS_IN_DETAIL and not frame.whole:
        items_each = 1
        yield Bullets(tuple(_repo_line(repo, others[repo.name]) for repo in result.repos), "By repository")
    elif others or (len(result.repos) > 1 and result.people > 1):
        for repo in result.repos:
            yield _repo_section(repo, others[repo.name], items_each)
    if any(len(items) > items_each for items in others.values()):
        argument = f"{EVERY_ITEM} {result.delivery}".strip()
        every_item = Question(Intent.DIGEST, frame.scope.but(period=result.period), argument=argument)
        yield Controls((ask("All work items", every_item),))


def _repo_figures(repo: RepoLandings) -> str:
    return f"{repo.name}: {counted(repo.commits, 'commit')}{from_whom(repo.commits, repo.by_bots, repo.people)}"


def _repo_line(repo: RepoLandings, items: Sequence[WorkItem]) -> Prose:
    return prose(_repo_figures(repo), ". ", credited(items[0])) if items else prose(_repo_figures(repo))


def _repo_section(repo: RepoLandings, items: Sequence[WorkItem], count: int) -> Part:
    if not items:
        return Paragraph(prose(_repo_figures(repo)))
    shown = items if len(items) <= count else spread(items, count)
    author = only_author(items) if len(items) > 1 else None
    lines = list(credited_lines(shown, with_authors=not author))
    if rest := len(items) - len(shown):
        lines.append(prose(f"and {counted(rest, 'more work item')}"))
    return Bullets(tuple(lines), _repo_figures(repo), f"more by {author}" if author else "")
