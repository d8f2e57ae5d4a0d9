"""Telling the asker what code an answer could not read."""

from collections import defaultdict
from dataclasses import dataclass, replace

from bot.answers.common.scope_words import some_repos
from bot.answers.common.wording import first_of
from bot.answers.request import Report, Response
from bot.render.reply import Paragraph
from profiles.authorship.codeowners import PLACES
from profiles.authorship.unread import Cause
from profiles.prose import Phrase, Prose, code, counted, joined, prose
from storage.reports.gaps import Gaps
from storage.reports.view import View

_RULE_FILES_NAMED = 3


@dataclass(frozen=True, slots=True)
class Caveat:
    """What an answer says before its details. It is false where there is nothing to say."""

    sentences: tuple[Phrase, ...] = ()
    complete: bool = True
    """Whether everything was read that was meant to be."""
    unread_files: int = 0

    def __bool__(self) -> bool:
        return bool(self.sentences)

    def __add__(self, other: "Caveat") -> "Caveat":
        sentences = tuple(dict.fromkeys(self.sentences + other.sentences))
        return Caveat(sentences, self.complete and other.complete, self.unread_files + other.unread_files)


def remark(*phrases: Phrase) -> Caveat:
    """Makes a caveat of one sentence that tells of no failure."""
    return Caveat((prose(*phrases),))


def shortfall(*phrases: Phrase, files: int = 0) -> Caveat:
    """Makes a caveat of one sentence about something that was not read."""
    return Caveat((prose(*phrases),), complete=False, unread_files=files)


BY_COMMITS = remark("So this goes by commits.")
NOT_YET = shortfall("I haven’t finished working out whose lines are there, so this goes by commits.")


def with_caveat(response: Response, caveat: Caveat) -> Response:
    """Puts the caveat under the answer's first line, and its figures into the report."""

    def report() -> Report:
        figures = response.report() or {}
        complete = caveat.complete and figures.get("counts_complete", True)
        return figures | {"counts_complete": complete, "unread_files": caveat.unread_files}

    reply = response.reply
    if caveat:
        reply = replace(reply, parts=(Paragraph(joined(caveat.sentences, " ")), *reply.parts))
    return replace(response, reply=reply, report=report)


def about_gaps(view: View, gaps: Gaps, *, with_owners: bool = False) -> Caveat:
    """Describes the gaps of an answer that goes by lines. CODEOWNERS matters only `with_owners`."""
    caveat = _about_failed_files(gaps) + about_unlisted(view, gaps) + _about_rules(view, gaps, with_owners)
    if gaps.waiting:
        waiting = counted(gaps.waiting, "file")
        caveat += shortfall(f"I haven’t yet worked out whose lines are in {waiting}.", files=gaps.waiting)
    return caveat


def instead_of_lines(view: View, gaps: Gaps) -> Caveat:
    """Explains why an answer goes by commits, although it would go by lines if it could."""
    if gaps.failed_to_read:
        return about_gaps(view, replace(gaps, rules=())) + BY_COMMITS
    return replace(NOT_YET, unread_files=gaps.waiting)


def about_unlisted(view: View, gaps: Gaps) -> Caveat:
    names: dict[Cause | None, list[str]] = defaultdict(list)
    for repo, cause in gaps.unlisted.items():
        names[cause].append(view.repos[repo].name)
    caveat = Caveat()
    for cause, own in names.items():
        if cause:
            caveat += shortfall(f"I couldn’t list today’s files of {some_repos(own)}, because {cause.value}.")
        else:
            caveat += shortfall(f"I haven’t yet listed the files of {some_repos(own)}.")
    return caveat


def about_unread(count: int, cause: Cause) -> Caveat:
    """Says that blame failed for so many files."""
    return shortfall(f"I couldn’t read {counted(count, 'file')}, because {cause.value}.", files=count)


def _about_failed_files(gaps: Gaps) -> Caveat:
    caveat = Caveat()
    for cause in Cause:
        if gaps.failed[cause]:
            caveat += about_unread(gaps.failed[cause], cause)
    return caveat


def _about_rules(view: View, gaps: Gaps, with_owners: bool) -> Caveat:
    names: dict[Cause, list[Prose]] = defaultdict(list)
    for failure in gaps.rules:
        if with_owners or failure.name not in PLACES:
            repo = view.repos[failure.repo_id].name
            names[failure.cause].append(prose(code(view.redact(failure.name)), f" of {repo}"))
    caveat = Caveat()
    for cause, own in names.items():
        files = first_of(own, _RULE_FILES_NAMED)
        caveat += shortfall("I couldn’t read ", files, f", because {cause.value}, so those rules are not applied.")
    return caveat
