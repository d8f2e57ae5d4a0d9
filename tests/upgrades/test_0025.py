"""What was blamed before lines were traced is blamed again, and answers meanwhile."""

from jobs.authorship.job import update_authorship
from tests.support import released
from tests.support.histories import BORIS, numbered


def test_the_old_authors_are_given_until_the_new_ones_are_known(bylines, new_database):
    history = bylines.history()
    history.commit("Begin", {"shop.py": numbered(90, "cart") + numbered(30, "rate")})
    split = history.commit("Split", {"shop.py": numbered(90, "cart"), "tax.py": numbered(30, "rate")}, by=BORIS)
    bylines.add(history)
    update_authorship(bylines.installation)
    url = new_database(empty=True)
    old = released.copy_at("0018", bylines.installation.db, url)
    with old.write() as session:
        mover = f"(SELECT identity_id FROM commits WHERE sha = '{split}')"
        session.run_sql(f"UPDATE authorships SET identity_id = {mover}, sha = '{split}' WHERE lines = 30")
        session.run_sql(f"""UPDATE tree_files SET origins = '[["{split}"],[[0,30]]]' WHERE path = 'tax.py'""")
    old.close()

    def authors():
        return [(each["name"].split()[0], each["lines"]) for each in bylines.report("who wrote tax.py")["people"]]

    bylines.configure(BYLINES_DATABASE_URL=url)
    assert authors() == [("Boris", 30)]
    assert update_authorship(bylines.installation) == []
    assert authors() == [("Ada", 30)]
