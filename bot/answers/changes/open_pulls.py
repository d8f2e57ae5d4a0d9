"""The screens for open pull requests, and their section on a profile or a handover."""

from collections.abc import Sequence

from bot.answers.common.controls import ask, paging_buttons
from bot.answers.common.scope_words import place_words, who_words
from bot.answers.common.wording import by_whom, cited, first_of, moment, without_namesake_number
from bot.answers.frame import Frame
from bot.questions.kind import Who
from bot.questions.question import Intent, Question
from bot.render.reply import Bullets, Button, Controls, Note, Part, Reply
from bot.tools.changes.open_pulls import InFlight, ListedPull, OpenPulls, PullsInHand
from bot.tools.code.contributors import Citation
from profiles.narrative.headlines import linked, shortened
from profiles.periods import day_name
from profiles.prose import Prose, bold, counted, joined, plain, prose
from profiles.scope import Scope

_REVIEWERS_NAMED = 3
_TEAMS_UNKNOWN = "A request to a whole team on the forge is not counted, since I don’t know its members."


def show_open_pulls(result: InFlight, frame: Frame) -> Reply:
    """Shows one page of what some people, or everybody, have open."""
    place = place_words(frame.scope, frame.directory) + frame.leaving_out
    is_about_one = Who.of(frame.scope) is Who.ONE
    if is_about_one:
        amount = counted(result.total, "open pull request") if result.total else "no open pull request"
        lead = prose(bold(who_words(frame.scope, frame.directory)), f" has {amount}{place}.")
    else:
        lead = prose(_so_many_are(result, by_whom(frame)), f" open{place}.")
    notes = [f"That leaves out {result.by_bots:,} by bots."] if result.by_bots else []
    buttons = [] if frame.scope.everybody else [_button("Waiting for their review", Intent.REVIEW_REQUESTS, frame)]
    return _screen(lead, result, frame, notes, buttons, with_authors=not is_about_one)


def show_review_requests(result: InFlight, frame: Frame) -> Reply:
    """Shows one page of what waits for some people's review."""
    place = place_words(frame.scope, frame.directory)
    who = bold(who_words(frame.scope, frame.directory))
    lead = prose(_so_many_are(result, place), " waiting for a review by ", who, f"{frame.leaving_out}.")
    buttons = [_button("What they have open", Intent.OPEN_PULLS, frame)]
    return _screen(lead, result, frame, [_TEAMS_UNKNOWN], buttons, with_authors=True)


def show_named_pull(result: InFlight, frame: Frame) -> Reply:
    """Shows the open pull requests that have the number that was asked about."""
    lead = prose(f"#{result.pulls[0].number} is still open." if result.pulls else "There are no more.")
    return _screen(lead, result, frame, [], [], with_authors=True)


def in_flight_parts(in_flight: PullsInHand | None, frame: Frame) -> list[Part]:
    """Returns the section "In flight", or nothing if they have no open pull request and none waits for them."""
    if in_flight is None or not (in_flight.authored.total or in_flight.reviews_waiting):
        return []
    authored = in_flight.authored
    with_author = Who.of(frame.scope) is not Who.ONE
    lines = [_line(pull, frame, with_author=with_author) for pull in authored.pulls]
    rest = (authored.total or 0) - len(lines)
    if rest:
        lines.append(prose(f"{rest:,} more of theirs"))
    if waiting := in_flight.reviews_waiting:
        verb = "waits" if waiting == 1 else "wait"
        lines.append(prose(f"{counted(waiting, 'pull request')} {verb} for their review"))
    return [Bullets(tuple(lines), "In flight"), Note(joined([_last_read(authored, frame), *authored.notes], " "))]


def in_flight_buttons(in_flight: PullsInHand | None, frame: Frame) -> list[Button]:
    """Returns the buttons to what the section only counts."""
    buttons = []
    if in_flight and (in_flight.authored.total or 0) > len(in_flight.authored.pulls):
        buttons.append(_button("Open pull requests", Intent.OPEN_PULLS, frame))
    if in_flight and in_flight.reviews_waiting:
        buttons.append(_button("Waiting for their review", Intent.REVIEW_REQUESTS, frame))
    return buttons


def nothing_in_flight(in_flight: PullsInHand | None, frame: Frame) -> list[Part]:
    """Says that they have no open pull request, or that it is not known, where silence would mislead."""
    if in_flight is None:
        return []
    authored = in_flight.authored
    sentences = [] if authored.total is None else ["They have no open pull request.", _last_read(authored, frame)]
    return [Note(joined([*sentences, *authored.notes], " "))]


def latest_work_list(changes: Sequence[Citation], *, with_authors: bool) -> Bullets:
    """Lists the changes that some people landed last."""
    lines = []
    for change in changes:
        author = f"{change.item.author}, " if with_authors and change.item.author else ""
        lines.append(prose(cited(change.item), f" ({author}{day_name(change.date)})"))
    return Bullets(tuple(lines), "Last working on")


def _screen(
    lead: Prose, result: InFlight, frame: Frame, notes: list[str], buttons: list[Button], *, with_authors: bool
) -> Reply:
    """Lists a page of pull requests under the lead. Where none has been read, it only says why."""
    latest = latest_work_list(result.latest_work, with_authors=with_authors)
    if result.total is None:
        return Reply(joined(result.notes, " "), (latest,))
    parts = (
        Bullets(tuple(_line(pull, frame, with_author=with_authors) for pull in result.pulls)),
        latest,
        Note(joined([*result.notes, *notes], " ")),
        Controls((*paging_buttons(frame, result.has_more), *buttons)),
    )
    return Reply(lead, parts, prose(_last_read(result, frame).removesuffix(".")))


def _so_many_are(result: InFlight, which: str) -> str:
    """Returns words such as "2 pull requests in acme/app are"."""
    if not result.total:
        return f"No pull request{which} is"
    return f"{counted(result.total, 'pull request')}{which} {'is' if result.total == 1 else 'are'}"


def _line(pull: ListedPull, frame: Frame, *, with_author: bool) -> Prose:
    repo = pull.repo.rpartition("/")[2] if len(frame.repos) > 1 else ""
    details = [f"{repo}#{pull.number}"]
    if with_author:
        details.append(f"by {without_namesake_number(pull.author)}")
    if pull.draft:
        details.append("draft")
    details.append(f"{counted(pull.age_days, 'day')} old" if pull.age_days else "opened today")
    asked = [*map(without_namesake_number, pull.reviewers), *(f"team {team}" for team in pull.reviewer_teams)]
    if asked:
        details.append(f"waiting for {plain(first_of(asked, _REVIEWERS_NAMED))}")
    return prose(linked(shortened(pull.title) or "(no title)", pull.url), f" ({', '.join(details)})")


def _last_read(result: OpenPulls, frame: Frame) -> str:
    assert result.read_at is not None
    return f"Open pull requests were last read {moment(frame, int(result.read_at.timestamp()))}."


def _button(label: str, intent: str, frame: Frame) -> Button:
    scope = frame.scope
    return ask(label, Question(intent, Scope(people=scope.people, teams=scope.teams, repos=scope.repos)))
