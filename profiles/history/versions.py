"""Reading a tag's name as a package and a version."""

import re
from functools import lru_cache
from typing import NamedTuple

from profiles.text import word_set

_NUMBER = re.compile(r"(?<![^-_/@ ])v?\d|(?<=[a-z])\d++\.\d")
"""Where a version may begin: at the start, after a separator, or straight after a name, as in "go1.21"."""
_DATED = re.compile(
    r"((?:19|20)\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?(0[1-9]|[12]\d|3[01])((?:[-_.t]?\d{1,9}+){0,4}+)z?"
    r"|((?:19|20)\d\d)-(0[1-9]|1[0-2])"
)
_NUMBERED = re.compile(r"(\d{1,9}+(?:[._]\d{1,14}+){0,4}+)([-+._a-z].*)?")
_FINAL = re.compile(r"(?:[-._]?(?:final|release|ga|lts|stable)|[-._]?(?:post|p|patch|hotfix)[-._]?(\d{0,9}))?(?:\+.*)?")
"""What may follow the number of a release. Anything else, such as "-rc.1", marks a preview."""
_PLAIN_WORDS = word_set("release releases rel version versions")
_NO_PACKAGES = word_set("archive backup before canary dev nightly old pre snapshot staging temp test tmp wip")


class TagVersion(NamedTuple):
    package: str
    """In lower case. It is empty where the tag names none."""
    number: str
    """The tag without its package, as it was written."""
    order: tuple[int, ...]
    """The numbers, without zeros at the end, so that 1.2 and 1.2.0 are equal."""
    preview: str = ""
    """What marks it as no release yet, such as "rc1"."""

    @property
    def is_patch(self) -> bool:
        return len(self.order) > 2


@lru_cache(maxsize=50_000)
def read_version(tag: str) -> TagVersion | None:
    """Returns the version that the tag names, or None for a tag such as "before-rewrite" or "build-412"."""
    lowered = tag.lower() if len(tag.lower()) == len(tag) else tag
    for found in list(_NUMBER.finditer(lowered))[:8]:
        start = found.start()
        if lowered[start - 1 : start] == "v":  # As in "shopv1.2".
            start -= 1
        package = _package(lowered[:start])
        if package in _NO_PACKAGES:
            return None
        if version := _version(package, tag[start:]):
            return version
    return None


def _package(prefix: str) -> str:
    """Returns "shop" for "shop-", "release/shop/" and "shop-release-"."""
    package = prefix.rstrip("-_/@ ")
    for word in _PLAIN_WORDS:
        for separator in "-_/ ":
            package = package.removeprefix(word + separator).removesuffix(separator + word)
    return "" if package in _PLAIN_WORDS else package


def _version(package: str, number: str) -> TagVersion | None:
    digits = number.lower().removeprefix("v")
    if dated := _DATED.fullmatch(digits):
        return TagVersion(package, number, _order(re.findall(r"\d+", " ".join(dated.groups("")))))
    numbered = _NUMBERED.fullmatch(digits)
    if not numbered:
        return None
    parts = re.split("[._]", numbered[1])
    ending = numbered[2] or ""
    marked = number[0] in "vV"
    if len(parts) == 1 and not marked and (package or ending):
        return None  # A lone number after a word is a ticket or a build.
    if len(parts) == 1 and re.match(r"[-_/]v?\d++\.", ending):
        return None  # It belongs to the package, as in "api-v2-1.4.0".
    final = _FINAL.fullmatch(ending)
    if not final:
        return TagVersion(package, number, _order(parts), ending.lstrip("-._"))
    if final[1] is not None:  # A hotfix such as "1.2-post1" comes after 1.2 and before every 1.2.x.
        parts = [*parts, *["0"] * (5 - len(parts)), str(int(final[1] or 0) + 1)]
    return TagVersion(package, number, _order(parts))


def _order(parts: list[str]) -> tuple[int, ...]:
    numbers = [int(part) for part in parts]
    while len(numbers) > 1 and numbers[-1] == 0:
        numbers.pop()
    return tuple(numbers)
