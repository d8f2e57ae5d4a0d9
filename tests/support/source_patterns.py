"""Finding every regular expression in the source, with the way in which it is used."""

import ast
import importlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[2]
LAYERS = ("bot", "jobs", "profiles", "seeds", "storage")
SAMPLE = "sample text"
"""It stands for a part of a pattern that is known only at run time, such as an escaped name."""
# The functions of `re` that take a pattern, each with the position of its flags.
_FUNCTIONS = {"compile": 1, "match": 2, "fullmatch": 2, "search": 2, "findall": 2, "finditer": 2, "split": 3}
_FUNCTIONS |= {"sub": 4, "subn": 4}
_ANCHORED = ("match", "fullmatch")


class Use(NamedTuple):
    place: str
    pattern: re.Pattern
    method: str
    """`match`, `fullmatch`, or `findall` for everything that tries each position of the text."""


class Unreadable(Exception):
    """A pattern cannot be worked out from the source, so it cannot be checked."""


def uses_in_source() -> list[Use]:
    """Returns each use in the product's modules."""
    files = sorted(file for layer in LAYERS for file in (ROOT / layer).rglob("*.py"))
    texts = {file.relative_to(ROOT): file.read_text() for file in files}
    uses = []
    for file, text in texts.items():
        if re.search(r"^ *(?:import|from) re\b", text, re.MULTILINE):
            module = importlib.import_module(".".join(file.with_suffix("").parts))
            uses += uses_in(str(file), text, vars(module))
    return uses


def uses_in(file: str, text: str, names: dict[str, Any]) -> Iterator[Use]:
    """Yields each use in one module, whose global names are `names`."""
    tree = ast.parse(text)
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    for node in parents:
        if _hides_re(node):
            raise Unreadable(f"{file}:{node.lineno}: write `import re`, so that its patterns can be found")
        if _function_of_re(node) not in _FUNCTIONS:
            continue
        place = f"{file}:{node.lineno}"
        scope = _Scope(_statement_around(node, parents), names)
        sources = scope.values(node.args[0])
        if not sources or SAMPLE in sources:
            raise Unreadable(f"{place}: build the pattern from constants and `re.escape`, so that it can be checked")
        for source in dict.fromkeys(sources):
            pattern = re.compile(source, _flags(node, scope))
            yield from (Use(place, pattern, method) for method in sorted(_methods(node, parents)))


def _hides_re(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        return any(alias.name == "re" and alias.asname for alias in node.names)
    return isinstance(node, ast.ImportFrom) and node.module == "re"


def _function_of_re(node: ast.AST) -> str | None:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="re"), attr=function)):
            return function
    return None


def _statement_around(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> ast.AST:
    """Returns the outermost function or statement that holds the node."""
    while not isinstance(parents[node], ast.Module | ast.ClassDef):
        node = parents[node]
    return node


def _flags(call: ast.Call, scope: "_Scope") -> int:
    given = call.args[_FUNCTIONS[call.func.attr] :] + [each.value for each in call.keywords if each.arg == "flags"]
    return scope.values(given[0])[0] if given else 0


def _methods(call: ast.Call, parents: dict[ast.AST, ast.AST]) -> set[str]:
    """A compiled pattern that is public, or is passed on, may be searched with, so it is checked in every way."""
    called = {call.func.attr}
    if called == {"compile"}:
        called = {"unknown"}
        match parents[call]:
            case ast.Assign(targets=[ast.Name(id=name)]) as assignment:
                is_public = isinstance(parents[assignment], ast.Module) and not name.startswith("_")
                mentions = [node for node in parents if isinstance(node, ast.Name) and node.id == name]
                readers = [parents[node] for node in mentions if isinstance(node.ctx, ast.Load)]
                if readers and not is_public:
                    called = {getattr(reader, "attr", "unknown") for reader in readers} - {"pattern"}
    if "unknown" in called:
        return {"fullmatch", "findall"}
    return {method if method in _ANCHORED else "findall" for method in called}


class _Scope:
    """Works out the values that an expression in one function can have."""

    def __init__(self, function: ast.AST, names: dict[str, Any]) -> None:
        self._names = names
        self._nodes = list(ast.walk(function))
        self._locals = {node.arg for node in self._nodes if isinstance(node, ast.arg)}
        self._locals |= {n.id for n in self._nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        self._resolving: set[str] = set()

    def values(self, node: ast.expr) -> list[Any]:
        """Returns the expression's value for each value of the local names in it."""
        if _function_of_re(node) == "escape":
            return [SAMPLE]
        match node:
            case ast.Name(id=name) if name in self._locals:
                return self._values_of_local(name)
            case ast.IfExp(body=one, orelse=other):
                return self.values(one) + self.values(other)
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Name()) if isinstance(self._names.get(name), dict):
                return list(self._names[name].values())
            case ast.Attribute(value=owner, attr=attribute):
                return [getattr(each, attribute, SAMPLE) for each in self.values(owner)]
            case ast.JoinedStr(values=parts):
                return ["".join(map(str, each)) for each in itertools.product(*map(self.values, parts))]
            case ast.FormattedValue(value=value):
                return self.values(value)
            case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in self._names:
                return [self._names[name](each) for each in self.values(argument)]
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return [one + other for one, other in itertools.product(self.values(left), self.values(right))]
        return self._evaluated(node)

    def _evaluated(self, node: ast.expr) -> list[Any]:
        inside = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        own = {each.id for each in inside if isinstance(each.ctx, ast.Store)}
        free = sorted(({each.id for each in inside} & self._locals) - own)
        code = compile(ast.Expression(node), "<pattern>", "eval")
        values = []
        for chosen in itertools.product(*map(self._values_of_local, free)):
            try:
                values.append(eval(code, self._names | dict(zip(free, chosen, strict=True))))
            except (AttributeError, KeyError, TypeError, ValueError):  # It needs more than a sample word.
                values.append(SAMPLE)
        return values

    def _values_of_local(self, name: str) -> list[Any]:
        if name in self._resolving:
            return [SAMPLE]
        self._resolving.add(name)
        values = []
        for node in self._nodes:
            match node:
                case ast.Assign(targets=[ast.Name(id=target)], value=value) if target == name:
                    values += self.values(value)
                case ast.For() | ast.comprehension():
                    values += self._values_in_loop(node, name)
        self._resolving.remove(name)
        return values or [SAMPLE]

    def _values_in_loop(self, loop: ast.For | ast.comprehension, name: str) -> list[Any]:
        unpacks = isinstance(loop.target, ast.Tuple)
        targets = [getattr(each, "id", None) for each in (loop.target.elts if unpacks else [loop.target])]
        if name not in targets:
            return []
        items = [item for collection in self.values(loop.iter) if collection != SAMPLE for item in collection]
        return [item[targets.index(name)] for item in items] if unpacks else items
