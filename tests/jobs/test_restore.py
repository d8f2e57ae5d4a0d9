"""A restore brings back the backup's data, and undoes nothing that protects somebody."""

from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from jobs.sync.tracking import add_repo
from storage.db.database import Database
from storage.history.holds import hold_repo
from tests.conftest import POSTGRES_URL
from tests.support.backups import back_up, restore
from tests.support.digests import digests, months_of, periods_of, slack, team
from tests.support.histories import BORIS, CARMEN
from tests.support.slack_checks import text_of

__all__ = ["digests", "slack", "team"]
on_sqlite = pytest.mark.skipif(bool(POSTGRES_URL), reason="it is about the SQLite file")


def access(bylines):
    return {repo.name: repo.channel for repo in bylines.repos()}


def people(bylines):
    return {row["person"] for row in bylines.rows()}


def file_of(bylines):
    return Path(make_url(bylines.installation.settings.database).database)


def test_later_opt_outs_names_restrictions_and_holds_are_kept(bylines, digests, new_database):
    bylines.call("team", "add", "payments", "Ada Lindgren")
    bylines.call("people", "hide", "Ada Lindgren")
    backup = back_up(bylines, new_database)
    digests.api.commit("Add tides", by=CARMEN)
    digests.api.commit("Add charts", by="nightowl <owl77@elsewhere.example.org>")
    bylines.sync()
    bylines.call("team", "remove", "payments")
    bylines.call("people", "show", "Ada Lindgren")
    bylines.call("people", "rename", "Ada Lindgren", "Noor Halvorsen")
    bylines.call("people", "hide", "Carmen Villalobos")
    bylines.call("people", "merge", "carmen@fictional-works.com", "nightowl")
    bylines.call("repo", "restrict", "api", "C0SECRET1")
    vault = bylines.history("vault")
    vault.commit("Seal the ledger", {"ledger.py": "sealed = True\n"}, by=BORIS)
    later = bylines.add(vault, "acme/vault")
    bylines.call("repo", "restrict", "vault", "C0SECRET2")
    with bylines.installation.db.write() as session:
        hold_repo(session, bylines.repos()[2].id, tell_admins=False)

    said = restore(bylines, backup)
    assert "payments" in bylines.call("team", "list") and "to be added again: acme/vault" in said
    bylines.sync()
    assert people(bylines) == {"Noor Halvorsen", "Boris Okonkwo", "(opted out)"}
    assert add_repo(bylines.installation, str(vault.path), "again")[0].id > later
    assert access(bylines) == {"acme/api": "C0SECRET1", "acme/web": "held", "again": "C0SECRET2"}


def test_a_restore_opens_nothing_and_undoes_a_merge_that_hid_nobody(bylines, digests, new_database):
    fork = bylines.history("fork")
    fork.git("fetch", digests.web.path, "main:main")
    bylines.add(fork, "acme/fork")
    bylines.call("repo", "restrict", "api", "C0SECRET1")
    backup = back_up(bylines, new_database)
    bylines.call("people", "merge", "Ada Lindgren", "Boris Okonkwo")
    bylines.call("repo", "unrestrict", "api")
    bylines.call("repo", "remove", "fork")
    bylines.call("repo", "restrict", "web", "C0SECRET2")
    bylines.call("repo", "remove", "web")

    assert "now closed again: acme/api" in restore(bylines, backup)
    assert access(bylines) == {"acme/api": "C0SECRET1", "acme/fork": "C0SECRET2", "acme/web": "C0SECRET2"}
    assert people(bylines) == {"Ada Lindgren", "Boris Okonkwo"}


def test_no_digest_and_no_commit_comes_twice(bylines, digests, slack, team, new_database):
    gone = slack.add_channel("gone", [digests.owner])
    digests.say("subscribe", gone)
    backup = back_up(bylines, new_database)
    digests.say("unsubscribe", gone)
    digests.api.commit("feat: add refunds", on="2026-01-25")
    digests.tick("2026-02-01T09:00", times=4)
    digests.say("subscribe weekly on friday", team)
    digests.tick("2026-02-13T09:00", times=4)
    january = slack.messages(team)[0]
    slack.channels[team].messages.clear()  # Only the database can tell now.

    restore(bylines, backup)
    digests.api.commit("feat: add vouchers", on="2026-02-16")
    digests.tick("2026-02-20T09:00", times=6)
    assert periods_of(slack.messages(team)) == ["2026-02-13/2026-02-19"] and slack.messages(gone) == []
    assert "refunds" in text_of(january) and "refunds" not in text_of(slack.messages(team)[0])


@on_sqlite
@pytest.mark.parametrize("loss", ["deleted", "damaged", "copied by hand"])
def test_where_the_database_is_lost_the_channel_is_looked_at_first(bylines, digests, slack, team, new_database, loss):
    backup, file = back_up(bylines, new_database), file_of(bylines)
    digests.api.commit("feat: add refunds", on="2026-01-25")
    digests.tick("2026-02-01T09:00", times=4)
    bylines.close()
    if loss == "copied by hand":
        file.write_bytes(backup.read_bytes())
    else:
        file.unlink() if loss == "deleted" else file.write_bytes(b"not a database" * 500)
        assert "could not be kept" in restore(bylines, backup)

    digests.tick("2026-03-01T09:00", times=8)
    assert months_of(slack.messages(team)) == ["2026-01", "2026-02"]
    assert "refunds" not in text_of(slack.messages(team)[1])


@on_sqlite
def test_after_a_loss_a_digest_waits_for_as_long_as_the_channel_cannot_be_read(bylines, digests, slack, team):
    backup, file = back_up(bylines, None), file_of(bylines)
    digests.go("2026-02-01T10:00")
    bylines.close()
    file.unlink()
    restore(bylines, backup)
    slack.scopes.remove("channels:history")
    digests.tick(times=3)
    assert slack.messages(team) == [] and "on hold" in text_of(slack.messages(digests.owner)[0])
    slack.scopes.add("channels:history")
    digests.tick("2026-02-01T11:00")
    assert months_of(slack.messages(team)) == ["2026-01"]


@on_sqlite
def test_a_bad_file_or_a_running_bot_is_refused_and_nothing_is_lost(bylines, digests, tmp_path):
    backup, file = back_up(bylines, None), file_of(bylines)
    bylines.call("team", "add", "payments", "Ada Lindgren")
    assert "in use" in bylines.run("restore", backup, status=1).stderr

    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    (tmp_path / "cut.db").write_bytes(backup.read_bytes()[:50_000])
    with closing(Database(f"sqlite:///{tmp_path}/other.db")) as other, other.write() as session:
        session.run_sql("CREATE TABLE recipes (name TEXT)")
    causes = {
        "missing.db": "no file",
        "notes.txt": "not a database",
        "cut.db": "malformed",
        "other.db": "another program",
    }
    for name, cause in {**causes, file.name: "the database itself"}.items():
        with pytest.raises(Exception, match=cause):
            restore(bylines, tmp_path / name)
    assert "payments" in bylines.call("team", "list")

    restore(bylines, backup)
    [aside] = tmp_path.glob(f"{file.name}.replaced-*[0-9]")
    assert b"payments" in aside.read_bytes() and "payments" not in bylines.call("team", "list")
