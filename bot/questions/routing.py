"""Corrects the kind of question that the classifier chose, by what the question names."""

import re
from collections.abc import Mapping

from bot.questions.continuing import EVERYBODY, IT, PRONOUN
from bot.questions.kind import QuestionKind, Who
from bot.questions.mentions import Mentions
from bot.questions.question import Intent
from bot.questions.sentence import Role
from bot.questions.tag_phrases import TagPhrase
from profiles.history.tag_ranges import LAST_RELEASE
from profiles.scope import Scope

_NOTES = re.compile(r"\b(?:release notes|change ?log)\b|\breleased in (?:R )?T\b")
_UNRELEASED = re.compile(r"unreleased|\bnot (?:\w+ )?released")
_ABOUT_PEOPLE_OR_TOPIC = re.compile(r"\b[PGX]\b|\b(?:i|my|who)\b")
_WHAT_IS = re.compile(r"^(?:what|which) (?:is|was) (?:R )?T(?: (?:of|for|in) R)?(?: ,)?$")
_WHEN_RELEASED = re.compile(
    r"^(?:when (?:was|did) (?:R )?T(?: (?:of|for|in) R)?(?: (?:be |get )?(?:released|cut|tagged|ship|come out))?"
    r"|who (?:cut|tagged|released) (?:R )?T(?: (?:of|for|in) R)?)(?: ,)?$"
)
_DIGEST = re.compile(r"digest|round ?up|newsletter")
_PROFILE = re.compile(r"\bprofile\b")
_WE = re.compile(r"\b(?:we|team)\b")


def label_with_tags(label: str, outline: str, phrase: TagPhrase, typed: str) -> str:
    """Returns the label for a question that names a tag, which to the classifier is just a period.

    This tells a question about a release from one about the work in it.
    """
    is_the_last = phrase.words.one_release and phrase.words.up_to == LAST_RELEASE
    if _WHEN_RELEASED.search(outline) or (is_the_last and _WHAT_IS.search(outline)):
        return Intent.RELEASES
    is_unreleased = _UNRELEASED.search(typed.lower()) and not _ABOUT_PEOPLE_OR_TOPIC.search(outline)
    if label in (Intent.RELEASES, Intent.REPO, Intent.DIGEST) and (is_unreleased or _NOTES.search(outline)):
        return Intent.RELEASE_NOTES
    return label


def kind_that_answers(
    kind: QuestionKind,
    kinds: Mapping[str, QuestionKind],
    scope: Scope,
    mentions: Mentions,
    outline: str,
    *,
    repeats_previous: bool,
) -> QuestionKind:
    """Returns the kind that gives what is asked for. The scope tells which of the classifier's family that is."""
    who = _who(scope, mentions)
    is_narrowed = bool(scope.picks_commits or scope.repos or scope.without or mentions.names)
    if kind.name == Intent.DIGEST and not _DIGEST.search(outline) and not repeats_previous:
        if scope.picks_commits or who is not Who.NOBODY:
            kind = kinds[Intent.REPO]
    elif kind.name == Intent.REPO and who is Who.NOBODY:
        if mentions.periods and not is_narrowed and not IT.search(outline):
            kind = kinds[Intent.DIGEST]
    elif kind.family == "work" and who is Who.ONE and _PROFILE.search(outline):
        kind = kinds[Intent.PROFILE]

    if who is Who.NOBODY and not _is_about_everybody(outline, is_narrowed=is_narrowed):
        return kind
    if kind.name == Intent.SKILLS and not scope.topic:
        return kind
    has_place = scope.topic or scope.paths or mentions.named(Role.REPO)
    if kind.name == Intent.EXPERTS and who is Who.ONE and not has_place:
        return kinds[Intent.NETWORK]
    return kinds[kind.instead.get(who, kind.name)]


def _who(scope: Scope, mentions: Mentions) -> Who:
    """Returns how many people the question is about: those that it inherits, and those that it names."""
    different_names = {tuple(name.ids) or name.typed for name in mentions.named(Role.PERSON)}
    people = len(different_names) + len(scope.people or ())
    if people > 1 or scope.teams or mentions.named(Role.TEAM):
        return Who.SEVERAL
    return Who.ONE if people else Who.NOBODY


def _is_about_everybody(outline: str, *, is_narrowed: bool) -> bool:
    """Says whether a question that names nobody means everybody, and not the asker or somebody from before."""
    if PRONOUN.search(outline):
        return False
    return is_narrowed or bool(EVERYBODY.search(outline) or _WE.search(outline))
