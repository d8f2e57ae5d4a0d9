"""The list of releases."""

from bot.answers.common.controls import paging_buttons, period_menu
from bot.answers.common.wording import by_whom, day, everywhere, footer, when
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Controls, Note, Reply
from bot.tools.releases.releases import ReleaseResult, ReleasesResult
from profiles.prose import Prose, bold, code, counted, prose

_METHOD = (
    "A release is the commits that a version tag reaches and the one before it does not. "
    "Whoever wrote the tagged commit is named if that commit prepared it."
)


def show_releases(result: ReleasesResult, frame: Frame) -> Reply:
    """Shows a page of the releases, latest first."""
    method = _METHOD
    if any(release.commits is None for release in result.releases):
        method += " Missing counts of commits come with the next sync."
    parts = (
        Bullets(tuple(_line(release, frame) for release in result.releases)),
        Note(prose(method)),
        Controls((*paging_buttons(frame, result.has_more, "Earlier"), period_menu(frame))),
    )
    return Reply(_lead(result, frame), parts, footer(frame))


def _lead(result: ReleasesResult, frame: Frame) -> Prose:
    tags = [release.tag for release in result.releases]
    if result.total == 1 and tags == [frame.scope.up_to_tag] and frame.scope.everybody:
        [release] = result.releases
        return prose("Release ", bold(release.tag), f" of {release.repo} is from {day(frame, release.at)}.")
    count = counted(result.total, "release") if result.total else "no releases"
    verb = "was" if result.total == 1 else "were"
    return prose(f"There {verb} ", bold(count), f"{by_whom(frame)}{everywhere(frame)}{when(frame)}.")


def _line(release: ReleaseResult, frame: Frame) -> Prose:
    repo = f" of {release.repo}" if len(frame.repos) > 1 else ""
    author = f" – {release.author}" if release.author else ""
    return prose(code(release.tag, release.url), f"{repo}, {day(frame, release.at)}{_size(release)}{author}")


def _size(release: ReleaseResult) -> str:
    """Returns words such as ", 60 commits after v1.1.0"."""
    if release.commits is None:
        return ""
    words = f", {counted(release.commits, 'commit')}"
    if release.previous:
        words += f" after {release.previous}"
    if release.commits_off_branch:
        words += f", and {release.commits_off_branch:,} on another branch"
    return words
