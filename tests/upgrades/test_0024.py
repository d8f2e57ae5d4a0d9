"""An upgraded database gets the rule that one distinctive name in one repository is one person."""

from profiles.people import merging
from storage.people.people import read_people
from tests.support import released


def names_in(db):
    with db.read() as session:
        return [person.name for person in read_people(session).values()]


def test_people_are_judged_again_without_a_new_commit(bylines, monkeypatch, new_database):
    history = bylines.history()
    history.commit("Add maps", by="oxbowly <git@oxbowly.example>")
    history.commit("Add tides", by="oxbowly <oxbowly@corp.example>")
    with monkeypatch.context() as earlier_rules:
        earlier_rules.setattr(merging, "names_in_one_repository", lambda *_: ())
        bylines.add(history)
    assert names_in(bylines.installation.db) == ["oxbowly", "oxbowly"]
    url = new_database(empty=True)
    released.copy_at("0023", bylines.installation.db, url).close()
    bylines.configure(BYLINES_DATABASE_URL=url)
    bylines.sync()
    assert names_in(bylines.installation.db) == ["oxbowly"]
