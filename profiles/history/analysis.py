"""From a commit's message and diff to everything that is stored about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from pydantic_core import to_json

from profiles.history.areas import area_of
from profiles.history.commits import LINES_UNKNOWN, Commit, Diff, FileChange, FileDiff, Nature
from profiles.history.copies import content_of
from profiles.history.exclusions import Exclusions, Rule
from profiles.history.files import FileRole, role_of
from profiles.history.languages import language_lines, languages_of
from profiles.history.reasons import reason_in
from profiles.history.references import Merge, blamed_commits, mentioned_numbers, squashed_pull, subject_of
from profiles.history.written import divide
from profiles.kinds.classify import classify
from profiles.people.trailers import read_credits
from profiles.search.terms import commit_terms
from profiles.skills.detect import detect_skills
from profiles.skills.vocabulary import load_vocabulary
from profiles.text import one_line
from profiles.work import quality
from profiles.work.units import Kind

RULES_VERSION = 2
"""Raise it with any rule that changes what is stored: every repository is then read again at its next sync."""
_MAIN_FILES = 20
_LEAST_NEW_FILE = 20


class Details(TypedDict, total=False):
    """The facts about a commit that no query filters on. Empty ones are left out."""

    languages: dict[str, int]
    skills: dict[str, int]
    left_out: dict[str, int]
    ai_tools: Sequence[str]
    paths: Sequence[str]
    mentions: Sequence[int]
    pull_title: str
    why: str
    other_lines: int
    """Written lines that are not in code."""
    created: Sequence[str]


@dataclass(frozen=True, slots=True)
class Recipe:
    """What a repository is read by. When it changes, the repository is read again."""

    exclusions: Exclusions
    folders: tuple[str, ...]
    team_skills: str

    def covers(self, file: FileDiff) -> bool:
        paths = (file.path, file.old_path)
        return not self.folders or any(f"{path}/".startswith(f"{each}/") for each in self.folders for path in paths)


class Authored(NamedTuple):
    """A commit before its diff is looked at."""

    position: int
    sha: str
    name: str
    email: str
    authored_at: int
    landed_at: int
    message: str
    branch: str | None
    merge: Merge | None
    merge_credits: str = ""
    """Trailers of the merge that brought it in, which count as its own."""


def analyse(commit: Authored, diff: Diff, recipe: Recipe) -> Commit:
    files = [file for file in diff.files if recipe.covers(file)] if recipe.folders else diff.files
    written, left_out = divide(commit.sha, commit.message, files, recipe.exclusions)
    added, deleted = sum(file.added for file in written), sum(file.deleted for file in written)
    subject = subject_of(commit.message)
    if Rule.IGNORED_REVISION in left_out:
        kind = Kind.STYLE
    else:
        kind = classify(commit.message, [file.path for file in written or files], added, deleted)
    skills = detect_skills(load_vocabulary(recipe.team_skills), subject, kind, [(f.path, f.patch) for f in written])
    credits = read_credits(commit.name, commit.email, commit.message + commit.merge_credits)
    number = squashed_pull(commit.message) or (commit.merge.pull_number if commit.merge else None)
    in_merge = commit.merge and commit.merge.pull_number == number
    paths = [file.path for file in written[:_MAIN_FILES]]
    code = [file for file in written if role_of(file.path) is FileRole.CODE and file.nature is not Nature.TRANSLATION]
    languages = languages_of(written, recipe.exclusions)
    body = commit.message.partition("\n\n")[2]
    details: Details = {
        "languages": language_lines(written, languages),
        "skills": skills,
        "left_out": {rule: lines for rule, lines in left_out.items() if lines},
        "ai_tools": credits.ai_tools,
        "paths": paths,
        "mentions": mentioned_numbers(commit.message, number),
        "pull_title": commit.merge.title or "" if commit.merge and in_merge else "",
        "why": reason_in(body, subject) if body else "",
        "other_lines": added + deleted - sum(file.added + file.deleted for file in code),
        "created": [file.path for file in code if not file.old_blob and file.added >= _LEAST_NEW_FILE][:3],
    }
    return Commit(
        position=commit.position,
        sha=commit.sha,
        author=(one_line(by[0], 200), one_line(by[1], 320)) if (by := credits.author) else (commit.name, commit.email),
        coauthors=tuple((one_line(n, 200), one_line(e, 320)) for n, e in credits.coauthors),
        authored_at=commit.authored_at,
        landed_at=commit.landed_at,
        subject=subject,
        kind=kind,
        added=added,
        deleted=deleted,
        excluded=sum(left_out.values()),
        flag=diff.flag,
        area=area_of((code or written)[0].path) if written else "",
        signals=0 if diff.flag in LINES_UNKNOWN else _signals(written, code, kind),
        branch=f"#{number}" if number else commit.branch,
        pull_number=number,
        terms=commit_terms(subject, paths, skills, languages[:_MAIN_FILES]),
        details=to_json({name: value for name, value in details.items() if value}).decode(),
        blamed=blamed_commits(commit.message),
        files=[FileChange(f.path, f.old_path, f.old_blob, f.new_blob, f.added, f.deleted, f.hunks) for f in written],
        content=content_of(commit.sha, commit.email, commit.authored_at, diff.files),
    )


def _signals(written: Sequence[FileDiff], code: Sequence[FileDiff], kind: Kind) -> int:
    signals = (
        quality.TESTS_OR_DOCS if any(role_of(file.path) in (FileRole.TEST, FileRole.DOCS) for file in written) else 0
    )
    code_lines = sum(file.added + file.deleted for file in code)
    # Comments, formatting and reverts change code files without being changes to judge.
    if code_lines and kind not in (Kind.DOCS, Kind.STYLE, Kind.REVERT):
        signals |= quality.CODE
        if code_lines <= quality.MAX_REVIEWABLE_LINES:
            signals |= quality.REVIEWABLE
        if len({area_of(file.path) for file in code}) <= quality.MAX_FOCUSED_AREAS:
            signals |= quality.FOCUSED
    return signals
