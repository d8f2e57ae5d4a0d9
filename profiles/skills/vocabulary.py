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
    """A phrase that points to a skill."""

    skill: str
    needs_context: bool
    """Whether the phrase has other meanings, and so counts only beside other evidence from the skill's area."""


class Vocabulary:
    """All the skills, indexed. A later definition of a name, or of one of its aliases, adds to the first."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        self.definitions = list(definitions)
        self._names: dict[str, str] = {}
        self.areas: dict[str, str] = {}
        self._signs: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        """For each key of a definition and each value under it, the skills that list that value."""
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
        """Returns the name of the skill that a typed topic means, whatever its case, punctuation or plural."""
        key = _key(text)
        if key in self._names:
            return self._names[key]
        return self._names.get(key + "s") if len(key) > 4 else None

    def skills_with(self, key: str, value: str) -> frozenset[str]:
        """Returns the skills that list the value under `kinds` or `roles`."""
        return frozenset(self._signs[key].get(value, ()))

    def skills_of_module(self, ecosystem: str, module: str) -> frozenset[str]:
        """Returns the skills that using a module or one of its parents shows: `torch.distributed` is `torch` too."""
        parts = (ecosystem, *module_parts(module))
        ends = range(2, min(len(parts), self._deepest_module) + 1)
        return frozenset(skill for end in ends for skill in self._modules.get(parts[:end], ()))

    def skills_of_file(self, path: str) -> frozenset[str]:
        """Returns the skills whose `files` have the file's name, its suffix, its stem or one of its folders."""
        lowered = "/" + path.lower()
        name = lowered.rpartition("/")[2]
        patterns = [name, *(folder for folder in self._folders if "/" + folder in lowered)]
        parts = name.split(".")
        for cut in range(1, len(parts)):
            patterns += [".".join(["*", *parts[cut:]]), ".".join([*parts[:cut], "*"])]
        return frozenset(skill for pattern in patterns for skill in self._files.get(pattern, ()))

    def code_signs(self, ecosystem: str) -> Sequence[tuple[bytes, set[str]]]:
        """Returns pieces of code, such as `torch.`, each with the skills that writing it shows."""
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
        ambiguous: dict[str, set[str]] = defaultdict(set)
        for phrase, skills in self._signs["ambiguous"].items():
            ambiguous[_key(phrase)] |= skills

        meanings: dict[tuple[str, ...], set[Mention]] = defaultdict(set)
        for key in ("aliases", "words", "context_words"):
            needs_context = key == "context_words"
            for phrase, skills in self._signs[key].items():
                meant = skills if needs_context else skills - ambiguous[_key(phrase)]
                if not meant:
                    continue
                mentions = {Mention(skill, needs_context) for skill in meant}
                for spelling in spellings(phrase):
                    meanings[spelling] |= mentions
        return Phrases(meanings)


def _key(text: str) -> str:
    return "".join(words_of(text))


def built_in_definitions() -> list[Definition]:
    sources = sorted((files("profiles.skills") / "data").iterdir(), key=lambda source: source.name)
    definitions = []
    for source in sources:
        if source.name.endswith(".toml"):
            definitions += read_definitions(source.read_text(encoding="utf-8"), source.name)
    return definitions


@lru_cache(maxsize=4)
def load_vocabulary(extra_toml: str = "") -> Vocabulary:
    """Returns the built-in skills with a team's own. It raises BylinesError if the team's TOML is wrong."""
    return Vocabulary([*built_in_definitions(), *read_definitions(extra_toml, "team")])
