"""Train the classifier's weights: `python -m benchmarks.train_kinds LABELS_FOLDER`.

Needs scikit-learn (`pip install scikit-learn`), which Bylines itself does not. The folder holds one `NAME.csv.gz` per
set, with the columns `message`, `paths` (joined by `|`), `added`, `removed` and `label`.
"""

import argparse
import csv
import gzip
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from profiles.kinds import model
from profiles.kinds.features import features_of
from profiles.kinds.prefix import KIND_NAMES, split_prefix
from profiles.kinds.rules import kind_from_paths, read_subject
from profiles.work import Kind

CLASSES = ("feature", "fix", "other")
_REGULARISATION = 0.1
_ROWS_PER_SET = 2000
"""Every set weighs as much as this many rows, so that the largest does not drown the others."""
_FEWEST_SIGHTINGS = 8
_SMALLEST_WEIGHT = 3


class Example(NamedTuple):
    message: str
    paths: list[str]
    added: int
    deleted: int
    label: str


def class_of(kind: Kind | None) -> str:
    return kind.value if kind in (Kind.FEATURE, Kind.FIX) else "other"


def read_sets(description: str | None) -> dict[str, list[Example]]:
    """The labelled sets in the folder that the command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("labels_folder", type=Path)
    paths = sorted(parser.parse_args().labels_folder.glob("*.csv.gz"))
    if len(paths) < 2:
        parser.error("the folder must hold at least two labelled sets, as NAME.csv.gz")
    csv.field_size_limit(2**30)
    return {path.name.removesuffix(".csv.gz"): _read_set(path) for path in paths}


def _read_set(path: Path) -> list[Example]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [
            Example(
                row["message"],
                row["paths"].split("|") if row["paths"] else [],
                int(row["added"] or 0),
                int(row["removed"] or 0),
                class_of(KIND_NAMES.get(row["label"])),
            )
            for row in csv.DictReader(file)
        ]


def train(sets: Mapping[str, list[Example]]) -> model.Weights:
    from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-untyped]
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    rows: list[set[str]] = []
    labels: list[str] = []
    importance: list[float] = []
    for examples in sets.values():
        # The model is never asked about a change that its paths settle.
        asked = [example for example in examples if not kind_from_paths(example.paths)]
        sizes = Counter(example.label for example in asked)
        rows += map(_features, asked)
        labels += (example.label for example in asked)
        importance += (_ROWS_PER_SET / len(CLASSES) / sizes[example.label] for example in asked)
    sightings = Counter(feature for row in rows for feature in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({f: 1 for f in row if sightings[f] >= _FEWEST_SIGHTINGS} for row in rows)
    regression = LogisticRegression(C=_REGULARISATION, fit_intercept=False, max_iter=1000)
    feature, fix, other = regression.fit(matrix, labels, sample_weight=importance).coef_
    pairs = zip(vectorizer.feature_names_, 100 * (feature - other), 100 * (fix - other), strict=True)
    return {name: (round(a), round(b)) for name, a, b in pairs if max(abs(a), abs(b)) >= _SMALLEST_WEIGHT}


def _features(example: Example) -> set[str]:
    first_line, _, body = example.message.lstrip().partition("\n")
    subject = read_subject(split_prefix(first_line)[2])
    return features_of(subject, body, example.paths, example.added, example.deleted)


def main() -> None:
    weights = train(read_sets(__doc__))
    lines = ["# Written by benchmarks/train_kinds.py. Columns: sign, weight for a feature, weight for a fix."]
    lines += (f"{name}\t{feature}\t{fix}" for name, (feature, fix) in sorted(weights.items()))
    target = Path(model.__file__).with_name(model.WEIGHTS_FILE)
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"Wrote {len(weights)} weights to {target}")


if __name__ == "__main__":
    main()
