"""Working out what a subscription covers after the words of `subscribe` or `unsubscribe`."""

from collections.abc import Collection
from dataclasses import replace

from bot.questions.context import Context
from bot.questions.subscription import SubscriptionRequest
from jobs.digests.subscriptions import repos_in
from profiles.digests.coverage import Coverage
from profiles.errors import BylinesError
from profiles.scope import Aspect, Scope
from storage.db.database import Database
from storage.db.session import Session
from storage.digests.tables import Subscription
from storage.history.repos import list_repos
from storage.people.people import identities_of, people_behind

_PARTS = {
    Aspect.REPOS: ("repos", "patterns"),
    Aspect.PEOPLE: ("identities", "teams"),
    Aspect.PATHS: ("paths",),
    Aspect.TOPIC: ("topic",),
    Aspect.KINDS: ("kinds",),
}
"""The fields of a `Coverage` that hold each aspect. Naming the aspect replaces all of them."""
_FILTERS = (Aspect.PATHS, Aspect.TOPIC, Aspect.KINDS)
"""Taking out the last of these lifts a filter. Taking out the last person or repository leaves nothing."""


def changed_coverage(session: Session, old: Coverage, asked: SubscriptionRequest, channel: str) -> Coverage:
    """Returns the coverage after `subscribe`.

    The aspects that the words name are replaced, and the others stay. New exclusions are added to the old ones.
    """
    refuse_restricted(session, asked.scope.repos or (), channel)
    patterns = tuple(pattern for pattern in asked.patterns if pattern != "*")
    named = coverage_of(session, asked.scope, patterns)
    cleared = set(asked.cleared)
    if "*" in asked.patterns:
        cleared.add(Aspect.REPOS)
    new = named
    still_excluded = (old.without or Coverage()).less(named)
    for aspect, fields in _PARTS.items():
        if aspect in cleared:
            still_excluded = _with_fields(still_excluded, Coverage(), fields)
        elif not _has(named, aspect):
            new = _with_fields(new, old, fields)
    return leaving_out(new, still_excluded.plus(named.without or Coverage()))


def leaving_out(coverage: Coverage, without: Coverage) -> Coverage:
    """Returns the coverage with those exclusions. It refuses if they cancel a whole part of it."""
    rest = coverage.less(without)
    if _emptied(coverage, rest):
        raise BylinesError("That leaves out all that the digest is of. Say “subscribe everything except …” instead.")
    return replace(rest, without=None if without == Coverage() else without)


def refuse_restricted(session: Session, repos: Collection[int], channel: str) -> None:
    """Raises if one of the repositories may not be in the channel's digest."""
    for repo in list_repos(session):
        if repo.id in repos and not repo.open_to([channel]):
            raise BylinesError(
                f"{repo.name} is restricted to another channel, so it can be in that channel’s digest only."
            )


def refuse_hopeless(db: Database, old: Coverage, new: Coverage, channel: str, context: Context) -> None:
    """Raises if a changed coverage is left with no repository, or has a path that none of its repositories has."""
    with db.read() as session:
        repos = repos_in(session, new, channel)
        before = repos_in(session, old, channel)
    if new.paths == old.paths and [repo.id for repo in repos] == [repo.id for repo in before]:
        return
    if not repos:
        raise BylinesError("That leaves no repository that this digest may cover.")
    known = [repo for repo in repos if repo.id in context.directory.repos]
    for path in new.paths:
        if not (known and context.history.has_path(path, [repo.id for repo in known])):
            where = known[0].name if len(known) == 1 else "the digest’s repositories"
            raise BylinesError(f"There is no “{path}” in {where}, so it would never match.")


def lifts_a_filter(old: Coverage, new: Coverage) -> bool:
    """Says whether the new coverage lacks a path, topic or kind that narrowed the old one."""
    return not _emptied(old, new).isdisjoint(_FILTERS)


def reduced_coverage(session: Session, old: Subscription, asked: SubscriptionRequest) -> Coverage | None:
    """Returns the coverage after `unsubscribe`, or None if nothing is left and the digest should stop."""
    coverage = old.scope
    rhythm = "monthly" if old.schedule.weekday is None else "weekly"
    if asked.timing.get("how often", rhythm) != rhythm:
        raise BylinesError(f"The digest here is {rhythm}. To stop it, say “unsubscribe” alone.")
    if asked.timing.keys() - {"how often"}:
        raise BylinesError("To change the schedule, subscribe again. To stop the digest, say “unsubscribe” alone.")
    leaving = coverage_of(session, asked.scope, asked.patterns)
    if "*" in asked.patterns or leaving == Coverage():
        return None
    # People are compared as people, since they may have gained identities since they were listed.
    people_listed = set(asked.scope.people or ()) <= set(people_behind(session, coverage.identities))
    others_listed = replace(leaving, identities=()).less(coverage) == Coverage()
    if not (people_listed and others_listed):
        raise BylinesError(
            "I can take out only what the subscription lists by name. Say “subscribe except …” to leave something out, "
            "or “unsubscribe” alone to stop the digest."
        )
    rest = coverage.less(leaving)
    return rest if _emptied(coverage, rest).issubset(_FILTERS) else None


def coverage_of(session: Session, scope: Scope, patterns: tuple[str, ...] = ()) -> Coverage:
    """Returns the scope in the form that is stored."""
    repos = tuple((repo.id, repo.name) for repo in list_repos(session) if repo.id in (scope.repos or ()))
    identities = tuple(sorted(identities_of(session, *scope.people or ())))
    if scope.people and not identities:
        raise BylinesError("Those people have changed in the meantime. Try again.")
    without = coverage_of(session, scope.without) if scope.without else None
    return Coverage(repos, patterns, identities, scope.teams, scope.paths, scope.topic, scope.kinds, without)


def _has(coverage: Coverage, aspect: Aspect) -> bool:
    """Says whether the coverage is narrowed by the aspect."""
    return any(getattr(coverage, field) for field in _PARTS[aspect])


def _with_fields(coverage: Coverage, source: Coverage, fields: tuple[str, ...]) -> Coverage:
    """Returns the coverage with those fields copied from `source`."""
    return replace(coverage, **{field: getattr(source, field) for field in fields})


def _emptied(old: Coverage, new: Coverage) -> set[Aspect]:
    """Returns the parts that narrow the old coverage and not the new one."""
    return {aspect for aspect in _PARTS if _has(old, aspect) and not _has(new, aspect)}
