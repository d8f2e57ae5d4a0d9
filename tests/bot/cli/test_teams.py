import pytest

from jobs import teams
from jobs.teams import Editor, add_to_team
from profiles.errors import BylinesError
from storage.people import identities
from tests.support.histories import ADA, BORIS, CARMEN

NAMES = ("Ada Lindgren", "boris@fictional-works.com", "Carmen Villalobos")


@pytest.fixture(autouse=True)
def three_people(bylines):
    history = bylines.history()
    history.commit_all([("Add a part", None, by, "2026-03-10", None, None) for by in (ADA, BORIS, CARMEN)])
    bylines.add(history)


def test_everybody_is_read_once_however_many_are_added(bylines, monkeypatch):
    read_signatures, whole_readings = identities.read_signatures, []

    def counting(session, people=None):
        whole_readings.append(people is None)
        return read_signatures(session, people)

    monkeypatch.setattr(identities, "read_signatures", counting)
    bylines.call("team", "add", "payments", *NAMES)
    assert sum(whole_readings) == 1
    assert "Ada Lindgren, Boris Okonkwo, Carmen Villalobos" in bylines.call("team", "list")


def test_a_team_cannot_grow_past_its_limit(bylines, monkeypatch):
    monkeypatch.setattr(teams, "MAX_TEAM_MEMBERS", 2)
    bylines.call("team", "add", "payments", *NAMES[:2])
    bylines.call("team", "add", "payments", NAMES[0])
    with pytest.raises(BylinesError, match="can have 2 members, and “payments” would have 3"):
        bylines.call("team", "add", "payments", NAMES[2])
    with pytest.raises(BylinesError, match="would have 3"):
        add_to_team(bylines.installation, "payments", (), ["U1"], Editor())
    assert "Carmen" not in bylines.call("team", "list")
