"""Reads a wish for a regular digest in free words. It only fills in a form, so what is not understood is just noted."""

import re
from dataclasses import dataclass, field
from datetime import time

from bot.questions.context import Context
from bot.questions.lookups import is_path
from bot.questions.question import Question, Why
from bot.questions.sentence import unwrap
from bot.questions.subscription import EXAMPLE, SubscriptionRequest, WordReader, split_words
from bot.questions.vocabulary import FILLER, GRAMMAR, is_ordinary, kind_named
from bot.questions.wishes import START_DIGEST, WEEKDAY, wishes_for_change
from profiles.errors import BylinesError, ServerError
from profiles.scope import EVERYTHING, Aspect
from profiles.text import word_set

NAMED_PARTS = (Aspect.PEOPLE, Aspect.TEAMS, Aspect.REPOS)
"""The parts whose names are looked up in the directory, and not in the history."""
_CHANNEL = re.compile(r"<#(\w{1,30})(?:\|[^<>]{0,100})?>")
_PRIVATE = re.compile(
    r"\b(?:(?:send|give|dm|message|tell|update|keep|ping|notify|sign|set|let|to) me|privately|dms?)\b"
)
_HERE = re.compile(r"\b(?:here|this channel)\b")
_ADDS = re.compile(r"\b(?:add|(?<!only )(?<!just )include|also|as well)\b|\btoo$")
_REMOVES = re.compile(r"^(?:remove|drop|take|leave)\b|\b(?:exclude|(?:not|don't|stop) (?:includ|cover|mention))")
_REFERS_BACK = re.compile(r"\b(?:make|send(?: me| us)?|post|get|want|do) (?:this|that|it)\b(?! channel)")
_OLD_TIME = re.compile(
    rf"\b(?:from|instead of|rather than|not) (?:on |at |the )?(?:{WEEKDAY}s?|weekly|monthly|\d[\w:]{{0,6}})\b"
    rf"|(?<=the )(?:{WEEKDAY}|weekly|monthly)(?= \w{{1,12}} to )|\b(?:last|previous|past) (?:week|month)(?:'s)?",
    re.IGNORECASE,
)
_OTHER_RHYTHM = re.compile(
    r"\b(?:daily|nightly|quarterly|fortnightly|bi-?(?:weekly|monthly)|twice a (?:day|week|month)|once a day|"
    r"(?:every|each) (?:(?:week)?day|morning|evening|fortnight|quarter|sprint|"
    r"other \w{1,9}|\S{1,5} (?:days|weeks|months)))\b",
    re.IGNORECASE,
)
_PARTS_OF_DAY = {"morning": time(9), "afternoon": time(14), "evening": time(17)}
_OWN_WORK = ("my work", "my commits", "my changes", "what i", "what i've")
_BEFORE_A_TOPIC = ("about", "on", "regarding")
_OF_THE_WISH = word_set("""
    add automatic automatically bylines change changes channel digest digests dm dms move please pls post recap recaps
    recurring regular regularly report reschedule roundup round-up rundown schedule send setup subscribe subscription
    summaries summary switch unpause update updates work activity progress thanks notify notified ping alert email
""")


@dataclass(slots=True)
class Wish:
    """What was understood of a wish, and what was not."""

    request: SubscriptionRequest = field(default_factory=SubscriptionRequest)
    unknown: list[tuple[Aspect | None, str]] = field(default_factory=list)
    """Words that name nothing, each with the part that it was meant for. None is what was to be left out."""
    remarks: list[str] = field(default_factory=list)
    """Sentences about whatever else could not be used."""
    channel: str | None = None
    """The channel that it mentions."""
    is_private: bool = False
    """Whether the digest is to come as a direct message."""
    is_change: bool = False
    """Whether it is about a digest that exists already."""
    adds: bool = False
    """Whether what it names comes on top of what the digest covers, and not in its place."""


def read_wish(text: str, context: Context) -> Wish:
    """Takes from the text whatever a subscription has a place for."""
    lower = text.lower()
    wish = Wish(is_change=wishes_for_change(text), adds=bool(_ADDS.search(lower)))
    wish.is_private = bool(_PRIVATE.search(lower)) and not _HERE.search(lower)
    if channel := _CHANNEL.search(text):
        wish.channel = channel[1]
    if rhythm := _OTHER_RHYTHM.search(text):
        wish.remarks.append(f"A digest comes every week or every month, so I can’t do “{rhythm[0]}”.")
    for unused in (_CHANNEL, _OTHER_RHYTHM, _OLD_TIME):
        text = unused.sub(",", text)
    words = [word.rstrip(".?!:").removesuffix("'s") or "," for word in split_words(text)]
    removes = wish.is_change and bool(_REMOVES.search(lower))
    wish.adds = wish.adds and not removes
    wish.request = _WishReader(context, words, leaving_out=removes, wish=wish).read_all()
    if rhythm:
        wish.request.timing.setdefault("how often", "monthly" if re.search("month|quarter", rhythm[0]) else "weekly")
    for part, at in _PARTS_OF_DAY.items():
        if part in lower:
            wish.request.timing.setdefault("at", at)
    return wish


def wish_question(text: str, context: Context) -> Question:
    """Returns the wish as a question. "Make this weekly" takes the scope of the answer before it."""
    wish = read_wish(text, context)
    scope = wish.request.scope
    if scope == EVERYTHING and context.continued and _REFERS_BACK.search(text.lower()):
        scope = context.continued.scope.but(period=None)
    ignored = tuple((words, Why.NO_COMMITS) for aspect, words in wish.unknown if aspect not in NAMED_PARTS)
    return Question(START_DIGEST, scope, argument=text, ignored=ignored)


def with_wish_read(question: Question, text: str, context: Context) -> Question:
    """Reads again what the classifier took for a wish, since its tagger knows no times of day."""
    if question.intent == START_DIGEST and not question.argument:
        return wish_question(unwrap(text), context)
    return question


@dataclass
class _WishReader(WordReader):
    """Steps over plain English, and notes what the reader of the command would refuse."""

    wish: Wish = field(default_factory=Wish)

    def read_next(self) -> int:
        word = self.words[0].lower()
        if f"{word} {self._word(1)}" in _OWN_WORK:
            if self.context.asker in self.context.directory.people:
                self._add(Aspect.PEOPLE, self.context.asker)
            else:
                self._note_unknown(Aspect.PEOPLE, "me")
            return 2
        if word in _BEFORE_A_TOPIC:
            return self._topic_after_preposition()
        is_name = self._starts_a_name(0)
        if is_name:
            self.words_read.append("for")  # After this word, the command's reader takes a first name for a person.
        if is_name or self._phrase(0) or not self._is_plain(0):
            try:
                return super().read_next()
            except ServerError:
                raise
            except BylinesError as error:
                return self._note_refusal(error)
        if self._word(1) in ("team", "squad") and word not in GRAMMAR:
            self._note_unknown(Aspect.TEAMS, f"{self.words[0]} team")
            return 2
        return 1

    def _topic_after_preposition(self) -> int:
        """Reads "on caching" as a topic, and leaves "on Friday" and "about Ann" to the next step."""
        if self._phrase(0) and self._phrase(1) is None and self._word(1).isdigit():
            return super().read_next()
        start = 2 if self._word(1) == "the" else 1
        end = start
        while self._could_be_topic(end):
            end += 1
        if end == start or self._word(end) in ("team", "squad", "repo", "repository", "folder"):
            return 1
        topic = " ".join(self.words[start:end])
        if self.context.history.mentions(topic):
            self._add(Aspect.TOPIC, topic)
        else:
            self._note_unknown(Aspect.TOPIC, topic)
        return end

    def _could_be_topic(self, at: int) -> bool:
        word = self._word(at)
        if not word[:1].isalpha() or "/" in word or word in GRAMMAR or word in _OF_THE_WISH:
            return False
        return not (word in ("every", "each") or self._phrase(at) or self._starts_a_name(at))

    def _starts_a_name(self, at: int) -> bool:
        """Says whether a repository, a team, a person or a kind of work is named there."""
        directory = self.context.directory
        typed = self.words[at]
        word = typed.lower()
        pair = " ".join(self.words[at : at + 2])
        is_first_word = at == 0 and not self.words_read
        has_telling_capital = typed.istitle() and not is_first_word
        if word in _OF_THE_WISH or word == "i" or (word in GRAMMAR and not has_telling_capital):
            return False
        if directory.repos_named(typed) or directory.teams_named(typed) or directory.teams_named(pair):
            return True
        if " " in pair and directory.with_full_name(pair):
            return True
        if (kind := kind_named(word)) and (word.endswith("s") or word == kind):
            return True
        return directory.knows(typed) and (not is_ordinary(word) or has_telling_capital)

    def _is_plain(self, at: int) -> bool:
        """Says whether the word at that position is plain English, which can be stepped over."""
        word = self._word(at)
        if word[0] in "@<" or "*" in word or is_path(word):
            return False
        return word in _OF_THE_WISH or word in FILLER or "'" in word or is_ordinary(word)

    def _name_length(self, start: int) -> int:
        """Ends a name at the first plain word, as in "what Ann shipped"."""
        longest = super()._name_length(start)
        return next((length for length in range(1, longest) if self._is_plain(start + length)), longest)

    def _note_refusal(self, error: BylinesError) -> int:
        """Notes the words that the command's reader refused, and returns how many they are."""
        if phrase := self._phrase(0):
            if phrase.meaning == "own team":
                self._note_unknown(Aspect.TEAMS, phrase.match[0].strip())
            else:
                self.wish.remarks.append(str(error))
            return phrase.length
        length = self._name_length(0)
        typed = " ".join(self.words[:length])
        is_repo = "://" in typed or "*" in typed or self._word(length) in ("repo", "repository")
        is_person_or_team = self.context.directory.knows(self.words[0]) or self._word(length) in ("team", "squad")
        if is_repo or self.context.directory.repos_named(typed):
            self._note_unknown(Aspect.REPOS, typed)
        elif typed[0] in "@<" or is_person_or_team:
            self._note_unknown(Aspect.PEOPLE, re.sub(r"<[^|<>]{1,40}\|@?([^<>]{1,80})>", r"@\1", typed))
        elif is_path(typed):
            self._note_unknown(Aspect.PATHS, typed)
        else:
            self.wish.remarks.append(str(error).removesuffix(EXAMPLE).strip())
        return length

    def _note_unknown(self, aspect: Aspect, typed: str) -> None:
        if self.leaving_out:
            self.wish.unknown.append((None, f"about {typed}" if aspect is Aspect.TOPIC else typed))
        else:
            self.wish.unknown.append((aspect, typed))

    def _word(self, at: int) -> str:
        """Returns the word at that position in lower case, or nothing past the end."""
        return self.words[at].lower() if at < len(self.words) else ""
