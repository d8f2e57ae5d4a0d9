"""The people, teams and repositories that can be asked about, indexed by every way of naming them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.questions.vocabulary import is_ordinary
from profiles.people.names import team_key
from profiles.people.typos import is_slip

_Index = dict[str, list[int]]
SUGGESTIONS = 3
_WORD = re.compile(r"[a-z0-9]+")
_HOST = re.compile(r"^(?:[a-z+]+://[^/]+/|[^@/]+@[^:/]+:|[\w-]+(?:\.[\w-]+)+/(?=.+/))")


@dataclass(frozen=True, slots=True)
class KnownPerson:
    id: int
    name: str
    aliases: tuple[str, ...] = ()
    """Other spellings of the name."""
    handles: tuple[str, ...] = ()
    """Logins, local parts of addresses and Slack handles."""
    emails: tuple[str, ...] = ()
    hint: str = ""
    """Tells namesakes apart, such as "acme/api, last active Mar 2026"."""
    other_name: bool = False
    """Whether `name` stands for their usual one, which is known only from a repository that the asker may not see."""
    last_at: int = 0


@dataclass(frozen=True, slots=True)
class KnownRepo:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class KnownTeam:
    id: int
    name: str
    handle: str = ""
    group_id: str | None = None


def fold(name: str) -> str:
    """Lower-case ASCII words, so that "Seán O'Neil-Ward" and "sean oneil ward" are equal."""
    plain = name if name.isascii() else anyascii(name)
    return " ".join(_WORD.findall(plain.lower().replace("'", "")))


def _keys_of(person: KnownPerson) -> tuple[Iterable[str], ...]:
    """Their displayed name, first name, spellings, words and handles."""
    folded = fold(person.name)
    spellings = {folded, *(fold(name) for name in person.aliases if name != person.name)} - {""}
    joined = (spelling.replace(" ", "") for spelling in spellings if " " in spelling)
    return (
        [" ".join(person.name.casefold().split())],
        [folded.partition(" ")[0]],
        spellings,
        {word for spelling in spellings for word in spelling.split()},
        {handle.casefold() for handle in (*person.handles, *person.emails, *joined)},
    )


class Directory:
    """Look-ups give ids in the order in which the people were given."""

    def __init__(
        self, people: Iterable[KnownPerson], repos: Iterable[KnownRepo], earlier: "Directory | None" = None
    ) -> None:
        """Those who were in an `earlier` one, as the same object and in the same order, are not indexed again."""
        self.people = {person.id: person for person in people}
        self.repos = {repo.id: repo for repo in repos}
        self.other_names = {person.id: person.name for person in self.people.values() if person.other_name}
        self.teams: dict[int, KnownTeam] = {}
        self._teams: dict[str, list[int]] = {}
        self._repos: dict[str, list[int]] = defaultdict(list)
        for repo in self.repos.values():
            for key in {fold(repo.name), fold(repo.name.rpartition("/")[2])} - {""}:
                self._repos[key].append(repo.id)
        self._indexes: Sequence[_Index] = self._indexed(earlier)
        self._displayed, self._first_names, self._spellings, self._words, self._handles = self._indexes

    def _indexed(self, earlier: "Directory | None") -> list[_Index]:
        before = earlier.people if earlier else {}
        gone = {key for key, person in before.items() if self.people.get(key) is not person}
        added: list[_Index] = [{}, {}, {}, {}, {}]
        for key, person in self.people.items():
            if before.get(key) is not person:
                for index, texts in zip(added, _keys_of(person), strict=True):
                    for text in texts:
                        index.setdefault(text, []).append(key)
        if earlier is None:
            return added
        indexes = [*map(dict, earlier._indexes)]
        former = [_keys_of(before[key]) for key in gone]
        for at, (index, new) in enumerate(zip(indexes, added, strict=True)):
            for text in set(new).union(*(keys[at] for keys in former)):
                if ids := [key for key in index.pop(text, ()) if key not in gone] + new.get(text, []):
                    index[text] = sorted(ids, key=self._places.__getitem__)
        return indexes

    @cached_property
    def _all_spellings(self) -> list[str]:
        return sorted(self._spellings, key=lambda spelling: self._places[self._spellings[spelling][0]])

    @cached_property
    def _all_words(self) -> list[str]:
        return sorted(self._words.keys() | {key for key in self._handles if "@" not in key})

    @cached_property
    def _places(self) -> dict[int, int]:
        return {key: place for place, key in enumerate(self.people)}

    def with_teams(self, teams: Iterable[KnownTeam]) -> "Directory":
        """A copy that shares the index of people, which takes far longer to make."""
        other = copy(self)
        other.teams, other._teams = {team.id: team for team in teams}, {}
        for team in other.teams.values():
            for key in {team_key(team.name), team_key(team.handle), team.group_id or ""} - {""}:
                other._teams.setdefault(key, []).append(team.id)
        return other

    def teams_named(self, typed: str) -> list[int]:
        """By name, handle or Slack's id, with or without the word "team"."""
        return list(self._teams.get(typed) or self._teams.get(team_key(typed), []))

    def displayed_as(self, typed: str) -> list[int]:
        """Those whose display name is exactly this, but for case."""
        if "@" in typed and self.with_handle(typed):  # A chosen name may look like somebody's address.
            return []
        return list(self._displayed.get(typed.casefold(), ()))

    def with_handle(self, typed: str) -> list[int]:
        """Those with this handle or address."""
        return list(self._handles.get(typed.casefold(), ()))

    def with_full_name(self, typed: str) -> list[int]:
        if "@" in typed:
            return self.displayed_as(typed)
        key = fold(typed)
        spelt = self._spellings.get(key, [])
        shown = [one for one in spelt if fold(self.people[one].name) == key]
        return self.displayed_as(typed) or shown or (list(spelt) if " " in key else [])

    def knows(self, word: str) -> bool:
        """Whether the word is a handle or a part of somebody's name."""
        return word.casefold() in self._handles or self.is_name(word)

    def is_name(self, word: str) -> bool:
        """Whether the word is a part of somebody's name, and not only a handle."""
        return word.casefold() in self._displayed or all(part in self._words for part in fold(word).split() or [""])

    def named(self, typed: str) -> list[int]:
        """Everyone whom the words could mean without a typo. A full name comes before all else."""
        found = self._named(typed)
        # Nobody types an accent by accident.
        accented = [one for one in found if typed.casefold() in self.people[one].name.casefold()]
        return found if typed.isascii() else accented or found

    def _named(self, typed: str) -> list[int]:
        exact = self.with_full_name(typed)
        if exact and typed.isalpha():
            # "Marc" may be the whole of one name and the start of others.
            return exact + [one for one in self._first_names.get(fold(typed), ()) if one not in exact]
        if exact:
            return exact
        handles = self.with_handle(typed)
        if "@" in typed or (handles and not typed.isalpha()):
            return handles
        return list(dict.fromkeys(handles + self._with_words(fold(typed).split())))

    def _with_words(self, words: list[str]) -> list[int]:
        """Those whose name has all the words, in any order. A single letter is an initial."""
        whole = [word for word in words if len(word) > 1]
        if not whole or len(set(whole)) < len(whole):
            return []
        found = self._words.get(whole[0], [])
        for word in whole[1:]:
            others = set(self._words.get(word, ()))
            found = [one for one in found if one in others]
        if initials := {word for word in words if len(word) == 1}:
            return [
                one
                for one in found
                if initials <= {word[0] for word in fold(self.people[one].name).split() if word not in whole}
            ]
        return list(found)

    def mistyped(self, typed: str) -> list[int]:
        """Those whose full name this is but for a slip of the fingers."""
        key = fold(typed)
        near = process.extract(key, self._all_spellings, scorer=OSA.distance, score_cutoff=3, limit=8)
        slips = [name for name, _, _ in near if is_slip(key, name, self._words)]
        return list(dict.fromkeys(one for name in slips for one in self._spellings[name]))

    def nearest_people(self, typed: str) -> list[int]:
        """Returns those whose name this may be an attempt at. A link, a path or a plain word is nobody's."""
        key = fold(typed.partition("@")[0] or typed)
        if not key or "/" in typed:
            return []
        found: list[int] = []
        if " " in key:
            near = process.extract(key, self._all_spellings, scorer=fuzz.ratio, score_cutoff=80, limit=SUGGESTIONS)
            found += [one for name, _, _ in near for one in self._spellings[name]]
            names = [word for word in key.split()[:4] if typed.istitle() or not is_ordinary(word)]
            for sharers in sorted((self._words.get(word, []) for word in names), key=len):
                found += sharers[:SUGGESTIONS]
        elif typed.istitle() or not is_ordinary(key):
            slips = 1 if len(key) < 8 else 2
            words = process.extract(key, self._all_words, scorer=OSA.distance, score_cutoff=slips, limit=SUGGESTIONS)
            found += [one for word, _, _ in words if word[:1] == key[0] for one in self.named(word)[:SUGGESTIONS]]
        return list(dict.fromkeys(found))[:SUGGESTIONS]

    def repos_named(self, typed: str) -> list[int]:
        """By full name, last part or URL."""
        path, hosted = _HOST.subn("", typed.lower())
        parts = path.strip("/").removesuffix(".git").split("/")
        # A link may go on past the repository, to a branch or a file.
        for length in range(min(len(parts), 6), 0, -1) if hosted else (len(parts),):
            name = "/".join(parts[:length])
            if found := self._repos.get(fold(name)):
                return [one for one in found if self.repos[one].name.lower() == name] or list(found)
        bare = self._repos.get(fold(parts[1]), []) if len(parts) == 2 or (hosted and len(parts) > 2) else []
        return [one for one in bare if hosted and "/" not in self.repos[one].name]

    def mistyped_repos(self, typed: str) -> list[int]:
        key = fold(typed)
        near = process.extract(key, list(self._repos), scorer=OSA.distance, score_cutoff=1, limit=SUGGESTIONS)
        slips = [
            name
            for name, _, _ in near
            if re.findall(r"\d", name) == re.findall(r"\d", key)
            and (len(name) >= 6 or (len(name) >= 4 and set(name) == set(key)))
        ]
        return list(dict.fromkeys(one for name in slips for one in self._repos[name]))

    def nearest_repos(self, typed: str) -> list[int]:
        key = fold(_HOST.sub("", typed.lower()))
        near = process.extract(key, list(self._repos), scorer=fuzz.WRatio, score_cutoff=62, limit=SUGGESTIONS * 2)
        return list(dict.fromkeys(one for name, _, _ in near for one in self._repos[name]))[:SUGGESTIONS]
