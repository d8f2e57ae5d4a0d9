"""Reading what a model may be told for a summary or an opinion."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial

from jobs.installation import Installation
from jobs.llm.backlog import WantedSummary
from jobs.secrets import redact
from jobs.settings import Settings
from jobs.sync.repo import open_repo
from profiles.llm.names import KnownNames
from profiles.llm.opinion import excerpt
from profiles.llm.summary import short_name
from profiles.llm.withholding import Withholding, private_pattern
from profiles.narrative.roles import roles_in
from profiles.periods import day_of
from profiles.prose import plain
from profiles.scope import Scope
from profiles.skills.vocabulary import load_vocabulary
from profiles.work.units import WorkItem
from storage.history.repos import synced_repos
from storage.llm.material import names_and_handles
from storage.people.withheld import opted_out_names
from storage.reports.diffs import readable_commits
from storage.reports.digest import with_news
from storage.reports.profile import read_profile
from storage.reports.roles import read_standing
from storage.reports.scoping import scoped
from storage.reports.stories import person_story, read_story
from storage.reports.view import View, open_view
from storage.reports.work import items_by_month, landed_items

DIFFS_READ = 3
_PATCH = ("diff-tree", "-p", "--root", "--no-commit-id", "--no-textconv", "--no-ext-diff")
_ROLES_TOLD = 3


@contextmanager
def sendable_view(installation: Installation) -> Iterator[View]:
    """Opens all that the model may learn of. A repository that is restricted or held is never in it."""
    settings = installation.settings
    with installation.db.read() as session:
        yield open_view(session, synced_repos(session, ()), settings.zone, day_of(int(time.time()), settings.zone))


def view_of(sendable: View, settings: Settings, scope: Scope) -> View:
    """Returns the part of the sendable view that the scope covers."""
    return scoped(sendable, scope, lambda: load_vocabulary(settings.team_skills()))


def read_work(view: View, wanted: WantedSummary) -> Sequence[WorkItem]:
    """Reads the items as the screen does, so that both arrive at the same key."""
    if wanted.person is None:
        view = with_news(view, wanted.news) if wanted.news else view
        return read_story(view, landed_items(view)).items
    person = view.disclosure.people([wanted.person]).get(wanted.person)
    if person is None:
        return ()
    if wanted.month:
        return items_by_month(view, person.id, [wanted.month])[wanted.month]
    return person_story(view, read_profile(view, person)).items


def read_role(sendable: View, person: int, items: Sequence[WorkItem]) -> str:
    """Returns what would follow the person's name, for the repositories of their largest work."""
    repo_ids = {repo.name: repo.id for repo in sendable.repos.values()}
    phrases = []
    for name in list(dict.fromkeys(item.repo for item in items))[:_ROLES_TOLD]:
        standing = read_standing(sendable, repo_ids[name], person)
        if standing:
            phrases.append(plain(roles_in(standing, short_name(name))))
    return "; ".join(phrases)


def read_withholding(sendable: View, settings: Settings) -> Withholding:
    """Returns the filter that takes names and secrets out of what the model is sent."""
    terms = {short_name(repo.name) for repo in sendable.repos.values()}
    terms.update(skill.name for skill in load_vocabulary(settings.team_skills()).definitions)
    names, handles = names_and_handles(sendable.session)
    return Withholding(
        names=_known_names(names, handles, frozenset(terms)),
        private=private_pattern(opted_out_names(sendable.session)),
        without_own_secrets=partial(redact, settings=settings),
    )


def read_excerpts(view: View, settings: Settings, person: int, withholding: Withholding) -> list[tuple[WorkItem, str]]:
    """Returns a few of the person's recent commits, each with the start of its diff."""
    excerpts: list[tuple[WorkItem, str]] = []
    for commit in readable_commits(view, person, 2 * DIFFS_READ):
        if len(excerpts) == DIFFS_READ:
            break
        git = open_repo(settings, view.repos[commit.repo_id])
        patch = git.text(*_PATCH, commit.item.sha, "--", *commit.paths) if commit.paths else ""
        if text := excerpt(patch, commit.paths, withholding):
            excerpts.append((commit.item, text))
    return excerpts


@lru_cache(maxsize=1)
def _known_names(names: frozenset[str], handles: frozenset[str], terms: frozenset[str]) -> KnownNames:
    return KnownNames(names, handles, terms)
