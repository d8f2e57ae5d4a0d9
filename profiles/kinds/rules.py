"""Rules for commits whose author declared no kind: what the files and the subject's plain words settle."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profiles.history.files import FileRole, role_of
from profiles.work.units import Kind

# Identifiers stay whole, so that `test_mode` or `format_date` is not read as a word about tests or formatting.
_WORD = re.compile(r"[a-z][a-z0-9_]*(?:'t)?")


def forms(verbs: str) -> frozenset[str]:
    """Returns each verb with its regular endings. Forms that are not English never occur, so they do no harm."""
    found: set[str] = set()
    for verb in verbs.split():
        found.update((verb, verb + "s"))
        for stem in (verb, verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)):
            found.update((stem + "es", stem + "ed", stem + "ing"))
    return frozenset(found)


_VERBS = {
    form: kind
    for kind, verbs in {
        Kind.FEATURE: "add support implement introduce feat",
        Kind.FIX: "fix bugfix hotfix repair correct prevent handle",
        Kind.REFACTOR: """refactor rename move simplify cleanup clean restructure reorganize reorganise extract inline
            consolidate deduplicate dedupe tidy unify rework rewrite split deprecate modernize""",
        Kind.PERFORMANCE: "optimize optimise speedup vectorize",
        Kind.STYLE: "reformat lint reindent",
        Kind.DOCS: "document clarify reword",
    }.items()
    for form in forms(verbs)
}
_FILLER = frozenset({"also", "minor", "small", "some", "more", "quick", "wip", "a", "an", "further", "code", "bug"})
_RESTRUCTURING = forms("remove drop delete replace convert migrate use reuse switch make merge generalize decouple") | {
    *(form for form, kind in _VERBS.items() if kind is Kind.REFACTOR),
    *("unused", "redundant", "instead"),
}
# "Add a null check" mends something more often than it gives users something new.
_REPAIRS = forms("check guard assert assertion workaround fallback fix quirk")
# Nor does "Add a helper": these are parts of the code, not of the product.
_INTERNALS = forms("helper stub declaration include cast const")
# "Move the call to avoid a deadlock" is not a plain refactor, nor "Add a lock to fix a race" a plain feature.
_MENDS = re.compile(r"\b(?:to|and) (?:fix|avoid|prevent|resolve|work around)\b")
_FIX_NOUNS = frozenset({"fix", "fixes", "bugfix", "hotfix"})

# The words of a subject that is about upkeep whatever its verb: "Fix typo", "Add tests for the parser".
_TOPICS = {
    word: kind
    for kind, words in {
        Kind.DOCS: """typo typos spelling misspelling grammar wording docstring docstrings doc docs documentation readme
            changelog javadoc javadocs godoc kerneldoc comment comments copyright todo todos spdx""",
        Kind.STYLE: """lint lints linter linting pylint eslint flake8 pyflakes ruff clippy gofmt rustfmt prettier isort
            pyink pep8 checkstyle checkpatch whitespace indentation formatting format style nit nits mypy pytype""",
        Kind.TEST: "test tests unittest unittests testcase testcases doctest doctests selftest selftests coverage",
        Kind.CI: "ci travis",
        Kind.BUILD: "build",
    }.items()
    for word in words.split()
}
# These are as often things that a product has: "Add comments to posts", "Fix date format".
_AMBIGUOUS = forms("comment format style build whitespace indentation grammar todo") | {"doc"}
_QUALIFIERS = _FILLER | {"the", "up", "few", "missing", "trailing", "coding", "review", "stale", "outdated", "pr"}
_TOPIC_TAILS = forms("error issue warning failure case fix check update improvement mistake")
_CLAUSE_ENDS = frozenset(
    {"for", "in", "to", "of", "on", "when", "with", "from", "that", "by", "if", "and", "as", "at", "about", "after"}
)

_RELEASE = re.compile(
    r"(?:(?:prepare|start|bump|update|set|release)\w* (?:for |the |to )?)?"
    r"(?:(?:next |dev )?(?:version|release)(?: (?:number|to|for))* ?(?:v?\d\S*)?|v?\d+\.\d\S*)(?: \(#\d+\))?\.?$"
)
# These say nothing of the change, and a guess from its size alone would invent fixes.
_VAGUE = re.compile(
    r"(?:wip|updat\w+(?: \S+)?|(?:internal |minor |small |more )?(?:changes?|tweaks?)|squash\w* commits"
    r"|(?:address|apply)\w* (?:\S+ ){0,3}"
    r"(?:review|comments|feedback|suggestions)\b.*)\.?(?: \(#\d+\))?$"
)
_UPGRADE = re.compile(r"bump(?:s|ed|ing)? |(?:upgrad|updat|(?:un)?pin)\w* .*(?:\bdependenc|\bdeps\b|\bto v?\d+\.\d)")
_SNAKE_CASE = r"[a-z][^\W_]*+_\w++"
_RENAME = re.compile(rf"chang\w+ (?:the )?`?{_SNAKE_CASE}`? (?:to|into|->) `?{_SNAKE_CASE} ?`?(?: \(#\d+\))?\.?$")
_SPEED = re.compile(r"faster|speed(?:s|ing)? ?up|(?:improv|better|boost)\w{0,20} (?:\w+ ){0,3}perf(?:ormance)?\b")
_COMPILERS = forms("compiler compile compilation build clang gcc sparse smatch coccicheck static checker unused")
_IN_PROSE = frozenset({"comments", "comment", "docstring", "docstrings", "doctests", "documentation"})
# These trailers name the commit at fault, or send the change to the branches that take only fixes.
_FIX_TRAILER = re.compile(r"\n(?:Fixes: +[0-9a-f]{7,40} +\(|C[Cc]: +<?stable@)")

_KIND_OF_ROLE = {FileRole.TEST: Kind.TEST, FileRole.CI: Kind.CI, FileRole.BUILD: Kind.BUILD, FileRole.DOCS: Kind.DOCS}
_ASSETS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".pdf")


class ReadSubject(NamedTuple):
    """A subject without its prefix, in lower case."""

    text: str
    words: list[str]
    """Its words, beginning with the verb."""


def read_subject(rest: str) -> ReadSubject:
    text = rest[:200].lower()
    words = _WORD.findall(text.replace("kernel-doc", "kerneldoc"))
    # A scope of several words, as in "query planner: Add hints", is not a prefix but hides the verb.
    if words and words[0] not in _VERBS:
        after_scope = _WORD.findall(text.partition(": ")[2])
        if after_scope and after_scope[0] in _VERBS:
            words = after_scope
    while len(words) > 1 and words[0] in _FILLER:
        del words[0]
    return ReadSubject(text, words)


def kind_from_paths(paths: Sequence[str]) -> Kind | None:
    """Returns the kind of a change to nothing but tests, docs, CI, build files, images and dotfiles at the top."""
    roles = []
    for path in paths:
        role = role_of(path)
        if role in _KIND_OF_ROLE:
            roles.append(role)
        elif role is FileRole.CODE or not (path.startswith(".") or path.endswith(_ASSETS)):
            return None
    if roles:
        return _KIND_OF_ROLE[max(_KIND_OF_ROLE, key=roles.count)]
    return Kind.CHORE if paths else None


def kind_from_subject(subject: ReadSubject) -> Kind | None:
    """Returns the kind that any reader would take from the subject alone, or None where it takes judgement."""
    text, words = subject
    if _RELEASE.match(text) or is_vague(subject):
        return Kind.CHORE
    if not words:
        return None
    if _UPGRADE.match(text):
        return Kind.BUILD
    verb = _VERBS.get(words[0])
    clause, after = _split_after_first_clause(words)
    if not words[0].startswith("support") and (topic := _kind_from_topic(clause, after, verb)):
        return topic
    if verb is not Kind.FIX and _MENDS.search(text):
        return None
    if verb is Kind.FEATURE:
        return None if _may_add_no_feature(clause) else verb
    if "typo" in clause or "typos" in clause or (words[-1] in _IN_PROSE and "in" in words[-3:]):
        return Kind.DOCS
    if clause[-1] in ("warning", "warnings") and not _COMPILERS.isdisjoint(clause):
        return Kind.STYLE
    if verb is not Kind.FIX and _SPEED.search(text):
        return Kind.PERFORMANCE
    if _RENAME.match(text):
        return Kind.REFACTOR
    if verb:
        return verb
    # The verb may come late: "Parser fix", "Allow loopback hosts (fix #12)".
    if words[-1] in _FIX_NOUNS or clause[-1] in _FIX_NOUNS:
        return Kind.FIX
    return None


def is_vague(subject: ReadSubject) -> bool:
    """Says whether the subject is one such as "wip" or "Address review comments"."""
    return _VAGUE.match(subject.text) is not None


def kind_from_trailers(message: str) -> Kind | None:
    return Kind.FIX if _FIX_TRAILER.search(message) else None


def upkeep_kind(subject: ReadSubject) -> Kind:
    """Returns the kind of a change that is neither a feature nor a fix. It is a refactor only if its words say so."""
    return Kind.CHORE if _RESTRUCTURING.isdisjoint(subject.words) else Kind.REFACTOR


def _split_after_first_clause(words: list[str]) -> tuple[list[str], list[str]]:
    for index in range(1, len(words)):
        if words[index] in _CLAUSE_ENDS:
            return words[:index], words[index:]
    return words, []


def _may_add_no_feature(clause: list[str]) -> bool:
    """Says whether the clause is like "Add a check", "Add a helper", "Add missing …" or "Add back …"."""
    if clause[-1] in _REPAIRS or clause[-1] in _INTERNALS:
        return True
    return "missing" in clause[:3] or clause[1:2] == ["back"]


def _kind_from_topic(clause: list[str], after: list[str], verb: Kind | None) -> Kind | None:
    """Returns the kind of upkeep that the first clause's main noun names, if any.

    That noun is `tests` in "Add unit tests for X", but `runner` in "Add test runner".
    """
    end = len(clause)
    while end > 1 and clause[end - 1] in _TOPIC_TAILS:
        end -= 1
    head = clause[end - 1]
    if head in _AMBIGUOUS:
        has_object = bool(after) and (verb is Kind.FEATURE or after[0] in ("of", "when"))
        if has_object or not _QUALIFIERS.issuperset(clause[1 : end - 1]):
            return None
    return _TOPICS.get(head)
