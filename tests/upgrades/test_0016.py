"""Files that were stored as having no lines, before failures were told apart, are blamed again."""

from jobs.authorship.job import update_authorship
from tests.support import released
from tests.support.histories import numbered


def test_the_files_without_lines_are_unknown_until_they_are_blamed_again(bylines, new_database):
    history = bylines.history()
    history.commit("Begin", {"failed.py": numbered(9), "fine.py": numbered(4, "x"), "logo.png": "\0PNG"})
    bylines.add(history)
    update_authorship(bylines.installation)
    url = new_database(empty=True)
    old = released.copy_at("0016", bylines.installation.db, url)
    with old.write() as session:
        session.run_sql("DELETE FROM authorships WHERE lines = 9")
        session.run_sql(
            "UPDATE tree_files SET lines = 0, origins = '[[],[]]', blamed_at = (SELECT head FROM trees)"
            " WHERE path != 'fine.py'"
        )
    old.close()

    bylines.configure(BYLINES_DATABASE_URL=url)
    assert [each["lines"] for each in bylines.report("who wrote fine.py")["people"]] == [4]
    assert not bylines.report("who wrote failed.py")["counts_complete"]
    assert update_authorship(bylines.installation) == []
    assert [each["lines"] for each in bylines.report("who wrote failed.py")["people"]] == [9]
    assert "it is binary" in bylines.text("who wrote logo.png")
