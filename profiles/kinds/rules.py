"""Rules for commits whose author declared no kind: what the files and the subject's plain words settle."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profiles.files import Role, role_of
from profiles.work import Kind

# Identifiers stay whole, so that `test_mode` or `format_date` is not read as a word about tests or formatting.
WORD = re.compile(r"[a-z][a-z0-9_]*(?:'t)?")


def forms(verbs: str) -> frozenset[str]:
    """Each verb with its regular endings. Forms that are not English never occur, so they do no harm."""
    return frozenset(
        form
        for verb in verbs.split()
        for stem in (verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
        for form in (verb, verb + "s", stem + "es", stem + "ed", stem + "ing")
    )


_VERBS = {
    form: kind
    for kind, verbs in {
        Kind.FEATURE: "add support implement introduce",
        Kind.FIX: "fix bugfix hotfix repair correct prevent",
        Kind.REFACTOR: """refactor rename move simplify cleanup clean restructure reorganize reorganise extract inline
            consolidate deduplicate dedupe tidy factor unify rework rewrite split deprecate modernize""",
        Kind.PERFORMANCE: "optimize optimise speed speedup accelerate vectorize",
        Kind.STYLE: "reformat lint reindent",
        Kind.DOCS: "document clarify reword",
    }.items()
    for form in forms(verbs)
}
_REMOVING = forms("remove drop delete kill")
_FILLER = frozenset(
    {"also", "minor", "small", "some", "more", "quick", "wip", "a", "further", "finally", "code", "bug"}
)

# The words of a subject that is about upkeep whatever its verb: "Fix typo", "Add tests for the parser".
_TOPICS = {
    word: kind
    for kind, words in {
        Kind.DOCS: """typo typos spelling misspelling grammar wording docstring docstrings doc docs documentation readme
            changelog javadoc javadocs godoc kerneldoc comment comments copyright""",
        Kind.STYLE: """lint lints linter linting pylint eslint flake8 pyflakes ruff clippy gofmt rustfmt prettier isort
            pyink pep8 checkstyle checkpatch whitespace whitespaces indentation formatting format style nit nits mypy
            pytype typing""",
        Kind.TEST: "test tests unittest unittests testcase testcases doctest doctests selftest selftests coverage",
        Kind.CI: "ci travis",
        Kind.BUILD: "build",
    }.items()
    for word in words.split()
}
# These are as often things that a product has ("Add comments to posts", "Fix date format").
_AMBIGUOUS = frozenset({"comment", "comments", "format", "formatting", "style", "build", "typing", "whitespace", "doc"})
_QUALIFIERS = _FILLER | {"the", "up", "few", "missing", "trailing", "coding", "review", "stale", "outdated", "pr"}
_CLAUSE_ENDS = frozenset({"for", "in", "to", "of", "on", "when", "with", "from", "that", "by", "if", "and", "as", "at"})
_TOPIC_TAILS = frozenset(
    ["error", "errors", "issue", "issues", "warning", "warnings", "failure", "failures", "case", "cases", "fix", "fixes", "check", "checks"]
)
_SPEED = re.compile(r"\b(?:faster|speed ?up|(?:improve|better|boost)\w* (?:\w+ ){0,3}perf(?:ormance)?\b)")
_RELEASE = re.compile(
    r"(?:(?:prepare|start|bump|update|set|release)\w* (?:for |the |to )?)?"
    r"(?:(?:next |dev )?(?:version|release)(?: (?:number|to|for))* ?(?:v?\d\S*)?|v?\d+\.\d\S*)(?: \(#\d+\))?\.?$"
)
_UPGRADE = re.compile(r"bump|(?:upgrade|update|(?:un)?pin)\w* .*(?:\bdependenc|\bdeps\b|\bto v?\d+\.\d)")
_KIND_OF_ROLE = {Role.TEST: Kind.TEST, Role.CI: Kind.CI, Role.BUILD: Kind.BUILD, Role.DOCS: Kind.DOCS}


class Subject(NamedTuple):
    """A subject without its prefix, in lower case."""

    text: str
    words: list[str]
    """From the verb on."""


def read_subject(rest: str) -> Subject:
    text = rest[:200].lower()
    words = WORD.findall(text)
    while len(words) > 1 and words[0] in _FILLER:
        del words[0]
    return Subject(text, words)


def kind_from_paths(paths: Sequence[str]) -> Kind | None:
    """The kind of a change that touches only tests, docs, CI, build files or the repository's own dotfiles."""
    roles = set(map(role_of, paths))
    if not roles or Role.CODE in roles:
        return None
    if roles <= _KIND_OF_ROLE.keys() or all(role_of(path) in _KIND_OF_ROLE or path[:1] == "." for path in paths):
        return next((kind for role, kind in _KIND_OF_ROLE.items() if role in roles), Kind.CHORE)
    return None


def kind_from_subject(subject: Subject) -> Kind | None:
    """The kind that any reader would take from the subject alone, or None where it takes judgement."""
    if _RELEASE.match(subject.text):
        return Kind.CHORE
    if not subject.words:
        return None
    if _UPGRADE.match(subject.text):
        return Kind.BUILD
    verb = _VERBS.get(subject.words[0])
    if topic := _topic(subject.words, verb):
        return topic
    if verb is not Kind.FEATURE and _SPEED.search(subject.text):
        return Kind.PERFORMANCE
    if verb is Kind.FEATURE and "missing" in subject.words[1:3]:
        return None
    return verb


def upkeep_kind(subject: Subject, paths: Sequence[str]) -> Kind:
    """The nearest kind for a change that is neither a feature nor a fix."""
    touches_code = Role.CODE in map(role_of, paths)
    removes = bool(subject.words) and subject.words[0] in _REMOVING
    return Kind.REFACTOR if touches_code or (removes and not paths) else Kind.CHORE


def _topic(words: list[str], verb: Kind | None) -> Kind | None:
    """Reads the head of the first clause: `tests` in "Add unit tests for X", but `runner` in "Add test runner"."""
    end = next((index for index, word in enumerate(words) if index and word in _CLAUSE_ENDS), len(words))
    while end > 1 and words[end - 1] in _TOPIC_TAILS:
        end -= 1
    head = words[end - 1]
    if head in _AMBIGUOUS:
        if not _QUALIFIERS.issuperset(words[1 : end - 1]):
            return None
        if verb is Kind.FEATURE and end < len(words):
            return None
    return _TOPICS.get(head)
