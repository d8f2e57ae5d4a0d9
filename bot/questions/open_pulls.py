"""Questions about what is in flight: the pull requests that are open, and those that wait for somebody's review.

They are read from an outline, in which P is a person or a team and R a repository. A word that has no place in such a
question leaves it to the classifier.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.questions.context import Context
from bot.questions.doubts import OWN_TEAM, Name, clarify, resolve
from bot.questions.lookups import look_up
from bot.questions.question import OPEN, UNFINISHED, Intent, Problem, Question, Why
from bot.questions.sentence import Role, Token
from profiles.scope import Scope
from profiles.text import word_set

_MAY_BE_ONE = re.compile(
    r"open|draft|merged|pending|outstanding|flight|progress|unfinished|middle|wait|review|approv|stale", re.IGNORECASE
)
_PULLS = r"(?:prs?|mrs?|(?:pull|merge) requests?|pulls)"
_STILL = r"(?:(?:is|are|still|sitting|currently|left|remain) ){0,3}"
_UNFINISHED = re.compile(r"\bin the middle of\b|\bin[ -](?:flight|progress)\b|\bunfinished\b")
_OPEN = re.compile(
    rf"\b(?:open|draft|unmerged|pending|outstanding|stale) {_PULLS}\b"
    rf"|\b{_PULLS}\b.{{0,40}}\b(?:open|unmerged|pending|outstanding|waiting|awaiting|drafts?|(?:in|needs?) review)\b"
    rf"|\b(?:have|has|got|leave|left|anything|what is) {_STILL}open\b"
    r"|\b(?:what is|anything) (?:still )?(?:waiting (?:for|on)|awaiting|up for) (?:a )?review\b|\bwhat needs review"
    r"|\b(?:pending|open|outstanding) reviews\b|\bthat (?:is|has) not (?:been )?merged\b"
)
_REVIEWER = re.compile(
    r"\b(?:waiting|waits|awaiting|pending|needs?|needing) (?:(?:for|on) )?(?:a )?(?:review|approval) (?:from|by) (P)"
    r"|\b(?:waiting|waits) (?:for|on) (P)|\b(?:awaiting|awaits|pending|needs?|needing) (P) (?:reviews?|approval)"
    r"|(P) (?:(?:still|been|need|needs|have|has|got|asked|anything|left|supposed) ){0,3}to review\b"
    rf"|\b(?:what|{_PULLS}) should (P) review\b|\breviews? (?:(?:is|are) )?(?:assigned to|requested (?:from|of)) (P)"
    r"|(P) (?:review (?:queue|requests?)|(?:have )?(?:any )?(?:pending|open|outstanding) reviews?)\b"
    r"|\b(?:review (?:queue|requests)|(?:pending|open|outstanding) reviews) (?:for|of) (P)"
    r"|(P) (?:have|has|got) (?:any )?reviews (?:waiting|pending|to do)"
    r"|(P) (?:a reviewer on|plate to review|for review$)"
)
_ASKS_SOMETHING_ELSE = re.compile(
    r"\bwho (?!has|is waiting)|\bhow (?!many|about)|\b(?:did|to|can|should) (?:P |we )?open\b"
    r"|\bdid\b.{0,40}P open\b|\bP (?:is |are )?(?:still )?waiting (?:for|on) P$"
    r"|\bmiddle of (?!in |T|for |working|doing)\S"
)
_ANOTHER_QUESTION = re.compile(r"(?:\w{1,20} )?(?:what|which|who|whom|how|why|when(?! P))\b")
_OWN_WORDS = word_set("""
    a about across all am an and any anybody anyone anything approval are asked assigned at awaiting awaits been by can
    could currently did do does doing draft drafts else everybody everyone everything flight for from get give got has
    have hello hey hi how in in-flight in-progress is just leave left list many merge middle moment mr mrs need needing
    needs now of ok okay on open our outstanding pending plate please pr progress prs pull pulls queue remain repo repos
    repositories repository request requested requests review reviewer reviewing reviews right see should show sitting
    so something still stuff supposed team tell thanks that the there things to today unfinished unmerged up us waiting
    waits was we were what which who whose work working you
""")
_OF_AGE = word_set("old oldest stale newest latest recent")
"""The list has each one's age, but is not narrowed or ordered by these."""
_ME = word_set("i me my mine")
_THEM = word_set("he she they him her them his their")
_NOW = word_set("now today current currently moment present")
_STARTS_A_TOPIC = word_set("about regarding touching mentioning")
_STARTS_A_REASON = word_set("before when because since")


@dataclass(slots=True)
class _Outline:
    """One clause, with a letter in the place of each name."""

    words: list[str] = field(default_factory=list)
    people: list[Name | None] = field(default_factory=list)
    """One for each P, in order. None is a pronoun."""
    repos: list[Name] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The words that were understood, but by which the list cannot be narrowed."""
    is_clean: bool = True
    """Whether every word has a place."""

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def asks(self) -> bool:
        """Says whether it has one of the phrases that ask what is in flight."""
        return any(pattern.search(self.text) for pattern in (_OPEN, _REVIEWER, _UNFINISHED))


def read_open_pulls_question(text: str, context: Context) -> Question | None:
    """Returns the question about open pull requests that the text asks, or None if it asks another."""
    if not _MAY_BE_ONE.search(text):
        return None
    outlines = [_outline(clause, text, context) for clause in _clauses(look_up(text, context))]
    asked = next((each for each in outlines if each.asks), None)
    if asked is None or not asked.is_clean or _ASKS_SOMETHING_ELSE.search(asked.text):
        return None
    others = [each for each in outlines if each is not asked]
    if any(_ANOTHER_QUESTION.match(each.text) for each in others):
        return None
    # In "1:1 with Ann today, what does she have open", the other clause says who is meant.
    in_passing: list[Name] = []
    people_of_other_clauses: list[Name | None] = []
    for other in others:
        in_passing += [name for name in other.people if name and name.ids and name.typed != "me"]
        if other.is_clean:
            asked.repos += other.repos
            people_of_other_clauses += other.people
    if reviewer := _REVIEWER.search(asked.text):
        # Those who are named before the reviewer are authors, by whom requests for review cannot be narrowed.
        authors = asked.text.count("P", 0, reviewer.start(reviewer.lastindex or 0))
        asked.unused += [name.typed for name in asked.people[:authors] if name]
        return _question(Question(Intent.REVIEW_REQUESTS), asked, asked.people[authors:], in_passing, context)
    question = Question(Intent.OPEN_PULLS, argument=UNFINISHED if _UNFINISHED.search(asked.text) else "")
    return _question(question, asked, asked.people or people_of_other_clauses, in_passing, context)


def _question(
    question: Question, asked: _Outline, people: list[Name | None], in_passing: list[Name], context: Context
) -> Question:
    """Returns the question with its people and repositories, or a question back."""
    question = replace(question, ignored=tuple((words, Why.NOT_HERE) for words in asked.unused))
    names = [name for name in people if name]
    has_pronoun = None in people
    if has_pronoun and in_passing:
        names += in_passing
    elif has_pronoun and not names:
        question = replace(question, scope=_talked_of(context))
        if question.scope.everybody:
            return clarify(Problem.MISSING_PERSON, pending=question.about(people=(OPEN,)))
    if any(name.is_unknown_asker for name in names):
        return clarify(Problem.UNKNOWN_ASKER, pending=question.about(people=(OPEN,)))
    resolved = resolve(question, context, [*asked.repos, *names], by_activity=True)
    # Having commits does not tell which of two namesakes has something open.
    return resolve(question, context, [*asked.repos, *names]) if resolved.assumed else resolved


def _talked_of(context: Context) -> Scope:
    """Returns whom "he" or "they" stands for."""
    previous = context.continued
    if previous is None:
        return Scope()
    if previous.scope.everybody:
        return Scope(people=previous.shown_people or None)
    return Scope(people=previous.scope.people, teams=previous.scope.teams)


def _clauses(tokens: list[Token]) -> list[list[Token]]:
    """Splits the tokens at punctuation and before a reason. The commas of a list of names split nothing."""
    clauses = [tokens[:1]]
    for before, token in pairwise(tokens):
        is_a_list = bool(before.could_be.keys() & token.could_be.keys())
        if (before.stop and not is_a_list) or token.word in _STARTS_A_REASON:
            clauses.append([])
        clauses[-1].append(token)
    return clauses


def _outline(tokens: list[Token], text: str, context: Context) -> _Outline:
    outline = _Outline()
    for at, token in enumerate(tokens):
        before = tokens[at - 1].word if at else ""
        following = tokens[at + 1].word if at + 1 < len(tokens) else ""
        if token.word in _STARTS_A_TOPIC and following and outline.asks:
            outline.unused.append(text[tokens[at + 1].start : tokens[-1].end])
            break
        if token.word == "me" and before in ("show", "tell", "give", "get"):
            continue
        if token.word in ("my", "our") and following == "team":
            _add(outline, Name(Role.TEAM, OWN_TEAM, context.history.own_teams()))
        elif token.word in _ME:
            _add(outline, Name(Role.PERSON, "me", [] if context.asker is None else [context.asker]))
        elif token.word in _THEM:
            _add(outline, None)
        elif token.word == "team" and "P" in outline.words[-1:]:
            continue
        elif _is_own_word(token, outline):
            outline.words.append(token.word)
        elif token.word in _OF_AGE:
            outline.words.append(token.word)
            outline.unused.append(token.typed)
        elif Role.PERIOD in token.could_be:
            outline.words.append("T")
            if _NOW.isdisjoint(token.word.split()):
                outline.unused.append(token.typed)
        elif name := _name(token, before, context):
            _add(outline, name)
        elif Role.TOPIC in token.could_be:
            outline.unused.append(token.typed)
        else:
            outline.words.append(token.word)
            outline.is_clean = False
    return outline


def _is_own_word(token: Token, outline: _Outline) -> bool:
    """Says whether it is a word of the asking. "Not" is one only in "that is not merged", since nothing is left out."""
    if token.word in ("not", "merged"):
        return outline.text.endswith(("that is", "that has", "that is not", "that has not been"))
    return token.word in _OWN_WORDS and not (token.capital and Role.PERSON in token.could_be)


def _name(token: Token, before: str, context: Context) -> Name | None:
    """Returns whom or what the word names. One that only looks like a name is a name that nobody has."""
    roles = (Role.REPO, Role.TEAM, Role.PERSON) if before == "in" else (Role.PERSON, Role.TEAM, Role.REPO)
    for role in [token.sure] if token.sure else roles:
        if role in token.could_be:
            return Name(role, token.typed, token.could_be[role])
    if not (token.strange or token.capital) or not token.typed.isalpha() or context.history.is_subject(token.typed):
        return None
    if before in ("my", "the", "a", "any", "our", "his", "her", "their"):
        return None
    if before == "in":
        return Name(Role.REPO, token.typed, context.directory.mistyped_repos(token.typed))
    return Name(Role.PERSON, token.typed, context.directory.mistyped(token.typed))


def _add(outline: _Outline, name: Name | None) -> None:
    """Adds a name, or None for a pronoun, to the outline under its letter."""
    if name and name.role is Role.REPO:
        outline.words.append("R")
        outline.repos.append(name)
        return
    last = outline.people[-1] if outline.words[-1:] == ["P"] else None
    if name and last and name.typed.istitle() and last.typed.istitle() and not (name.ids and last.ids):
        # A first name with a surname that is not theirs is somebody else.
        outline.people[-1] = Name(Role.PERSON, f"{last.typed} {name.typed}", [])
        return
    outline.words.append("P")
    outline.people.append(name)
