"""What docs/architecture.md promises of the source, beyond import-linter's contracts."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from tiergate.config.catalog import CODES
from tiergate.registry import RULES, custom_registration

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "tiergate"


def test_no_import_cycle_even_inside_functions_or_for_types():
    graph = grimp.build_graph("tiergate", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    del imports["tiergate"]  # It names the public API for type checkers, and imports none of it.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_no_class_name_is_used_twice():
    modules = (ast.parse(file.read_bytes()) for file in PACKAGE.rglob("*.py"))
    names = Counter(
        node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_each_rule_has_its_yaml_its_folder_and_its_line():
    folders = {file.parent.name for file in PACKAGE.glob("rules/*/check.py")}
    assert folders == {rule.folder for rule in (*RULES, custom_registration("any"))}
    files = {file.stem for file in ROOT.glob("rules/*.yaml")}
    assert sorted(files - {"evidence", "metrics"}) == sorted(CODES)
