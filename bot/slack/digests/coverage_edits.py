"""Working out what a subscription covers after the words of `subscribe` or `unsubscribe`."""

from dataclasses import replace

from bot.questions.subscription import SubscriptionRequest
from profiles.digests.coverage import Coverage
from profiles.errors import BylinesError
from profiles.scope import Aspect, Scope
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
"""The fields of a Coverage that change together."""


def changed_coverage(session: Session, old: Coverage, asked: SubscriptionRequest, channel: str) -> Coverage:
    named = [repo for repo in list_repos(session) if repo.id in (asked.scope.repos or ())]
    if barred := [repo.name for repo in named if not repo.open_to([channel])]:
        raise BylinesError(f"{barred[0]} is restricted to another channel, so it can be in that channel’s digest only.")
    new = _coverage(session, asked.scope, tuple(pattern for pattern in asked.patterns if pattern != "*"))
    still_out = old.without and old.without.less(new)
    cleared = asked.cleared | ({Aspect.REPOS} if "*" in asked.patterns else set())
    for aspect, fields in _PARTS.items():
        if aspect not in cleared and not any(getattr(new, field) for field in fields):
            new = replace(new, **{field: getattr(old, field) for field in fields})
    if not new.without:
        return new if cleared == set(Aspect) or still_out == Coverage() else replace(new, without=still_out)
    if (rest := _narrowed(new, new.without)) is None:
        raise BylinesError("That leaves out all that the digest is of. Say “subscribe everything except …” instead.")
    return rest


def reduced_coverage(session: Session, old: Subscription, asked: SubscriptionRequest) -> Coverage | None:
    """None where nothing is left."""
    coverage, often = old.scope, "monthly" if old.schedule.weekday is None else "weekly"
    if asked.timing.get("how often", often) != often:
        raise BylinesError(f"The digest here is {often}. To stop it, say “unsubscribe” alone.")
    if asked.timing.keys() - {"how often"}:
        raise BylinesError("To change the schedule, subscribe again. To stop the digest, say “unsubscribe” alone.")
    leaving = _coverage(session, asked.scope, asked.patterns)
    if "*" in asked.patterns or leaving == Coverage():
        return None
    # People are compared as people, since they may have gained identities since they were listed.
    people_listed = set(asked.scope.people or ()) <= set(people_behind(session, coverage.identities))
    if not people_listed or replace(leaving, identities=()).less(coverage) != Coverage():
        raise BylinesError(
            "I can take out only what the subscription lists by name. Say “subscribe except …” to leave something out, "
            "or “unsubscribe” alone to stop the digest."
        )
    return _narrowed(coverage, leaving)


def _coverage(session: Session, scope: Scope, patterns: tuple[str, ...] = ()) -> Coverage:
    repos = tuple((repo.id, repo.name) for repo in list_repos(session) if repo.id in (scope.repos or ()))
    identities = tuple(sorted(identities_of(session, *scope.people or ())))
    if scope.people and not identities:
        raise BylinesError("Those people have changed in the meantime. Try again.")
    without = _coverage(session, scope.without) if scope.without else None
    return Coverage(repos, patterns, identities, scope.teams, scope.paths, scope.topic, scope.kinds, without)


def _narrowed(coverage: Coverage, leaving: Coverage) -> Coverage | None:
    """None where a part is emptied, which would no longer narrow anything."""
    rest = coverage.less(leaving)
    parts = ([any(getattr(each, field) for field in fields) for fields in _PARTS.values()] for each in (coverage, rest))
    return rest if next(parts) == next(parts) else None
