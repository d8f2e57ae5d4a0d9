"""Train the two models that read a question, and write their weights into `bot/questions/`.

python -m training.train_questions            # five to ten minutes
python -m training.train_questions --hold-out # scores a fifth of the examples that it has not seen; writes nothing
"""

import argparse
import gzip
import json
import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pycrfsuite

from bot.answers.kinds import KINDS
from bot.questions import model
from bot.questions.features import outline_features, word_features
from bot.questions.leftovers import usage
from bot.questions.marks import tag
from bot.questions.meaning import REFUSALS
from bot.questions.question import Problem
from bot.questions.sentence import Role
from bot.questions.vocabulary import ENGLISH_FILE
from training.questions.examples import FILLERS, Example, Sample, plain_samples, read_examples, samples_of

_COPIES = 4
_SMALLEST_WEIGHT = 0.02
_LEAST_EXAMPLES = 2
"""A word of asking is in at least this many, so that the others teach the tagger what an unseen word is like."""


def train(examples: Sequence[Example], copies: int = _COPIES, rounds: int = 100) -> bytes:
    """Trains the tagger and the classifier, and returns the contents of the weights file."""
    samples = [sample for sample in samples_of(examples, copies) if sample.tokens]
    asking, neutral, familiar = vocabularies(examples)
    tagged = ((word_features(each.tokens, asking, each.context.directory), each.roles) for each in samples)
    outlines = (([outline_features(each.tokens, each.roles, familiar)], [each.label]) for each in samples)
    stored = {
        "asking": sorted(asking),
        "harmless": sorted(neutral),
        "familiar": sorted(familiar),
        "tagger": _fit(tagged, l1=0.05, l2=0.3, rounds=rounds),
        "classifier": _fit(outlines, l1=0.02, l2=0.3, rounds=rounds),
    }
    return gzip.compress(json.dumps(stored, separators=(",", ":")).encode(), mtime=0)


def everyday_words(examples: Sequence[Example]) -> bytes:
    """Returns the file of ordinary words: those that several examples have outside their names and topics.

    The list of English words among the fillers is added to them.
    """
    counts: Counter[str] = Counter()
    for example in set(examples):
        bare = re.sub(r"\{\w+\}|\[(?:topic|person|repo|team):[^]]*\]|\[\w+:", " ", example.text)
        counts.update(set(re.findall(r"(?<![\w'/.-])[a-z]{3,}(?![\w'/-])", bare)))
    words = {word for word, count in counts.items() if count > _LEAST_EXAMPLES} | set(FILLERS["english"])
    return gzip.compress(" ".join(sorted(words)).encode(), mtime=0)


def vocabularies(examples: Sequence[Example]) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """Returns the words of asking, the neutral words and the familiar words, as `Models` describes them."""
    # Each of these counts the examples that have a word in that way.
    asking: Counter[str] = Counter()
    answerable: Counter[str] = Counter()
    ignored: Counter[str] = Counter()
    unknowable: Counter[str] = Counter()
    for sample in plain_samples(examples):
        words = [(token.word, role) for token, role in zip(sample.tokens, sample.roles, strict=True) if not token.sure]
        of_asking = {word for word, role in words if role in (Role.ASKING, Role.ME, Role.KIND) and " " not in word}
        asking.update(of_asking)
        ignored.update({word for word, role in words if role is Role.IGNORED})
        if sample.label not in REFUSALS:
            usages = {usage(sample.tokens, at) for at, role in enumerate(sample.roles) if role is Role.ASKING}
            answerable.update(of_asking | {each for each in usages if each.startswith("on ")})
        elif sample.label == Problem.UNKNOWABLE:
            unknowable.update(of_asking)
    chatter = set(re.findall(r"[\w:-]+", " ".join(FILLERS["openings"] + FILLERS["closings"]).lower()))
    uses = answerable + Counter(dict.fromkeys(chatter, 3))
    neutral = frozenset(word for word, count in uses.items() if count > ignored[word] + unknowable[word] / 2)
    return _common(asking), neutral, _common(answerable) | chatter


def _common(counts: Counter[str]) -> frozenset[str]:
    return frozenset(word for word, count in counts.items() if count >= _LEAST_EXAMPLES)


def _fit(
    sequences: Iterable[tuple[list[list[str]], Sequence[str]]], l1: float, l2: float, rounds: int
) -> dict[str, object]:
    """Fits a chain to sequences of features and labels, and returns the fields of a `profiles.crf.Chain`."""
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params(
        {"c1": l1, "c2": l2, "max_iterations": rounds, "feature.possible_transitions": True, "feature.minfreq": 2}
    )
    numbers: dict[str, str] = {}  # Features get numbers, because CRFsuite's own format cannot hold every character.
    for features, labels in sequences:
        numbered = []
        for of_one_item in features:
            numbered.append([numbers.setdefault(feature, str(len(numbers))) for feature in of_one_item])
        trainer.append(numbered, [str(label) for label in labels])
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder) / "model")
        trainer.train(file)
        with pycrfsuite.Tagger().open(file) as tagger:
            info = tagger.info()
    labels = sorted(info.labels)
    names = list(numbers)
    weights: dict[str, list[tuple[int, float]]] = {}
    for (number, label), weight in sorted(info.state_features.items()):
        if abs(weight) >= _SMALLEST_WEIGHT:
            weights.setdefault(names[int(number)], []).append((labels.index(label), round(weight, 2)))
    steps = [[round(info.transitions.get((one, other), 0.0), 2) for other in labels] for one in labels]
    packed = {feature: json.dumps(pairs, separators=(",", ":")) for feature, pairs in sorted(weights.items())}
    return {"labels": labels, "weights": packed, "steps": steps}


def hold_out(examples: Sequence[Example]) -> None:
    """Trains on four fifths of the examples, and prints the mistakes and the scores on the rest."""
    unseen = [each._replace(with_casts=False) for each in examples if _is_held_out(each)]
    models = model.load_models(train([each for each in examples if not _is_held_out(each)]))
    samples = [each for each in samples_of(unseen, copies=1, seed=2) if each.tokens]
    right: Counter[str] = Counter()
    for sample in samples:
        right.update(_checks_passed(sample, models))
    print(", ".join(f"{name} {count / len(samples):.1%}" for name, count in right.items()), f"of {len(samples)}")


def _is_held_out(example: Example) -> bool:
    return zlib.crc32(example.text.encode()) % 5 == 0


def _checks_passed(sample: Sample, models: model.Models) -> list[str]:
    """Reads the sample, prints whatever was misread, and returns the names of the checks that it passes."""
    tagged = tag(sample.text, sample.tokens, replace(sample.context, models=lambda: models))
    [chances] = models.classifier.chances([outline_features(sample.tokens, tagged.roles, models.familiar_words)])
    labels = sorted(chances, key=chances.__getitem__, reverse=True)
    wrong_roles = []
    for token, found, wanted in zip(sample.tokens, tagged.roles, sample.roles, strict=True):
        if found != wanted:
            wrong_roles.append(f"{token.typed}: {found} for {wanted}")
    if labels[0] != sample.label:
        print(sample.text, wrong_roles, f"{labels[0]} {chances[labels[0]]:.2f} for {sample.label}", sep="\t")
    elif wrong_roles:
        print(sample.text, wrong_roles, sep="\t")
    checks = {
        "every role": not wrong_roles,
        "kind": labels[0] == sample.label,
        "kind in the top two": sample.label in labels[:2],
    }
    return [name for name, holds in checks.items() if holds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hold-out", action="store_true")
    examples = read_examples(list(KINDS.values()))
    if parser.parse_args().hold_out:
        hold_out(examples)
    else:
        print(f"Training on {len(examples):,} examples, which takes five to ten minutes.", flush=True)
        Path(model.__file__).with_name(ENGLISH_FILE).write_bytes(everyday_words(examples))
        Path(model.__file__).with_name(model.WEIGHTS_FILE).write_bytes(train(examples))


if __name__ == "__main__":
    main()
