"""A mutant that `hops check` calls correct answers other legal inputs rightly too."""

import collections
import contextlib
import io
import sys
import typing
from collections import Counter
from functools import cache
from unittest import mock

import pytest
from legal_inputs import legal_inputs
from mutants import PYTHON, compile_widths, python_mutants, width_mutant, width_mutants
from solutions import check, saved

pytestmark = pytest.mark.slow


@cache
def compiled(source):
    return compile(source, "mutant", "exec")


def python_answer(source, puzzle, text):
    names = {**vars(typing), **vars(collections), "sys": sys}
    with mock.patch("sys.stdin", io.StringIO(text)):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compiled(source), names)
    first, *lines = text.splitlines()
    if puzzle == "word":
        return str(names["Solution"]().ladderLength(*first.split(), lines))
    if puzzle == "board":
        rows = [list(map(int, line.split())) for line in lines]
        return str(names["Solution"]().snakesAndLadders(rows))
    return printed.getvalue().strip()


def expect_no_wrong_survivor(folder, puzzle, right, mutants):
    def verdict_of(source):
        path = saved(folder, "mutant.py", source)
        return check(path, "--puzzle", puzzle, "--timeout", 2)["verdict"]

    assert verdict_of(right) == "correct"
    verdicts = {mutant: verdict_of(mutant) for mutant in mutants}
    survivors = [mutant for mutant in verdicts if verdicts[mutant] == "correct"]
    inputs = legal_inputs(puzzle)
    print(f"\n{puzzle}: {Counter(verdicts.values())}; {len(inputs)} other inputs")
    assert len(survivors) < len(verdicts)
    for source in [right, *survivors]:
        for text, expected in inputs:
            assert python_answer(source, puzzle, text) == expected, (source, text[:300])


@pytest.mark.parametrize("name", PYTHON)
def test_operators_bounds_and_statements(tmp_path, name):
    right, puzzle = PYTHON[name], name.split("-")[0]
    expect_no_wrong_survivor(tmp_path, puzzle, right, python_mutants(right))


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return compile_widths(tmp_path_factory.mktemp("widths"))


@pytest.mark.parametrize("puzzle", ["word", "board", "rewrite"])
def test_integer_widths(tmp_path, library, puzzle):
    right = width_mutant(library, puzzle)
    expect_no_wrong_survivor(tmp_path, puzzle, right, width_mutants(library, puzzle))
