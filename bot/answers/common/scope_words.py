"""A scope in words, for the first line of a reply and for a subscription."""

from collections.abc import Mapping, Sequence

from bot.questions.directory import Directory
from bot.tools.code.places import repos_named
from profiles.periods import Period, TagPeriod
from profiles.prose import counted, listed, plain
from profiles.scope import Scope
from profiles.work.units import Kind
from storage.history.tables import Repo

_MOST_NAMED = 4
_NOUNS = {
    Kind.FEATURE: ("feature", "features"),
    Kind.FIX: ("fix", "fixes"),
    Kind.REFACTOR: ("refactoring", "refactorings"),
    Kind.PERFORMANCE: ("performance change", "performance changes"),
    Kind.DOCS: ("documentation change", "documentation changes"),
    Kind.CI: ("CI change", "CI changes"),
    Kind.REVERT: ("revert", "reverts"),
    Kind.CHORE: ("chore", "chores"),
}


def kind_nouns(kind: Kind) -> tuple[str, str]:
    """Returns the singular and the plural for a kind of work."""
    return _NOUNS.get(kind, (f"{kind} change", f"{kind} changes"))


def kinds_words(kinds: Sequence[Kind], conjunction: str = "and") -> str:
    """Returns words such as "features and fixes"."""
    return _listed([kind_nouns(kind)[1] for kind in kinds], conjunction)


def some_repos(names: Sequence[str]) -> str:
    """Names one or two repositories, and counts more."""
    return repos_named(names)


def team_words(name: str) -> str:
    """Returns words such as "the payments team", unless the name has the word "team" already."""
    return name if "team" in name.lower().replace("-", " ").split() else f"the {name} team"


def who_words(scope: Scope, directory: Directory) -> str:
    """Returns words such as "the payments team and Ann Example".

    The people are only counted where they are many, or where the directory does not know one of them.
    """
    teams = []
    for team in scope.teams:
        known = directory.teams.get(team)
        teams.append(team_words(known.name) if known else "a former team")
    people = scope.people or ()
    names = [directory.people[person].name for person in people if person in directory.people]
    if len(names) > _MOST_NAMED or len(names) < len(people) or not (names or teams):
        names = [counted(len(people), "person", "people")]
    return _listed([*teams, *names])


def place_words(scope: Scope, directory: Directory) -> str:
    """Returns words such as " in src/sync of acme/app", or nothing where the scope names no place."""
    words = _place(scope, directory)
    return f" in {words}" if words else ""


def what_words(scope: Scope, *, with_kinds: bool = True) -> str:
    """Returns words such as " on “caching” (fixes only)", or nothing where the scope has no topic and no kind."""
    words = f" on “{scope.topic}”" if scope.topic else ""
    if scope.kinds and with_kinds:
        words += f" ({kinds_words(scope.kinds)} only)"
    return words


def without_words(scope: Scope, directory: Directory) -> str:
    """Returns words such as ", leaving out acme/app and fixes", or nothing where the scope leaves nothing out."""
    without = scope.left_out
    left_out = []
    if not without.everybody:
        left_out.append(who_words(without, directory))
    left_out += _repos(without, directory)
    left_out += without.paths
    if without.topic:
        left_out.append(f"work on “{without.topic}”")
    left_out += [kind_nouns(kind)[1] for kind in without.kinds]
    return f", leaving out {_listed(left_out)}" if left_out else ""


def off_branch_words(period: Period | None, repos: Mapping[int, Repo]) -> str:
    """Returns the sentence that explains why a count is lower than git's for a range of tags, or nothing."""
    if not isinstance(period, TagPeriod) or not period.off_branch or period.repo not in repos:
        return ""
    amount = counted(period.off_branch, "more commit")
    verb, them = ("is", "it") if period.off_branch == 1 else ("are", "them")
    branch = repos[period.repo].read_branch
    return f"Git has {amount} {period.label} that {verb} not on {branch}, the branch that I read, so I left {them} out."


def _place(scope: Scope, directory: Directory) -> str:
    repos = some_repos(_repos(scope, directory)) if scope.repos is not None else ""
    return " of ".join(filter(None, (_listed(scope.paths), repos)))


def _repos(scope: Scope, directory: Directory) -> list[str]:
    return sorted(directory.repos[repo].name for repo in scope.repos or () if repo in directory.repos)


def _listed(words: Sequence[str], conjunction: str = "and") -> str:
    return plain(listed(words, conjunction))
