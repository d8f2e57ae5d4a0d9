import pytest

from profiles.history.releases import RepoTags, Tag, releases_of
from profiles.history.runs import OFF_BRANCH
from profiles.history.tag_names import nearest_tags, tags_named
from profiles.history.versions import read_version
from profiles.periods import DAY


def in_a_line(*names, days_apart=1):
    """Each tag is one commit after the one before. Names that a + joins are on one commit."""
    tags = []
    for place, together in enumerate(names, 1):
        at = place * days_apart * DAY
        tags += [Tag(name, at, f"commit {place}", reach=((0, place),)) for name in together.split("+")]
    return RepoTags("acme/app", tags)


def predecessors(tags):
    return {tag.name: getattr(tags.before(tag), "name", None) for tag in tags.tags}


@pytest.mark.parametrize(
    ("tag", "package", "order"),
    [
        ("v1.2.0", "", (1, 2)),
        ("V18", "", (18,)),
        ("26.02", "", (26, 2)),
        ("2026-02-10", "", (2026, 2, 10)),
        ("20260210.2", "", (2026, 2, 10, 2)),
        ("release-2026-02-10-1", "", (2026, 2, 10, 1)),
        ("release/18", "", (18,)),
        ("REL_16_1", "", (16, 1)),
        ("v1.2.3+build.7", "", (1, 2, 3)),
        ("4.1.0.Final", "", (4, 1)),
        ("v0.2.0.post1", "", (0, 2, 0, 0, 0, 2)),
        ("shop-v1.5.0", "shop", (1, 5)),
        ("shop-v7", "shop", (7,)),
        ("@acme/shop@1.5.0", "@acme/shop", (1, 5)),
        ("services/till/v0.3.1", "services/till", (0, 3, 1)),
        ("s3-client-2.1.0", "s3-client", (2, 1)),
        ("api-v2-1.4.0", "api-v2", (1, 4)),
        ("api-v2/v1.4.0", "api-v2", (1, 4)),
        ("go1.21.3", "go", (1, 21, 3)),
    ],
)
def test_a_release_tag_gives_its_package_and_version(tag, package, order):
    version = read_version(tag)
    assert (version.package, version.order, version.preview) == (package, order, "")


@pytest.mark.parametrize(
    "name", ["v2.0.0-rc.1", "1.5b1", "2.0.x", "build-412", "before-rewrite", "nightly-2026-02-10", "3d-view", "stable"]
)
def test_previews_and_other_tags_are_no_releases(name):
    assert releases_of("acme/app", [Tag(name, 1)]) == []


def test_each_release_follows_the_one_before_in_its_family():
    tags = in_a_line("app-1.9", "shop-v1.0", "v1.9.1", "v1.10-rc1", "v1.10-rc2", "v1.10", "shop-v1.1", "nightly")
    assert predecessors(tags) == {
        **dict.fromkeys(("app-1.9", "shop-v1.0", "nightly")),
        "v1.9.1": "app-1.9",
        "v1.10-rc1": "v1.9.1",
        "v1.10-rc2": "v1.10-rc1",
        "v1.10": "v1.9.1",
        "shop-v1.1": "shop-v1.0",
    }


def test_a_late_patch_to_an_old_version_is_neither_the_last_release_nor_the_one_before():
    patch = Tag("v1.1.1", 9 * DAY, "patch", reach=((0, 1), (OFF_BRANCH, OFF_BRANCH + 5)))
    tags = RepoTags("acme/app", [*in_a_line("v1.1.0", "v1.2.0").tags, patch])
    assert predecessors(tags) == {"v1.1.0": None, "v1.2.0": "v1.1.0", "v1.1.1": "v1.1.0"}
    assert tags.latest("").name == "v1.2.0"


def test_numbering_may_begin_again_lower_down():
    tags = in_a_line("0.9", "2024.3", "1.0", "1.1")
    assert predecessors(tags) == {"0.9": None, "2024.3": "0.9", "1.0": "2024.3", "1.1": "1.0"}
    assert tags.latest("").name == "1.1"


def test_a_moving_tag_or_a_second_spelling_is_no_further_release():
    tags = in_a_line("v1.1.0", "v1.2.0+1.2.0", "v1.2.3+v1.2+v1", "v1.3.0+v1.3.1")
    assert [each.tag.name for each in tags.families[""]] == ["v1.1.0", "v1.2.0", "v1.2.3", "v1.3.0", "v1.3.1"]
    assert predecessors(tags)["v1"] == "v1.2.0"


def test_the_last_release_is_the_repositorys_own_unless_it_has_stopped_making_those():
    names = ("v1.0", "shop-v1.0", "till-v1.0")
    assert in_a_line(*names).current_families() == [""]
    assert in_a_line(*names, days_apart=200).current_families() == ["till", "shop"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("1.2", ["v1.2.0"]),
        ("V1.2.0", ["v1.2.0"]),
        ("26.2", ["26.02"]),
        ("1.5", ["shop-v1.5.0", "@acme/till@1.5.0"]),
        ("till 1.5.0", ["@acme/till@1.5.0"]),
        ("v2.0.0-rc1", ["v2.0.0-rc.1"]),
        ("v2.0.0", []),
    ],
)
def test_a_version_is_found_however_it_is_spelt(typed, found):
    tags = in_a_line("v1.2.0", "shop-v1.2.0", "shop-v1.5.0", "@acme/till@1.5.0", "26.02", "v2.0.0-rc.1")
    assert [tag.name for tag in tags_named(typed, "acme/app", tags.tags)] == found


def test_the_nearest_tags_are_the_closest_versions_of_the_likeliest_family():
    tags = in_a_line("v1.3.0", "v1.4.1", "v1.4.2", "v1.5.0", "shop-v1.4.9").tags
    assert [tag.name for tag in nearest_tags("v1.4.9", "acme/app", tags, 3)] == ["v1.4.2", "v1.4.1", "v1.3.0"]
    assert [tag.name for tag in nearest_tags("shp-v1.4.9", "acme/app", tags, 3)] == ["shop-v1.4.9"]
