import pytest

from profiles.errors import BylinesError
from storage.db.backup import back_up
from storage.db.database import Database
from storage.db.markers import read_marker, set_marker
from storage.db.schema import open_database


@pytest.fixture
def db(tmp_path):
    (tmp_path / "backups").mkdir()
    db = open_database(f"sqlite:///{tmp_path}/home/bylines.db")
    yield db
    db.close()


def test_a_backup_taken_during_a_write_holds_all_that_was_committed(bylines, db, tmp_path):
    bylines.configure(BYLINES_DATABASE_URL="")
    history = bylines.history()
    history.commit("feat: add search")
    bylines.add(history)
    rows, copy = bylines.rows(), tmp_path / "backups" / "monday.db"
    with db.write() as session:
        set_marker(session, "unfinished", "1")
        bylines.run("backup", copy)
    assert list(copy.parent.iterdir()) == [copy]
    assert copy.stat().st_mode & 0o777 == 0o600
    bylines.configure(BYLINES_DATABASE_URL=f"sqlite:///{copy}")
    assert bylines.rows() == rows
    with bylines.installation.db.read() as session:
        assert read_marker(session, "unfinished") is None


def test_nothing_is_overwritten(db, tmp_path):
    (tmp_path / "old.db").write_text("old")
    for target in (tmp_path / "old.db", db.file, tmp_path / "backups"):
        with pytest.raises(BylinesError, match="already exists"):
            back_up(db, target)
    assert (tmp_path / "old.db").read_text() == "old"


def test_a_damaged_database_leaves_no_backup(db, tmp_path):
    db.close()
    with db.file.open("r+b") as file:
        file.seek(5 * 4096)
        file.write(b"\xff" * 4 * 4096)
    with pytest.raises(BylinesError, match="No backup"):
        back_up(db, tmp_path / "backups" / "new.db")
    assert list((tmp_path / "backups").iterdir()) == []


@pytest.mark.parametrize(
    ("url", "target", "cure"),
    [
        ("postgresql://me@127.0.0.1:9/app", "new.db", "pg_dump"),
        ("sqlite:///absent.db", "new.db", "BYLINES_HOME"),
        ("sqlite:///home/bylines.db", "absent/new.db", "Check its folder"),
    ],
)
def test_a_backup_that_cannot_be_made_names_the_cure(db, tmp_path, url, target, cure):
    with pytest.raises(BylinesError, match=cure):
        back_up(Database(url), tmp_path / target)
    assert not (tmp_path / target).exists()
