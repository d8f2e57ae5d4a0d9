"""How somebody's changes held up, beside everybody's in the same repositories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from profiles.history.lineage import Relation
from profiles.periods import DAY
from profiles.work.quality import AXES, CODE, FIXED, Axis, Rate, rate
from profiles.work.tally import Facet, Tally, total
from storage.db.expressions import among, unindexed
from storage.history.tables import CommitRow, LinkRow
from storage.people.people import identities_of
from storage.reports.profile import Profile
from storage.reports.totals import by_repo
from storage.reports.view import View
from storage.reports.work import COMMITS, LATEST_COMMITS, Evidence, authored_by, evidence_from


@dataclass(frozen=True, slots=True)
class Signal:
    """One quality signal of a person, beside that of everybody in the same repositories."""

    axis: Axis
    own: Rate
    repository: Rate
    too_young: int
    """How many of their code changes landed too lately to be judged."""


@dataclass(frozen=True, slots=True)
class Rework:
    """A change, and the later commit that reverted or fixed it."""

    change: Evidence
    by: Evidence


def quality_signals(view: View, profile: Profile) -> list[Signal]:
    """Returns each of the person's signals, from the changes that are old enough to be judged on it."""
    repos = [repo for repo, tally in profile.repos.items() if tally.commits]
    around = view.plain().within(repos)
    everybody = total(by_repo(around).values())
    own = identities_of(view.session, profile.person.id)
    signals = []
    for axis in AXES:
        young, own_young = _young(around, axis.days, own)
        if view.filters:
            own_young = _young(view.within(repos), axis.days, own)[1]
        too_young = sum(count for bits, count in own_young.items() if bits & CODE)
        own_rate = rate(axis, _by_signals(profile.total) - own_young)
        usual_rate = rate(axis, _by_signals(everybody) - young)
        signals.append(Signal(axis, own_rate, usual_rate, too_young))
    return signals


def recent_rework(view: View, person: int, limit: int) -> list[Rework]:
    """Returns their latest changes that were reverted or fixed, each with the first commit that did it."""
    reworked = CommitRow.signals.bitwise_and(CODE | FIXED) == CODE | FIXED
    changes = view.session.rows(LATEST_COMMITS.where(authored_by(view, person), view.commits, reworked).limit(limit))
    first_fix = (
        COMMITS.join(LinkRow, LinkRow.commit_id == CommitRow.id)
        .where(LinkRow.relation.in_([Relation.NAMED.value, Relation.FIXED.value]))
        .order_by(CommitRow.id)
        .limit(1)
    )
    rework = []
    for change in changes:
        if fix := view.session.run(first_fix.where(LinkRow.target_id == change.id)).first():
            rework.append(Rework(evidence_from(view, change), evidence_from(view, fix)))
    return rework


def _by_signals(tally: Tally) -> Counter[int]:
    return Counter({int(bits): count for bits, count in tally.facets.get(Facet.SIGNALS, {}).items()})


def _young(view: View, days: int, own: Sequence[int]) -> tuple[Counter[int], Counter[int]]:
    """Counts the commits that landed less than that long ago by their signals: everybody's, and these identities'."""
    everybody: Counter[int] = Counter()
    theirs: Counter[int] = Counter()
    if not days:
        return everybody, theirs
    groups = (CommitRow.signals, among(CommitRow.identity_id, own).label("own"))
    in_view = among(CommitRow.part_id, view.parts) & view.in_period(unindexed(CommitRow.authored_at))
    counts = select(*groups, func.count()).where(in_view, *view.filters).group_by(*groups)
    for repo in view.repos.values():
        cutoff = min(view.now, repo.synced_at or view.now) - days * DAY
        young = counts.where(CommitRow.repo_id == repo.id, CommitRow.landed_at > cutoff)
        for bits, is_own, count in view.session.rows(young):
            everybody[bits] += count
            if is_own:
                theirs[bits] += count
    return everybody, theirs
