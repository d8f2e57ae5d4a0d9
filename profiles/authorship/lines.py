"""Which commit each line of a file comes from, in a form that is small to store."""

from collections.abc import Sequence
from itertools import groupby

from pydantic_core import from_json, to_json

Origins = Sequence[str]
"""A commit's hash for each line."""


def pack(origins: Origins) -> str:
    """Returns JSON that lists each hash once, and then each run of lines as its hash's index and its length."""
    places = {sha: place for place, sha in enumerate(dict.fromkeys(origins))}
    runs = [(places[sha], len(list(run))) for sha, run in groupby(origins)]
    return to_json([list(places), runs]).decode()


def unpack(packed: str) -> Origins:
    shas, runs = from_json(packed)
    origins: list[str] = []
    for place, length in runs:
        origins += [shas[place]] * length
    return origins
