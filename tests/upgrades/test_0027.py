"""An installation from when GitHub was the only forge loses nothing, and reads no pull request twice."""

import time

from tests.support import released
from tests.support.github_fixtures import app, github, refresh

__all__ = ["app", "github"]


def downgrade(bylines, new_database, *statements):
    url = new_database(empty=True)
    old = released.copy_at("0015", bylines.installation.db, url)
    with old.write() as session:
        for statement in statements:
            session.run_sql(statement)
        if not session.sqlite:  # The rows were copied with their ids, and the test adds more.
            for table in ("repos", "parts", "paths", "identities", "people"):
                session.run_sql(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 1000)")
    old.close()
    bylines.configure(BYLINES_DATABASE_URL=url)


def test_what_was_followed_removed_restricted_and_read_stays_so(bylines, github, app, new_database):
    sha = app.history.commit("Add disputes")
    app.pull(1, "Add disputes", "ada-l", "2026-03-10", sha, reviews=["cvilla"], body="Banks demand it.")
    (history := bylines.history("vault")).commit("Lock up", {"vault.go": "package vault\n"})
    vault = github.repo("acme/vault", history)
    bylines.call("repo", "add", "acme/*")
    bylines.call("repo", "restrict", "acme/vault", "C0SECRET1")
    bylines.call("repo", "remove", "acme/vault")
    known_by_id_alone = f"""UPDATE former_restrictions SET places = '["forge id {vault.id}"]'"""
    downgrade(bylines, new_database, known_by_id_alone)

    github.api_calls()
    bylines.call("sync")
    assert set(github.api_calls()) == {"/orgs/acme/repos", "/repos/acme/app/pulls"}
    assert [repo.name for repo in bylines.repos()] == ["acme/app"]
    assert bylines.report("profile cvilla")["reviews"] == 1
    assert [change["sha"] for change in bylines.tool("find_changes", text="banks")["changes"]] == [sha]
    bylines.call("repo", "add", "acme/vault")
    assert bylines.repos()[1].channel == "C0SECRET1"


def test_a_pause_holds_and_links_work_before_any_sync(bylines, github, app, new_database):
    pause = f"INSERT INTO markers (name, value) VALUES ('forge_pause', '{int(time.time()) + 3_600}')"
    downgrade(bylines, new_database, pause, "UPDATE repos SET url = 'https://gitlab.example/acme/app'")
    assert "https://gitlab.example/acme/app/-/commit/" in bylines.text("profile Ada Lindgren")
    assert "rate limit is reached" in refresh(bylines)[0]
