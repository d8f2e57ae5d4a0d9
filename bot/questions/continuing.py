"""What a question takes over from the conversation before it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.questions.kind import QuestionKind, Who
from bot.questions.mentions import Mentions
from bot.questions.question import Intent, Question
from bot.questions.sentence import Role
from profiles.scope import EVERYTHING, WHO, Aspect, Scope
from profiles.work.units import Kind

PRONOUN = re.compile(r"\b(?:he|she|they|him|her|them|his|their|(?:that|this) (?:person|team))\b")
IT = re.compile(
    r"\b(?:(?:that|this|same) (?:repo|repository|project|folder|file|code|period|time)|it|those|these|them"
    r"|(?<!is )(?<!are )(?<!was )(?<!were )there|then$|that into|(?:that|this|else)$)\b"
)
ALL_REPOS = re.compile(
    r"\b(?:(?:all|every|any|other)(?: the| of the| our)? (?:repos?|repositories|projects)|everywhere|anywhere)\b"
)
EVERYBODY = re.compile(r"\b(?:everyone|everybody|anyone|anybody)\b")
_GOES_ON = re.compile(
    r"^(?:(?:ok|okay|thanks|cool|great|no|nice|hmm|actually|oh|wait|,) )*"
    r"(?:and|(?:what|how) about|(?:do the )?same|just|only|now|but|also|then|ditto)\b"
)
_ONCE_MORE = re.compile(r"\b(?:instead|ditto|(?:do the |^)same|same for|of (?:those|these|that|them))\b")
_ONE_PERSON = re.compile(r"\b(?:he|she|him|her|his|(?:that|this) person)\b")
_THERE = re.compile(r"\b(?:(?<!is )(?<!are )(?<!was )(?<!were )there|(?:that|this|same) (?:repo|repository))\b")
_WE = re.compile(r"\b(?:we|our|us)\b")
_THE_ORGANISATION = re.compile(r"\b(?:company|org|organi[sz]ation)\b")
_ADDS = re.compile(r"\b(?:too|as well|also|add|include|plus)\b")
_ASKS_WHO = (Intent.CONTRIBUTORS, Intent.NEWCOMERS, "thank_you", "quiet", "returned", "stayed", "growth")
_OF_A_REPOSITORY = (Intent.RELEASES, Intent.RELEASE_NOTES)
_OF_TODAYS_CODE = (Intent.DEPENDS, Intent.SKILLS)
_OF_ONE_COMMIT = ("first_change", "last_change")
_CONTINUE_NOTHING = (Intent.TEAMS, "start_digest")


@dataclass(frozen=True, slots=True)
class Inherited:
    """The scope that a question takes over from the one before it."""

    scope: Scope
    is_unspoken: bool = False
    """Whether no word of the question points back, so that the answer has to say what it continues."""


def inherit(previous: Question, kind: QuestionKind, outline: str, mentions: Mentions) -> Inherited | None:
    """Returns the scope that a whole question builds on, or None if it starts afresh."""
    scope = _scope_shown(previous, keeps_topic=bool(IT.search(outline)))
    if mentions.names_somebody or mentions.is_anybody_away:
        return _with_somebody_named(scope, kind, outline, mentions)
    if people := _people_meant(previous, kind, outline):
        keeps_the_rest = IT.search(outline) or not _ONE_PERSON.search(outline)
        return Inherited(scope.but(people=people) if keeps_the_rest else Scope(people=people))
    if _ONCE_MORE.search(outline):
        return Inherited(scope)
    if _GOES_ON.search(outline) or (_THERE.search(outline) and not mentions.named(Role.REPO)):
        return Inherited(scope)
    if PRONOUN.search(outline) and not scope.everybody and not (kind.name == Intent.EXPERTS and mentions.has_place):
        return Inherited(scope)
    if mentions.has_place:
        return None
    if IT.search(outline) or (kind.name == Intent.COMPARISON and re.search(r"\b(?:that|this)\b", outline)):
        return Inherited(scope)
    names_a_release = any(token.tags for mark in mentions.periods for token in mark.tokens)
    if names_a_release or _THE_ORGANISATION.search(outline) or kind.name in _CONTINUE_NOTHING:
        return None
    return Inherited(_subject_for(kind, scope, outline), is_unspoken=True)


def with_mentions(
    scope: Scope, kind: QuestionKind, outline: str, mentions: Mentions, *, repeats_previous: bool
) -> Scope:
    """Returns the inherited scope with the paths, topic and kinds of work that the question names.

    Names are looked up later, so this only takes out the people and repositories that they replace.
    """
    adds = repeats_previous and _ADDS.search(outline)
    if not adds and (mentions.names_somebody or EVERYBODY.search(outline)):
        scope = scope.but(people=None, teams=())
    if (mentions.named(Role.REPO) and not adds) or ALL_REPOS.search(outline):
        scope = scope.but(repos=None).leaving_out(repos=None)
    wanted, unwanted = mentions.wanted, mentions.unwanted
    if kind.family == "whom" and (wanted.paths or wanted.topic):
        scope = scope.but(paths=scope.paths if " there" in outline else (), topic=None)
    scope = scope.but(
        paths=tuple(wanted.paths) or scope.paths,
        topic=wanted.topic or scope.topic,
        kinds=_kinds_except(wanted.kinds or scope.kinds, unwanted.kinds),
    )
    left_out = scope.left_out
    return scope.leaving_out(
        paths=(*left_out.paths, *unwanted.paths),
        topic=unwanted.topic or left_out.topic,
        kinds=_kinds_except([*left_out.kinds, *unwanted.kinds], wanted.kinds),
    )


def pairs_up(kind: QuestionKind, outline: str, mentions: Mentions) -> bool:
    """Says whether it asks about the last person together with a new one, as in "has she worked with Ann"."""
    before = outline.partition(" P")[0]
    return kind.name == Intent.NETWORK and len(mentions.named(Role.PERSON)) == 1 and bool(PRONOUN.search(before))


def aspects_kept(inherited: Scope, scope: Scope) -> tuple[Aspect, ...]:
    """Returns the parts of the inherited scope that the question still has."""
    kept = []
    for aspect in (Aspect.PEOPLE, Aspect.TEAMS, Aspect.REPOS, Aspect.PATHS, Aspect.TOPIC, Aspect.PERIOD):
        if getattr(inherited, aspect) and getattr(inherited, aspect) == getattr(scope, aspect):
            kept.append(aspect)
    if inherited.has_tags and (inherited.after_tag, inherited.up_to_tag) == (scope.after_tag, scope.up_to_tag):
        kept.append(Aspect.TAGS)
    return tuple(kept)


def widened(question: Question, kind: QuestionKind) -> Question | None:
    """Returns the question without what it took from the conversation, or None if its kind needs all of that."""
    dropped = set(question.continued)
    intent = question.intent
    if kind.needs_person and dropped & WHO:
        if kind.family == "work" and Who.NOBODY in kind.instead:
            intent = kind.instead[Who.NOBODY]
        else:
            dropped -= WHO
    if question.scope.has_tags and Aspect.TAGS not in dropped:  # A tag is in one repository.
        dropped.discard(Aspect.REPOS)
    if not dropped or kind.family == "whom":
        return None
    scope = question.scope.keeping(frozenset(Aspect) - dropped)
    return replace(question, intent=intent, scope=scope, page=0, continued=(), tag_words=())


def _scope_shown(previous: Question, *, keeps_topic: bool) -> Scope:
    """Returns the previous question's scope. An answer about one change leaves it in that change's repository."""
    if previous.intent not in (Intent.CHANGE, Intent.REASON):
        return previous.scope
    repos = (previous.shown_change[0],) if previous.shown_change else previous.scope.repos
    return previous.scope.but(repos=repos, topic=previous.scope.topic if keeps_topic else None)


def _with_somebody_named(scope: Scope, kind: QuestionKind, outline: str, mentions: Mentions) -> Inherited | None:
    """Returns what a question that names somebody inherits.

    A new person starts afresh, but for a place that the question points back to.
    """
    if pairs_up(kind, outline, mentions) or _ONCE_MORE.search(outline):
        return Inherited(scope)
    names = mentions.named(Role.PERSON)
    are_the_same_people = names and all(set(name.ids) & set(scope.people or ()) for name in names)
    if are_the_same_people and _GOES_ON.search(outline):
        return Inherited(scope)
    if _THERE.search(outline) and not mentions.named(Role.REPO):
        return Inherited(Scope(repos=scope.repos, paths=scope.paths))
    return None


def _people_meant(previous: Question, kind: QuestionKind, outline: str) -> tuple[int, ...]:
    """Returns those whom "he" or "they" stands for, where it was the last answer that named them."""
    people = previous.shown_people
    if not previous.scope.everybody or kind.family == "whom" or not PRONOUN.search(outline):
        return ()
    if _ONE_PERSON.search(outline):
        return people if len(people) == 1 else ()
    return people if kind.needs_person or kind.name in _OF_ONE_COMMIT else ()


def _subject_for(kind: QuestionKind, scope: Scope, outline: str) -> Scope:
    """Returns the conversation's who, where and when, as far as they make sense for this kind of question."""
    scope = scope.but(kinds=(), without=None)
    if kind.family == "whom" or kind.name in _OF_A_REPOSITORY or _WE.search(outline):
        scope = scope.but(people=None, teams=())
    if kind.name in _ASKS_WHO:
        scope = scope.but(people=None)
    if kind.family == "whom" or kind.name in _OF_TODAYS_CODE or kind.name == Intent.DIGEST:
        scope = scope.but(period=None)
    return EVERYTHING if ALL_REPOS.search(outline) and scope.has_tags else scope


def _kinds_except(kinds: Sequence[Kind], exceptions: Sequence[Kind]) -> tuple[Kind, ...]:
    return tuple(kind for kind in dict.fromkeys(kinds) if kind not in exceptions)
