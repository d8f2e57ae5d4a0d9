"""A second look at the words that the tagger took for part of the asking, so that none is dropped in silence.

The tagger cannot know every noun. A word that may narrow the question is called telling. Such a word gets a role after
all, or is marked as ignored, so that the answer says that it did not use it.
"""

import re
from itertools import product, takewhile

from bot.questions.context import Context
from bot.questions.features import OPENERS, asking_positions, clauses_of
from bot.questions.marks import Tagged
from bot.questions.sentence import Role, Token
from bot.questions.vocabulary import CUES, FILLER, kind_named
from profiles.messages.tickets import typed_key
from profiles.work.units import Kind

LOGIC = re.compile(
    r"both|share|percent(?:age)?|proportion|fraction|neither|never|first (?:\w+ )?(?:day|week|month|year)s?"
)
"""Words that no scope can hold, though each is mere phrasing in some question."""
_LEAVES_OUT = re.compile(
    r"(?:except|excluding|not counting|not including|\bleav\w+ out|minus|other than|without|besides|ignoring)$"
)
_NEVER_COUNTED = re.compile(r"\b(?:bots?|merges?|dependabot|generated|lock ?files?|vendored)\b")
_ABOUT = frozenset({"on", "about", "in", "around", "for", "to", "with", "of", "under", "regarding", "involving"})
_GOVERNING = _ABOUT | {"at", "during", "from", "while", "without", "that", "before", "after", "since", "by", "when"}
_ENDS = (_GOVERNING - {"of"}) | {"and", "so", "because", "i"}
_REPORTED_SPEECH = ("asked", "asks", "wants", "said", "says", "told", "mentioned", "is")
_DOUBT = 0.6
"""A telling word that is less surely part of the asking than this is marked as ignored."""
_HINT = 0.15
"""A role that is this likely is taken, where the history or a list bears it out."""


def usage(tokens: list[Token], at: int) -> str:
    """Returns the word as `Models.neutral_words` lists it, with "on" before it if it follows a word such as "about".

    A word may narrow nothing in "I need receipts", and be the topic in "work on receipts".
    """
    word = tokens[at].word
    before = [token.word for token in tokens[max(at - 2, 0) : at] if token.word not in ("the", "our")]
    follows_about = before and before[-1] in ("on", "about", "regarding") and not tokens[at - 1].stop
    return f"on {word}" if follows_about and word not in CUES else word


def account_for_all(tagged: Tagged, context: Context, *, searches: bool, lists_work: bool) -> list[Role]:
    """Returns the tokens' roles after the second look.

    `searches` says that the kind of question is about a topic. An answer that `lists_work` cannot say what is in
    "both" places, or somebody's "share" of it.
    """
    review = _Review(tagged, context)
    review.take_tickets()
    review.complete_lists()
    review.take_kinds_of_work()
    review.find_topic(searches=searches)
    review.extend_topics()
    review.take_exceptions()
    review.take_phrases()
    review.ignore_the_rest()
    if lists_work:
        review.ignore_logic()
        review.take_reverts()
    return review.roles


class _Review:
    """The roles of one question, with the steps that correct them. A token is free while its role is asking."""

    def __init__(self, tagged: Tagged, context: Context) -> None:
        self.tagged = tagged
        self.tokens = tagged.tokens
        self.roles = list(tagged.roles)
        self.history = context.history
        self.neutral_words = context.models().neutral_words
        self.asking_positions = asking_positions(self.tokens)

    def take_tickets(self) -> None:
        """Makes a topic of a key that some commit has as its ticket, whatever else it looks like."""
        for at, token in enumerate(self.tokens):
            if not (token.typed.isupper() and typed_key(token.typed) and self.history.mentions(token.typed)):
                continue
            first = at
            while first > 0 and typed_key(self._words(first - 1, at)):  # As in "the Jira ticket SHOP-12".
                first -= 1
            self._assign(first, at, Role.TOPIC)
            if first > 0 and self.tokens[first - 1].word in _ABOUT:
                self.roles[first - 1] = Role.ASKING

    def complete_lists(self) -> None:
        """Makes a period of what follows "June and", if it can be one, and so on for every role."""
        tokens = self.tokens
        for at in range(len(tokens) - 2):
            if tokens[at].stop or tokens[at + 1].word not in ("and", "or"):
                continue
            other = at + 2
            if tokens[other].word == "the" and other + 1 < len(tokens):
                other += 1
            if self._is_free(other) and self._fits_list(other, self.roles[at]):
                self.roles[other] = self.roles[at]

    def take_kinds_of_work(self) -> None:
        """Makes a kind of work of a word that names one, if the tagger finds that at all likely."""
        for at in self.asking_positions:
            if self._is_free(at) and Role.KIND in self.tokens[at].could_be and self._chance(at, Role.KIND) > 2 * _HINT:
                self.roles[at] = Role.KIND

    def find_topic(self, *, searches: bool) -> None:
        """Makes the likeliest word the topic, if the question has none and there is reason to."""
        candidates = self._topic_candidates()
        if not candidates or Role.TOPIC in self.roles:
            return
        best = max(candidates, key=lambda at: self._chance(at, Role.TOPIC))
        token = self.tokens[best]
        is_likely = self._chance(best, Role.TOPIC) > _HINT
        stands_out = token.strange and best in self.asking_positions and self._is_telling(best)
        if (is_likely and searches) or ((is_likely or stands_out) and self.history.is_subject(token.typed)):
            self.roles[best] = Role.TOPIC

    def extend_topics(self) -> None:
        """Adds a topic's neighbours to it, if commits have the words together. It goes forwards and then backwards."""
        candidates = self._topic_candidates()
        for at in (*candidates, *reversed(candidates)):
            first, last = self._span_with_topics_beside(at)
            if first == last:
                continue
            words = self._words(first, last)
            if self._is_telling(at):
                belongs = self.history.mentions(words)
            else:
                belongs = self._chance(at, Role.TOPIC) > _HINT and self.history.is_subject(words)
            if belongs:
                self.roles[at] = Role.TOPIC

    def take_exceptions(self) -> None:
        """Makes a topic of what follows a word such as "except", if it is nothing else."""
        for clause in clauses_of(self.tokens):
            for at in clause[1:]:
                lead = " ".join(token.word for token in self.tokens[clause[0] : at])
                phrase = self._phrase(at, clause[-1])
                if not _LEAVES_OUT.search(lead) or not all(map(self._is_free, phrase)):
                    continue
                own_words = [each for each in phrase if self.tokens[each].word not in FILLER]
                if own_words and not _NEVER_COUNTED.search(self._words(at, phrase[-1])):
                    self._assign(at, own_words[-1], Role.TOPIC)

    def take_phrases(self) -> None:
        """Makes a topic of a phrase such as "for the Acme deal" if commits mention it, and otherwise ignores it."""
        for clause in clauses_of(self.tokens):
            for at in range(self._start_of_question(clause) + 1, clause[-1]):
                if self._is_free(at) and self.tokens[at].word in _GOVERNING:
                    self._take_phrase(at, clause[-1])

    def ignore_the_rest(self) -> None:
        """Ignores every telling word of the question proper, and those around it that the tagger doubts."""
        question_proper = set(self.asking_positions)
        for clause in clauses_of(self.tokens):
            if any(self.roles[at] in (Role.KIND, Role.TOPIC) for at in clause):
                question_proper.update(clause)
        for at, token in enumerate(self.tokens):
            is_doubted = self._is_free(at) and self._chance(at, Role.ASKING) < _DOUBT
            may_be_a_period = is_doubted and Role.PERIOD in token.could_be and token.word not in self.neutral_words
            counts = at in question_proper and not self._is_an_aside(at)
            if may_be_a_period or (self._is_telling(at) and (is_doubted or counts)):
                self.roles[at] = Role.IGNORED

    def ignore_logic(self) -> None:
        """Ignores the words that ask for what no scope can hold, such as "never" or "both"."""
        has_several_places = sum(role in (Role.REPO, Role.TOPIC) for role in self.roles) > 1
        for at, length in product(self.asking_positions, (3, 2, 1)):
            span = range(at, min(at + length, len(self.tokens)))
            words = " ".join(self.tokens[each].word for each in span)
            if words == "share" and (at == 0 or self.tokens[at - 1].word in ("you", "please", "kindly")):
                continue
            if words == "both" and not has_several_places:
                continue
            if all(map(self._is_free, span)) and LOGIC.fullmatch(words):
                self._assign(at, span[-1], Role.IGNORED)

    def take_reverts(self) -> None:
        """Makes a kind of work of "reverted". Unlike "build" or "fix", it never just asks what was done."""
        for at in self.asking_positions:
            if self._is_free(at) and kind_named(self.tokens[at].word) is Kind.REVERT:
                self.roles[at] = Role.KIND

    def _fits_list(self, at: int, role: Role) -> bool:
        """Says whether the token can be the next item in a list of that role."""
        token = self.tokens[at]
        if role in token.could_be:
            return role is not Role.PERSON or token.capital
        ends_phrase = token.stop or at + 1 == len(self.tokens) or self.tokens[at + 1].word in _ENDS
        return role is Role.TOPIC and ends_phrase and self._is_telling(at)

    def _span_with_topics_beside(self, at: int) -> tuple[int, int]:
        """Returns the first and last position of the token together with each neighbour that is a topic."""
        first = last = at
        if at > 0 and self.roles[at - 1] is Role.TOPIC and not self.tokens[at - 1].stop:
            first = at - 1
        if at + 1 < len(self.tokens) and self.roles[at + 1] is Role.TOPIC and not self.tokens[at].stop:
            last = at + 1
        return first, last

    def _start_of_question(self, clause: list[int]) -> int:
        """Returns where a clause begins to ask or to name something, or its end if it is only story."""
        marked = [at for at in clause if self.tagged.roles[at] not in (Role.ASKING, Role.IGNORED)]
        if not marked and any(role is not Role.ASKING for role in self.tagged.roles):
            return clause[-1]
        openers = [at for at in clause if self.tokens[at].word in OPENERS]
        return min(marked + openers, default=clause[-1])

    def _take_phrase(self, preposition: int, end_of_clause: int) -> None:
        phrase = list(takewhile(self._is_free, self._phrase(preposition + 1, end_of_clause)))
        telling = [at for at in phrase if self._is_telling(at)]
        if not telling:
            return
        may_be_topic = self.tokens[preposition].word in _ABOUT and Role.TOPIC not in self.roles
        if may_be_topic and self.history.mentions(self._words(telling[0], telling[-1])):
            self._assign(telling[0], telling[-1], Role.TOPIC)
        else:
            self._assign(preposition, phrase[-1], Role.IGNORED)

    def _phrase(self, first: int, end_of_clause: int) -> list[int]:
        """Returns the positions from the first up to the next word that ends a phrase."""
        return list(takewhile(lambda at: self.tokens[at].word not in _ENDS, range(first, end_of_clause + 1)))

    def _is_an_aside(self, at: int) -> bool:
        """Says whether the token is an adverb, a number, or a person in a remark such as "Ann asked"."""
        token = self.tokens[at]
        if token.word.endswith("ly") or token.word.isdigit():
            return True
        following = self.tokens[at + 1].word if at + 1 < len(self.tokens) else ""
        return Role.PERSON in token.could_be and following in _REPORTED_SPEECH

    def _is_free(self, at: int) -> bool:
        return self.roles[at] is Role.ASKING

    def _is_telling(self, at: int) -> bool:
        """Says whether the token is free, and is not known to narrow nothing."""
        if at and self.tokens[at - 1].word in ("pull", "merge") and self.tokens[at].word.startswith("request"):
            return False
        return self._may_narrow(at) and usage(self.tokens, at) not in self.neutral_words

    def _topic_candidates(self) -> list[int]:
        return [at for at, token in enumerate(self.tokens) if self._may_narrow(at) and token.word not in CUES]

    def _may_narrow(self, at: int) -> bool:
        """Says whether the token is free, and is no word of asking, no sure name and no period."""
        token = self.tokens[at]
        if token.word in FILLER or token.mistyped or token.sure or Role.PERIOD in token.could_be:
            return False
        return self._is_free(at)

    def _assign(self, first: int, last: int, role: Role) -> None:
        self.roles[first : last + 1] = [role] * (last + 1 - first)

    def _chance(self, at: int, role: Role) -> float:
        return self.tagged.chances[at][role]

    def _words(self, first: int, last: int) -> str:
        return self.tagged.text[self.tokens[first].start : self.tokens[last].end]
