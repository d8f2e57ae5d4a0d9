"""A handover by subsystem, and the list of further authors."""

import pytest

from jobs.authorship.job import update_authorship
from profiles.work.routine import is_routine
from tests.support.histories import ADA, BORIS, CARMEN, numbered

DEV, EMIL = "Devika Raman <devika@fictional-works.com>", "Emil Quist <emil@fictional-works.com>"
WHY = "Volumes join several regions, because one region cannot grow. " * 6


@pytest.fixture
def storage(bylines):
    history = bylines.history()
    volume, pool = numbered(300, "volume"), numbered(100, "pool")
    history.commit("Add the pool", {"disks/src/pool.rs": pool}, by=ADA, on="2023-01-05")
    history.commit(f"Add volumes\n\n{WHY}", {"disks/src/volume.rs": volume}, by=ADA, on="2023-02-05")
    volume += numbered(200, "quota")
    history.commit("Add quotas to volumes", {"disks/src/volume.rs": volume}, by=EMIL, on="2023-03-05")
    volume += numbered(100, "shrink")
    history.commit("Let volumes shrink", {"disks/src/volume.rs": volume}, by=BORIS, on="2026-06-05")
    agent = numbered(200, "agent")
    history.commit("Add the agent", {"agent/src/main.rs": agent}, by=ADA, on="2026-07-05")
    history.commit(
        "Update tokio to 1.40", {"agent/src/main.rs": agent + numbered(40, "use")}, by=CARMEN, on="2026-08-05"
    )
    history.commit("Add the till", {"till/src/till.rs": numbered(90, "till")}, by=DEV, on="2026-08-06")
    bylines.add(history)
    update_authorship(bylines.installation)
    return bylines


def test_a_handover_is_by_subsystem_with_what_explains_it_and_who_has_done_real_work_there(storage):
    report = storage.report("what depends on Ada")
    disks, agent = report["subsystems"]
    assert (disks["path"], disks["lines"], disks["of_lines"]) == ("disks/", 400, 700)
    # She wrote half of the large file, which is more than anybody else.
    assert [file["path"] for file in disks["main_files"]] == ["disks/src/volume.rs", "disks/src/pool.rs"]
    assert [change["title"] for change in disks["explained_by"]] == ["Add volumes", "Add the pool"]
    # Emil has more lines there and has gone quiet, and Carmen only updated a dependency.
    assert [(each["name"], each["evidence"]["title"]) for each in disks["successors"]] == [
        ("Boris Okonkwo", "Let volumes shrink")
    ]
    assert (agent["path"], agent["successors"]) == ("agent/", [])
    assert report["latest_work"][0]["title"] == "Add the agent"

    text = storage.text("what depends on Ada", whole=False)
    assert "**disks/** · wrote 57% of its 700 lines" in text
    assert "Could take over: **Boris Okonkwo** (Let volumes shrink" in text


def test_several_people_can_leave_at_once_and_none_succeeds_another(storage):
    report = storage.report("Ada, Boris and Devika are leaving, what do we lose?")
    assert {each["path"]: each["successors"] for each in report["subsystems"]} == {
        "disks/": [],
        "agent/": [],
        "till/": [],
    }
    tool = storage.tool("plan_handover", people=["Ada", "Boris", "Devika"])
    assert tool["subsystems"] == report["subsystems"]


def test_further_authors_come_in_alphabetical_order_and_without_figures(storage):
    first = storage.ask("who wrote app", whole=False)
    text = storage.text("anyone else?", previous=first.question, whole=False)
    assert text.startswith("These also worked on acme/app, in alphabetical order: Carmen Villalobos and Devika Raman.")
    assert "lines" not in text


@pytest.mark.parametrize(
    ("subject", "files", "lines", "routine"),
    [
        ("Update Rust", 3, 40, True),
        ("bump serde from 1.0.1 to 1.0.2 (#12)", 2, 40, True),
        ("Turn off the flaky encryption test", 1, 12, True),
        ("Appease clippy", 4, 60, True),
        ("Rename the error type everywhere", 80, 300, True),
        ("Add live migration", 45, 4_000, False),
        ("Update the router to match wildcards lazily", 2, 80, False),
        ("Skip empty blocks when repairing", 1, 30, False),
    ],
)
def test_routine_changes_are_told_from_real_work(subject, files, lines, routine):
    assert is_routine(subject, "refactor", files, lines) is routine
