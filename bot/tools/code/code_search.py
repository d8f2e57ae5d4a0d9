"""From the name of a function or a class, or an error message, to the places in the code that have it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.tools.code.authors import MOST_PLACES
from bot.tools.code.caveats import Caveat, about_unlisted, shortfall
from bot.tools.code.places import Place, place_at, repos_named
from bot.tools.reading import Reading
from jobs.authorship.search import Missed, search_code
from jobs.authorship.search_record import record_search
from profiles.authorship.symbols import Hit
from profiles.authorship.targets import Target, target_in
from profiles.authorship.unread import Cause
from profiles.prose import counted
from storage.authorship.files import SearchedFile, read_trees, searched_files
from storage.authorship.tables import Tree
from storage.history.tables import Repo
from storage.reports.authors import excluded_files, files_of, locate
from storage.reports.gaps import find_gaps
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class CodeSearch:
    """What a search of the code found."""

    topic: str
    target: Target
    trees: Mapping[int, Tree]
    hits: Sequence[Hit]
    """The main one comes first. Their paths have not been through the disclosure."""
    places: list[Place]
    """The first of the hits, as they may be shown."""
    caveat: Caveat
    """What was not searched."""


def search_the_code(reading: Reading, topic: str, *, any_word: bool) -> CodeSearch | None:
    """Searches today's code for the topic, or returns None if that is neither a name nor a message.

    With `any_word`, a plain word may be a name.
    """
    view = reading.view
    topic = topic.strip()
    target = target_in(topic, any_word=any_word)
    if target is None:
        return None
    trees = read_trees(view.session, view.repos)
    paths = reading.scope.paths
    without = reading.scope.left_out.paths
    inside: set[tuple[int, str]] = set()
    for path in paths:
        inside.update((file.repo, file.path) for file in files_of(locate(view, path)))
    excluded = {(file.repo, file.path) for file in excluded_files(view, without)}

    def list_files(repo: Repo) -> list[SearchedFile]:
        files = searched_files(view.session, repo.id)
        if paths:
            files = [file for file in files if (repo.id, file.path) in inside]
        return [file for file in files if (repo.id, file.path) not in excluded]

    tips = [(repo, trees[repo.id]) for repo in view.repos.values() if repo.id in trees]
    findings = search_code(reading.settings, tips, list_files, target)
    for repo, _ in tips:
        if repo.id in findings.missed:
            record_search(reading.settings, repo, findings.missed[repo.id].failure)
        elif not paths and not without:
            record_search(reading.settings, repo, None)
    # A withheld name finds nothing, in the same time and words as a name that is not there.
    hits = target.choose(findings.found) if view.disclosure.shows(topic) else []
    places = [place_at(view, hit.repo, hit.path, hit.line) for hit in hits[:MOST_PLACES]]
    caveat = _about_missed(view, findings.missed) + about_unlisted(view, find_gaps(view, view.repos))
    return CodeSearch(topic, target, trees, hits, places, caveat)


def _about_missed(view: View, missed: Mapping[int, Missed]) -> Caveat:
    """Says which repositories could not be searched in full, with a sentence for each cause."""
    by_cause: dict[Cause, dict[str, Missed]] = defaultdict(dict)
    for repo, each in missed.items():
        by_cause[each.failure.cause][view.repos[repo].name] = each
    caveat = Caveat()
    for cause, own in by_cause.items():
        names = repos_named(sorted(own))
        if cause is Cause.TOO_SLOW:
            # How far the search got would hint at how much work its hits took.
            caveat += shortfall(f"I couldn’t search the code of {names} in full, because {cause.value}.")
        else:
            files = sum(each.files for each in own.values())
            what = "the code" if all(each.files == each.of for each in own.values()) else counted(files, "file")
            caveat += shortfall(f"I couldn’t search {what} of {names}, because {cause.value}.", files=files)
    return caveat
