"""Reading a profile page that was saved as text from a hosted contributor-profile service."""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from profiles.errors import BylinesError
from profiles.imports.glued_lists import split_glued, without_repeats
from profiles.periods import MONTH_NAMES

LARGEST_PAGE = 2_000_000
_LONGEST_LISTS = 30_000

_PROFILE = "PROFILE"
_STATISTICS = "Overall Statistics"
_NETWORK = "Your Network"
_HISTORY = "Work History"
_QUALITY = "Quality Metrics"
_SKILLS = "Skills & Technologies"
_CLOSING = "Repositories Contributed To"
_HEADINGS = {_PROFILE, _STATISTICS, _NETWORK, _HISTORY, "Activity", _QUALITY, _SKILLS, _CLOSING}
_LANGUAGE_LABELS = ("Languages Used", "Programming Languages")
_SKILL_LABELS = ("Technical Skills",)
_MONTHS = {spelling: n for n, name in enumerate(MONTH_NAMES, 1) for spelling in (name, name[:3])}
_MONTHS["Sept"] = 9
_MONTH = "|".join(_MONTHS)

# The page runs the heading that follows the size of the network into the same line.
_GLUED_HEADING = re.compile(r"(?m)^([\d, ]{1,20} (?:people|person)) ?(?=[A-Z])")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff]")
# Normalising sorts a run of accents in quadratic time, so it is given one short stretch at a time.
_ACCENTED = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,500}")
_COUNT = re.compile(r"\d{1,9}|\d{1,3}(?:[, ]\d{3}){1,2}", re.ASCII)
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,4})?) ?%")
_ACTIVE_SPAN = re.compile(rf"(?:{_MONTH}) \d{{4}} ?[–—-] ?(?:(?:{_MONTH}) \d{{4}}|Present)")
_MONTH_HEADING = re.compile(rf"(?:{_MONTH}) \d{{4}}")
_MONTH_COUNTS = re.compile(r"(\S[\d,. ]{0,14}[KkM]?) Commits?(?: ?[•·] ?\S[\d,. ]{0,14}[KkM]? [A-Za-z]+)*")
_MONTH_FEATURES = re.compile(r"[•·] ?([^•·]+) Features?")
_MONTH_ENTRY = re.compile(rf"({_MONTH}) \d\d?, (\d{{4}}) ?(.*)")
_ORGANISATION = re.compile(r"@([\w.-]+\.(?:xn--[a-z0-9-]*[a-z]|[^\W\d_]+)) ?(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Totals:
    commits: int
    lines: int
    features: int
    bugs: int
    active_months: int


@dataclass(frozen=True, slots=True)
class PageMonth:
    month: str
    """`YYYY-MM`."""
    commits: int
    features: int
    text: str


@dataclass(frozen=True, slots=True)
class Network:
    """The counts of the people around somebody. None stands for what the page leaves out."""

    people: int | None = None
    domain: str | None = None
    same_organisation: int | None = None
    shared_repositories: int | None = None


@dataclass(frozen=True, slots=True)
class Scores:
    """Percentages from 0 to 100. None stands for what the page leaves out."""

    correctness: float | None
    maintainability: float | None
    architecture: float | None
    performance: float | None


@dataclass(frozen=True, slots=True)
class Page:
    repos: tuple[str, ...]
    """At least one. The page does not say which of them a month's work was in."""
    name: str
    summary: str
    totals: Totals
    months: tuple[PageMonth, ...]
    """Oldest first."""
    languages: tuple[str, ...]
    skills: tuple[str, ...]
    network: Network
    scores: Scores
    ai_usage: float | None


def parse_page(data: bytes) -> Page:
    """Reads a whole page, or raises an error that says what is wrong with it."""
    sections = _sections(_lines(_decode(data)))
    if not sections[_PROFILE]:
        raise _refusal("it names no person")
    name, *paragraphs = sections[_PROFILE]
    summary = " ".join(dict.fromkeys(paragraphs))
    months = _months(sections.get(_HISTORY, []))
    prose = " ".join([summary, *(month.text for month in months)])
    # The repositories' cards are saved above the profile, where the person's name ends them, or below it.
    cards = [
        line
        for line in sections[""] + sections[_CLOSING]
        if line.lower() != name.lower() and not line.startswith("Overview of")
    ]
    lists = sections.get(_SKILLS, []) + cards
    quality = sections.get(_QUALITY, [])
    return Page(
        repos=_repos(cards),
        name=name,
        summary=summary,
        totals=_totals(sections[_STATISTICS]),
        months=months,
        languages=_listed(lists, _LANGUAGE_LABELS, prose),
        skills=_listed(lists, _SKILL_LABELS, prose),
        network=_network(sections.get(_NETWORK, [])),
        scores=Scores(
            correctness=_percent(quality, "Correctness"),
            maintainability=_percent(quality, "Maintainability"),
            architecture=_percent(quality, "Architecture"),
            performance=_percent(quality, "Performance"),
        ),
        ai_usage=_percent(quality, "AI Usage"),
    )


def _totals(lines: list[str]) -> Totals:
    def count_of(label: str) -> int:
        return _count(_value(lines, label), label)

    return Totals(
        commits=count_of("Commits"),
        lines=count_of("Lines of code"),
        features=count_of("Features"),
        bugs=count_of("Bugs"),
        active_months=count_of("Activity Months"),
    )


def _refusal(cause: str) -> BylinesError:
    return BylinesError(f"Cannot read the page: {cause}. Save one whole profile page as plain text and try again.")


def _decode(data: bytes) -> str:
    """Returns the page's text, in whichever encoding a browser or an editor saved it."""
    if len(data) > LARGEST_PAGE:
        raise _refusal(f"it is larger than {LARGEST_PAGE // 1_000_000} MB")
    try:
        if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            return data.decode("utf-32")
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16")
        if data.count(0) > len(data) // 4:
            # It is UTF-16 without a mark, in which every other byte of Latin text is zero.
            is_little_endian = data[1::2].count(0) > data[::2].count(0)
            return data.decode("utf-16-le" if is_little_endian else "utf-16-be")
        try:
            return data.decode()
        except UnicodeDecodeError:
            # Every page has a dash between two months. If that is UTF-8, the file is damaged, not in another encoding.
            if "–".encode() in data:
                raise
            return data.decode("cp1252")
    except UnicodeDecodeError:
        raise _refusal("it is cut short, damaged, or not text in UTF-8, UTF-16 or Windows-1252") from None


def _lines(text: str) -> list[str]:
    """Returns the lines that have any text, without invisible characters and with single spaces."""
    composed = _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), _INVISIBLE.sub("", text))
    lines = (" ".join(line.split()) for line in composed.splitlines())
    return _GLUED_HEADING.sub("\\1\n", "\n".join(filter(None, lines))).splitlines()


def _sections(lines: list[str]) -> Mapping[str, list[str]]:
    """Returns the lines under each heading. Those above the first heading are under ""."""
    if not lines:
        raise _refusal("it is empty")
    blocks: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        if line in _HEADINGS:
            blocks.append((line, []))
        else:
            blocks[-1][1].append(line)
    sections: dict[str, list[str]] = {}
    for heading, body in blocks:
        if heading == _PROFILE and _CLOSING in sections:
            raise _refusal("it holds more than one page")
        if sections.get(heading) and body and sections[heading] != body:
            raise _refusal(f'it has two different "{heading}" sections')
        sections[heading] = sections.get(heading) or body
    if _PROFILE not in sections:
        raise _refusal(f'it has no "{_PROFILE}" heading, so it is cut short or is no profile page')
    if _CLOSING not in sections or _is_cut_overview(lines[-1]):
        raise _refusal(f'it is cut short, before the end of "{_CLOSING}"')
    if _STATISTICS not in sections:
        raise _refusal(f'it has no "{_STATISTICS}" section')
    return sections


def _is_cut_overview(line: str) -> bool:
    """Says whether the line is only the start of the page's closing sentence, "Overview of … timeline"."""
    begins_it = line.startswith("Overview") or "Overview".startswith(line)
    return begins_it and "timeline" not in line


def _repos(cards: list[str]) -> tuple[str, ...]:
    """Returns the repositories' names. Each stands above the span of months in which the person worked on it."""
    names = [line for line, following in pairwise(cards) if _ACTIVE_SPAN.fullmatch(following)]
    if not names or any(" " in name for name in names):
        raise _refusal("a repository's name and months are missing")
    return tuple(dict.fromkeys(names))


def _value(lines: list[str], label: str) -> str | None:
    """Returns what follows the label, on the same line or on the next, or None if the label is not there."""
    pattern = re.compile(rf"{label.removesuffix('s')}s?(?![a-z]| [a-z]):? ?(.*)")
    for line, following in pairwise([*lines, ""]):
        if found := pattern.fullmatch(line):
            return found[1] or following
    return None


def _count(text: str | None, what: str) -> int:
    if text is None:
        raise _refusal(f'"{what}" is missing')
    if not _COUNT.fullmatch(text):
        raise _refusal(f'"{what}" is {text[:20]!r}, not an exact count')
    return int(text.replace(",", "").replace(" ", ""))


def _percent(lines: list[str], label: str) -> float | None:
    text = _value(lines, label)
    if text is None or text in ("N/A", "-", "–", "—"):
        return None
    found = _PERCENT.fullmatch(text)
    percent = float(found[1].replace(",", ".")) if found else None
    if percent is None or percent > 100:
        raise _refusal(f'"{label}" is {text[:20]!r}, not a percentage')
    return percent


def _months(lines: list[str]) -> tuple[PageMonth, ...]:
    """Reads the work history, oldest month first. A month may be there twice, if it is the same both times."""
    months: dict[str, PageMonth] = {}
    for counts, *text in _entries(lines):
        month = _month(counts, text)
        if months.setdefault(month.month, month) != month:
            raise _refusal(f"it has two different entries for {month.month}")
    return tuple(months[key] for key in sorted(months))


def _entries(lines: list[str]) -> list[list[str]]:
    """Groups the history's lines into entries, each a line of counts and then a date with its text.

    The months' headings between the entries come in no fixed order, so they are left out.
    """
    entries: list[list[str]] = []
    for line in lines:
        if _MONTH_COUNTS.fullmatch(line):
            entries.append([line])
        elif _MONTH_ENTRY.match(line) and not _may_take_date(entries, line):
            raise _refusal(f'an entry under "{_HISTORY}" has no count of commits')
        elif entries and not _MONTH_HEADING.fullmatch(line):
            entries[-1].append(line)
    return entries


def _may_take_date(entries: list[list[str]], line: str) -> bool:
    """Says whether a dated line belongs to the last entry, which has only its counts so far, or that same line."""
    if not entries:
        return False
    text = entries[-1][1:]
    return text in ([], [line])


def _month(counts: str, text: list[str]) -> PageMonth:
    dated = _MONTH_ENTRY.fullmatch(" ".join(dict.fromkeys(text)))
    if not dated:
        raise _refusal(f'an entry under "{_HISTORY}" has no date')
    name, year, words = dated.groups()
    key = f"{year}-{_MONTHS[name]:02}"
    commits = _count(counts.partition(" Commit")[0], f"Commits in {key}")
    found = _MONTH_FEATURES.search(counts)
    features = _count(found[1], f"Features in {key}") if found else 0
    return PageMonth(key, commits, features, words)


def _listed(lines: list[str], labels: tuple[str, ...], prose: str) -> tuple[str, ...]:
    """Returns the items of all the lists under any of those labels, each once."""
    lists: dict[str, None] = {}
    for label, line, following in zip(lines, lines[1:], [*lines[2:], ""], strict=False):
        # After an empty list comes the next label or a repository's name.
        is_list = line not in _LANGUAGE_LABELS + _SKILL_LABELS and not _ACTIVE_SPAN.fullmatch(following)
        if label in labels and is_list:
            lists[line] = None
    if sum(map(len, lists)) > _LONGEST_LISTS:
        raise _refusal(f'the lists under "{labels[0]}" are longer than {_LONGEST_LISTS:,} characters')
    items = []
    for line in lists:
        items += split_glued(line, prose)
    return without_repeats(items)


def _network(lines: list[str]) -> Network:
    people = domain = colleagues = None
    for line, following in pairwise([*lines, ""]):
        if line.endswith((" people", " person")):
            people = _count(line.rpartition(" ")[0], _NETWORK)
        elif found := _ORGANISATION.fullmatch(line):
            domain = found[1].lower()
            colleagues = _count(found[2] or following, "Same Organization")
    shared = _value(lines, "Shared Repositories")
    return Network(people, domain, colleagues, None if shared is None else _count(shared, "Shared Repositories"))
