"""The settings and the database that everything else works on."""

from dataclasses import dataclass

from jobs.settings import Settings
from jobs.workers import collect_rarely
from storage.database import Database
from storage.markers import TIMEZONE, read_marker, set_marker
from storage.schema import open_database
from storage.stale import mark_all_stale


@dataclass(frozen=True, slots=True)
class Installation:
    settings: Settings
    db: Database


def open_installation(settings: Settings) -> Installation:
    """Migrates the database, and cuts its months anew if the time zone has changed."""
    collect_rarely()
    site = Installation(settings, open_database(settings.database))
    with site.db.read() as tx:
        stored_zone = read_marker(tx, TIMEZONE)
    if stored_zone != settings.timezone:
        from jobs.settle import settle

        with site.db.write() as tx:
            mark_all_stale(tx, settings.zone)
            set_marker(tx, TIMEZONE, settings.timezone)
        settle(site)
    return site
