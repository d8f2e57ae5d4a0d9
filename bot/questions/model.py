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
    asking_words: frozenset[str]
    """The words that the examples ask with, as against the names and topics that they ask about."""
    neutral_words: frozenset[str]
    """The words that narrow nothing in a question that can be answered, so that an answer may pass over them."""
    familiar_words: frozenset[str]
    """The words that several answerable examples have. A question with many others is about something else."""
    tagger: Chain
    classifier: Chain


def load_models(packed: bytes) -> Models:
    """Reads the models from the contents of a weights file."""
    stored = from_json(gzip.decompress(packed))
    return Models(
        asking_words=frozenset(stored["asking"]),
        neutral_words=frozenset(stored["harmless"]),
        familiar_words=frozenset(stored["familiar"]),
        tagger=Chain(**stored["tagger"]),
        classifier=Chain(**stored["classifier"]),
    )


@cache
def shipped_models() -> Models:
    return load_models(files("bot.questions").joinpath(WEIGHTS_FILE).read_bytes())
