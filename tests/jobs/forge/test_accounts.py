"""The fake is an Enterprise Server at 127.0.0.1, whose ids and logins mean nothing on github.com."""

from contextlib import closing

import pytest

from storage.db.database import Database
from tests.support import released
from tests.support.github_fake import FakeGitHub
from tests.support.github_fixtures import refresh


def test_a_stranger_with_the_same_id_and_login_on_github_com_is_not_merged(bylines, github, app):
    number = github.users["ada-l"]["id"]
    app.history.commit("Vendor the parser", by=f"Adaeze Lawal <{number}+ada-l@users.noreply.github.com>")
    app.pull(1, "Export", "cvilla", "2026-03-10", reviews=["ada-l"])
    bylines.sync()
    refresh(bylines)
    assert {row["person"] for row in bylines.rows()} == {"Ada Lindgren", "Adaeze Lawal"}
    assert [bylines.report(f"profile {name}")["reviews"] for name in ("Ada Lindgren", "Adaeze Lawal")] == [1, 0]


def test_one_person_with_an_account_on_each_forge_stays_one(bylines, github, app):
    app.history.commit("Patch upstream", by="Ada Lindgren <55+lindgren@users.noreply.github.com>")
    app.history.commit("Edit online", by=f"al <{github.users['ada-l']['id']}+former@users.noreply.127.0.0.1>")
    bylines.sync()
    refresh(bylines)
    assert bylines.report("profile Ada Lindgren")["commits"] == 3


def test_after_a_move_to_another_forge_ids_are_not_mixed_and_addresses_are_linked_anew(bylines, github, app):
    refresh(bylines)
    with closing(FakeGitHub()) as other:
        other.user("quietheron", None, "boris@fictional-works.com")  # With the id that Ada has on the first.
        other.user("lindy", None, "ada@fictional-works.com")
        app.history.commit("Add the ledger", by="Boris Okonkwo <boris@fictional-works.com>")
        other.repo("acme/moved", app.history).pull(1, "Export", "quietheron", "2026-03-10", reviews=["lindy"])
        bylines.configure(GITHUB_API_URL=other.api_url.replace("127.0.0.1", "localhost"))
        bylines.add("acme/moved", "acme/moved")
        refresh(bylines)
    assert {row["person"] for row in bylines.rows()} == {"Ada Lindgren", "Boris Okonkwo"}
    assert bylines.report("profile Ada Lindgren")["reviews"] == 1


@pytest.mark.parametrize("forge", ["github.com", "git.fictional-works.com"])
def test_stored_accounts_get_the_forge_that_they_were_read_from(bylines, new_database, forge):
    released.restore("0006", url := new_database(empty=True), bylines.folder)
    made_up, real = "7+ada-l@users.noreply.github.com", "7+ada-l@users.noreply.git.fictional-works.com"
    with closing(Database(url)) as db, db.write() as session:
        for sql in (
            f"UPDATE repos SET url = 'https://{forge}/acme/api' WHERE id = 1",
            "INSERT INTO hostings (repo_id, forge_id, path, paths) VALUES (1, 9, 'acme/api', '[]')",
            "INSERT INTO identities (id, name, email, address, account_id, account_login) VALUES"
            f" (901, 'Ada', '{made_up}', '{made_up}', 7, 'ada-l'), (902, 'Ada', '{real}', '{real}', NULL, NULL)",
        ):
            session.run_sql(sql)
    bylines.configure(BYLINES_DATABASE_URL=url)
    with bylines.installation.db.read() as session:
        stored = session.run_sql("SELECT address, account_forge FROM identities WHERE id > 900 ORDER BY id").all()
    assert list(map(tuple, stored)) == [(f"7+ada-l@users.noreply.{forge}", forge), (real, None)]
