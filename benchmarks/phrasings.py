"""Score the reader on new phrasings: `python -m benchmarks.phrasings FILE.tsv`.

`training/phrasings.py` describes the columns. A row whose text the reader was trained on is not counted.
"""

import argparse
import re
from pathlib import Path

from bot.answers.kinds import KINDS
from bot.questions.kind import unmarked
from training.phrasings import CASTS, misses, read_rows
from training.questions.examples import read_examples


def wording_of(text: str) -> str:
    """Returns the text without its marks, case and punctuation."""
    return " ".join(re.findall(r"\w+", unmarked(text).lower()))


def score(path: Path) -> str:
    """Returns a line for each miss, and then the count."""
    taught = {wording_of(example.text) for example in read_examples(list(KINDS.values()))}
    rows = list(zip(read_rows(path), misses(path), strict=True))
    new = [wrong for row, wrong in rows if wording_of(row["text"]) not in taught]
    lines = [f"{len(wrong)}/{len(CASTS)} {wrong[0]}" for wrong in new if wrong]
    understood, left_out = len(new) - len(lines), len(rows) - len(new)
    return "\n".join([*lines, f"{understood} of {len(new)} new phrasings understood; {left_out} are training data"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    print(score(parser.parse_args().file))


if __name__ == "__main__":
    main()
