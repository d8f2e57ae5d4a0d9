"""The rules of the layout that import-linter cannot state."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
LAYERS = ("bot", "jobs", "profiles", "seeds", "storage")
SQL = re.compile(r"\b(SELECT|INSERT INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA|BEGIN|COPY|LOCK TABLE|ANALYZE|SET)\b")


def nodes(layer, kind):
    files = (file for file in (ROOT / layer).rglob("*.py") if "migrations" not in file.parts)
    return [node for file in files for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, kind)]


def test_no_layer_hides_its_features_among_loose_files():
    loose = {folder: len(list((ROOT / folder).glob("[a-z]*.py"))) for folder in (*LAYERS, "bot/slack")}
    assert max(loose.values()) <= 10, loose


def test_sql_text_is_the_exception():
    assert len([node for node in nodes("storage", ast.Constant) if SQL.search(str(node.value))]) <= 30


def test_a_public_class_name_means_one_thing():
    names = Counter(node.name for layer in LAYERS for node in nodes(layer, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*LAYERS, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_tools_screens_and_reports_leave_opt_outs_to_the_disclosure():
    folders = ("bot/tools", "bot/answers", "bot/mcp", "bot/render", "storage/reports")
    assert [ast.unparse(node) for each in folders for node in nodes(each, ast.Attribute) if node.attr == "hidden"] == []
