"""Finding commits by the words of their titles, where their estimated kind says otherwise."""

from collections.abc import Collection, Sequence

from profiles.kinds.hints import suggests
from profiles.search.terms import SUBJECT, stems
from profiles.work.units import Kind, WorkItem
from storage.db.expressions import Condition, among
from storage.history.tables import ITEM_KIND, CommitRow
from storage.messages.tables import MessageRow
from storage.people.tables import AUTHOR, IdentityRow, PersonRow
from storage.reports.scoping import narrow
from storage.reports.searching import with_words
from storage.reports.view import View
from storage.reports.work import LATEST_COMMITS, evidence_with_authors

_MOST_READ = 500
_SUPPORTING = (Kind.DOCS, Kind.TEST, Kind.BUILD, Kind.CI, Kind.STYLE, Kind.REVERT)


def titled_like(view: View, phrases: Sequence[str], kinds: Collection[Kind], limit: int) -> list[WorkItem]:
    """Returns people's latest commits whose title has all the words of a phrase.

    It leaves out those that are listed under the kinds already, and those whose kind is hardly in doubt, such as docs.
    """
    if not phrases:
        return []
    forms = tuple(tuple(SUBJECT + stem for stem in stems(phrase)) for phrase in phrases)
    view = narrow(view, with_words(view, [forms]))
    is_listed = among(CommitRow.kind, sorted(kinds)) & among(ITEM_KIND, sorted(kinds))
    is_supporting = among(CommitRow.kind, sorted(_SUPPORTING))
    # "fix: avoid lock contention" is work on performance too, so for that kind a declared fix or refactor counts.
    is_in_doubt: Condition = MessageRow.declared_kind.is_(None)
    if Kind.PERFORMANCE in kinds:
        is_in_doubt |= among(CommitRow.kind, [Kind.FEATURE, Kind.FIX, Kind.REFACTOR])
    rows = view.session.rows(
        LATEST_COMMITS.add_columns(IdentityRow.person_id)
        .join(MessageRow, MessageRow.commit_id == CommitRow.id)
        .join(IdentityRow, AUTHOR)
        .join(PersonRow, PersonRow.id == IdentityRow.person_id)
        .where(view.commits, *view.of_identities(CommitRow.identity_id))
        .where(is_in_doubt, ~is_listed, ~is_supporting, ~PersonRow.bot)
        .limit(_MOST_READ)
    )
    rows = [row for row in rows if suggests(view.disclosure.text(row.subject), phrases)][:limit]
    return [commit.item for commit in evidence_with_authors(view, rows)]
