"""From a commit's message and diff to everything that is stored about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from pydantic_core import to_json

from profiles.history.areas import area_of
from profiles.history.commits import LINES_UNKNOWN, Commit, Diff, FileChange, FileDiff, KeptMessage, Nature
from profiles.history.copies import content_of
from profiles.history.exclusions import Exclusions, Rule
from profiles.history.files import FileRole, is_changelog, role_of
from profiles.history.languages import language_lines, languages_of
from profiles.history.reasons import reason_in
from profiles.history.references import blamed_commits, mentioned_numbers, subject_of
from profiles.history.releases import prepares_a_release
from profiles.history.written import divide
from profiles.kinds.classify import JudgedKind, judge_kind, kind_of_branch, says_nothing
from profiles.kinds.rules import kind_from_paths
from profiles.messages.reading import NO_MESSAGE, Message, read_commit_message
from profiles.people.trailers import read_credits, reviewer_addresses
from profiles.search.findable import Findable, findable_paths
from profiles.search.terms import commit_terms, message_terms
from profiles.skills.detect import detect_skills
from profiles.skills.vocabulary import load_vocabulary
from profiles.text import one_line
from profiles.work import quality
from profiles.work.units import Kind

RULES_VERSION = 3
"""Raise it with any rule that changes what is stored: every repository is then read again at its next sync."""
_MAIN_FILES = 20
_LEAST_NEW_FILE = 20
_LONGEST_ENTRY = 12


class Details(TypedDict, total=False):
    """The facts about a commit that no query filters on. Empty ones are left out."""

    languages: dict[str, int]
    skills: dict[str, int]
    left_out: dict[str, int]
    ai_tools: Sequence[str]
    reviewed_by: Sequence[str]
    """The addresses in its trailers. They count in no figure."""
    paths: Sequence[str]
    mentions: Sequence[int]
    pull_title: str
    git_subject: str
    """Git's own subject, where the stored one differs."""
    why: str
    other_lines: int
    """Written lines that are not in code."""
    created: Sequence[str]
    body_length: int
    in_changelog: bool


@dataclass(frozen=True, slots=True)
class Recipe:
    """What a repository is read by. When it changes, the repository is read again."""

    exclusions: Exclusions
    folders: tuple[str, ...]
    team_skills: str

    def covers(self, file: FileDiff) -> bool:
        """Says whether the file is, or was, in one of the folders that count."""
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
    """The hash of the merge that brought it in as part of one topic."""
    merge: Message | None
    merge_credits: str = ""
    """Trailers of the merge that brought it in, which count as its own."""


def analyse(commit: Authored, diff: Diff, recipe: Recipe) -> Commit:
    """Returns everything that is stored about a commit and follows from it alone."""
    files = [file for file in diff.files if recipe.covers(file)] if recipe.folders else diff.files
    written, left_out = divide(commit.sha, commit.message, files, recipe.exclusions)
    added = sum(file.added for file in written)
    deleted = sum(file.deleted for file in written)
    message = read_commit_message(commit.message)
    subject = message.title
    git_subject = subject_of(commit.message)
    if Rule.IGNORED_REVISION in left_out:
        judged = JudgedKind(Kind.STYLE, True)
    else:
        judged = _kind(message, commit.merge, [file.path for file in written or files], added, deleted)
    kind = judged.kind
    skills = detect_skills(load_vocabulary(recipe.team_skills), subject, kind, [(f.path, f.patch) for f in written])
    credits = read_credits(commit.name, commit.email, commit.message + commit.merge_credits)
    merge = commit.merge or NO_MESSAGE
    number = message.pull_number or merge.pull_number
    paths = [file.path for file in written[:_MAIN_FILES]]
    code = [file for file in written if role_of(file.path) is FileRole.CODE and file.nature is not Nature.TRANSLATION]
    languages = languages_of(written, recipe.exclusions)
    kept = _kept_message(commit, message, merge, judged, written)
    declared = message_terms(kept.tickets.split(), breaking=kept.breaking, security=kept.security)
    details: Details = {
        "languages": language_lines(written, languages),
        "skills": skills,
        "left_out": {rule: lines for rule, lines in left_out.items() if lines},
        "ai_tools": credits.ai_tools,
        "reviewed_by": reviewer_addresses(commit.message),
        "paths": paths,
        "mentions": mentioned_numbers(message.unwrapped, number),
        "pull_title": merge.title if merge.pull_number == number else "",
        "git_subject": "" if git_subject == subject else git_subject,
        "why": reason_in(message.body, subject) if message.body else "",
        "other_lines": added + deleted - sum(file.added + file.deleted for file in code),
        "created": [file.path for file in code if not file.old_blob and file.added >= _LEAST_NEW_FILE][:3],
        "body_length": max(len(message.body), len(merge.body)),
        "in_changelog": bool(code) and _adds_an_entry(subject, written),
    }
    return Commit(
        position=commit.position,
        sha=commit.sha,
        author=_stored_contact(*credits.author) if credits.author else (commit.name, commit.email),
        coauthors=tuple(_stored_contact(name, email) for name, email in credits.coauthors),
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
        terms=commit_terms(subject, paths, skills, languages[:_MAIN_FILES], declared),
        details=to_json({name: value for name, value in details.items() if value}).decode(),
        blamed=blamed_commits(message.unwrapped),
        files=[FileChange(f.path, f.old_path, f.old_blob, f.new_blob, f.added, f.deleted, f.hunks) for f in written],
        message=kept,
        content=content_of(commit.sha, commit.email, commit.authored_at, diff.files),
    )


def _stored_contact(name: str, email: str) -> tuple[str, str]:
    return one_line(name, 200), one_line(email, 320)


def _kind(message: Message, merge: Message | None, paths: Sequence[str], added: int, deleted: int) -> JudgedKind:
    """Returns a commit's kind of work. One whose subject says nothing, such as "wip", takes its branch's."""
    judged = judge_kind(message.unwrapped, paths, added, deleted)
    if merge is None and message.branch:
        # A squash may have no title, or one that is only its branch's name.
        merge = message._replace(title="")
    if merge and says_nothing(message.title, judged.kind) and not kind_from_paths(paths):
        return JudgedKind(kind_of_branch(merge.title, merge.branch) or judged.kind, False)
    return judged


def _adds_an_entry(subject: str, written: Sequence[FileDiff]) -> bool:
    """Says whether a commit tells of itself in the changelog. One that prepares a release tells of others."""
    has_entry = any(is_changelog(file.path) and 0 < file.added <= _LONGEST_ENTRY for file in written)
    return has_entry and not prepares_a_release(subject)


def _kept_message(
    commit: Authored, message: Message, merge: Message, judged: JudgedKind, written: Sequence[FileDiff]
) -> KeptMessage:
    tickets = list(dict.fromkeys((*message.tickets, *merge.tickets)))
    paths = findable_paths(file.path for file in written)
    return KeptMessage(
        words=Findable(message.title, message.body, (merge.title, merge.body), paths, tickets).words(),
        declared_kind=judged.kind.value if judged.declared else None,
        tickets=" ".join(tickets),
        breaking=message.breaking or merge.breaking,
        security=message.security or merge.security,
        merge_sha=commit.branch,
        merge_title=merge.title,
        body_cut=message.cut,
        description_cut=merge.cut,
        body=message.body,
        description=merge.body,
    )


def _signals(written: Sequence[FileDiff], code: Sequence[FileDiff], kind: Kind) -> int:
    """Returns the bits of `profiles.work.quality` that a commit earns by itself."""
    signals = 0
    if any(role_of(file.path) in (FileRole.TEST, FileRole.DOCS) for file in written):
        signals |= quality.TESTS_OR_DOCS
    code_lines = sum(file.added + file.deleted for file in code)
    # Comments, formatting and reverts change code files without being changes to judge.
    if code_lines and kind not in (Kind.DOCS, Kind.STYLE, Kind.REVERT):
        signals |= quality.CODE
        if code_lines <= quality.MAX_REVIEWABLE_LINES:
            signals |= quality.REVIEWABLE
        if len({area_of(file.path) for file in code}) <= quality.MAX_FOCUSED_AREAS:
            signals |= quality.FOCUSED
    return signals
