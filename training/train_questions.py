"""Train the two models that read a question, and write their weights into `bot/questions/`.

python -m training.train_questions            # a few minutes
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
from training.questions.examples import FILLERS, Example, plain_samples, read_examples, samples_of

_COPIES = 4
_LEAST_EXAMPLES = 2
"""A word of asking is in at least this many, so that the others teach the tagger what an unseen word is like."""


def train(examples: Sequence[Example], copies: int = _COPIES, rounds: int = 100) -> bytes:
    samples = [sample for sample in samples_of(examples, copies) if sample.tokens]
    asking, harmless, familiar = vocabularies(examples)
    tagged = ((word_features(s.tokens, asking, s.context.directory), s.roles) for s in samples)
    outlines = (([outline_features(s.tokens, s.roles, familiar)], [s.label]) for s in samples)
    stored = {
        "asking": sorted(asking),
        "harmless": sorted(harmless),
        "familiar": sorted(familiar),
        "tagger": _fit(tagged, 0.05, 0.3, rounds),
        "classifier": _fit(outlines, 0.02, 0.3, rounds),
    }
    return gzip.compress(json.dumps(stored, separators=(",", ":")).encode(), mtime=0)


def everyday_words(examples: Sequence[Example]) -> bytes:
    """Those that several examples have outside their slots and topics, and the list among the fillers."""
    bare = (re.sub(r"\{\w+\}|\[(?:topic|person|repo|team):[^]]*\]|\[\w+:", " ", each.text) for each in set(examples))
    counts = Counter(word for text in bare for word in set(re.findall(r"(?<![\w'/.-])[a-z]{3,}(?![\w'/-])", text)))
    words = {word for word, count in counts.items() if count > _LEAST_EXAMPLES} | set(FILLERS["english"])
    return gzip.compress(" ".join(sorted(words)).encode(), mtime=0)


def vocabularies(examples: Sequence[Example]) -> tuple[frozenset[str], ...]:
    """The words of asking, the harmless and the familiar ones, as `Models` describes them."""
    asking, answerable, limiting, unknowable = (Counter[str]() for _ in range(4))
    for sample in plain_samples(examples):
        words = [(token.word, role) for token, role in zip(sample.tokens, sample.roles, strict=True) if not token.sure]
        own = {word for word, role in words if role in (Role.ASKING, Role.ME, Role.KIND) and " " not in word}
        asking.update(own)
        used = {usage(sample.tokens, at) for at, role in enumerate(sample.roles) if role is Role.ASKING}
        answerable.update(
            own | {each for each in used if each.startswith("on ")} if sample.label not in REFUSALS else ()
        )
        limiting.update({word for word, role in words if role is Role.IGNORED})
        unknowable.update(own if sample.label == Problem.UNKNOWABLE else ())
    chatter = {
        word for text in (*FILLERS["openings"], *FILLERS["closings"]) for word in re.findall(r"[\w:-]+", text.lower())
    }
    uses = answerable + Counter(dict.fromkeys(chatter, 3))
    harmless = {word for word, count in uses.items() if count > limiting[word] + unknowable[word] / 2}
    common = (frozenset(word for word, n in each.items() if n >= _LEAST_EXAMPLES) for each in (asking, answerable))
    return next(common), frozenset(harmless), next(common) | chatter


def _fit(
    sequences: Iterable[tuple[list[list[str]], Sequence[str]]], l1: float, l2: float, rounds: int
) -> dict[str, object]:
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params(
        {"c1": l1, "c2": l2, "max_iterations": rounds, "feature.possible_transitions": True, "feature.minfreq": 2}
    )
    numbers: dict[str, str] = {}  # CRFsuite's own format cannot hold every character.
    for features, labels in sequences:
        trainer.append(
            [[numbers.setdefault(one, str(len(numbers))) for one in item] for item in features], list(map(str, labels))
        )
    with tempfile.TemporaryDirectory() as folder, pycrfsuite.Tagger().open(_trained(trainer, Path(folder))) as tagger:
        info = tagger.info()
    labels, names = sorted(info.labels), list(numbers)
    weights: dict[str, list[tuple[int, float]]] = {}
    for (feature, label), weight in sorted(info.state_features.items()):
        if abs(weight) >= 0.02:
            weights.setdefault(names[int(feature)], []).append((labels.index(label), round(weight, 2)))
    steps = [[round(info.transitions.get((one, other), 0.0), 2) for other in labels] for one in labels]
    packed = {feature: json.dumps(pairs, separators=(",", ":")) for feature, pairs in sorted(weights.items())}
    return {"labels": labels, "weights": packed, "steps": steps}


def _trained(trainer: pycrfsuite.Trainer, folder: Path) -> str:
    trainer.train(file := str(folder / "model"))
    return file


def hold_out(examples: Sequence[Example]) -> None:
    unseen = [each for each in examples if zlib.crc32(each.text.encode()) % 5 == 0]
    models = model.load_models(train([each for each in examples if each not in set(unseen)]))
    right: Counter[str] = Counter()
    samples = [
        each for each in samples_of([one._replace(with_casts=False) for one in unseen], 1, seed=2) if each.tokens
    ]
    for sample in samples:
        tagged = tag(sample.text, sample.tokens, replace(sample.context, models=lambda: models))
        [chances] = models.classifier.chances([outline_features(sample.tokens, tagged.roles, models.familiar)])
        labels = sorted(chances, key=chances.__getitem__, reverse=True)
        checks = {
            "every role": tagged.roles == sample.roles,
            "kind": labels[0] == sample.label,
            "kind in the top two": sample.label in labels[:2],
        }
        right.update(name for name, holds in checks.items() if holds)
        if not all(checks.values()):
            roles = [
                f"{t.typed}: {got} for {wanted}"
                for t, got, wanted in zip(sample.tokens, tagged.roles, sample.roles, strict=True)
                if got != wanted
            ]
            print(
                sample.text,
                roles,
                *([] if checks["kind"] else [f"{labels[0]} {chances[labels[0]]:.2f} for {sample.label}"]),
                sep="\t",
            )
    print(", ".join(f"{name} {count / len(samples):.1%}" for name, count in right.items()), f"of {len(samples)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hold-out", action="store_true")
    examples = read_examples(list(KINDS.values()))
    if parser.parse_args().hold_out:
        hold_out(examples)
    else:
        Path(model.__file__).with_name(ENGLISH_FILE).write_bytes(everyday_words(examples))
        Path(model.__file__).with_name(model.WEIGHTS_FILE).write_bytes(train(examples))


if __name__ == "__main__":
    main()
