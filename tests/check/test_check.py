"""`hops check` passes right solutions, and explains wrong and broken ones."""

import shlex

import pytest
from solutions import BUILD, FAULTY, RIGHT, changed, check, run, saved, with_first_line

CASES = {"word": 3055, "board": 3199, "rewrite": 1052}


def marked(names, slow):
    marks = {name: pytest.mark.slow for name in slow}
    return [pytest.param(name, marks=marks.get(name, ())) for name in names]


@pytest.mark.parametrize(
    "name", marked(RIGHT, slow=["older.py", "board.cc", "rewrite.py", "executable"])
)
def test_a_right_solution_is_correct(tmp_path, name):
    report = check(saved(tmp_path, name))
    assert (report["verdict"], report["input"]) == ("correct", None)
    assert report["cases"] == CASES[report["puzzle"]]


def expect_caught(path, seed):
    report = check(path, "--seed", seed)
    assert report["verdict"] == "wrong"
    assert len(report["input"].encode()) <= 120
    assert report["got"] != report["expected"]
    file = saved(path.parent, "input.txt", report["input"])
    arguments = [file if a == "FILE" else a for a in shlex.split(report["command"])]
    assert run("hops", *arguments, "--judge").stdout == report["expected"] + "\n"


# Compiling takes time, so the other faults in C++ are left to the slow test below.
QUICK = [name for name in FAULTY if name.endswith(".py")]
QUICK += ["skips_z.cc", "asks_landing.cc", "misses_overlaps.cpp"]


@pytest.mark.parametrize("name", QUICK)
def test_a_fault_is_caught_on_a_small_input_that_hops_reads(tmp_path, name):
    expect_caught(saved(tmp_path, name), 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_caught_with_every_seed(tmp_path, name):
    for seed in range(20):
        expect_caught(saved(tmp_path, name), seed)


def test_the_text_shows_the_input_both_answers_and_a_route(tmp_path):
    done = run("hops", "check", saved(tmp_path, "stops_at_9.py"))
    assert done.returncode == 1
    for part in ("ba ab", "expected: 10", "got:      NO ANSWER!", "-> aaaaaaaaaab"):
        assert part in done.stdout


def test_a_fault_that_needs_a_large_input_is_found_and_shrunk(tmp_path):
    text = changed("board.py", "board.reverse()", "board.reverse(); del board[8:]")
    report = check(saved(tmp_path, "mine.py", text))
    assert report["input"].count("[") == 1 + 9


@pytest.mark.slow
@pytest.mark.parametrize(
    "puzzle, command",
    [
        ("word", 'read a b; exec "$hops" word $a $b --dict -'),
        ("board", 'exec "$hops" board -'),
    ],
)
def test_a_program_may_solve_any_puzzle(tmp_path, puzzle, command):
    text = f"#!/bin/sh\nhops='{BUILD}/hops'\n{command} --judge -q\n"
    report = check(saved(tmp_path, "mine", text), "--puzzle", puzzle)
    assert report["verdict"] == "correct"


def test_a_method_may_print_but_a_program_may_not(tmp_path):
    report = check(with_first_line(tmp_path, "print('debug')"))
    assert report["verdict"] == "correct" and "debug" in report["notes"]
    report = check(saved(tmp_path, "mine.py", "print('debug')" + RIGHT["rewrite.py"]))
    assert report["verdict"] == "wrong" and "answer alone" in report["cause"]


@pytest.mark.parametrize(
    "name, text, flags, cause",
    [
        ("a.cc", "int main() {\n  return x;\n}", [], "a.cc:2:"),
        ("a.py", "print(1)\nprint(", [], 'a.py", line 2'),
        ("a.py", "class Solution:\n    pass", [], "neither ladderLength nor"),
        ("a.py", RIGHT["board.py"], ["--puzzle", "word"], "solves the puzzle board"),
        ("a.py", "print(len(sys.stdin.read().split()))", [], "--puzzle"),
        ("a", "#!/bin/sh\necho -1", [], "--puzzle"),
        ("a.py", "def ladderLength(): 0\ndef snakesAndLadders(): 0", [], "--puzzle"),
        ("a.py", "def ladderLength(a, b, c): 0\ninput()", [], "--puzzle word"),
        ("a.java", "class A {}", [], "neither C++"),
    ],
)
def test_a_file_that_cannot_run_is_refused(tmp_path, name, text, flags, cause):
    done = run("hops", "check", saved(tmp_path, name, text), *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert name in done.stderr and cause in done.stderr


def test_a_file_name_stays_text(tmp_path):
    name = "a 'b' \"c\" $(touch oops).py"
    assert (
        check(saved(tmp_path, name, FAULTY["skips_q.py"]), cwd=tmp_path)["got"] == "0"
    )
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_python_has_the_names_that_a_judge_imports(tmp_path):
    uses = """
assert copy.deepcopy([1]) == deepcopy([1]) and ne(1, 2) and maxsize == sys.maxsize
assert bisect.bisect_left([1, 3], 2) == bisect_left([1, 3], 2) == pow(2, 2, 3)
assert random.random() < inf and json.loads("1") == reduce(mul, Counter([1]))
"""
    assert check(with_first_line(tmp_path, "pass", uses))["verdict"] == "correct"


FUNCTION = """
def ladderLength(start, goal, words):
    unseen, level, length = set(words), {start}, 1
    while level and goal not in level:
        unseen -= level
        level = unseen & {w[:i] + c + w[i + 1:] for w in level
                          for i in range(len(w)) for c in ascii_lowercase}
        length += 1
    return length if level else 0
"""


def as_function(text):
    body = text.replace("class Solution {\n public:", "").rstrip().removesuffix("};")
    return (
        body
        + 'int main() { vector<string> w{"b"}; cout << ladderLength("a", "b", w); }'
    )


@pytest.mark.parametrize(
    "name, text, verdict",
    [
        ("a.cc", as_function(RIGHT["ladder.cc"]), "correct"),
        ("a.py", FUNCTION + "print(ladderLength('a', 'b', ['b']))", "correct"),
        ("a.py", FUNCTION.replace("w[i + 1:]", "w[i:]"), "wrong"),
    ],
    ids=["cpp", "python", "wrong"],
)
def test_a_function_beside_a_demonstration_is_called(tmp_path, name, text, verdict):
    report = check(saved(tmp_path, name, text))
    assert (report["verdict"], report["puzzle"]) == (verdict, "word")
    assert report["warnings"] == []


def test_a_program_with_such_a_function_is_run_if_its_puzzle_is_named(tmp_path):
    main = "a, b, *words = sys.stdin.read().split()\nprint(-ladderLength(a, b, words))"
    report = check(saved(tmp_path, "a.py", FUNCTION + main), "--puzzle", "word")
    assert report["got"] == "-" + report["expected"]


def test_a_name_in_a_comment_does_not_choose_the_puzzle(tmp_path):
    text = "# Like ladderLength in class Solution." + FAULTY["stops_at_9.py"]
    assert check(saved(tmp_path, "a.py", text))["puzzle"] == "rewrite"


def test_the_failing_input_is_saved_but_never_over_the_solution(tmp_path):
    path, file = saved(tmp_path, "skips_q.py"), tmp_path / "input"
    assert check(path, "--save", file)["input"] == file.read_text()
    assert run("hops", "check", path, "--save", path).returncode == 2
    assert path.read_text() == FAULTY["skips_q.py"]
    assert run("hops", "check", path, "--save", tmp_path / "no/folder").returncode == 2
