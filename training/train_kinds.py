"""Train the classifier's weights: `python -m training.train_kinds LABELS_FOLDER [REPOSITORY...]`.

Needs scikit-learn (`pip install scikit-learn`), which Bylines itself does not. The folder holds one `NAME.csv.gz` per
set, with the columns `message`, `paths` (joined by `|`), `added`, `removed` and `label`. Each repository gives one
more set, labelled by its authors' prefixes.
"""

import argparse
import csv
import gzip
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jobs.git.run import Git
from profiles.kinds import model
from profiles.kinds.features import features_of
from profiles.kinds.prefix import KIND_NAMES, split_prefix
from profiles.kinds.rules import kind_from_paths, kind_from_subject, read_subject
from profiles.work.units import Kind

CLASSES = ("feature", "fix", "other")
_REGULARISATION = 0.05
_ROWS_PER_SET = 2000
"""The most that a set weighs, so that it drowns no other. A small set is at most doubled, since its noise is too."""
_ROWS_PER_REPOSITORY = 1000
_COMMITS_PER_REPOSITORY = 1500
_FEWEST_SIGHTINGS = 8
_SMALLEST_WEIGHT = 3
_SETTLED = "settled as "


class Example(NamedTuple):
    message: str
    paths: list[str]
    added: int
    deleted: int
    label: str


def class_of(kind: Kind | None) -> str:
    return kind.value if kind in (Kind.FEATURE, Kind.FIX) else "other"


def read_sets(description: str | None) -> tuple[dict[str, list[Example]], list[list[Example]]]:
    """Returns the labelled sets by name, and the repositories' histories, that the command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("labels_folder", type=Path)
    parser.add_argument("repositories", type=Path, nargs="*")
    arguments = parser.parse_args()
    paths = sorted(arguments.labels_folder.glob("*.csv.gz"))
    if len(paths) < 2:
        parser.error("the folder must hold at least two labelled sets, as NAME.csv.gz")
    csv.field_size_limit(2**30)
    sets = {path.name.removesuffix(".csv.gz"): _read_set(path) for path in paths}
    return sets, [read_history(repository) for repository in arguments.repositories]


def read_history(repository: Path) -> list[Example]:
    """Returns the latest commits whose prefix declares a kind of change to code, with the prefix removed."""
    git_folder = repository / ".git" if (repository / ".git").exists() else repository
    git = Git(git_folder.resolve())
    fields = git.text(
        *("log", f"-{_COMMITS_PER_REPOSITORY}", "--no-merges", "--no-renames", "--numstat", "--format=%x00%B%x00"),
        *("--extended-regexp", "--grep=^(feat|fix|refactor|perf|style|chore)[(:]"),
    ).split("\0")
    examples = []
    for message, numstat in zip(fields[1::2], fields[2::2], strict=True):
        first_line, _, body = message.partition("\n")
        kind, _, subject = split_prefix(first_line)
        files = [line.split("\t", 2) for line in numstat.split("\n") if line]
        # Git gives "-" for the lines of a binary file.
        added = sum(int(lines) for lines, _, _ in files if lines != "-")
        deleted = sum(int(lines) for _, lines, _ in files if lines != "-")
        paths = [path for _, _, path in files]
        if kind:
            examples.append(Example(f"{subject}\n{body}", paths, added, deleted, class_of(kind)))
    return examples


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


def train(sets: Iterable[list[Example]], histories: Iterable[list[Example]]) -> model.Weights:
    """Returns each feature's weights for a feature and for a fix, in hundredths and relative to other work."""
    from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-untyped]
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    rows: list[set[str]] = []
    labels: list[str] = []
    importance: list[float] = []
    weighed = [(examples, min(_ROWS_PER_SET, 2 * len(examples))) for examples in sets]
    weighed += [(history, _ROWS_PER_REPOSITORY) for history in histories]
    for examples, worth in weighed:
        # Classes are balanced before paths settle their share, which is mostly upkeep: afterwards it would count twice.
        sizes = Counter(example.label for example in examples)
        # The model is never asked about a change that its paths settle.
        asked = [example for example in examples if not kind_from_paths(example.paths)]
        rows += map(_features, asked)
        labels += (example.label for example in asked)
        importance += (worth / len(CLASSES) / sizes[example.label] for example in asked)
    sightings = Counter(feature for row in rows for feature in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({f: 1 for f in row if sightings[f] >= _FEWEST_SIGHTINGS} for row in rows)
    regression = LogisticRegression(C=_REGULARISATION, fit_intercept=False, max_iter=1000)
    feature, fix, other = regression.fit(matrix, labels, sample_weight=importance).coef_
    fitted = zip(vectorizer.feature_names_, 100 * (feature - other), 100 * (fix - other), strict=True)
    weights = {}
    for name, for_feature, for_fix in fitted:
        if max(abs(for_feature), abs(for_fix)) >= _SMALLEST_WEIGHT and not name.startswith(_SETTLED):
            weights[name] = (round(for_feature), round(for_fix))
    return weights


def _features(example: Example) -> set[str]:
    first_line, _, body = example.message.lstrip().partition("\n")
    subject = read_subject(split_prefix(first_line)[2])
    features = features_of(subject, body, example.paths, example.added, example.deleted)
    # This sign takes up what the subject's rules explain, so the other weights suit the commits that they leave open.
    if kind := kind_from_subject(subject):
        features.add(_SETTLED + class_of(kind))
    return features


def main() -> None:
    sets, histories = read_sets(__doc__)
    weights = train(sets.values(), histories)
    lines = ["# Written by training/train_kinds.py. Columns: sign, weight for a feature, weight for a fix."]
    lines += (f"{name}\t{feature}\t{fix}" for name, (feature, fix) in sorted(weights.items()))
    target = Path(model.__file__).with_name(model.WEIGHTS_FILE)
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"Wrote {len(weights)} weights to {target}")


if __name__ == "__main__":
    main()
