"""How somebody's changes held up, and what they disclose about AI tools. Only ever in a private reply."""

from dataclasses import asdict

from bot.answers.common.controls import person_controls
from bot.answers.common.wording import cited, facts, footer, hash_link, when, where
from bot.answers.people.opinion import opinion_parts
from bot.answers.people.person import Subject, ai_commits, nothing_found, read_subject
from bot.answers.request import Report, Request, Response
from bot.render.reply import Bullets, Note, Part, Reply
from profiles.imports.saved_page import Page
from profiles.narrative.headlines import quoted
from profiles.narrative.sentences import series
from profiles.prose import Prose, bold, counted, prose
from profiles.work.quality import SMALL_SAMPLE, Rate
from profiles.work.tally import Facet
from profiles.work.units import Kind
from storage.reports.quality import Signal, recent_rework
from storage.reports.work import items_of_kind

_CAVEAT = Note(prose("These are signals, not grades. Git does not show design, mentoring or support."))
_REFUSALS = {
    "private": "Quality signals appear only in private replies. Ask me in a direct message.",
    "self": "Here, quality signals are shown only to the person themselves, in a private reply.",
    "off": "Quality signals are turned off here.",
}


def answer_quality(request: Request) -> Response:
    if not request.may_see_quality(request.people[0]):
        return Response(Reply(prose(_REFUSALS[request.settings.quality])), shareable=False)
    subject = read_subject(request)
    if not subject.profile.total.active:
        return Response(nothing_found(request, subject.person), shareable=False)
    if _saved_page(subject):
        lead = prose(
            "How ", bold(subject.person.name), f"’s code changes{where(request.frame)}{when(request.frame)} held up."
        )
    else:
        correctness, maintainability, *_ = subject.signals
        lead = _lead(request, subject, correctness.own, maintainability.own)
    parts = (*quality_parts(request, subject), person_controls(request.frame))
    return Response(Reply(lead, parts, footer(request.frame)), shareable=False)


def quality_parts(request: Request, subject: Subject) -> list[Part]:
    if page := _saved_page(subject):
        scores = {name.capitalize(): score for name, score in asdict(page.scores).items()} | {"AI usage": page.ai_usage}
        lines = [(name, f"{score:g}% (imported)") for name, score in scores.items() if score is not None]
        return [facts(*lines), Note(prose("The saved page gives no method or sample size for these."))]
    if not subject.in_git.total.commits:
        return []
    rework = recent_rework(request.view, subject.person.id, 3)
    reworked = tuple(prose(cited(each.change.item), ", by ", hash_link(each.by.item)) for each in rework)
    return [
        Bullets(tuple(_line(subject, signal) for signal in subject.signals if signal.own.of or signal.too_young)),
        Bullets(reworked, "Latest changes that were fixed or reverted"),
        facts(("AI usage", _ai_line(subject))),
        *opinion_parts(request, subject),
        _CAVEAT,
    ]


def quality_report(request: Request, subject: Subject) -> Report | None:
    if not request.may_see_quality(subject.person):
        return None
    if page := _saved_page(subject):
        return {name: {"percent": score, "imported": True} for name, score in asdict(page.scores).items()}
    return {
        signal.axis.name: {
            "percent": signal.own.percent,
            "held": signal.own.held,
            "of": signal.own.of,
            "too_young": signal.too_young,
            "small_sample": signal.own.of < SMALL_SAMPLE,
            "repository_percent": signal.repository.percent,
        }
        for signal in subject.signals
    }


def ai_report(request: Request, subject: Subject) -> Report | None:
    if not request.may_see_quality(subject.person):
        return None
    if page := _saved_page(subject):
        return {"percent": page.ai_usage, "imported": True}
    disclosed, tools = ai_commits(subject.in_git.total)
    share = Rate(disclosed, subject.in_git.total.commits)
    return {"percent": share.percent, "commits": disclosed, "of": share.of, "tools": dict(tools)}


def _saved_page(subject: Subject) -> Page | None:
    """The page whose scores stand in, where git has nothing to measure."""
    return subject.pages[0].page if subject.pages and not subject.in_git.total.commits else None


def _lead(request: Request, subject: Subject, held: Rate, tended: Rate) -> Prose:
    name, scope = bold(subject.person.name), f"{where(request.frame)}{when(request.frame)}"
    if not tended.of:
        return prose(name, f" made no code changes{scope}, so there are no quality signals.")
    changes = f" made {counted(tended.of, 'code change')}{scope}"
    if not held.of:
        return prose(name, f"{changes}, too recently to tell how {'it holds' if tended.of == 1 else 'they hold'} up.")
    needed = f"{held.of - held.held:,}" if held.held < held.of else "none"
    among = "" if held.of == tended.of else f"of the {held.of:,} old enough to judge, "
    if tended.of == 1:
        return prose(name, f"{changes}, which needed {'no' if held.held else 'a'} fix or revert soon after.")
    return prose(name, f"{changes}; {among}{needed} needed a fix or revert soon after.")


def _line(subject: Subject, signal: Signal) -> Prose:
    own, title = signal.own, signal.axis.name.capitalize()
    if signal.axis.name == "performance":
        return _performance(subject, own)
    if not own.of:
        return prose(bold(title), f": too early to tell, as a change is judged after {signal.axis.days} days.")
    sample = ", a small sample" if own.of < SMALL_SAMPLE else ""
    text = f" ({own.held:,} of {own.of:,}{sample}): {signal.axis.meaning}. Repository: {signal.repository.percent}%."
    return prose(bold(f"{title} {own.percent}%"), text)


def _performance(subject: Subject, held: Rate) -> Prose:
    """Their own work on speed. Nearly everybody's changes are rarely tuned by others, so that comes second."""
    count = subject.in_git.total.facets.get(Facet.KIND, {}).get(Kind.PERFORMANCE, 0)
    items = items_of_kind(subject.view, subject.person.id, Kind.PERFORMANCE, 2) if count else []
    examples = prose(", such as " if count > len(items) else ": ", series([*map(quoted, items)])) if items else ()
    own = (
        prose(f"{counted(count, 'change')} made for speed or memory", examples)
        if count
        else "no changes made for speed or memory"
    )
    tuned = f" Of {counted(held.of, 'code change')}, {held.of - held.held or 'none'} needed such a change soon after."
    return prose(bold("Performance"), ": ", own, ".", tuned if held.of else "")


def _ai_line(subject: Subject) -> str:
    disclosed, tools = ai_commits(subject.in_git.total)
    if not disclosed:
        return "no commit discloses a tool. That is a lower bound, as not all use is disclosed."
    share = Rate(disclosed, subject.in_git.total.commits)
    by_tool = ", ".join(f"{tool} {count:,}" for tool, count in tools)
    return f"at least {share.percent}% of commits ({disclosed:,} of {share.of:,}) disclose a tool: {by_tool}."
