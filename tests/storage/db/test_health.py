from contextlib import closing

import pytest
from sqlalchemy import make_url

from profiles.errors import BylinesError
from storage.db.health import check_health
from storage.db.schema import open_database


def test_a_damaged_file_is_told_to_be_restored(tmp_path):
    db = open_database(f"sqlite:///{tmp_path}/bylines.db")
    with db.read() as session:
        page = session.run_sql("SELECT rootpage FROM sqlite_master WHERE name = 'commits'").scalar()
    db.close()
    with db.file.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with closing(db), pytest.raises(BylinesError, match="bylines restore FILE"):
        check_health(db)


@pytest.mark.postgres
def test_a_read_only_replica_is_not_healthy(new_database):
    url = make_url(new_database()).update_query_dict({"options": "-cdefault_transaction_read_only=on"})
    db = open_database(url.render_as_string(hide_password=False))
    with closing(db), pytest.raises(BylinesError, match="read-only"):
        check_health(db)
