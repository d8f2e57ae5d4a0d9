from itertools import count, pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobs.git.diffs import read_diffs
from jobs.git.objects import read_headers, split_objects
from jobs.git.patches import split_records
from jobs.git.run import Git
from tests.support.histories import ADA, History

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
LOOK_ALIKES = [b"diff --git a/x b/x", b"@@ -1 +1 @@", b"++ b/x", b"-- a/x", b"\\ No newline", b"\r", b"", b"1\t2\tx"]
lines = st.lists(st.sampled_from(LOOK_ALIKES) | st.binary(max_size=12), max_size=10).map(b"\n".join)
# git takes a file for text if its start has no NUL, so the padding lets one into the patch.
text = st.tuples(st.sampled_from([b"", b"padding\n" * 1_001]), lines).map(b"".join)
content = st.none() | text | st.just(("120000", "target")) | st.just(("160000", "3" * 40))
changes = st.dictionaries(st.sampled_from(["a", "b c", "d\ne", b"f\xff", "g/h"]), content, max_size=4)
cuts = st.lists(st.integers(0, 400), max_size=30)


def chop(data, points):
    return [data[start:stop] for start, stop in pairwise([0, *sorted(points), len(data) + 400])]


def test_any_contents_in_any_chunks_give_the_counts_that_git_gives(tmp_path):
    numbers = count()

    @settings(SEEDED, max_examples=25)
    @given(st.lists(st.tuples(lines, changes), min_size=2, max_size=5), st.integers(1, 200))
    def check(commits, size):
        class Chopped(Git):
            def stream(self, *args, input=b""):
                data = b"".join(super().stream(*args, input=input))
                yield from (data[at : at + size] for at in range(0, len(data), size))

        history = History(tmp_path / f"{next(numbers)}.git")
        history.commit_all([(message, files, ADA, "2026-03-10", None, None) for message, files in commits])
        expected = {}
        for line in history.git("log", "--reverse", "-M", "--numstat", "-U0", "--format=commit %H").split("\n"):
            if line.startswith("commit "):
                counts = expected[line.removeprefix("commit ")] = []
            elif line[:1].isdigit():
                counts.append(tuple(map(int, line.split("\t")[:2])))
        git = Chopped(history.path)
        for sha, diff in read_diffs(git, list(expected)):
            assert diff.flag is None
            assert [(f.added, f.deleted) for f in diff.files if f.added or f.deleted] == [
                pair for pair in expected[sha] if any(pair)
            ]
        assert [header.name for header in read_headers(git, list(expected))] == ["Ada Lindgren"] * len(commits)

    check()


@SEEDED
@given(st.lists(st.binary(max_size=60), max_size=6), cuts, st.integers(0, 70))
def test_records_are_found_wherever_the_chunks_end(records, points, limit):
    end = b"#0123456789abcdef\n"
    blocks = chop(b"".join(record + end for record in records), points)
    assert list(split_records(blocks, end, limit)) == [record if len(record) <= limit else None for record in records]


@SEEDED
@given(st.lists(st.binary(max_size=60) | st.just(b"\nabc blob 3\n"), max_size=6), cuts, st.integers(0, 70))
def test_objects_are_found_wherever_the_chunks_end(objects, points, limit):
    blocks = chop(b"".join(b"abc blob %d\n%b\n" % (len(data), data) for data in objects), points)
    assert list(split_objects(blocks, limit)) == [(data[:limit], len(data) > limit) for data in objects]
