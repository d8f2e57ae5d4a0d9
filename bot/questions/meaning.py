"""The last step of reading: putting together the question that the words ask, if it is of a given kind."""

import re
from dataclasses import replace

from bot.questions.context import Context
from bot.questions.continuing import PRONOUN, Inherited, aspects_kept, inherit, pairs_up, with_mentions
from bot.questions.dating import Dating
from bot.questions.doubts import FIELDS, Name, ask_for_one_person, clarify, resolve
from bot.questions.features import outline_of
from bot.questions.kind import QuestionKind
from bot.questions.leftovers import account_for_all
from bot.questions.marks import Mark, Tagged, marks_of
from bot.questions.mentions import Mentions, read_mentions
from bot.questions.question import OPEN, Intent, Problem, Question, Why
from bot.questions.routing import kind_that_answers, label_with_tags
from bot.questions.sentence import Role, Token
from bot.questions.timings import Times
from profiles.calendar_units import recent
from profiles.scope import EVERYTHING, Aspect, Scope, takes_tags

SAME = "same"
"""The classifier's label for a follow-up that asks the previous question again with another scope."""
MORE = "more"
"""The classifier's label for a follow-up that asks for the next page."""
REFUSALS = (Problem.THANKS, Problem.RANKING, Problem.OFF_TOPIC, Problem.UNKNOWABLE)

_WHO_ELSE = re.compile(r"\b(?:who|anyone|anybody) else\b")
_COMPARES = re.compile(r"\b(?:compar\w+|versus)\b")
_WITHOUT_SOMEBODY = re.compile(r"\bwithout P")
_THAT_REPO = re.compile(r"\bthat (?:repo|repository)\b")


def refusal(problem: Problem, context: Context) -> Question:
    """Returns a question that gets no answer, after which the conversation can go on from where it was."""
    asked_back = context.previous and context.previous.intent == Intent.CLARIFY
    return Question(Intent.NONE, problem=problem, pending=None if asked_back else context.continued)


class Interpretation:
    """Builds the question that the words ask, on the assumption that one label of the classifier is right."""

    def __init__(self, label: str, tagged: Tagged, context: Context) -> None:
        self.tagged = tagged
        self.context = context
        self.previous = context.continued
        self.inherited: Inherited | None = None
        self.outline = " ".join(outline_of(tagged.tokens, tagged.roles)).replace(" 's", "")
        self.label = label
        if label == SAME and self.outline == "R":  # A repository's name alone asks about that repository.
            self.label = Intent.REPO
        if phrase := next((token.tags for token in tagged.tokens if token.tags), None):
            self.label = label_with_tags(self.label, self.outline, phrase, tagged.text)

    def question(self) -> Question:
        """Returns the question, a question back or a refusal."""
        context, previous = self.context, self.previous
        if self.label in REFUSALS:
            return refusal(Problem(self.label), context)
        if self.label == MORE:
            return replace(previous, page=previous.page + 1) if previous else Question(Intent.HELP)
        if self.label != SAME:
            return self._question_of_kind(context.kinds[self.label])
        if previous:
            return self._question_of_kind(context.kinds[previous.intent])
        if context.previous and context.previous.intent == Intent.CLARIFY:
            return context.previous
        return self._question_of_kind(context.kinds[Intent.REPO])

    def _question_of_kind(self, kind: QuestionKind) -> Question:
        kinds, previous = self.context.kinds, self.previous
        if not kind.honours:
            return Question(kind.name, ignored=self._topics_without_a_place(kind))
        if previous and not previous.scope.everybody and kind.family == "work" and _WHO_ELSE.search(self.outline):
            self.previous = _about_everybody_else(previous)
            kind = kinds[Intent.CONTRIBUTORS]
        mentions = self._mentions(kind)
        if self._is_about_the_absent(kind, mentions):
            kind = kinds[Intent.DEPENDS]
            mentions.leave_nobody_out()
        if kind.name == Intent.EXPERTS and self._asks_for_another(mentions):
            mentions.leave_people_out()
        if self._compares_people(mentions):
            return refusal(Problem.RANKING, self.context)
        self.inherited = self._inherited(kind, mentions)
        scope = self._scope(kind, mentions)
        kind = kind_that_answers(kind, kinds, scope, mentions, self.outline, repeats_previous=self.label == SAME)
        scope = self._with_subject(kind, scope, mentions)
        if any(name.is_unknown_asker and not name.negated for name in mentions.names):
            return self._ask_who_the_asker_is(kind, scope, mentions)
        mentions.names = [name for name in mentions.names if not name.is_unknown_asker]
        return self._checked(kind, self._complete(kind, scope, mentions))

    def _mentions(self, kind: QuestionKind) -> Mentions:
        """Returns what the question names, after a second look at the words that the tagger passed over."""
        lists_work = kind.family in ("work", "whom") or kind.name == Intent.COMPARISON
        roles = account_for_all(self.tagged, self.context, searches=kind.searches, lists_work=lists_work)
        marks = marks_of(self.tagged, roles)
        mentions = read_mentions(marks, self.tagged, self.context, of_people=kind.needs_person or self.label == SAME)
        if kind.name == Intent.DEPENDS and _WITHOUT_SOMEBODY.search(self.outline):
            mentions.leave_nobody_out()  # "What would we lose without Ann" is about Ann.
        return mentions

    def _inherited(self, kind: QuestionKind, mentions: Mentions) -> Inherited | None:
        if self.previous is None:
            return None
        if self.label == SAME:
            return Inherited(self.previous.scope)
        return inherit(self.previous, kind, self.outline, mentions)

    def _scope(self, kind: QuestionKind, mentions: Mentions) -> Scope:
        """Returns what a follow-up keeps, with the paths, topic and kinds of work that it names itself."""
        scope = self.inherited.scope if self.inherited else EVERYTHING
        if kind.name == Intent.SKILLS and self.previous and self.previous.intent not in (Intent.SKILLS, Intent.EXPERTS):
            scope = scope.but(topic=None)
        asks_who = kind.family == "whom" or kind.name in (Intent.CONTRIBUTORS, Intent.NEWCOMERS)
        if asks_who and self.label != SAME and not PRONOUN.search(self.outline):
            scope = scope.but(people=None)
        return with_mentions(scope, kind, self.outline, mentions, repeats_previous=self.label == SAME)

    def _is_about_the_absent(self, kind: QuestionKind, mentions: Mentions) -> bool:
        """Says whether it asks who holds the work of somebody who is away, as in "Ann left, who owns her code"."""
        if kind.family != "whom" or mentions.has_place:
            return False
        return mentions.is_anybody_away and bool(PRONOUN.search(self.outline))

    def _asks_for_another(self, mentions: Mentions) -> bool:
        """Says whether the one person who is named cannot be the answer, as in "who could take X over from Ann"."""
        has_topic = bool(mentions.wanted.topic or mentions.wanted.paths)
        return has_topic and len(mentions.named(Role.PERSON)) == 1 and self.outline.startswith("who ")

    def _compares_people(self, mentions: Mentions) -> bool:
        named = {name.typed for name in (*mentions.named(Role.PERSON), *mentions.named(Role.TEAM))}
        return len(named) > 1 and len(mentions.periods) < 2 and bool(_COMPARES.search(self.outline))

    def _topics_without_a_place(self, kind: QuestionKind) -> tuple[tuple[str, Why], ...]:
        """Returns the words that a list of the repositories cannot use. It is no answer to "which repos use Rust"."""
        if kind.name != Intent.REPOS:
            return ()
        words = zip(self.tagged.tokens, self.tagged.roles, strict=True)
        topics = [token for token, role in words if role is Role.TOPIC or (token.strange and not token.could_be)]
        return tuple((token.typed, Why.UNCLEAR) for token in topics)

    def _with_subject(self, kind: QuestionKind, scope: Scope, mentions: Mentions) -> Scope:
        """Returns the scope with a person, where one is needed and none is named as the subject.

        That is somebody named in passing, who is added to the mentions, or else the previous subject or the asker.
        """
        previous = self.previous
        if previous and pairs_up(kind, self.outline, mentions):
            people = previous.people or previous.shown_people
            return scope.but(people=people[:1])
        if not scope.everybody or mentions.names_somebody:
            return scope
        has_pronoun = PRONOUN.search(self.outline) and Aspect.PEOPLE in kind.honours and kind.family != "whom"
        if not (kind.needs_person or has_pronoun):
            return scope
        if token := self._person_named_in_passing():
            mentions.names.append(Name(Role.PERSON, token.typed, token.could_be[Role.PERSON]))
            mentions.ignored = [(words, why) for words, why in mentions.ignored if words != token.typed]
        elif kind.needs_person and previous and not previous.scope.everybody:
            return scope.but(people=previous.scope.people, teams=previous.scope.teams)
        elif not has_pronoun and self.context.asker is not None:
            return scope.but(people=(self.context.asker,))
        return scope

    def _person_named_in_passing(self) -> Token | None:
        """Returns the word that is likeliest to name a person, of those that the tagger gave no part in the scope."""
        tagged = self.tagged
        candidates = []
        for at, token in enumerate(tagged.tokens):
            looks_like_a_name = Role.PERSON in token.could_be and (token.sure or token.capital or token.strange)
            if looks_like_a_name and tagged.roles[at] in (Role.ASKING, Role.IGNORED):
                candidates.append(at)
        if not candidates:
            return None
        likeliest = max(candidates, key=lambda at: tagged.chances[at][Role.PERSON])
        return tagged.tokens[likeliest]

    def _ask_who_the_asker_is(self, kind: QuestionKind, scope: Scope, mentions: Mentions) -> Question:
        """Returns the question back for a "me" that git does not know. The question waits with a place open."""
        mentions.names = [name for name in mentions.names if name.typed != "me"]
        people = (*(scope.people or ()), OPEN)
        waiting = self._complete(kind, scope.but(people=people), mentions)
        return clarify(Problem.UNKNOWN_ASKER, pending=None if waiting.problem else waiting)

    def _complete(self, kind: QuestionKind, scope: Scope, mentions: Mentions) -> Question:
        """Adds the period, notes the words that the kind cannot use, and looks up the names."""
        context, inherited = self.context, self.inherited
        dating = Dating(kind, self.tagged.text, self.outline, context, self.previous, self.label == SAME)
        tags = dating.tags(mentions, inherits_tags=inherited is not None and inherited.scope.has_tags)
        dates = [mark for mark in mentions.periods if mark not in tags.marks]
        times = dating.times(scope, dates, tags)
        if times.period and times.period.start > context.today:
            return refusal(Problem.UNKNOWABLE, context)

        ignored = list(mentions.ignored)
        ignored += [(words, Why.NO_DATE) for words in times.unread]
        ignored += [(words, Why.NOT_HERE) for words in tags.unused]
        if times.named:
            scope = scope.but(period=times.period)
        elif scope.has_tags and not takes_tags(kind.honours):
            ignored.append((f"{scope.after_tag or ''}..{scope.up_to_tag or ''}".strip("."), Why.NOT_HERE))
            scope = scope.but(period=scope.period)  # Setting the period takes the tags away.
        if scope.all_time and not times.named:
            scope = scope.but(period=dating.usual_period())
        topic = mentions.wanted.topic
        if topic and not kind.searches and not context.history.mentions(topic):
            ignored.append((topic, Why.NO_COMMITS))
            scope = scope.but(topic=None)
        ignored += _not_honoured(kind, mentions, dates)

        question = Question(
            kind.name,
            scope.keeping(kind.honours),
            before=times.before,
            ignored=tuple(dict.fromkeys(ignored)),
            argument=self._argument(kind),
            tag_words=tags.words,
        )
        if inherited and inherited.is_unspoken:
            question = replace(question, continued=aspects_kept(inherited.scope, question.scope))
        names = [name for name in mentions.names if FIELDS[name.role] in kind.honours]
        question = resolve(question, context, names, by_activity=True)
        return self._checked_against_history(kind, question, mentions, times)

    def _argument(self, kind: QuestionKind) -> str:
        if self.previous and self.label == SAME:
            return self.previous.argument
        return kind.argument(self.outline)

    def _checked_against_history(
        self, kind: QuestionKind, question: Question, mentions: Mentions, times: Times
    ) -> Question:
        """Narrows a vast question to recent work, and asks back about a date or a path that does not exist."""
        history = self.context.history
        is_unlimited = not times.named and question.scope.all_time and question.scope.everybody
        if is_unlimited and not question.problem and kind.family == "work" and history.is_vast(question.scope):
            question = question.about(period=recent(self.context.today))
        if times.impossible:
            return clarify(Problem.UNKNOWN_PERIOD, times.impossible, None if question.problem else question)
        if not question.problem and Aspect.PATHS in kind.honours and not kind.searches:
            for path in mentions.wanted.paths:
                if not history.has_path(path, question.repos):
                    return clarify(Problem.UNKNOWN_PATH, path)
        return question

    def _checked(self, kind: QuestionKind, question: Question) -> Question:
        """Returns the question, or a question back if it lacks something that its kind cannot do without."""
        scope = question.scope
        if question.problem:
            return question
        if kind.needs_person and scope.everybody:
            return clarify(Problem.MISSING_PERSON, pending=question.about(people=(OPEN,)))
        names_several = len(question.people) + len(scope.teams) > 1
        if kind.name == Intent.COMPARISON and names_several and Role.PERIOD not in self.tagged.roles:
            return refusal(Problem.RANKING, self.context)
        if kind.most_people and (scope.teams or len(question.people) > kind.most_people):
            return ask_for_one_person(question, self.context)
        if kind.family == "whom" and not (scope.topic or scope.paths or scope.repos):
            return clarify(Problem.MISSING_TOPIC, pending=question)
        if _THAT_REPO.search(self.outline) and not scope.repos:
            return clarify(Problem.MISSING_REPO, pending=question.about(repos=(OPEN,)))
        return question


def _about_everybody_else(question: Question) -> Question:
    """Returns the question with its people and teams left out, for a follow-up that asks "who else"."""
    scope = question.scope
    others = scope.but(people=None, teams=()).leaving_out(people=scope.people, teams=scope.teams)
    return replace(question, scope=others)


def _not_honoured(kind: QuestionKind, mentions: Mentions, dates: list[Mark]) -> list[tuple[str, Why]]:
    """Returns the asker's words for the parts of a scope that do not narrow this kind of answer."""
    for name in mentions.names:
        mentions.note(FIELDS[name.role], name.typed)
    for mark in dates:
        mentions.note(Aspect.PERIOD, mark.typed)
    unused = []
    for aspect, typed in mentions.typed.items():
        if aspect not in kind.honours:
            unused += [(words, Why.NOT_HERE) for words in typed]
    return unused
