import pytest

from profiles.history.references import Merge, read_merge


@pytest.mark.parametrize(
    ("message", "merge"),
    [
        ("Merge pull request #12 from ann/search\n\nAdd search", Merge(12, "Add search")),
        ("Merge pull request #12 from ann/search\n\nfix: empty search", Merge(12, "fix: empty search")),
        ("Merge pull request #12 from ann:search\n\nOrigin-RevId: 7331", Merge(12, None)),
        ("Merge branch 'search' into 'main'\n\nAdd search\n\nSee merge request a/b!7", Merge(7, "Add search")),
        ("Merge branch 'search' into 'main'\n\nSee merge request a/b!7", Merge(7, None)),
        ("Merge branch 'search'", Merge(None, None)),
        ("Merge branch 'main' of example.test:a/b", None),
        ("Merge pull request #13 from acme/develop\n\nRelease", None),
    ],
)
def test_a_merge_names_its_pull_request_and_title_only_where_it_has_one_topic(message, merge):
    assert read_merge(message) == merge
