"""Score the merging of people against a repository's own .mailmap, with that file hidden from the rules.

Usage: python -m benchmarks.identity GIT_DIR [--errors]

A signature is a distinct author name and address on the default branch, merge commits included. Two signatures are
truly one person when the .mailmap gives them one name and address, letter case aside. Every pair counts once, however
many commits are behind it.
"""

import argparse
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from profiles.people.merging import cluster
from profiles.people.signature import Signature
from profiles.people.suggestions import suggest


def read_authors(git_dir: str) -> dict[tuple[str, str], tuple[str, str]]:
    """Each author as written, with what the .mailmap makes of them."""
    # As a bare repository git reads the .mailmap in HEAD, and not one in the current folder.
    command = ["git", "--git-dir", git_dir, "--bare", "log", "-z", "--format=%an%n%ae%n%aN%n%aE", "HEAD"]
    log = subprocess.run(command, check=True, capture_output=True).stdout.decode(errors="replace")
    rows = (record.split("\n") for record in log.split("\0") if record)
    return {(name, email): (true_name.lower(), true_email.lower()) for name, email, true_name, true_email in rows}


def pairs(groups: Iterable[Iterable[int]]) -> set[tuple[int, int]]:
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("git_dir")
    parser.add_argument("--errors", action="store_true", help="list the wrong and the missed pairs")
    arguments = parser.parse_args()

    authors = read_authors(arguments.git_dir)
    signatures = [Signature(n, name, email, 1, 0, repos=frozenset({1})) for n, (name, email) in enumerate(authors)]
    truth = defaultdict(list)
    for n, person in enumerate(authors.values()):
        truth[person].append(n)
    wanted = pairs(truth.values())
    if not wanted:
        parser.error("this repository has no .mailmap that joins any two authors")

    started = time.process_time()
    people = cluster(signatures)
    seconds = time.process_time() - started
    found = pairs([each.id for each in person] for person in people)
    right = len(found & wanted)
    print(f"{len(signatures)} signatures, {len(truth)} people by the .mailmap, {len(people)} found in {seconds:.2f} s")
    print(f"precision {right / max(len(found), 1):.3f} ({right} of {len(found)} pairs)")
    print(f"recall    {right / len(wanted):.3f} ({right} of {len(wanted)} pairs)")
    suggestions = suggest(dict(enumerate(people)))
    suggested = [
        pairs([[each.id for each in people[pair.first] + people[pair.second]]]) - found for pair in suggestions
    ]
    print(f"{len(suggestions)} suggestions, of which {sum(bool(each & wanted) for each in suggested)} are right")
    if arguments.errors:
        for label, errors in (("wrong", found - wanted), ("missed", wanted - found)):
            for pair in sorted(errors):
                print(label, " | ".join(f"{signatures[n].name} <{signatures[n].email}>" for n in pair))


if __name__ == "__main__":
    main()
