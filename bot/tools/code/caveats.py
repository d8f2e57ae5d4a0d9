"""Saying what code a result could not read. Screens and tools use the same sentences."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TypedDict

from bot.tools.code.places import place_at, place_name, repos_named, with_rest
from bot.tools.result import ForScreens, Result
from profiles.authorship.codeowners.dialects import PLACES
from profiles.authorship.unread import Cause, Skip
from profiles.errors import BylinesError
from profiles.prose import Phrase, Prose, code, counted, plain, prose
from storage.reports.gaps import Gaps
from storage.reports.view import View

_RULE_FILES_NAMED = 3


@dataclass(frozen=True, slots=True)
class Caveat:
    """What an answer says before its details. It is false where there is nothing to say."""

    sentences: tuple[Prose, ...] = ()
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


class CodeResult(Result):
    """What every result about code says of its named limits."""

    caveats: list[str]
    """What could not be read, or was taken in another way than it was asked. Pass these on."""
    counts_complete: bool
    """False where something was not read."""
    unread_files: int
    """How many files could not be read, or still wait for blame."""
    caveat: ForScreens[Caveat]


class CaveatFields(TypedDict):
    caveats: list[str]
    counts_complete: bool
    unread_files: int
    caveat: Caveat


def caveat_fields(caveat: Caveat) -> CaveatFields:
    """Returns the fields of a `CodeResult`, for any result that extends it."""
    return CaveatFields(
        caveats=[plain(sentence) for sentence in caveat.sentences],
        counts_complete=caveat.complete,
        unread_files=caveat.unread_files,
        caveat=caveat,
    )


def refusal(caveat: Caveat) -> BylinesError:
    """Returns the error that says the caveat, for a tool that has nothing else to give."""
    return BylinesError(" ".join(plain(sentence) for sentence in caveat.sentences))


def named_in_caveat(view: View, repo: int, path: str, line: int | None = None) -> Prose:
    """Names a path, and its repository if the view has several."""
    return place_name(place_at(view, repo, path, line), with_repo=len(view.repos) > 1)


def about_skip(view: View, repo: int, path: str, skip: Skip) -> Caveat:
    """Says why a file is not blamed."""
    return remark("I don’t work out who wrote ", named_in_caveat(view, repo, path), f": it is {skip.value}.")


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
    """Names the repositories whose files are not known."""
    names: dict[Cause | None, list[str]] = defaultdict(list)
    for repo, cause in gaps.unlisted.items():
        names[cause].append(view.repos[repo].name)
    caveat = Caveat()
    for cause, named in names.items():
        if cause:
            caveat += shortfall(f"I couldn’t list today’s files of {repos_named(named)}, because {cause.value}.")
        else:
            caveat += shortfall(f"I haven’t yet listed the files of {repos_named(named)}.")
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
            names[failure.cause].append(prose(code(view.disclosure.text(failure.name)), f" of {repo}"))
    caveat = Caveat()
    for cause, named in names.items():
        files = with_rest(named[:_RULE_FILES_NAMED], len(named))
        caveat += shortfall("I couldn’t read ", files, f", because {cause.value}, so those rules are not applied.")
    return caveat
