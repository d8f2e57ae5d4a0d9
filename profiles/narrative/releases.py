"""Releases in words."""

from collections.abc import Sequence

from profiles.history.releases import Released
from profiles.history.versions import TagVersion, read_version
from profiles.prose import Phrase, Prose, Span, counted, listed

_RELEASES_NAMED = 3


def release_names(releases: Sequence[Released]) -> Prose:
    """Names each release with its repository. Of many it names the latest, with new versions before mere patches."""
    chosen = sorted(releases, key=lambda each: (not _version(each).is_patch, each.at), reverse=True)
    if len(chosen) > _RELEASES_NAMED + 1:
        best_of_family: dict[tuple[str, str], Released] = {}
        for release in chosen:
            best_of_family.setdefault((release.repo, release.family), release)
        if len(best_of_family) > 1:
            chosen = list(best_of_family.values())
        chosen = chosen[:_RELEASES_NAMED]
    chosen.sort(key=lambda each: (each.repo, each.family, _version(each).order))
    names: list[Phrase] = [Span(_release_name(each), each.url) for each in chosen]
    if rest := len(releases) - len(names):
        names.append(counted(rest, "other version"))
    return listed(names)


def _version(release: Released) -> TagVersion:
    """Reads the release's version. A tag from which a name was taken out may no longer read as one."""
    return read_version(release.tag) or TagVersion("", release.tag, ())


def _release_name(release: Released) -> str:
    """Returns the tag as it was written, after its repository unless it begins with that."""
    repo = release.repo.rpartition("/")[2]
    if release.tag.lower().startswith(repo.lower()):
        return release.tag
    return f"{repo} {release.tag}"
