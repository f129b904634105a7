"""A mutant that `hops check` calls correct answers other legal inputs rightly too."""

import collections
import contextlib
import io
import subprocess
import sys
import typing
from collections import Counter
from functools import cache
from unittest import mock

import pytest
from legal_inputs import legal_inputs
from mutants import PYTHON, compile_widths, python_mutants, width_mutants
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


def expect_no_wrong_survivor(name, right, mutants, verdict_of, answer_of, inputs):
    assert verdict_of(right) == "correct"
    verdicts = {mutant: verdict_of(mutant) for mutant in mutants}
    tally = Counter(verdicts.values())
    print(f"\n{name}: {dict(tally)}; {len(inputs)} other inputs")
    assert tally["wrong"] > 0
    for survivor in [right] + [m for m in verdicts if verdicts[m] == "correct"]:
        for text, expected in inputs:
            assert answer_of(survivor, text) == expected, (survivor, text[:300])


@pytest.mark.parametrize("name", PYTHON)
def test_operators_bounds_and_statements(tmp_path, name):
    puzzle = name.split("-")[0]

    def verdict_of(source):
        path = saved(tmp_path, "mutant.py", source)
        return check(path, "--puzzle", puzzle, "--timeout", 2)["verdict"]

    expect_no_wrong_survivor(
        name,
        PYTHON[name],
        python_mutants(PYTHON[name]),
        verdict_of,
        lambda source, text: python_answer(source, puzzle, text),
        legal_inputs(puzzle),
    )


@pytest.fixture(scope="module")
def widths(tmp_path_factory):
    return compile_widths(tmp_path_factory.mktemp("widths"))


@pytest.mark.parametrize("puzzle", ["word", "board", "rewrite"])
def test_integer_widths(tmp_path, widths, puzzle):
    def verdict_of(mutant):
        script = f"#!/bin/sh\nexec '{widths}' {puzzle} {' '.join(mutant)}\n"
        path = saved(tmp_path, "mutant", script)
        return check(path, "--puzzle", puzzle, "--timeout", 2)["verdict"]

    def answer_of(mutant, text):
        command = [widths, puzzle, *mutant]
        return subprocess.check_output(command, input=text, text=True, timeout=60)

    # A program is only ever asked for a goal that is listed.
    inputs = [
        (text, answer)
        for text, answer in legal_inputs(puzzle)
        if puzzle != "word" or text.split()[1] in text.split()[2:]
    ]
    expect_no_wrong_survivor(
        puzzle, ("-1", "int8"), width_mutants(), verdict_of, answer_of, inputs
    )
