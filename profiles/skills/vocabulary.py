"""The skills that Bylines knows, indexed by their names and by the signs of each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from profiles.skills.definitions import Definition, read_definitions
from profiles.skills.imports import module_parts
from profiles.skills.phrases import Phrases, spellings, words_of


class Mention(NamedTuple):
    skill: str
    needs_context: bool
    """The phrase has other meanings, so it counts only beside other evidence from the skill's area."""


class Vocabulary:
    """Later definitions of a name, or of one of its aliases, add to the first."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        self.definitions = list(definitions)
        self._names: dict[str, str] = {}
        self.areas: dict[str, str] = {}
        self._signs: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for definition in self.definitions:
            self._add(definition)
        self.phrases = self._index_phrases()
        self._modules: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for module, skills in self._signs["imports"].items():
            self._modules[module_parts(module)] |= skills
        self._deepest_module = max(map(len, self._modules), default=0)
        self._files = {pattern.lower(): skills for pattern, skills in self._signs["files"].items()}
        self._folders = [pattern for pattern in self._files if pattern.endswith("/")]

    def lookup(self, text: str) -> str | None:
        """The one name of a typed topic, whatever its case, punctuation or number."""
        key = _key(text)
        return self._names.get(key) or (self._names.get(key + "s") if len(key) > 4 else None)

    def skills_with(self, key: str, value: str) -> frozenset[str]:
        """The skills that list the value under `kinds` or `roles`."""
        return frozenset(self._signs[key].get(value, ()))

    def skills_of_module(self, ecosystem: str, module: str) -> frozenset[str]:
        """A module also stands for its parents: `torch.distributed` is `torch` too."""
        parts = (ecosystem, *module_parts(module))
        ends = range(2, min(len(parts), self._deepest_module) + 1)
        return frozenset(skill for end in ends for skill in self._modules.get(parts[:end], ()))

    def skills_of_file(self, path: str) -> frozenset[str]:
        lowered = "/" + path.lower()
        name = lowered.rpartition("/")[2]
        patterns = [name, *(folder for folder in self._folders if "/" + folder in lowered)]
        parts = name.split(".")
        for cut in range(1, len(parts)):
            patterns += [".".join(["*", *parts[cut:]]), ".".join([*parts[:cut], "*"])]
        return frozenset(skill for pattern in patterns for skill in self._files.get(pattern, ()))

    def code_signs(self, ecosystem: str) -> Sequence[tuple[bytes, set[str]]]:
        """Pieces of code, such as `torch.`, with the skills that writing them shows."""
        prefix = ecosystem + ":"
        signs = self._signs["code"].items()
        return [(sign.removeprefix(prefix).encode(), skills) for sign, skills in signs if sign.startswith(prefix)]

    def _add(self, definition: Definition) -> None:
        name = self._names.get(_key(definition.name), definition.name)
        self.areas.setdefault(name, definition.area)
        self._signs["aliases"][name].add(name)
        for key, values in definition.lists.items():
            for value in values:
                self._signs[key][value].add(name)
        for alias in (name, *definition.lists["aliases"], *definition.lists["ambiguous"]):
            self._names[_key(alias)] = name
            for spelling in spellings(alias):
                self._names.setdefault("".join(spelling), name)

    def _index_phrases(self) -> Phrases[set[Mention]]:
        meanings: dict[tuple[str, ...], set[Mention]] = defaultdict(set)
        ambiguous = {(_key(phrase), skill) for phrase, skills in self._signs["ambiguous"].items() for skill in skills}
        for key in ("aliases", "words", "context_words"):
            needs_context = key == "context_words"
            for phrase, skills in self._signs[key].items():
                meant = skills if needs_context else {s for s in skills if (_key(phrase), s) not in ambiguous}
                mentions = {Mention(skill, needs_context) for skill in meant}
                for spelling in spellings(phrase) if mentions else ():
                    meanings[spelling] |= mentions
        return Phrases(meanings)


def _key(text: str) -> str:
    return "".join(words_of(text))


def built_in_definitions() -> list[Definition]:
    sources = sorted((files("profiles.skills") / "data").iterdir(), key=lambda source: source.name)
    return [
        definition
        for source in sources
        if source.name.endswith(".toml")
        for definition in read_definitions(source.read_text(encoding="utf-8"), source.name)
    ]


@lru_cache(maxsize=4)
def load_vocabulary(extra_toml: str = "") -> Vocabulary:
    """The built-in skills with a team's own. Raises BylinesError where the team's TOML is wrong."""
    return Vocabulary([*built_in_definitions(), *read_definitions(extra_toml, "team")])
