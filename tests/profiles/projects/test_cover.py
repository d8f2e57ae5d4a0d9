from dataclasses import replace

import pytest

from profiles.projects.cover import find_projects, parts_of
from profiles.work.units import Kind
from tests.support.work_items import item


def work(title, *, kind=Kind.FEATURE, weight=3, scope=None, path=None):
    return replace(item(title, kind, weight), scopes=(scope,) if scope else (), paths=(path,) if path else ())


def names(items):
    return [project.name for project in find_projects(sorted(items, key=lambda each: -each.weight), 8) if project.name]


def test_a_prefix_names_a_project_in_the_teams_spelling():
    items = [work(title, scope="caddytls") for title in ("Renew early", "Staple responses", "Rotate tickets")]
    assert names(items) == ["caddytls"]


def test_two_spellings_are_one_project():
    items = [work("Add reverse proxy"), work("Retry upstreams", scope="reverseproxy"), work("Buffer the ReverseProxy")]
    assert [len(project.items) for project in find_projects(items, 3)] == [3]


def test_a_prefix_that_is_short_for_a_folder_takes_its_name():
    items = [work(title, scope="rt", path="src/runtime/pool.rs") for title in ("Park idly", "Steal sooner")]
    assert names([*items, work("Shut down", scope="runtime")]) == ["runtime"]


def test_a_word_gives_way_to_the_phrase_that_it_is_in():
    assert names([work("Add elbow arrows"), work("Snap elbow arrows"), work("Flip elbow arrows")]) == ["elbow arrows"]


@pytest.mark.parametrize("kind", [Kind.CHORE, Kind.CI, Kind.DOCS])
def test_upkeep_never_makes_a_project(kind):
    chores = [work(f"Prepare {n}", kind=kind, scope="packaging") for n in range(6)]
    assert names([*chores, work("Add PDF invoices"), work("Email invoices"), work("Void invoices")]) == ["invoices"]


@pytest.mark.parametrize("scope", ["wip", "DRAFT", "v2", "misc", "api"])
def test_a_stray_word_or_the_repositorys_own_name_is_no_name(scope):
    assert names([work(title, scope=scope) for title in ("Add coupons", "Hide tax", "Sort carts")]) == []


def test_a_contraction_is_no_name():
    assert names([work(f"Don't {deed}") for deed in ("open menus", "hide tax", "sort carts")]) == []


def test_one_large_item_comes_before_small_projects():
    large = work("Multiplayer undo", weight=20)
    projects = find_projects([large, work("Add PDF invoices"), work("Email invoices")], 2)
    assert (projects[0].name, projects[0].items) == ("", (large,))


def test_a_large_project_has_parts_other_than_its_own_name():
    titles = [f"Add {what}, step {n}" for what in ("ACME", "TLS", "knobs") for n in range(4)]
    items = [work(title, scope="caddytls", path="modules/caddytls/tls.go") for title in titles]
    [project] = find_projects(items, 1)
    parts = [part.name for part in parts_of(project, 3)]
    assert "ACME" in parts
    assert "TLS" not in parts
