"""Solutions that fail only at the extremes of the constraints, and are not correct."""

import json

import pytest
from solutions import RIGHT, changed, check, run, saved, with_first_line

QUADRATIC = """
class Solution {
public:
    int ladderLength(string start, string goal, vector<string>& words) {
        // A slow answer must not end the list.
        if (words.size() == 600) for (clock_t t = clock(); clock() - t < 400000;);
        if (words.size() > 1000) words.resize(1000);
        vector<int> length(words.size());
        queue<pair<string, int>> todo({{start, 1}});
        for (; !todo.empty(); todo.pop()) {
            auto [word, n] = todo.front();
            if (word == goal) return n;
            for (size_t i = 0; i < words.size(); ++i) {
                int changes = 0;
                for (int j = 0; word[j]; ++j) changes += word[j] != words[i][j];
                if (changes != 1 || length[i]) continue;
                todo.push({words[i], length[i] = n + 1});
            }
        }
        return 0;
    }
};
"""

LEVELS = """
class Solution:
    def ladderLength(self, start, goal, words):
        near = defaultdict(set)
        for word in words:
            for i in range(len(word)):
                near[word[:i], word[i + 1:]].add(word)
        level, seen, length = [start], set(), 1
        while level and goal not in level:
            seen.update(level)
            level = {other for w in level for i in range(len(w))
                     for other in near[w[:i], w[i + 1:]] if other not in seen}
            length += 1
        return length if level else 0
"""


def words_in(report):
    return json.loads(report["input"].split("wordList = ")[1])


@pytest.mark.slow
def test_a_slow_search_that_reads_part_of_the_list_is_wrong(tmp_path):
    report = check(saved(tmp_path, "mine.cc", QUADRATIC))
    assert report["verdict"] == "wrong" and len(words_in(report)) > 1000


def test_a_search_that_marks_words_late_times_out(tmp_path):
    text = LEVELS.replace("{other", "[other").replace("seen}", "seen]")
    report = check(saved(tmp_path, "mine.py", text), "--timeout", 0.5)
    assert report["verdict"] == "timed_out" and len(words_in(report)) > 1000


@pytest.mark.slow
def test_a_level_counter_of_one_byte_is_wrong(tmp_path):
    text = changed("ladder.cc", "int words = 1", "unsigned char words = 1")
    report = check(saved(tmp_path, "mine.cc", text))
    assert int(report["got"]) == int(report["expected"]) % 256 < int(report["expected"])


def test_the_list_holds_the_longest_ladder(tmp_path):
    text = LEVELS.replace(
        "    length += 1", "    length += 1; time.sleep(9 * (length > 5000))"
    )
    path, file = saved(tmp_path, "mine.py", "import time" + text), tmp_path / "input"
    done = run("hops", "check", path, "--timeout", 0.3, "--save", file)
    assert done.returncode == 1 and "expected: 5001" in done.stdout
    assert len(done.stdout) < 2000 and file.read_text().count('"') == 2 * 5002


def test_the_list_holds_the_longest_game(tmp_path):
    text = changed(
        "board.py", "if to not in moves", "if to not in moves and moves[at] < 393"
    )
    assert check(saved(tmp_path, "mine.py", text))["expected"] == "394"


def test_a_failure_on_the_largest_board_is_found_after_slow_answers(tmp_path):
    slow = "len(board) == 8 and first.pop() and time.sleep(0.4)"
    before = "first = [0] * 999 + [1]"
    path = with_first_line(tmp_path, f"{slow}; assert len(board) < 20", before)
    assert check(path)["input"].count("[") == 1 + 20


@pytest.mark.slow
def test_a_queue_of_sixteen_bits_is_too_short_for_the_widest_search(tmp_path):
    text = RIGHT["rewrite.cpp"].replace(
        "{ depth[s] = d;", "{ if (depth.size() >> 16) return; depth[s] = d;"
    )
    report = check(saved(tmp_path, "mine.cpp", text))
    assert (report["verdict"], report["expected"]) == ("wrong", "10")
