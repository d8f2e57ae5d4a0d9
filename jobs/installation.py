"""The settings and the database that everything else works on."""

from dataclasses import dataclass, field

from jobs.runtime.turns import Turns
from jobs.settings import Settings
from storage.db.database import Database


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Installation:
    settings: Settings
    db: Database
    turns: Turns = field(default_factory=Turns)
