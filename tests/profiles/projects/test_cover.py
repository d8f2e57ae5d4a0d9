from dataclasses import replace

import pytest

from profiles.projects.cover import find_projects
from profiles.work.units import Kind
from tests.support.work_items import item


def work(title, path, *, kind=Kind.FEATURE, weight=3, scope=None, repo="acme/caddy"):
    area = path.rpartition("/")[0]
    return replace(item(title, kind, weight), scopes=(scope,) if scope else (), paths=(path,), repo=repo, area=area)


def names(items):
    return [project.name for project in find_projects(sorted(items, key=lambda each: -each.weight), 8) if project.name]


DEEDS = ("Renew early", "Staple responses", "Rotate tickets")
INVOICES = [work(title, "invoices.py") for title in ("Add PDF invoices", "Email invoices", "Void an invoice")]


def test_a_prefix_that_is_a_place_is_a_name():
    assert names([work(title, "modules/acme/client.go", scope="certs") for title in DEEDS]) == ["certs"]


def test_a_folder_is_a_name_though_no_title_says_it():
    assert names([work(title, "src/billing/cards.py") for title in DEEDS * 2]) == ["src/billing/"]


def test_the_folder_around_all_parts_is_no_name():
    items = [work(title, f"hc/{part}/views.py") for title, part in zip(DEEDS, ("api", "front", "logs"), strict=True)]
    assert names(items) == []


def test_a_phrase_is_a_name_where_files_have_it_too():
    assert names(INVOICES) == ["invoices"]
    assert names([replace(each, paths=("main.py",)) for each in INVOICES]) == []


@pytest.mark.parametrize("word", ["awful", "minor", "cells", "tab", "Accessor"])
def test_a_word_that_merely_recurs_is_no_name(word):
    subjects = {"disk": "app/DiskTab.tsx", "silo": "app/table/cells/Silo.tsx", "image": "app/ImageAccessor.tsx"}
    assert names([work(f"Tidy the {word}, for a {subject}", path) for subject, path in subjects.items()]) == []
    assert names([work(subject, f"{subject}/x.py", scope=word) for subject in subjects]) == []


def test_spellings_with_and_without_the_repositorys_name_are_one_project():
    items = [work(title, "modules/caddytls/x.go", scope="caddytls") for title in DEEDS]
    items += [work(f"{deed} TLS keys", "modules/caddytls/y.go") for deed in ("Add", "Seal", "Prune")]
    assert [(project.name, len(project.items)) for project in find_projects(items, 3)] == [("TLS", 6)]


def test_two_spellings_of_a_phrase_are_one_project():
    path = "reverseproxy/x.go"
    items = [
        work("Add reverse proxy", path),
        work("Retry", path, scope="reverseproxy"),
        work("Tune ReverseProxy", path),
    ]
    assert [(project.name, len(project.items)) for project in find_projects(items, 3)] == [("reverse proxy", 3)]


def test_a_project_is_in_one_repository():
    elsewhere = work("Show invoices on a map", "invoices.js", repo="acme/web")
    [project] = [project for project in find_projects([*INVOICES, elsewhere], 3) if project.name]
    assert project.items == tuple(INVOICES)


def test_a_prefix_that_is_short_for_a_folder_takes_its_name():
    assert names([work(title, "src/runtime/pool.rs", scope="rt") for title in DEEDS]) == ["runtime"]


def test_a_word_gives_way_to_the_phrase_that_it_is_in():
    assert names([work(f"{deed} elbow arrows", "elbowArrow.ts") for deed in ("Add", "Snap", "Flip")]) == [
        "elbow arrows"
    ]


@pytest.mark.parametrize("kind", [Kind.CHORE, Kind.CI, Kind.DOCS])
def test_upkeep_never_makes_a_project(kind):
    chores = [work(f"Prepare {n}", "packaging/x.py", kind=kind, scope="packaging") for n in range(6)]
    assert names([*chores, *INVOICES]) == ["invoices"]


@pytest.mark.parametrize("scope", ["wip", "DRAFT", "v2", "misc", "caddy"])
def test_a_stray_word_or_the_repositorys_own_name_is_no_name(scope):
    assert names([work(title, "caddy/x.go", scope=scope) for title in DEEDS]) == []


def test_one_large_item_comes_before_small_projects():
    large = work("Multiplayer undo", "history.ts", weight=20)
    projects = find_projects([large, *INVOICES], 2)
    assert [(project.name, project.items) for project in projects] == [("", (large,)), ("invoices", tuple(INVOICES))]
