"""Works out when a question is about, from its dates and tags, its kind, and the question before it."""

import re
from dataclasses import dataclass, replace

from bot.questions.context import Context
from bot.questions.continuing import ALL_REPOS
from bot.questions.kind import QuestionKind
from bot.questions.marks import Mark
from bot.questions.mentions import Mentions
from bot.questions.question import Intent, Question
from bot.questions.sentence import Role
from bot.questions.tag_marks import NamedTags, inherited_words, read_tag_marks
from bot.questions.timings import Times, calendar_for, read_comparison, read_times
from profiles.calendar_units import recent
from profiles.periods import Period
from profiles.scope import Scope, takes_tags

_LATELY = re.compile(
    r"going on|happening|cooking|what is (?:new|up)|anything new|been up too?|catch me up|latest"
    r"|\b(?:is|am|are) (?:\S+|the team|the G team) (?:been )?(?:\w+ing on|up to|cooking|building|shipping)"
)


@dataclass(frozen=True, slots=True)
class Dating:
    """Reads what one question of a given kind says about time."""

    kind: QuestionKind
    text: str
    outline: str
    context: Context
    previous: Question | None
    repeats_previous: bool
    """Whether it asks the previous question again with another scope, as "and in May?" does."""

    def tags(self, mentions: Mentions, *, inherits_tags: bool) -> NamedTags:
        """Returns the tags that have to be looked up: those that are named, or inherited ones in another repository."""
        previous = self.previous if inherits_tags else None
        is_comparison = self.kind.name == Intent.COMPARISON
        tags = read_tag_marks(mentions.periods, self.context, previous, comparing=is_comparison)
        if not takes_tags(self.kind.honours):
            return NamedTags(marks=tags.marks, unused=tuple(mark.typed for mark in tags.marks))
        if previous is None or tags.words:
            return tags
        changes_repo = any(name.role is Role.REPO for name in mentions.names) or ALL_REPOS.search(self.outline)
        needs_looking_up = not mentions.periods and (changes_repo or previous.tag_words)
        is_compared_with_days = is_comparison and len(mentions.periods) == 1 and not self.repeats_previous
        if needs_looking_up or is_compared_with_days:
            return replace(tags, words=inherited_words(previous, self.context), days=previous.period)
        return tags

    def times(self, scope: Scope, dates: list[Mark], tags: NamedTags) -> Times:
        """Returns what the dates say. Tags count as saying when, so they replace an inherited or a usual period."""
        calendar = calendar_for(self.context)
        is_comparison = self.kind.name == Intent.COMPARISON
        if tags.words:
            times = read_times(dates, self.text, calendar, None)
            if is_comparison:
                return replace(times, named=True, period=None, before=times.period)
            return replace(times, named=True, period=times.period or tags.days)
        if not is_comparison:
            return read_times(dates, self.text, calendar, scope.period)
        repeated = self.previous if self.repeats_previous else None
        if not dates and scope.has_tags:
            return Times(before=repeated.before if repeated else None)
        if not dates and repeated and repeated.before:
            return Times(named=True, period=repeated.period, before=repeated.before)
        return read_comparison(dates, self.text, calendar, self.outline, scope.period)

    def usual_period(self) -> Period | None:
        """Returns the period for a question that names none. "What is going on" means lately."""
        if self.kind.name in (Intent.REPO, Intent.HISTORY, Intent.PROJECTS) and _LATELY.search(self.outline):
            return recent(self.context.today)
        if self.kind.usual_period:
            return self.kind.usual_period(self.context.today)
        return None
