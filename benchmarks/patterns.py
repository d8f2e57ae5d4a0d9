"""Searches every regular expression in the source for a text on which it is slow, for far longer than the tests do.

    python -m benchmarks.patterns [TRIES [SEED [PART_OF_A_PATH]]]

It prints each slow pattern with such a text, and fails if there is one.
"""

import sys

from tests.support.slow_inputs import slow_input
from tests.support.source_patterns import uses_in_source


def main(tries: str = "400", seed: str = "1", path: str = "") -> None:
    uses = [use for use in uses_in_source() if path in use.place]
    slow = 0
    for use in uses:
        if found := slow_input(use.pattern, use.method, int(tries), int(seed)):
            slow += 1
            print(f"{use.place} {use.method} {use.pattern.pattern!r:.150}\n    {found}", flush=True)
    print(f"{slow} of {len(uses)} uses are slow.")
    sys.exit(bool(slow))


if __name__ == "__main__":
    main(*sys.argv[1:])
