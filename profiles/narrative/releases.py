"""Releases in words."""

from collections.abc import Sequence

from profiles.history.releases import Released
from profiles.history.versions import TagVersion, read_version
from profiles.prose import Phrase, Prose, Span, counted, listed

_RELEASES_NAMED = 3


def release_names(releases: Sequence[Released]) -> Prose:
    """Names each with its repository. Of many it names the latest, with new versions before mere patches."""
    chosen = sorted(releases, key=lambda each: (not _version(each).is_patch, each.at), reverse=True)
    if len(chosen) > _RELEASES_NAMED + 1:
        one_each = {(each.repo, each.family): each for each in reversed(chosen)}
        if len(one_each) > 1:
            chosen = [each for each in chosen if one_each[each.repo, each.family] is each]
        chosen = chosen[:_RELEASES_NAMED]
    chosen.sort(key=lambda each: (each.repo, each.family, _version(each).order))
    names: list[Phrase] = [Span(_release_name(each), each.url) for each in chosen]
    if rest := len(releases) - len(names):
        names.append(counted(rest, "other version"))
    return listed(names)


def _version(release: Released) -> TagVersion:
    """A tag from which a name was taken out may no longer read as a version."""
    return read_version(release.tag) or TagVersion("", release.tag, ())


def _release_name(release: Released) -> str:
    """Returns the tag as it was written, after its repository unless it begins with that."""
    repo = release.repo.rpartition("/")[2]
    if release.tag.lower().startswith(repo.lower()):
        return release.tag
    return f"{repo} {release.tag}"
