"""Check where definitions are found: `python -m benchmarks.definitions LANGUAGE=GIT_DIR...`.

Definitions are drawn at random from the product code at each tip, a quarter of them among the methods whose name three
or more types have. Each is sought in the whole repository, a method as `Type.name` and anything else by its bare name.

No truth comes from tree-sitter. Python's is from `ast`, and TypeScript's from its compiler, which `node` must find by
NODE_PATH. The others' is from Universal Ctags 6. For Rust that has no last line, so rustfmt's layout gives it.

An answer is right if it has the drawn definition with its first and last line, if its main place is as exactly one of
the definitions that the question fits, and if it has no member of another type.
"""

import argparse
import ast
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.experts import git
from profiles.authorship.parsing import find_by_parsing
from profiles.authorship.symbols import Hit
from profiles.authorship.targets import target_in
from profiles.history.exclusions import Exclusions
from profiles.history.files import FileRole, language_of, role_of

_TYPE_KINDS = {"class", "struct", "enum", "interface", "implementation", "type", "module"}
_KINDS = {"class", "struct", "enum", "interface", "type", "typedef", "func", "function", "method", "singletonMethod"}
_COMMON = 3


class Truth(NamedTuple):
    path: str
    owner: str
    name: str
    line: int
    last_line: int

    @property
    def question(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


def by_ast(texts: Mapping[str, str]) -> Iterator[Truth]:
    """Yields Python's classes, functions and methods."""

    def members(path: str, parent: ast.AST, owner: str) -> Iterator[Truth]:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                yield Truth(path, owner, node.name, node.lineno, node.end_lineno or 0)
                if isinstance(node, ast.ClassDef):
                    yield from members(path, node, node.name)
            elif isinstance(node, ast.stmt | ast.ExceptHandler):
                yield from members(path, node, owner)

    for path, text in texts.items():
        yield from members(path, ast.parse(text), "")


def by_typescript(folder: Path, texts: Mapping[str, str]) -> Iterator[Truth]:
    """Yields TypeScript's top-level declarations and methods."""
    for row in _lines_from(["node", str(Path(__file__).with_suffix(".js").resolve())], folder, texts):
        yield Truth(*json.loads(row))


def by_ctags(folder: Path, texts: Mapping[str, str], language: str) -> Iterator[Truth]:
    """Yields the types, functions and methods that ctags finds."""
    command = ["ctags", "--output-format=json", "--fields=+neK", "--extras=-{anonymous}", "--sort=no", "-L", "-"]
    for row in _lines_from(command, folder, texts):
        tag = json.loads(row)
        if tag["kind"] not in _KINDS or not re.fullmatch(r"\w+", tag["name"]):
            continue
        last_line = _end_by_layout(texts[tag["path"]], tag["line"]) if language == "Rust" else tag.get("end")
        scope = re.split(r"::|\.", tag.get("scope", ""))[-1]
        is_member = tag.get("scopeKind") in _TYPE_KINDS and (language, tag.get("scopeKind")) != ("Rust", "module")
        if last_line and not scope.startswith("__anon"):
            yield Truth(tag["path"], scope if is_member else "", tag["name"], tag["line"], last_line)


def _end_by_layout(text: str, line: int) -> int | None:
    """rustfmt ends an item on its first line, or on the next that is indented alike and ends in `}` or `;`."""
    lines = text.split("\n")
    indent = len(lines[line - 1]) - len(lines[line - 1].lstrip())
    in_body = False
    for number, each in enumerate(lines[line - 1 :], line):
        code = each.partition("//")[0].rstrip()
        is_level = len(code) - len(code.lstrip()) == indent
        if code.endswith(("}", ";")) and (is_level or not in_body):
            return number
        in_body = in_body or code.endswith("{")
    return None


def _lines_from(command: Sequence[str], folder: Path, paths: Mapping[str, str]) -> list[str]:
    done = subprocess.run(command, cwd=folder, input="\n".join(paths), capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def read_code(source: Path, folder: Path) -> dict[str, str]:
    """Checks out the tip, and returns the text of each file that a search would read."""
    git(folder, "clone", "--quiet", "--shared", str(source), ".")
    texts = {}
    for path in git(folder, "ls-files", "-z").split("\0"):
        is_code = role_of(path) in (FileRole.CODE, FileRole.TEST) and not Exclusions().rule_for(path)
        if is_code and (folder / path).is_file():
            texts[path] = (folder / path).read_bytes().decode(errors="replace")
    return texts


def read_truths(folder: Path, texts: Mapping[str, str], language: str) -> list[Truth]:
    """Returns the definitions in the files of one language."""
    languages = ("C", "C++") if language == "C++" else (language,)
    own = {path: text for path, text in texts.items() if language_of(path) in languages}
    if language == "Python":
        return list(by_ast(own))
    if language == "TypeScript":
        return list(by_typescript(folder, own))
    return list(by_ctags(folder, own, language))


def draw(truths: Sequence[Truth], count: int, chance: random.Random) -> list[Truth]:
    """Draws from the product's definitions, a quarter of them among the methods with common names."""
    product = [each for each in truths if role_of(each.path) is FileRole.CODE]
    owners = defaultdict(set)
    for each in product:
        owners[each.name].add(each.owner)
    common = [each for each in product if each.owner and len(owners[each.name]) >= _COMMON]
    drawn = chance.sample(common, min(count // 4, len(common)))
    return drawn + chance.sample([each for each in product if each not in drawn], count - len(drawn))


def search(question: str, texts: Mapping[str, str]) -> list[Hit]:
    """Returns the places that Bylines finds, the main one first."""
    target = target_in(question, any_word=True)
    if target is None:
        return []
    return target.choose([each for path, text in texts.items() for each in target.find(1, path, text, find_by_parsing)])


def fault_in(hits: Sequence[Hit], drawn: Truth, truths: Sequence[Truth]) -> str:
    """Says what is wrong with an answer, if anything."""
    places = [(hit.path, hit.line, hit.definition.last_line) for hit in hits if hit.definition]
    namesakes = [each for each in truths if each.name == drawn.name]
    fitting = [each for each in namesakes if each.owner == drawn.owner or not drawn.owner]
    if (drawn.path, drawn.line, drawn.last_line) not in places:
        return f"not among {places[:3]}"
    if places[0] not in [(each.path, each.line, each.last_line) for each in fitting]:
        return f"the main place is {places[0]}"
    strangers = {(each.path, each.line) for each in namesakes if each not in fitting}
    return "a member of another type is among the places" if strangers & {place[:2] for place in places} else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="LANGUAGE=GIT_DIR")
    parser.add_argument("--each", type=int, default=20, help="how many to draw from each repository")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    total = 0
    for repository in arguments.repositories:
        language, _, source = repository.partition("=")
        with tempfile.TemporaryDirectory() as folder:
            texts = read_code(Path(source).resolve(), Path(folder))
            truths = read_truths(Path(folder), texts, language)
        right, first, seconds = 0, 0, []
        for drawn in draw(truths, arguments.each, random.Random(arguments.seed)):
            started = time.process_time()
            hits = search(drawn.question, texts)
            seconds.append(time.process_time() - started)
            if fault := fault_in(hits, drawn, truths):
                print(f"  {drawn.question} at {drawn.path}:{drawn.line}-{drawn.last_line}: {fault}")
            else:
                right += 1
                first += (hits[0].path, hits[0].line) == (drawn.path, drawn.line)
        total += right
        times = f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s of CPU"
        print(f"{language}, {Path(source).stem}: {right} of {arguments.each} right, {first} as the main place, {times}")
    print(f"{total} of {arguments.each * len(arguments.repositories)} right")


if __name__ == "__main__":
    main()
