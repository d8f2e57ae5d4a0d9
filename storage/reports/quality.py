"""How somebody's changes held up, beside everybody's in the same repositories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from profiles.lineage import Relation
from profiles.periods import DAY
from profiles.quality import AXES, CODE, FIXED, Axis, Rate, rate
from profiles.tally import Facet, Tally, total
from storage.people import identities_of
from storage.reports.profile import Profile
from storage.reports.totals import by_repo
from storage.reports.view import View
from storage.reports.work import COMMIT, IN_VIEW, Evidence, evidence_from


@dataclass(frozen=True, slots=True)
class Signal:
    axis: Axis
    own: Rate
    repository: Rate
    too_young: int


@dataclass(frozen=True, slots=True)
class Rework:
    change: Evidence
    by: Evidence


def quality_signals(view: View, profile: Profile) -> list[Signal]:
    repos = [repo for repo, tally in profile.repos.items() if tally.commits]
    around = view.within(repos)
    everybody, own = total(by_repo(around).values()), identities_of(view.tx, profile.person.id)
    signals = []
    for axis in AXES:
        young, own_young = _young(around, axis.days, own)
        too_young = sum(count for bits, count in own_young.items() if bits & CODE)
        own_rate = rate(axis, _by_signals(profile.total) - own_young)
        signals.append(Signal(axis, own_rate, rate(axis, _by_signals(everybody) - young), too_young))
    return signals


def recent_rework(view: View, person: int, limit: int) -> list[Rework]:
    """Their latest changes that were reverted or fixed, each with the first commit that did it."""
    tx = view.tx
    changes = tx.rows(
        f"""SELECT c.id, {COMMIT} FROM commits c WHERE c.identity_id IN :own AND {IN_VIEW}
        AND c.signals & {CODE | FIXED} = {CODE | FIXED} ORDER BY c.authored_at DESC, c.sha LIMIT :limit""",
        own=identities_of(tx, person),
        limit=limit,
        **view.limits,
    )
    fix = f"""SELECT {COMMIT} FROM links l JOIN commits c ON c.id = l.commit_id
        WHERE l.target_id = :id AND l.relation IN ('{Relation.NAMED}', '{Relation.FIXED}') ORDER BY c.id LIMIT 1"""
    return [
        Rework(evidence_from(view, change[1:]), evidence_from(view, later))
        for change in changes
        for later in tx.rows(fix, id=change[0])
    ]


def _by_signals(tally: Tally) -> Counter[int]:
    return Counter({int(bits): count for bits, count in tally.facets.get(Facet.SIGNALS, {}).items()})


def _young(view: View, days: int, own: Sequence[int]) -> tuple[Counter[int], Counter[int]]:
    """Everybody's commits and these identities' that have not been watched for that long, by their signals."""
    everybody: Counter[int] = Counter()
    theirs: Counter[int] = Counter()
    for repo in view.repos.values() if days else ():
        for bits, is_own, count in view.tx.rows(
            """SELECT c.signals, c.identity_id IN :own, count(*) FROM commits c
            WHERE c.repo_id = :repo AND c.landed_at > :cutoff AND c.part_id IN :parts
                AND c.authored_at + 0 >= :start AND c.authored_at + 0 < :end GROUP BY 1, 2""",
            repo=repo.id,
            cutoff=min(view.now, repo.synced_at or view.now) - days * DAY,
            own=own,
            **view.limits,
        ):
            everybody[bits] += count
            theirs[bits] += count if is_own else 0
    return everybody, theirs
