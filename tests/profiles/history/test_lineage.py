from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.history.lineage import step_back
from tests.support.histories import numbered

edits = st.lists(st.tuples(st.integers(1, 3), st.integers(0, 3), st.integers(0, 3)), max_size=5)


@settings(derandomize=True, database=None, deadline=None)
@given(edits, st.sets(st.integers(1, 30)))
def test_lines_are_traced_to_where_they_stood_before_any_hunks(edits, asked):
    origins, hunks, old = [], [], 0
    for kept, deleted, added in edits:
        origins += range(old + 1, old + kept + 1)
        old += kept
        if deleted or added:
            hunks.append(f"{old + bool(deleted)},{deleted} +{len(origins) + bool(added)},{added}")
        origins += [None] * added
        old += deleted
    origins += range(old + 1, old + 31)
    wrote, earlier = step_back([(line, line + 1) for line in sorted(asked)], " ".join(hunks))
    expected = [origins[line - 1] for line in sorted(asked)]
    assert (wrote, [start for start, _ in earlier]) == (None in expected, list(filter(None, expected)))


def test_a_fix_marks_who_wrote_its_lines_through_shifts_and_a_move_within_thirty_days(bylines):
    history = bylines.history()
    old, new, top = numbered(20, "old"), numbered(20, "new"), numbered(5, "top")
    history.commit("Old", {"a.py": old}, on="2026-01-01")
    history.commit("New", {"a.py": old + new}, on="2026-03-01")
    history.commit("Top", {"a.py": top + old + new}, on="2026-03-02")
    history.commit("Move", {"a.py": None, "b.py": top + old + new}, on="2026-03-03")
    history.commit("fix: sums", {"b.py": top + (old + new).replace("_7 = 7", "_7 = 0")}, on="2026-03-20")
    bylines.add(history)
    with bylines.installation.db.read() as session:
        links = session.run_sql("SELECT c.subject, l.relation FROM links l JOIN commits c ON c.id = l.target_id").all()
    assert list(map(tuple, links)) == [("New", "fixed")]
