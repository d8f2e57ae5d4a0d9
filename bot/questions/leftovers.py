"""A second look at the words that the tagger took for part of the asking, so that none is dropped in silence.

It cannot know every noun. A word that may narrow the question gets a role after all, or is said back.
"""

import re
from itertools import product, takewhile

from bot.questions.context import Context
from bot.questions.features import OPENERS, asking_clauses, clauses_of
from bot.questions.marks import Tagged
from bot.questions.sentence import Role, Token
from bot.questions.vocabulary import CUES, FILLER, kind_named
from profiles.messages.tickets import typed_key
from profiles.work.units import Kind

LOGIC = re.compile(
    r"both|share|percent(?:age)?|proportion|fraction|neither|never|first (?:\w+ )?(?:day|week|month|year)s?"
)
"""Words that no scope can hold, though each is harmless in some question."""
_LEAVES_OUT = re.compile(
    r"(?:except|excluding|not counting|not including|\bleav\w+ out|minus|other than|without|besides|ignoring)$"
)
_NEVER_COUNTED = re.compile(r"\b(?:bots?|merges?|dependabot|generated|lock ?files?|vendored)\b")
_ABOUT = frozenset({"on", "about", "in", "around", "for", "to", "with", "of", "under", "regarding", "involving"})
_GOVERNING = _ABOUT | {"at", "during", "from", "while", "without", "that", "before", "after", "since", "by", "when"}
_ENDS = (_GOVERNING - {"of"}) | {"and", "so", "because", "i"}
_REPORTS = ("asked", "asks", "wants", "said", "says", "told", "mentioned", "is")
_DOUBT = 0.6
"""A telling word that is less surely part of the asking than this is said back."""
_HINT = 0.15
"""A role that is this likely is taken, where the history or a list bears it out."""


def usage(tokens: list[Token], at: int) -> str:
    """A word may be harmless in "I need receipts", and not in "work on receipts"."""
    before = [token.word for token in tokens[max(at - 2, 0) : at] if token.word not in ("the", "our")]
    governed = before[-1:] in (["on"], ["about"], ["regarding"]) and not tokens[at - 1].stop
    return f"on {tokens[at].word}" if governed and tokens[at].word not in CUES else tokens[at].word


def account_for_all(tagged: Tagged, context: Context, *, searches: bool, lists_work: bool) -> list[Role]:
    """An answer that `lists_work` cannot say what is in "both" places, or somebody's "share" of it."""
    review = _Review(tagged, context)
    review.take_tickets()
    review.complete_lists()
    review.find_topic(searches=searches)
    review.take_exceptions()
    review.take_phrases()
    review.say_back_the_rest()
    if lists_work:
        review.say_back_logic()
        review.take_reverts()
    return review.roles


class _Review:
    def __init__(self, tagged: Tagged, context: Context) -> None:
        self.tagged, self.tokens, self.roles = tagged, tagged.tokens, list(tagged.roles)
        self.history, self.harmless = context.history, context.models().harmless
        self.core = [at for clause in asking_clauses(self.tokens) for at in clause]

    def take_tickets(self) -> None:
        """A key that some commit has as its ticket is a topic, whatever else it looks like."""
        for at, token in enumerate(self.tokens):
            if not (token.typed.isupper() and typed_key(token.typed) and self.history.mentions(token.typed)):
                continue
            first = at
            while first > 0 and typed_key(self._words(first - 1, at)):  # As in "the Jira ticket SHOP-12".
                first -= 1
            self.roles[first : at + 1] = [Role.TOPIC] * (at + 1 - first)
            if first > 0 and self.tokens[first - 1].word in _ABOUT:
                self.roles[first - 1] = Role.ASKING

    def complete_lists(self) -> None:
        """What follows "June and" is a period if it can be, and so on for every role."""
        tokens, roles = self.tokens, self.roles
        for at in range(len(tokens) - 2):
            other = at + 2 + (tokens[at + 2].word == "the" and at + 3 < len(tokens))
            if tokens[at + 1].word in ("and", "or") and roles[other] is Role.ASKING and not tokens[at].stop:
                ends = tokens[other].stop or other + 1 == len(tokens) or tokens[other + 1].word in _ENDS
                fits = roles[at] in tokens[other].could_be and (roles[at] is not Role.PERSON or tokens[other].capital)
                if fits or (roles[at] is Role.TOPIC and ends and self._is_telling(other)):
                    roles[other] = roles[at]
        for at in self.core:
            if self._is_free(at) and Role.KIND in tokens[at].could_be and self._chance(at, Role.KIND) > 2 * _HINT:
                roles[at] = Role.KIND

    def find_topic(self, *, searches: bool) -> None:
        """The likeliest word where there is none, and then its neighbours."""
        free = [at for at in range(len(self.tokens)) if self._could_be_topic(at)]
        best = max(free, key=lambda at: self._chance(at, Role.TOPIC), default=None)
        if best is not None and Role.TOPIC not in self.roles:
            likely = self._chance(best, Role.TOPIC) > _HINT
            hinted = likely or (self.tokens[best].strange and best in self.core and self._is_telling(best))
            if (likely and searches) or (hinted and self.history.is_subject(self.tokens[best].typed)):
                self.roles[best] = Role.TOPIC
        for at in (*free, *reversed(free)):
            beside = [
                each
                for each in (at - 1, at + 1)
                if self.roles[max(each, 0) : each + 1] == [Role.TOPIC] and not self.tokens[min(at, each)].stop
            ]
            known = self.history.mentions if self._is_telling(at) else self.history.is_subject
            doubtful = self._is_telling(at) or self._chance(at, Role.TOPIC) > _HINT
            if beside and doubtful and known(self._words(min(at, *beside), max(at, *beside))):
                self.roles[at] = Role.TOPIC

    def take_exceptions(self) -> None:
        """What is to be left out is a topic, if it is nothing else."""
        for clause in clauses_of(self.tokens):
            for at in clause[1:]:
                lead = " ".join(token.word for token in self.tokens[clause[0] : at])
                rest = [*takewhile(lambda each: self.tokens[each].word not in _ENDS, range(at, clause[-1] + 1))]
                if rest and _LEAVES_OUT.search(lead) and all(map(self._is_free, rest)):
                    wordy = [each for each in rest if self.tokens[each].word not in FILLER]
                    if wordy and not _NEVER_COUNTED.search(self._words(at, rest[-1])):
                        self.roles[at : wordy[-1] + 1] = [Role.TOPIC] * (wordy[-1] + 1 - at)

    def take_phrases(self) -> None:
        """One such as "for the Acme deal" is a topic if history knows it, and is otherwise said back."""
        tokens, roles = self.tokens, self.roles
        any_marked = any(role is not Role.ASKING for role in self.tagged.roles)
        for clause in clauses_of(tokens):
            marked = [at for at in clause if self.tagged.roles[at] not in (Role.ASKING, Role.IGNORED)]
            opens = [at for at in clause if tokens[at].word in OPENERS] if marked or not any_marked else []
            for at in range(min(marked + opens, default=clause[-1]) + 1, clause[-1]):
                after = range(at + 1, clause[-1] + 1)
                phrase = [*takewhile(lambda each: self._is_free(each) and tokens[each].word not in _ENDS, after)]
                telling = [*filter(self._is_telling, phrase)]
                if telling and self._is_free(at) and tokens[at].word in _GOVERNING:
                    is_topic = tokens[at].word in _ABOUT and Role.TOPIC not in roles
                    is_topic = is_topic and self.history.mentions(self._words(telling[0], telling[-1]))
                    span = range(telling[0], telling[-1] + 1) if is_topic else range(at, phrase[-1] + 1)
                    roles[span.start : span.stop] = [Role.TOPIC if is_topic else Role.IGNORED] * len(span)

    def say_back_the_rest(self) -> None:
        """In the question proper, any telling word. In the story around it, only those that the tagger doubts."""
        narrowed = (c for c in clauses_of(self.tokens) if any(self.roles[at] in (Role.KIND, Role.TOPIC) for at in c))
        proper = {*self.core, *(at for clause in narrowed for at in clause)}
        for at, token in enumerate(self.tokens):
            doubtful = self._is_free(at) and self._chance(at, Role.ASKING) < _DOUBT
            in_passing = Role.PERSON in token.could_be and any(t.word in _REPORTS for t in self.tokens[at + 1 : at + 2])
            counts = at in proper and not (token.word.endswith("ly") or token.word.isdigit() or in_passing)
            timely = doubtful and Role.PERIOD in token.could_be and token.word not in self.harmless
            if timely or (self._is_telling(at) and (doubtful or counts)):
                self.roles[at] = Role.IGNORED

    def say_back_logic(self) -> None:
        several_places = sum(role in (Role.REPO, Role.TOPIC) for role in self.roles) > 1
        for at, length in product(self.core, (3, 2, 1)):
            span = range(at, min(at + length, len(self.tokens)))
            words = " ".join(self.tokens[each].word for each in span)
            if words == "share" and (at == 0 or self.tokens[at - 1].word in ("you", "please", "kindly")):
                continue
            if all(map(self._is_free, span)) and LOGIC.fullmatch(words) and (several_places or words != "both"):
                self.roles[span.start : span.stop] = [Role.IGNORED] * len(span)

    def take_reverts(self) -> None:
        """Unlike "build" or "fix", the word "reverted" is never just a way of asking what was done."""
        for at in self.core:
            if self._is_free(at) and kind_named(self.tokens[at].word) is Kind.REVERT:
                self.roles[at] = Role.KIND

    def _is_free(self, at: int) -> bool:
        return self.roles[at] is Role.ASKING

    def _is_telling(self, at: int) -> bool:
        if at and self.tokens[at - 1].word in ("pull", "merge") and self.tokens[at].word.startswith("request"):
            return False
        return self._could_be_topic(at, CUES) and usage(self.tokens, at) not in self.harmless

    def _could_be_topic(self, at: int, also: frozenset[str] = frozenset()) -> bool:
        token = self.tokens[at]
        asking = token.word in FILLER or (token.word in CUES and token.word not in also) or token.mistyped
        return self._is_free(at) and not (asking or token.sure or Role.PERIOD in token.could_be)

    def _chance(self, at: int, role: Role) -> float:
        return self.tagged.chances[at][role]

    def _words(self, first: int, last: int) -> str:
        return self.tagged.text[self.tokens[first].start : self.tokens[last].end]
