"""The last step of reading: putting together the question that the words ask, if it is of a given kind."""

import re
from dataclasses import replace

from bot.questions.context import Context
from bot.questions.continuing import ALL_REPOS, EVERYBODY, IT, PRONOUN, Inherited, aspects_kept, inherit, pairs_up
from bot.questions.doubts import FIELDS, Name, clarify, resolve
from bot.questions.features import outline_of
from bot.questions.kind import QuestionKind, Who
from bot.questions.leftovers import account_for_all
from bot.questions.marks import Mark, Tagged, marks_of
from bot.questions.mentions import Mentions, read_mentions
from bot.questions.question import OPEN, Choice, Intent, Problem, Question, Why
from bot.questions.sentence import Role
from bot.questions.tag_marks import NamedTags, inherited_words, read_tag_marks
from bot.questions.tag_phrases import TagPhrase
from bot.questions.timings import Times, calendar_for, read_comparison, read_times
from profiles.calendar_units import recent
from profiles.history.tag_ranges import LAST_RELEASE
from profiles.periods import Period
from profiles.scope import EVERYTHING, Aspect, Scope, takes_tags

SAME, MORE = "same", "more"
"""The classifier's labels for a follow-up that changes the scope, and for one that asks for the next page."""
REFUSALS = (Problem.THANKS, Problem.RANKING, Problem.OFF_TOPIC, Problem.UNKNOWABLE)

_LATELY = re.compile(
    r"going on|happening|cooking|what is (?:new|up)|anything new|been up too?|catch me up|latest"
    r"|\b(?:is|am|are) (?:\S+|the team|the G team) (?:been )?(?:\w+ing on|up to|cooking|building|shipping)"
)
_WHO_ELSE = re.compile(r"\b(?:who|anyone|anybody) else\b")
_NOTES = re.compile(r"\b(?:release notes|change ?log)\b|\breleased in (?:R )?T\b")
_UNRELEASED = re.compile(r"unreleased|\bnot (?:\w+ )?released")
_COMPARES = re.compile(r"\b(?:compar\w+|versus)\b")
_WHAT_IS = re.compile(r"^(?:what|which) (?:is|was) (?:R )?T(?: (?:of|for|in) R)?(?: ,)?$")
_WHEN_RELEASED = re.compile(
    r"^(?:when (?:was|did) (?:R )?T(?: (?:of|for|in) R)?(?: (?:be |get )?(?:released|cut|tagged|ship|come out))?"
    r"|who (?:cut|tagged|released) (?:R )?T(?: (?:of|for|in) R)?)(?: ,)?$"
)
_DIGEST = re.compile(r"digest|round ?up|newsletter")


def _label_with_tags(label: str, outline: str, phrase: TagPhrase, typed: str) -> str:
    """Tells a question about a release from one about the work in it. To the classifier, a tag is just a period."""
    is_the_last = phrase.words.one_release and phrase.words.up_to == LAST_RELEASE
    if _WHEN_RELEASED.search(outline) or (is_the_last and _WHAT_IS.search(outline)):
        return Intent.RELEASES
    is_unreleased = _UNRELEASED.search(typed.lower()) and not re.search(r"\b[PGX]\b|\b(?:i|my|who)\b", outline)
    if label in (Intent.RELEASES, Intent.REPO, Intent.DIGEST) and (is_unreleased or _NOTES.search(outline)):
        return Intent.RELEASE_NOTES
    return label


def refusal(problem: Problem, context: Context) -> Question:
    """The conversation can go on from where it was."""
    asked_back = context.previous and context.previous.intent == Intent.CLARIFY
    return Question(Intent.NONE, problem=problem, pending=None if asked_back else context.continued)


class Interpretation:
    """The question that the words ask, if it is of one kind."""

    def __init__(self, label: str, tagged: Tagged, context: Context) -> None:
        self.tagged, self.context = tagged, context
        self.outline = " ".join(outline_of(tagged.tokens, tagged.roles)).replace(" 's", "")
        self.label = Intent.REPO if label == SAME and self.outline == "R" else label  # A name alone asks about it.
        self.previous = context.continued
        self.inherited: Inherited | None = None
        if phrase := next((token.tags for token in tagged.tokens if token.tags), None):
            self.label = _label_with_tags(self.label, self.outline, phrase, tagged.text)

    def question(self) -> Question:
        context, previous = self.context, self.previous
        if self.label in REFUSALS:
            return refusal(Problem(self.label), context)
        if self.label == MORE:
            return replace(previous, page=previous.page + 1) if previous else Question(Intent.HELP)
        if self.label == SAME and not previous and context.previous and context.previous.intent == Intent.CLARIFY:
            return context.previous
        kind = context.kinds[self.label if self.label != SAME else previous.intent if previous else Intent.REPO]
        if not kind.honours:
            return Question(kind.name, ignored=self._topics_without_a_place(kind))
        if previous and not previous.scope.everybody and kind.family == "work" and _WHO_ELSE.search(self.outline):
            others = previous.scope.but(people=None, teams=())
            others = others.leaving_out(people=previous.scope.people, teams=previous.scope.teams)
            self.previous, kind = replace(previous, scope=others), context.kinds[Intent.CONTRIBUTORS]
        lists_work = kind.family in ("work", "whom") or kind.name == Intent.COMPARISON
        marks = marks_of(
            self.tagged, account_for_all(self.tagged, context, searches=kind.searches, lists_work=lists_work)
        )
        said = read_mentions(marks, self.tagged, context, of_people=kind.needs_person or self.label == SAME)
        if kind.name == Intent.DEPENDS and re.search(r"\bwithout P", self.outline):  # "What would we lose without Ann"
            said.names = [replace(name, negated=False) for name in said.names]
        if self._is_about_the_absent(kind, said):
            kind = context.kinds[Intent.DEPENDS]
            said.names = [replace(name, negated=False) for name in said.names]
        if kind.name == Intent.EXPERTS and self._asks_for_another(said):
            said.names = [replace(name, negated=name.negated or name.role is Role.PERSON) for name in said.names]
        if self._compares_people(said):
            return refusal(Problem.RANKING, context)
        self.inherited = self._inherited(kind, said)
        scope = self._scope(kind, said)
        kind = self._routed(kind, scope, said)
        scope = self._with_subject(kind, scope, said)
        if any(name.typed == "me" and not name.ids and not name.negated for name in said.names):
            said.names = [name for name in said.names if name.typed != "me"]
            waiting = self._finish(kind, scope.but(people=(*(scope.people or ()), OPEN)), said)
            return clarify(Problem.UNKNOWN_ASKER, pending=None if waiting.problem else waiting)
        said.names = [name for name in said.names if name.ids or name.typed != "me"]
        return self._checked(kind, self._finish(kind, scope, said))

    def _scope(self, kind: QuestionKind, said: Mentions) -> Scope:
        """What a follow-up keeps, with the paths, topic and kinds that were said. Names are looked up last."""
        scope = self.inherited.scope if self.inherited else EVERYTHING
        if (
            self.previous
            and self.previous.intent != kind.name
            and kind.name == Intent.SKILLS
            and self.previous.intent != Intent.EXPERTS
        ):
            scope = scope.but(topic=None)
        if (
            self.label != SAME
            and (kind.family == "whom" or kind.name in (Intent.CONTRIBUTORS, Intent.NEWCOMERS))
            and not PRONOUN.search(self.outline)
        ):
            scope = scope.but(people=None)
        adds = re.search(r"\b(?:too|as well|also|add|include|plus)\b", self.outline) and self.label == SAME
        if not adds and (said.named(Role.PERSON) or said.named(Role.TEAM) or EVERYBODY.search(self.outline)):
            scope = scope.but(people=None, teams=())
        if (said.named(Role.REPO) and not adds) or ALL_REPOS.search(self.outline):
            scope = scope.but(repos=None).leaving_out(repos=None)
        wanted, unwanted = said.wanted, said.unwanted
        if kind.family == "whom" and (wanted.paths or wanted.topic):
            scope = scope.but(paths=scope.paths if " there" in self.outline else (), topic=None)
        scope = scope.but(
            paths=tuple(wanted.paths) or scope.paths,
            topic=wanted.topic or scope.topic,
            kinds=tuple(kind for kind in dict.fromkeys(wanted.kinds or scope.kinds) if kind not in unwanted.kinds),
        )
        old = scope.left_out
        kinds = tuple(kind for kind in dict.fromkeys((*old.kinds, *unwanted.kinds)) if kind not in wanted.kinds)
        return scope.leaving_out(paths=(*old.paths, *unwanted.paths), topic=unwanted.topic or old.topic, kinds=kinds)

    def _inherited(self, kind: QuestionKind, said: Mentions) -> Inherited | None:
        if self.previous is None:
            return None
        if self.label == SAME:
            return Inherited(self.previous.scope)
        return inherit(self.previous, kind, self.outline, said)

    def _is_about_the_absent(self, kind: QuestionKind, said: Mentions) -> bool:
        """Says whether it asks who holds the work of somebody who is away, as in "Ann left, who owns her code"."""
        has_place = said.named(Role.REPO) or said.wanted.topic or said.wanted.paths
        return kind.family == "whom" and said.is_anybody_away and not has_place and bool(PRONOUN.search(self.outline))

    def _asks_for_another(self, said: Mentions) -> bool:
        """Says whether the one person who is named cannot be the answer, as in "who could take X over from Ann"."""
        has_topic = bool(said.wanted.topic or said.wanted.paths)
        return has_topic and len(said.named(Role.PERSON)) == 1 and self.outline.startswith("who ")

    def _topics_without_a_place(self, kind: QuestionKind) -> tuple[tuple[str, Why], ...]:
        """A list of the repositories is no answer to "which repos use Rust"."""
        if kind.name != Intent.REPOS:
            return ()
        words = zip(self.tagged.tokens, self.tagged.roles, strict=True)
        topics = [token for token, role in words if role is Role.TOPIC or (token.strange and not token.could_be)]
        return tuple((token.typed, Why.UNCLEAR) for token in topics)

    def _compares_people(self, said: Mentions) -> bool:
        named = {name.typed for name in (*said.named(Role.PERSON), *said.named(Role.TEAM))}
        return len(named) > 1 and len(said.periods) < 2 and bool(_COMPARES.search(self.outline))

    def _routed(self, kind: QuestionKind, scope: Scope, said: Mentions) -> QuestionKind:
        """The classifier tells what is asked for, and the scope tells which of its family gives that."""
        named = len({tuple(name.ids) or name.typed for name in said.named(Role.PERSON)}) + len(scope.people or ())
        who = Who.SEVERAL if named > 1 or scope.teams or said.named(Role.TEAM) else Who.ONE if named else Who.NOBODY
        what = scope.picks_commits or scope.repos or scope.without or said.names
        name = kind.name
        if name == Intent.DIGEST and not _DIGEST.search(self.outline) and self.label != SAME:
            name = Intent.REPO if scope.picks_commits or who is not Who.NOBODY else name
        elif name == Intent.REPO and who is Who.NOBODY and not what and said.periods and not IT.search(self.outline):
            name = Intent.DIGEST
        elif kind.family == "work" and who is Who.ONE and re.search(r"\bprofile\b", self.outline):
            name = Intent.PROFILE
        kind = self.context.kinds[name]
        impersonal = (
            what or EVERYBODY.search(self.outline) or re.search(r"\b(?:we|team)\b", self.outline)
        ) and not PRONOUN.search(self.outline)
        if who is Who.NOBODY and not impersonal:
            return kind
        if kind.name == Intent.SKILLS and not scope.topic:
            return kind
        if kind.name == Intent.EXPERTS and who is Who.ONE and not (scope.topic or scope.paths or said.named(Role.REPO)):
            return self.context.kinds[Intent.NETWORK]
        return self.context.kinds[kind.instead.get(who, kind.name)]

    def _with_subject(self, kind: QuestionKind, scope: Scope, said: Mentions) -> Scope:
        """Where a person is needed and none is the subject: one named in passing, the last one, or the asker."""
        if self.previous and pairs_up(kind, self.outline, said):
            return scope.but(people=(self.previous.people or self.previous.shown_people)[:1])
        refers = PRONOUN.search(self.outline) and Aspect.PEOPLE in kind.honours and kind.family != "whom"
        if not (kind.needs_person or refers) or not scope.everybody or said.named(Role.PERSON) or said.named(Role.TEAM):
            return scope
        passing = [
            (chances[Role.PERSON], token)
            for token, role, chances in zip(self.tagged.tokens, self.tagged.roles, self.tagged.chances, strict=True)
            if role in (Role.ASKING, Role.IGNORED)
            and Role.PERSON in token.could_be
            and (token.sure or token.capital or token.strange)
        ]
        if passing:
            token = max(passing, key=lambda each: each[0])[1]
            said.names.append(Name(Role.PERSON, token.typed, token.could_be[Role.PERSON]))
            said.ignored = [each for each in said.ignored if each[0] != token.typed]
        elif kind.needs_person and self.previous and not self.previous.scope.everybody:
            return scope.but(people=self.previous.scope.people, teams=self.previous.scope.teams)
        elif kind.needs_person and not refers and self.context.asker is not None:
            return scope.but(people=(self.context.asker,))
        return scope

    def _finish(self, kind: QuestionKind, scope: Scope, said: Mentions) -> Question:
        """Adds the period, says back what the kind cannot use, and looks up the names."""
        ignored, context = list(said.ignored), self.context
        tags = self._tags(kind, said)
        dates = [mark for mark in said.periods if mark not in tags.marks]
        times = self._times(kind, scope, dates, tags)
        if times.period and times.period.start > context.today:
            return refusal(Problem.UNKNOWABLE, context)
        ignored += [(words, Why.NO_DATE) for words in times.unread]
        ignored += [(words, Why.NOT_HERE) for words in tags.unused]
        if times.named:
            scope = scope.but(period=times.period)
        elif scope.has_tags and not takes_tags(kind.honours):
            ignored.append((f"{scope.after_tag or ''}..{scope.up_to_tag or ''}".strip("."), Why.NOT_HERE))
            scope = scope.but(period=scope.period)
        if scope.all_time and not times.named:
            scope = scope.but(period=self._usual_period(kind))
        if not kind.searches and said.wanted.topic and not context.history.mentions(said.wanted.topic):
            ignored.append((said.wanted.topic, Why.NO_COMMITS))
            scope = scope.but(topic=None)
        for name in said.names:
            said.note(FIELDS[name.role], name.typed)
        for mark in dates:
            said.note(Aspect.PERIOD, mark.typed)
        ignored += [
            (words, Why.NOT_HERE) for aspect, each in said.typed.items() if aspect not in kind.honours for words in each
        ]
        names = [name for name in said.names if FIELDS[name.role] in kind.honours]
        question = Question(kind.name, scope.keeping(kind.honours), times.before, ignored=tuple(dict.fromkeys(ignored)))
        question = replace(question, argument=self._argument(kind), tag_words=tags.words)
        if self.inherited and self.inherited.is_unspoken:
            question = replace(question, continued=aspects_kept(self.inherited.scope, question.scope))
        question = resolve(question, context, names, by_activity=True)
        open_ended = not (times.named or question.problem) and question.scope.all_time and question.scope.everybody
        if open_ended and kind.family == "work" and context.history.is_vast(question.scope):
            question = question.about(period=recent(context.today))
        if times.impossible:
            return clarify(Problem.UNKNOWN_PERIOD, times.impossible, None if question.problem else question)
        unknown = [path for path in said.wanted.paths if not context.history.has_path(path, question.repos)]
        if unknown and not question.problem and Aspect.PATHS in kind.honours and not kind.searches:
            return clarify(Problem.UNKNOWN_PATH, unknown[0])
        return question

    def _argument(self, kind: QuestionKind) -> str:
        return self.previous.argument if self.previous and self.label == SAME else kind.argument(self.outline)

    def _tags(self, kind: QuestionKind, said: Mentions) -> NamedTags:
        """Returns the tags that have to be looked up: those that were said, or inherited ones in another repository."""
        previous = self.previous if self.inherited and self.inherited.scope.has_tags else None
        tags = read_tag_marks(said.periods, self.context, previous, comparing=kind.name == Intent.COMPARISON)
        if not takes_tags(kind.honours):
            return NamedTags(marks=tags.marks, unused=tuple(mark.typed for mark in tags.marks))
        if previous is None or tags.words:
            return tags
        moves = any(name.role is Role.REPO for name in said.names) or ALL_REPOS.search(self.outline)
        is_compared_with_days = kind.name == Intent.COMPARISON and len(said.periods) == 1 and self.label != SAME
        if is_compared_with_days or (not said.periods and (moves or previous.tag_words)):
            return replace(tags, words=inherited_words(previous, self.context), days=previous.period)
        return tags

    def _times(self, kind: QuestionKind, scope: Scope, dates: list[Mark], tags: NamedTags) -> Times:
        """Tags count as saying when, so that they take the place of an inherited or a usual period."""
        calendar, text, previous = calendar_for(self.context), self.tagged.text, self.previous
        if tags.words:
            times = read_times(dates, text, calendar, None)
            if kind.name == Intent.COMPARISON:
                return replace(times, named=True, period=None, before=times.period)
            return replace(times, named=True, period=times.period or tags.days)
        if kind.name != Intent.COMPARISON:
            return read_times(dates, text, calendar, scope.period)
        if scope.has_tags and not dates:
            return Times(before=previous.before if previous and self.label == SAME else None)
        if previous and previous.before and self.label == SAME and not dates:
            return Times(True, previous.period, previous.before)
        return read_comparison(dates, text, calendar, self.outline, scope.period)

    def _usual_period(self, kind: QuestionKind) -> Period | None:
        lately = kind.name in (Intent.REPO, Intent.HISTORY, Intent.PROJECTS) and _LATELY.search(self.outline)
        usual = recent if lately else kind.usual_period
        return usual(self.context.today) if usual else None

    def _checked(self, kind: QuestionKind, question: Question) -> Question:
        """Asks back for what the kind cannot do without."""
        scope = question.scope
        if question.problem:
            return question
        if kind.needs_person and scope.everybody:
            return clarify(Problem.MISSING_PERSON, pending=question.about(people=(OPEN,)))
        if (
            kind.name == Intent.COMPARISON
            and len(question.people) + len(scope.teams) > 1
            and not self.tagged.roles.count(Role.PERIOD)
        ):
            return refusal(Problem.RANKING, self.context)
        if kind.most_people and (scope.teams or len(question.people) > kind.most_people):
            people = self.context.directory.people
            choices = tuple(
                Choice(people[one].name, question.about(people=(one,), teams=()))
                for one in question.people
                if one in people
            )
            return replace(
                clarify(Problem.ONE_AT_A_TIME, pending=question.about(people=(OPEN,), teams=())), choices=choices
            )
        if kind.family == "whom" and not (scope.topic or scope.paths or scope.repos):
            return clarify(Problem.MISSING_TOPIC, pending=question)
        if re.search(r"\bthat (?:repo|repository)\b", self.outline) and not scope.repos:
            return clarify(Problem.MISSING_REPO, pending=question.about(repos=(OPEN,)))
        return question
