"""What `hops check` says to help mend a solution."""

import pytest
from solutions import RIGHT, changed, check, run, saved, with_first_line


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def test_a_static_set_fails_after_an_earlier_call(tmp_path):
    text = changed("older.cc", "map<string, int> depth;", "")
    text = text.replace("dict.insert", "static map<string, int> depth; dict.insert")
    report = check(saved(tmp_path, "mine.cc", text))
    assert report["verdict"] == "wrong" and len(report["earlier"]) == 1


def test_the_earlier_calls_are_as_few_as_the_failure_needs(tmp_path):
    statement = "sides.add(len(board)); assert not {2, 3, 5} <= sides"
    report = check(with_first_line(tmp_path, statement, "sides = set()"))
    inputs = [*report["earlier"], report["input"]]
    assert report["verdict"] == "crashed"
    assert [text.count("[") - 1 for text in inputs] == [2, 3, 5]


def test_a_failure_that_does_not_come_again_is_still_a_failure(tmp_path):
    flag = f"'{tmp_path}/failed'"
    once = f"len(board) < 4 or os.path.exists({flag}) or os.mkdir({flag}) or 1 / 0"
    report = check(with_first_line(tmp_path, once))
    assert (report["verdict"], report["earlier"]) == ("crashed", [])


def test_a_missing_return_fails_and_is_named(tmp_path):
    text = changed("rewrite.cpp", "void visit_later", "int visit_later")
    report = check(saved(tmp_path, "mine.cpp", text), "--timeout", 1)
    line = line_of(text, "int visit_later")
    assert report["verdict"] != "correct" and report["line"] == line
    assert any(f"mine.cpp:{line}:" in warning for warning in report["warnings"])


@pytest.mark.slow
def test_the_text_of_a_timeout_shows_the_warning(tmp_path):
    text = "int wait_for() { for (volatile int spins = 1; spins;); }\n"
    text += changed("board.cc", "int n =", "wait_for(); int n =")
    done = run("hops", "check", saved(tmp_path, "mine.cc", text), "--timeout", 0.5)
    assert "timed out" in done.stdout and "-Wreturn-type" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "statement, verdict",
    [
        ("if (board[n + 100000000][0]) return 0;", "crashed"),
        ("if (board.at(n).empty()) return 0;", "crashed"),
        ("if (1000 / (n - 3) == 7) return 0;", "crashed"),
        ("for (vector<string> all;;) all.emplace_back(999, 'x');", "crashed"),
        ("for (volatile int spins = n; spins > 2;);", "timed_out"),
        ("while (n > 2) this_thread::sleep_for(1h);", "timed_out"),
    ],
)
def test_the_line_of_a_crash_or_a_hang_is_named(tmp_path, statement, verdict):
    text = changed("board.cc", "board.size();", f"board.size();\n{statement}")
    path = saved(tmp_path, "my (own).cc", text)
    report = check(path, "--timeout", 1, "--max-memory", "100M")
    assert (report["verdict"], report["line"]) == (verdict, line_of(text, statement))


@pytest.mark.slow
def test_the_sanitizers_get_the_earlier_call_too(tmp_path):
    statement = "static int calls; if (++calls == 2) return board.at(99)[0];"
    text = RIGHT["board.cc"].replace("board.size();", f"board.size();\n{statement}")
    report = check(saved(tmp_path, "mine.cc", text))
    assert (len(report["earlier"]), report["line"]) == (1, line_of(text, statement))
