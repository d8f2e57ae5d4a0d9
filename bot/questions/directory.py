"""The people, teams and repositories that can be asked about, indexed by every way of naming them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.questions.vocabulary import is_ordinary
from profiles.people.names import team_key
from profiles.people.typos import is_slip

_Index = dict[str, list[int]]
"""The ids of the people whom each key names."""
SUGGESTIONS = 3
_WORD = re.compile(r"[a-z0-9]+")
_SHORTEST_BEGINNING = 3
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
    """Words that tell namesakes apart, such as "acme/api, last active Mar 2026"."""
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
    """Returns a name as lower-case ASCII words, so that "Seán O'Neil-Ward" and "sean oneil ward" are equal."""
    plain = name if name.isascii() else anyascii(name)
    return " ".join(_WORD.findall(plain.lower().replace("'", "")))


def _keys_of(person: KnownPerson) -> tuple[Iterable[str], ...]:
    """Returns the person's keys for each index: display name, first name, spellings, words and handles."""
    displayed = " ".join(person.name.casefold().split())
    folded = fold(person.name)
    first_name = folded.partition(" ")[0]
    spellings = {folded} | {fold(alias) for alias in person.aliases if alias != person.name}
    spellings.discard("")
    words = set(" ".join(spellings).split())
    run_together = [spelling.replace(" ", "") for spelling in spellings if " " in spelling]
    handles = {handle.casefold() for handle in (*person.handles, *person.emails, *run_together)}
    return [displayed], [first_name], spellings, words, handles


def _index(people: Iterable[KnownPerson]) -> list[_Index]:
    """Returns the five indexes of these people, in the order of `_keys_of`."""
    indexes: list[_Index] = [{}, {}, {}, {}, {}]
    for person in people:
        for index, keys in zip(indexes, _keys_of(person), strict=True):
            for key in keys:
                index.setdefault(key, []).append(person.id)
    return indexes


def _ids_under(index: _Index, keys: Iterable[str]) -> list[int]:
    """Returns the ids that any of the keys has, in order and each once."""
    ids = chain.from_iterable(index[key] for key in keys)
    return list(dict.fromkeys(ids))


class Directory:
    """Finds people, teams and repositories by name. People's ids come in the order in which they were given."""

    def __init__(
        self, people: Iterable[KnownPerson], repos: Iterable[KnownRepo], earlier: "Directory | None" = None
    ) -> None:
        """Indexes the people and repositories.

        The indexes of an `earlier` directory are reused for the people who are the same objects in both. Those people
        must be in the same order.
        """
        self.people = {person.id: person for person in people}
        self.repos = {repo.id: repo for repo in repos}
        self.other_names = {person.id: person.name for person in self.people.values() if person.other_name}
        self.teams: dict[int, KnownTeam] = {}
        self._teams: dict[str, list[int]] = {}
        self._repos: dict[str, list[int]] = defaultdict(list)
        for repo in self.repos.values():
            for key in {fold(repo.name), fold(repo.name.rpartition("/")[2])} - {""}:
                self._repos[key].append(repo.id)
        self._indexes: Sequence[_Index] = self._updated_indexes(earlier) if earlier else _index(self.people.values())
        self._displayed, self._first_names, self._spellings, self._words, self._handles = self._indexes

    def _updated_indexes(self, earlier: "Directory") -> list[_Index]:
        """Returns copies of the earlier directory's indexes, brought up to date for the people who differ."""
        removed = [person for person in earlier.people.values() if self.people.get(person.id) is not person]
        added = [person for person in self.people.values() if earlier.people.get(person.id) is not person]
        removed_ids = {person.id for person in removed}
        indexes = [dict(index) for index in earlier._indexes]
        for index, of_removed, of_added in zip(indexes, _index(removed), _index(added), strict=True):
            for key in of_removed.keys() | of_added.keys():
                ids = [one for one in index.pop(key, ()) if one not in removed_ids]
                ids += of_added.get(key, [])
                if ids:
                    index[key] = sorted(ids, key=self._places.__getitem__)
        return indexes

    @cached_property
    def _all_spellings(self) -> list[str]:
        return sorted(self._spellings, key=lambda spelling: self._places[self._spellings[spelling][0]])

    @cached_property
    def _all_words(self) -> list[str]:
        return sorted(self._words.keys() | {key for key in self._handles if "@" not in key})

    @cached_property
    def _places(self) -> dict[int, int]:
        """Each person's position in the order in which the people were given."""
        return {key: place for place, key in enumerate(self.people)}

    def with_teams(self, teams: Iterable[KnownTeam]) -> "Directory":
        """Returns a copy with these teams. It shares the indexes of people, which take far longer to make."""
        other = copy(self)
        other.teams = {team.id: team for team in teams}
        other._teams = {}
        for team in other.teams.values():
            for key in {team_key(team.name), team_key(team.handle), team.group_id or ""} - {""}:
                other._teams.setdefault(key, []).append(team.id)
        return other

    def teams_named(self, typed: str) -> list[int]:
        """Returns the teams with this name, handle or Slack id. The word "team" in a name is optional."""
        return list(self._teams.get(typed) or self._teams.get(team_key(typed), []))

    def displayed_as(self, typed: str) -> list[int]:
        """Returns the people whose display name is exactly this, but for case."""
        if "@" in typed and self.with_handle(typed):  # A chosen name may look like somebody's address.
            return []
        return list(self._displayed.get(typed.casefold(), ()))

    def with_handle(self, typed: str) -> list[int]:
        """Returns the people with this handle or address."""
        return list(self._handles.get(typed.casefold(), ()))

    def with_full_name(self, typed: str) -> list[int]:
        """Returns the people whose whole name this is. A display name comes before other spellings."""
        displayed = self.displayed_as(typed)
        if displayed or "@" in typed:
            return displayed
        key = fold(typed)
        with_spelling = self._spellings.get(key, [])
        if shown_so := [one for one in with_spelling if fold(self.people[one].name) == key]:
            return shown_so
        return list(with_spelling) if " " in key else []

    def knows(self, word: str) -> bool:
        """Says whether the word is a handle or a part of somebody's name."""
        return word.casefold() in self._handles or self.is_name(word)

    def is_name(self, word: str) -> bool:
        """Says whether the word is a part of somebody's name, and not only a handle."""
        if word.casefold() in self._displayed:
            return True
        parts = fold(word).split()
        return bool(parts) and all(part in self._words for part in parts)

    def named(self, typed: str) -> list[int]:
        """Returns everyone whom the words could mean without a typo. A full name comes before all else."""
        found = self._named_ignoring_accents(typed)
        if typed.isascii():
            return found
        # Nobody types an accent by accident.
        with_the_accents = [one for one in found if typed.casefold() in self.people[one].name.casefold()]
        return with_the_accents or found

    def _named_ignoring_accents(self, typed: str) -> list[int]:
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
        """Returns the people whose name has all the words, in any order. A single letter is an initial."""
        whole_words = [word for word in words if len(word) > 1]
        initials = {word for word in words if len(word) == 1}
        if not whole_words or len(set(whole_words)) < len(whole_words):
            return []
        found = list(self._words.get(whole_words[0], ()))
        for word in whole_words[1:]:
            with_word = set(self._words.get(word, ()))
            found = [one for one in found if one in with_word]
        if initials:
            return [one for one in found if initials <= self._initials_besides(one, whole_words)]
        return found

    def _initials_besides(self, person: int, words: list[str]) -> set[str]:
        """Returns the first letters of the other words in the person's name."""
        return {word[0] for word in fold(self.people[person].name).split() if word not in words}

    def mistyped(self, typed: str) -> list[int]:
        """Returns the people whose full name this is but for a slip of the fingers."""
        key = fold(typed)
        near = process.extract(key, self._all_spellings, scorer=OSA.distance, score_cutoff=3, limit=8)
        slips = [name for name, _, _ in near if is_slip(key, name, self._words)]
        return _ids_under(self._spellings, slips)

    def nearest_people(self, typed: str) -> list[int]:
        """Returns those whose name this may be an attempt at. A link, a path or a plain word is nobody's."""
        key = fold(typed.partition("@")[0] or typed)
        if not key or "/" in typed:
            return []
        found: list[int] = []
        if " " in key:
            near = process.extract(key, self._all_spellings, scorer=fuzz.ratio, score_cutoff=80, limit=SUGGESTIONS)
            found += _ids_under(self._spellings, [name for name, _, _ in near])
            names = [word for word in key.split()[:4] if typed.istitle() or not is_ordinary(word)]
            namesakes = [self._words.get(word, []) for word in names]
            for people in sorted(namesakes, key=len):  # The rarest name tells most.
                found += people[:SUGGESTIONS]
        elif typed.istitle() or not is_ordinary(key):
            # People shorten a handle, as in "marcono" for Marcono1234.
            longer = (word for word in self._all_words if len(key) >= _SHORTEST_BEGINNING and word.startswith(key))
            for word in islice(longer, SUGGESTIONS):
                found += self.named(word)[:SUGGESTIONS]
            slips = 1 if len(key) < 8 else 2
            words = process.extract(key, self._all_words, scorer=OSA.distance, score_cutoff=slips, limit=SUGGESTIONS)
            for word, _, _ in words:
                if word.startswith(key[0]):
                    found += self.named(word)[:SUGGESTIONS]
        return list(dict.fromkeys(found))[:SUGGESTIONS]

    def repos_named(self, typed: str) -> list[int]:
        """Returns the repositories with this full name, last part of a name, or URL."""
        path, has_host = _HOST.subn("", typed.lower())
        parts = path.strip("/").removesuffix(".git").split("/")
        # A link may go on past the repository, to a branch or a file.
        lengths = range(min(len(parts), 6), 0, -1) if has_host else [len(parts)]
        for length in lengths:
            name = "/".join(parts[:length])
            if found := self._repos.get(fold(name)):
                exact = [one for one in found if self.repos[one].name.lower() == name]
                return exact or list(found)
        if not has_host or len(parts) < 2:
            return []
        # A link has an owner even if the repository was added without one.
        return [one for one in self._repos.get(fold(parts[1]), []) if "/" not in self.repos[one].name]

    def mistyped_repos(self, typed: str) -> list[int]:
        """Returns the repositories whose name this is but for one slip of the fingers."""
        key = fold(typed)
        near = process.extract(key, list(self._repos), scorer=OSA.distance, score_cutoff=1, limit=SUGGESTIONS)
        return _ids_under(self._repos, [name for name, _, _ in near if _may_be_typo_of_repo(key, name)])

    def nearest_repos(self, typed: str) -> list[int]:
        """Returns a few repositories with a similar name, to suggest for one that is unknown."""
        key = fold(_HOST.sub("", typed.lower()))
        near = process.extract(key, list(self._repos), scorer=fuzz.WRatio, score_cutoff=62, limit=SUGGESTIONS * 2)
        return _ids_under(self._repos, [name for name, _, _ in near])[:SUGGESTIONS]


def _may_be_typo_of_repo(typed: str, name: str) -> bool:
    """Says whether one slip is likelier than another name. Other digits, or other letters in a short name, are not."""
    if re.findall(r"\d", name) != re.findall(r"\d", typed):
        return False
    return len(name) >= 6 or (len(name) >= 4 and set(name) == set(typed))
