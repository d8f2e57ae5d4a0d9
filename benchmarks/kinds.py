"""Score the classifier: `python -m benchmarks.kinds LABELS_FOLDER`.

Each set is scored with a model trained on the other sets only, so this needs scikit-learn as training does.
"""

from collections import Counter
from statistics import fmean

from benchmarks.train_kinds import CLASSES, Example, class_of, read_sets, train
from profiles.kinds.classify import classify
from profiles.kinds.model import Weights


def f1_by_class(examples: list[Example], weights: Weights) -> dict[str, float]:
    given = [class_of(classify(e.message, e.paths, e.added, e.deleted, weights)) for e in examples]
    labels = [example.label for example in examples]
    right = Counter(label for label, answer in zip(labels, given, strict=True) if label == answer)
    either = Counter(given + labels)
    return {name: 2 * right[name] / max(either[name], 1) for name in CLASSES}


def main() -> None:
    sets = read_sets(__doc__)
    for name, examples in sets.items():
        scores = f1_by_class(examples, train({other: rows for other, rows in sets.items() if other != name}))
        by_class = ", ".join(f"{kind} {score:.2f}" for kind, score in scores.items())
        print(f"{name}: macro-F1 {fmean(scores.values()):.3f} on {len(examples)} commits ({by_class})")


if __name__ == "__main__":
    main()
