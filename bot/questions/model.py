"""The two trained models: a tagger that gives each word its role, and a classifier of the outline that is left.

Both are linear, and `training.train_questions` writes their weights.
"""

import gzip
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic_core import from_json

from profiles.crf import Chain

WEIGHTS_FILE = "weights.json.gz"


@dataclass(frozen=True, slots=True)
class Models:
    asking: frozenset[str]
    """The words that the examples ask with, as against the names and topics that they ask about."""
    harmless: frozenset[str]
    """Those of them that narrow nothing in a question that can be answered."""
    familiar: frozenset[str]
    """Those that several answerable examples have. A question with many others is about something else."""
    tagger: Chain
    classifier: Chain


def load_models(packed: bytes) -> Models:
    stored = from_json(gzip.decompress(packed))
    words = (frozenset(stored[name]) for name in ("asking", "harmless", "familiar"))
    return Models(next(words), next(words), next(words), Chain(**stored["tagger"]), Chain(**stored["classifier"]))


@cache
def shipped_models() -> Models:
    return load_models(files("bot.questions").joinpath(WEIGHTS_FILE).read_bytes())
