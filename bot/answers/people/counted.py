"""What was counted for somebody, what was left out, and by which rule."""

from bot.answers.common.controls import person_controls
from bot.answers.common.wording import first_of, footer, when, where
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Reply
from bot.tools.people.counted import CountedRepo, CountedResult
from profiles.history.commits import Flag
from profiles.prose import Prose, bold, code, counted, listed, prose

_FLAGS = {
    Flag.MISSING_OBJECTS: "no lines, because the clone lacks their files; they are read again when it has them",
    Flag.SHALLOW_BOUNDARY: "no lines, because a shallow clone ends there",
    Flag.TOO_MANY_FILES: "no lines, because of their number of files",
    Flag.LARGE_PATCH: "lines counted but imports not read, because of their size",
    Flag.LONG_MESSAGE: "a message too long to read in full",
}
_REPOS_SHOWN = 8
_ADDRESSES_SHOWN = 8


def show_counted(result: CountedResult, frame: Frame) -> Reply:
    """Shows what was counted for the person, what was left out, and why commits may be missing."""
    amount = f"{counted(result.commits_in_git, 'commit')} and {counted(result.lines_in_git, 'line')}"
    lead = prose(f"I counted {amount} for ", bold(result.name), f"{where(frame)}{when(frame)}.")
    repos = [_repo_line(repo) for repo in result.counted_repos]
    if len(repos) > _REPOS_SHOWN and not frame.whole:
        repos[_REPOS_SHOWN:] = [prose(counted(len(repos) - _REPOS_SHOWN, "more repository", "more repositories"))]
    parts = (
        Bullets((*repos, *_addresses(result)), "Counted"),
        Bullets(tuple(_left_out(result)), "Left out"),
        Bullets(tuple(_causes(frame)), "If commits are missing"),
        person_controls(frame),
    )
    return Reply(lead, parts, footer(frame), subject=result.name)


def _repo_line(repo: CountedRepo) -> Prose:
    line = prose(f"{repo.name}: {counted(repo.commits, 'commit')} on ", code(repo.branch))
    if repo.folders:
        line = prose(line, ", only in ", listed([code(folder) for folder in repo.folders]))
    if repo.coauthored_commits:
        line = prose(line, f", and {repo.coauthored_commits:,} co-authored")
    return line


def _addresses(result: CountedResult) -> list[Prose]:
    if not result.address_count:
        return []
    if result.addresses is None:
        return [prose(f"Under {counted(result.address_count, 'address', 'addresses')}")]
    each = [prose(code(address), f" ({commits:,})") for address, commits in result.addresses.items()]
    return [prose("Under ", first_of(each, _ADDRESSES_SHOWN))]


def _left_out(result: CountedResult) -> list[Prose]:
    lines = [prose(f"{counted(count, 'line')} in {rule}") for rule, count in result.lines_left_out.items()]
    for flag, count in result.flagged_commits.items():
        lines.append(prose(f"{counted(count, 'commit')} with {_FLAGS[flag]}"))
    if result.copies:
        copies = counted(result.copies, "second copy of a commit", "second copies of commits")
        lines.append(prose(f"{copies}, as in a backport or a fork"))
    return [*lines, prose("Merge commits, and lines that were only moved with their file")]


def _causes(frame: Frame) -> list[Prose]:
    """Lists the usual reasons for missing commits, each with what to do about it."""
    command = frame.settings.command
    advice = prose("Their author can claim it.")
    if frame.question.people[0] == frame.viewer.person:
        advice = prose("Say ", code(f"{command} claim ADDRESS"), ".")
    return [
        prose("They may be under another address. ", advice),
        prose("They may be on a branch that is not merged yet. A squashed pull request is one commit."),
        prose("The repository may not be tracked, or not synced since. See ", code(f"{command} repos"), "."),
    ]
