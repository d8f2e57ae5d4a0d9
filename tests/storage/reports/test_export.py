import csv
import io

import pytest

from jobs.people import decide, person_identities
from profiles.people.decisions import Action
from storage.reports import export
from tests.support.histories import BORIS, CARMEN, DEPENDABOT

FORMULA = '=HYPERLINK("x","é, y")'


@pytest.fixture(autouse=True)
def history(bylines):
    history = bylines.history()
    trailers = f"Co-authored-by: {BORIS}\nCo-authored-by: {CARMEN}"
    history.commit(f"{FORMULA}\n\n{trailers}", on="2026-03-31T23:30Z", landed="2026-04-02")
    history.commit("-1 for this", by=BORIS)
    history.commit("@bump", by=DEPENDABOT)
    bylines.add(history)
    decide(
        bylines.installation,
        Action.HIDE,
        person_identities(bylines.installation, bylines.row("-1 for this")["person_id"]),
        "test",
    )


def test_json_lines_keep_text_as_it_is_and_name_nobody_who_opted_out(bylines, monkeypatch):
    first, hidden, bot = rows = bylines.run_json("export", "commits")
    assert (first["subject"], first["coauthors"], bot["bot"]) == (FORMULA, ["Carmen Villalobos"], True)
    assert (first["authored_at"], first["landed_at"]) == ("2026-03-31T23:30:00+00:00", "2026-04-02T12:00:00+00:00")
    assert (hidden["person_id"], hidden["person"], hidden["lines_added"]) == (None, "(opted out)", 3)
    monkeypatch.setattr(export, "_PAGE", 1)
    assert bylines.rows() == rows


def test_csv_keeps_a_spreadsheet_from_running_text(bylines):
    rows = list(csv.DictReader(io.StringIO(bylines.run("export", "commits", "--format", "csv").stdout)))
    assert [row["subject"] for row in rows] == [f"'{FORMULA}", "'-1 for this", "'@bump"]
    assert [row["bot"] for row in rows] == ["false", "false", "true"]


def test_people_are_listed_by_name_without_bots_and_opt_outs(bylines):
    rows = [(row["person"], row["commits"], row["coauthored_commits"]) for row in bylines.run_json("export", "people")]
    assert rows == [("Ada Lindgren", 1, 0), ("Carmen Villalobos", 0, 1)]
