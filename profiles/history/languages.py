"""Which languages a commit was written in. Data is no language of whoever checks it in."""

import re
from collections.abc import Sequence

from profiles.history.commits import FileDiff, Nature
from profiles.history.exclusions import Exclusions
from profiles.history.files import is_programming, language_of

_MOST_TYPED = {"JSON": 200, "XML": 300, "YAML": 1_000, "TOML": 1_000, "INI": 1_000, "SQL": 3_000, "HTML": 3_000}
"""More lines than this in one commit are taken for data."""
_MOST_FIXTURE_CODE = 500
_FIXTURES = re.compile(
    r"(?:^|/)(?:_*fixtures?_*|test[_-]?(?:data|fixtures|assets|files)|cassettes|goldens?|snapshots|corpus"
    r"|(?:tests?|specs?)/(?:[^/]++/){0,30}(?:data|resources|expected))/",
    re.IGNORECASE,
)
_DATA = re.compile(r"(?:^|/)(?:data|datasets?)/", re.IGNORECASE)


def languages_of(files: Sequence[FileDiff], exclusions: Exclusions) -> list[str | None]:
    """Returns each file's language, or None for data."""
    languages = [_language(file, exclusions) for file in files]
    if _MOST_TYPED.keys().isdisjoint(languages):
        return languages
    bulk = {name for name, lines in language_lines(files, languages).items() if lines > _MOST_TYPED.get(name, lines)}
    return [None if language in bulk else language for language in languages]


def language_lines(files: Sequence[FileDiff], languages: Sequence[str | None]) -> dict[str, int]:
    """Returns the lines that were added or deleted in each language."""
    lines: dict[str, int] = {}
    for file, language in zip(files, languages, strict=True):
        if language and (file.added or file.deleted):
            lines[language] = lines.get(language, 0) + file.added + file.deleted
    return lines


def _language(file: FileDiff, exclusions: Exclusions) -> str | None:
    if exclusions.languages and (declared := exclusions.declared_language(file.path)):
        return declared
    language = language_of(file.path)
    if language is None or file.nature is Nature.TRANSLATION:
        return None
    if language in ("JSON", "XML") and _DATA.search(file.path):
        return None
    small_code = is_programming(language) and file.added + file.deleted <= _MOST_FIXTURE_CODE
    return language if small_code or not _FIXTURES.search(file.path) else None
