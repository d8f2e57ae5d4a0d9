"""A small grammar of ranges of tags, such as "since v1.2". Its input is lower-case words with single spaces."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.questions.dates import read_timing
from bot.questions.named_periods import Calendar
from profiles.history.tag_ranges import LAST_RELEASE, TagWords
from profiles.history.versions import read_version

_LONGEST_PHRASE = 500
_UNRELEASED = re.compile(
    r"(?:as yet |still )?unreleased(?: so far)?|(?:not (?:yet )?been|not yet|yet to be|waiting to be) released(?: yet)?"
    r"|not released yet|not (?:yet )?in (?:a|any) release(?: yet)?|awaiting (?:a )?release"
)
_SINCE = re.compile(r"(?:since|after|post) (.+)|(?:from |since )?(.+) onwards?")
_UP_TO = re.compile(r"(?:up to|up until|until|till|before|prior to|as of) (?:and including )?(.+)")
_JOINT = re.compile(r" (?:to|until|till|through|up to|and) | ?(?:\.{2,3}|->|→) ?")
_TIP = ("now", "today", "head", "main", "master", "trunk", "the tip")
_LAST = re.compile(r"(?:last|latest|previous|this|current|newest|most recent) (?:(\S+) )?(release|version|tag)")
_LAST_OF = re.compile(r"(?:last|latest|previous|newest|most recent) (?:release|version) of (\S+)")
_ALWAYS_LAST = ("last release", "latest release", "previous release", "this release")
_RELEASE_BEFORE = re.compile(r"(?:the )?(?:release before(?: that| it)?|(?:previous|prior|preceding) release)")
_WITH_NOUN = re.compile(r"(release|version|tag) (\S+)|(\S+) (release|tag)")


class TagPhrase(NamedTuple):
    """Words of a question that name a range of tags."""

    words: TagWords
    sure: bool = False
    """Whether the words can be nothing else, as "since v2" cannot and "v2" alone can."""
    days: str = ""
    """The words for an end that is a date, such as "until june"."""
    goes_back: bool = False
    """Whether it means the release before another one, where the conversation has one."""


@dataclass(frozen=True, slots=True)
class TagGrammar:
    """Reads ranges of tags. It asks what exists, since "1.5" may be a tag or just a number."""

    exists: Callable[[str], bool]
    """Says whether any repository that the asker sees has a tag that the words can mean."""
    is_repo: Callable[[str], bool]
    today: date

    def read(self, text: str, before: str) -> TagPhrase | None:
        """Returns the range that all of the text names, or None. `before` is the word before the text."""
        if len(text) > _LONGEST_PHRASE:
            return None
        if _UNRELEASED.fullmatch(text) or (text == "not released" and before in ("is", "are", "but", "still")):
            return TagPhrase(TagWords(after=LAST_RELEASE), sure=True)
        if phrase := self._range(text):
            return phrase
        if (match := _SINCE.fullmatch(text)) and (name := self._tag_name(match[1] or match[2], expected=True)):
            return TagPhrase(TagWords(after=name), sure=True)
        if (match := _UP_TO.fullmatch(text)) and (name := self._tag_name(match[1], expected=True)):
            return TagPhrase(TagWords(up_to=name), sure=True)
        return self._one_release(text, before)

    def _one_release(self, text: str, before: str) -> TagPhrase | None:
        """Reads a single release, such as "v1.2" or "the last release"."""
        follows_in = before in ("in", "into")
        if before == "about" and " " not in text and not self.exists(text):  # As in "who knows about v8".
            return None
        if _RELEASE_BEFORE.fullmatch(text):
            return TagPhrase(TagWords(up_to=LAST_RELEASE, one_release=True), sure=follows_in, goes_back=True)
        if self.is_repo(text.removeprefix("the ").split()[0]) and " " in text:  # It is read as a name of its own.
            return None
        is_called_a_release = before in ("to", "for", "of") and text.endswith(" release")
        name = self._tag_name(text.removeprefix("from "), expected=follows_in or is_called_a_release)
        if follows_in and self._is_dated_tag(text):  # Of a day one says "on".
            name = text
        if not name:
            return None
        sure = follows_in or (name == LAST_RELEASE and before in ("is", "was"))
        return TagPhrase(TagWords(up_to=name, one_release=True), sure)

    def _range(self, text: str) -> TagPhrase | None:
        """Reads a range with both ends, such as "v1..v2". One of the ends may be a date."""
        if " " in text and self.is_repo(text.split()[0]):
            return None
        ends = re.sub("^(?:between|from|since|after) ", "", text)
        has_preposition = ends != text
        for joint in _JOINT.finditer(ends):
            if joint[0] == " and " and not text.startswith("between "):
                continue
            left, right = ends[: joint.start()], ends[joint.end() :]
            has_dots = ".." in joint[0]
            expected = has_preposition or has_dots
            after = self._tag_name(left, expected=expected)
            up_to = self._tag_name(right, expected=expected)
            # Git's own notation takes any tags, even those that look like no version.
            if has_dots and not (after and up_to) and " " not in left and self.exists(left) and self.exists(right):
                after, up_to = left, right
            if after and (up_to or right in _TIP):
                return TagPhrase(TagWords(after, up_to or ""), sure=True)
            if after and expected and self._is_date(right):
                return TagPhrase(TagWords(after=after), sure=True, days=f"until {right}")
            if up_to and expected and self._is_date(left):
                return TagPhrase(TagWords(up_to=up_to), sure=True, days=f"since {left}")
        return None

    def _tag_name(self, text: str, *, expected: bool) -> str | None:
        """Returns the tag that the text names. Where one is `expected`, a number that no tag has is one too."""
        text = re.sub("^(?:the|our) ", "", text)
        if last := self._last_release(text, expected=expected):
            return last
        with_noun = _WITH_NOUN.fullmatch(text)
        if not with_noun:
            return text if self._is_version(text, expected=expected, has_noun=False) else None
        noun_before, noun_after = with_noun[1], with_noun[4]
        name = with_noun[2] or with_noun[3]
        if "tag" in (noun_before, noun_after) and (self.exists(name) or (expected and noun_before)):
            return name
        return name if self._is_version(name, expected=True, has_noun=True) else None

    def _is_version(self, name: str, *, expected: bool, has_noun: bool) -> bool:
        """Says whether the name stands for a version. `has_noun` says that a word such as "release" is beside it."""
        version = read_version(name)
        if version is None or name.count(" ") > 1 or ".." in name:
            return False
        if " " in name:  # As in "shop 1.5.0".
            return version.package == name.split()[0] and self.exists(name)
        if version.number.startswith("v") and not version.package:
            return True
        if name.isdigit() or self._is_date(name):
            return has_noun and self.exists(name)
        looks_like_one = version.number.startswith("v") or not version.package or version.number.count(".") > 1
        return (looks_like_one and expected) or self.exists(name)

    def _last_release(self, text: str, *, expected: bool) -> str | None:
        """Returns the stand-in for the last release, or for that of a package, if the text asks for one."""
        if text in _ALWAYS_LAST:
            return LAST_RELEASE
        match = _LAST.fullmatch(text) or _LAST_OF.fullmatch(text)
        if not (match and expected):  # "What is the newest tag" asks for the releases, not for the work in one.
            return None
        if match[1] in (None, "stable", "tagged", "published", "official"):
            return LAST_RELEASE
        if match.re is _LAST_OF and self.is_repo(match[1]):  # It is read as a name of its own.
            return None
        of_package = f"{LAST_RELEASE} of {match[1]}"
        return of_package if self.exists(of_package) else None

    def _is_date(self, text: str) -> bool:
        return read_timing(text, Calendar(self.today)) is not None

    def _is_dated_tag(self, text: str) -> bool:
        return bool(re.fullmatch(r"\d{4}-\d\d-\d\d|\d{8}", text)) and self.exists(text)
