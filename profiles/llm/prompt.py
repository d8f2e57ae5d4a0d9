"""What is sent to a model, and what is withheld from it."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from profiles.work.units import WorkItem

_ADDRESS = r"(?<![\w.+%-])[\w.+%\[\]-]{1,100}+@[^\W\d][\w-]*+(?:\.[\w-]+)*"
_SHORTEST_NAME = 3
SECRET_PATH = re.compile(r"(?:^|/)\.env|secret|credential|\.tfvars$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Prompt:
    instructions: str
    material: str
    """Untrusted, as it comes from git. It is sent apart from the instructions."""
    items: tuple[WorkItem, ...] = ()
    """The work that the material tells of, in its order. A reply can link to nothing else."""
    example: tuple[str, str] | None = None
    """Other material and a good reply to it. Small models follow an example better than rules."""
    sources: tuple[str, ...] = ()
    """What the material says of each item. A sentence that cites it is checked against this."""

    def key(self, model: str) -> str:
        return fingerprint(model, self.instructions, self.example, self.material, [item.sha for item in self.items])


class Rejected(Exception):
    """A reply that may not be shown. The message names the rule and quotes nothing, so it is safe to log and store."""


def fingerprint(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def private_pattern(opted_out: Iterable[str]) -> re.Pattern[str]:
    """Matches e-mail addresses, and the names and handles of those who opted out."""
    names = sorted({name for name in opted_out if len(name) >= _SHORTEST_NAME}, key=lambda name: (-len(name), name))
    return re.compile("|".join([_ADDRESS, *(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])" for name in names)]), re.I)
