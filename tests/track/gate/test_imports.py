"""The tracker's imports point one way, between modules and between packages."""

import ast
import os
import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import hops_track
from hops_track.commands.table import SUMMARIES

PACKAGE = Path(hops_track.__file__).parent


def imports(package):
    """Pairs of a module and one that it imports, as tuples of names in the package."""
    paths = {
        path.relative_to(package).with_suffix("").parts: path
        for path in package.rglob("*.py")
    }
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path}: a relative import would go unseen"
                names = [node.module, *(f"{node.module}.{a.name}" for a in node.names)]
            else:
                names = [a.name for a in node.names] if type(node) is ast.Import else []
            for name in names:
                top, *imported = name.split(".")
                if top == "hops_track" and tuple(imported) in paths:
                    yield module, tuple(imported)


def cycle(package, depth):
    """A cycle among names cut to `depth` parts, or None."""
    graph = defaultdict(set)
    for module, imported in imports(package):
        if module[:depth] != imported[:depth]:
            graph[".".join(module[:depth])].add(".".join(imported[:depth]))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return set(error.args[1])
    return None


@pytest.mark.parametrize("depth", [1, None], ids=["packages", "modules"])
def test_there_is_no_import_cycle(depth):
    assert cycle(PACKAGE, depth) is None


def test_a_cycle_between_packages_is_found(tmp_path):
    for name, text in {
        "a/one.py": "from hops_track.b import two",
        "b/two.py": "def late():\n    import hops_track.a.three",
        "a/three.py": "",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cycle(tmp_path, 1) == {"a", "b"}
    assert cycle(tmp_path, None) is None


@pytest.mark.parametrize("command", ["--version", *SUMMARIES])
def test_only_the_command_that_runs_is_imported(track, command):
    done = track(command, "--help", env={**os.environ, "PYTHONVERBOSE": "1"})
    imported = set(re.findall(r"^import 'hops_track\.([\w.]+)'", done.stderr, re.M))
    commands = {name for name in SUMMARIES if f"commands.{name}" in imported}
    assert (done.returncode, commands) == (0, {command} & SUMMARIES.keys())
    assert command in SUMMARIES or imported.isdisjoint({"gate", "history", "report"})
