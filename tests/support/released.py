"""A small installation of fictional people, as each release stored it. A release is known by its schema's number.

`upgrades/NNNN.sql` is a dump of that release's SQLite file, and `upgrades/NNNN-buttons.json` holds the controls that it
posted. Neither is ever written again. On 3 March 2026 the installation had:

- acme/api and acme/web, and acme/vault, which is restricted to #security;
- nightowl merged into Boris, Carmen renamed, Quentin opted out, and a claim of Emil's waiting;
- #team subscribed to everything, with January's and February's digests posted, and #web subscribed weekly to Boris's
  work in acme/web.

Only 0006 has a saved page, about Greta Holm. Only 0015 has:

- acme/fork, an open clone of acme/vault, and acme/merger, which is held;
- the team payments, of Ada and Boris;
- the blame of every file, except that acme/web's failed and was stored as no lines.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, func, inspect, select

from storage.db.database import Database
from tests.support.histories import ADA, BORIS, CARMEN

FOLDER = Path(__file__).parents[1] / "upgrades"
NIGHTOWL = "nightowl <owl77@elsewhere.example.org>"
QUENTIN = "Quentin Marsh <quentin@fictional-works.com>"
HISTORIES = {
    "api": [
        ("feat: add the invoice export", ADA, "2026-01-08"),
        ("fix: round taxes correctly", ADA, "2026-02-12"),
        ("docs: explain the scheduler", NIGHTOWL, "2026-02-20"),
        ("feat: add audit trails", QUENTIN, "2026-02-21"),
    ],
    "web": [("feat: add dark mode", CARMEN, "2026-01-14"), ("feat: add a rate limiter", BORIS, "2026-02-14")],
    "vault": [("feat: rotate the signing keys", ADA, "2026-02-10")],
}


def write_histories(bylines):
    """The same commits, with the same hashes, as the release read."""
    histories = {name: bylines.history(name) for name in HISTORIES}
    for name, commits in HISTORIES.items():
        histories[name].commit_all([(message, None, by, on, None, None) for message, by, on in commits])
    bylines.history("fork").git("fetch", histories["vault"].path, "main:main")
    bylines.history("merger").commit("feat: price the takeover", on="2026-02-11")
    return histories


def buttons(schema):
    """By the question that was asked, then by label."""
    return json.loads((FOLDER / f"{schema}-buttons.json").read_text())


def restore(schema, url, folder):
    """Fills an empty database. The repositories are expected in `folder`."""
    dump = (FOLDER / f"{schema}.sql").read_text().replace("/srv/git", str(folder))
    with closing(Database(url)) as db, closing(sqlite3.connect(db.file if db.sqlite else ":memory:")) as old:
        old.executescript(dump)
        old.execute("PRAGMA journal_mode = WAL")
        if db.sqlite:
            return
        with db.write() as session:
            config = Config(attributes={"connection": session.connection()})
            config.set_main_option("script_location", "storage:migrations")
            command.upgrade(config, schema)
            tables = MetaData()
            tables.reflect(session.connection(), only=lambda name, _: not name.startswith(("alembic", "procrast")))
            for table in tables.sorted_tables:
                session.bulk_insert(table, old.execute(f"SELECT * FROM {table.name}").fetchall())
                if (key := table.autoincrement_column) is not None and (last := session.value(select(func.max(key)))):
                    session.run(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), last)))


def copy_at(schema, source, url):
    """Fills an empty database of that schema with as much of the source as it has room for."""
    target = Database(url)
    with source.read() as old, target.write() as new:
        config = Config(attributes={"connection": new.connection()})
        config.set_main_option("script_location", "storage:migrations")
        command.upgrade(config, schema)
        tables = MetaData()
        others = ("alembic", "procrastinate", "commit_terms", "message_words")
        tables.reflect(new.connection(), only=lambda name, _: not name.startswith(others))
        for table in tables.sorted_tables:
            if not table.name.startswith(others):
                kept = {column["name"] for column in inspect(old.connection()).get_columns(table.name)}
                # A column that a later schema has dropped gets its default.
                columns = [each if each.name in kept else each.server_default.arg for each in table.columns]
                new.bulk_insert(table, old.rows(select(*columns).select_from(table)))
    return target
