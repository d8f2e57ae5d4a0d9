"""Score the classifier: `python -m benchmarks.kinds LABELS_FOLDER [REPOSITORY...]`.

Each set is scored with a model trained on the other sets and the repositories only, so this needs scikit-learn as
training does. The cross-validated figure is for the shipped recipe, which also learns from the set's other rows.
"""

from collections import Counter
from statistics import fmean

from profiles.kinds.classify import classify
from profiles.kinds.model import Weights
from training.train_kinds import CLASSES, Example, class_of, read_sets, train

_FOLDS = 5


def answers(examples: list[Example], weights: Weights) -> list[tuple[str, str]]:
    """Each example's label and the class that it is given."""
    return [(e.label, class_of(classify(e.message, e.paths, e.added, e.deleted, weights))) for e in examples]


def f1_by_class(pairs: list[tuple[str, str]]) -> dict[str, float]:
    right = Counter(label for label, given in pairs if label == given)
    either = Counter(name for pair in pairs for name in pair)
    return {name: 2 * right[name] / max(either[name], 1) for name in CLASSES}


def cross_validate(sets: dict[str, list[Example]], histories: list[list[Example]]) -> dict[str, float]:
    pairs: dict[str, list[tuple[str, str]]] = {name: [] for name in sets}
    for fold in range(_FOLDS):
        weights = train(([e for i, e in enumerate(rows) if i % _FOLDS != fold] for rows in sets.values()), histories)
        for name, rows in sets.items():
            pairs[name] += answers(rows[fold::_FOLDS], weights)
    return {name: fmean(f1_by_class(pairs[name]).values()) for name in sets}


def main() -> None:
    sets, histories = read_sets(__doc__)
    crossed = cross_validate(sets, histories)
    for name, examples in sets.items():
        weights = train((rows for other, rows in sets.items() if other != name), histories)
        scores = f1_by_class(answers(examples, weights))
        by_class = ", ".join(f"{kind} {score:.2f}" for kind, score in scores.items())
        unseen = f"macro-F1 {fmean(scores.values()):.3f} on {len(examples)} commits ({by_class})"
        print(f"{name}: {unseen}; cross-validated {crossed[name]:.3f}")


if __name__ == "__main__":
    main()
