"""Solutions in the styles that people post, and the faults that they make."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HOPS_BUILD_DIR", ROOT / "build")).resolve()


def run(program, *arguments, **options):
    command = [BUILD / program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def check(path, *flags, **options):
    done = run("hops", "check", path, "--json", *flags, **options)
    assert done.returncode in (0, 1), done.stderr
    report = json.loads(done.stdout)
    assert (report["verdict"] == "correct") == (done.returncode == 0)
    return {**report, "notes": done.stderr}


def saved(folder, name, text=None):
    path = folder / name
    path.write_text(text or RIGHT.get(name) or FAULTY[name], encoding="utf-8")
    if not path.suffix:
        path.chmod(0o755)
    return path


def changed(name, old, new):
    assert RIGHT[name].count(old) == 1, (name, old)
    return RIGHT[name].replace(old, new)


def with_first_line(folder, statement, before=""):
    """A right solution for boards, which does something else first."""
    text = changed("board.py", "board.reverse()", f"{statement}; board.reverse()")
    return saved(folder, "mine.py", f"import mmap, time\n{before}\n{text}")


RIGHT = {
    "ladder.cc": (ROOT / "examples/ladder_length.cpp").read_text(encoding="utf-8"),
    # It empties its argument, and its object remembers.
    "older.cc": """
#define each(i, n) for (int i = 0; i < (int)(n); ++i)
class Solution {
    map<string, int> depth;
public:
    int ladderLength(string start, string end, unordered_set<string> &dict) {
        dict.insert(end);
        queue<string> q;
        q.push(start);
        depth[start] = 1;
        for (; !q.empty(); q.pop()) each(i, start.size()) each(c, 26) {
            string w = q.front();
            w[i] = 'a' + c;
            if (depth.count(w) || !dict.erase(w)) continue;
            depth[w] = depth[q.front()] + 1;
            q.push(w);
        }
        return depth[end];
    }
};
int main() { cout << "my own example"; }
""",
    "board.cc": """
class Solution {
public:
    int snakesAndLadders(vector<vector<int>> board) {
        int n = board.size();
        vector<int> cell(1), seen(n * n + 1), level{1};
        for (int r = 0; r < n; ++r) {
            vector<int> row = board[n - 1 - r];
            if (r % 2) reverse(row.begin(), row.end());
            cell.insert(cell.end(), row.begin(), row.end());
        }
        for (int moves = 1; !level.empty(); ++moves) {
            vector<int> next;
            for (int at : level) for (int s = at + 1; s <= min(at + 6, n * n); ++s) {
                int to = cell[s] == -1 ? s : cell[s];
                if (to == n * n) return moves;
                if (seen[to]) continue;
                seen[to] = 1;
                next.push_back(to);
            }
            level = next;
        }
        return -1;
    }
};
""",
    # `data`, `byte` and throw() lists date it before C++17.
    "rewrite.cpp": """
#include <iostream>
#include <map>
#include <queue>
#include <string>
using namespace std;
string data[7][2], goal;
int byte;
map<string, int> depth;
queue<string> q;
void visit_later(const string& s, int d) throw(int) { depth[s] = d; q.push(s); }
main() {
    string start;
    cin >> start >> goal;
    while (cin >> data[byte][0] >> data[byte][1]) ++byte;
    for (visit_later(start, 0); !q.empty(); q.pop()) {
        string s = q.front();
        if (s == goal) { cout << depth[s]; return 0; }
        if (depth[s] == 10) continue;
        for (register int r = 0; r < byte; ++r) {
            const string& a = data[r][0];
            for (size_t at = s.find(a); at != s.npos; at = s.find(a, at + 1)) {
                string t = string(s).replace(at, a.size(), data[r][1]);
                if (!depth.count(t)) visit_later(t, depth[s] + 1);
            }
        }
    }
    cout << "NO ANSWER!" << endl;
}
""",
    "two_ends.py": """
class Solution:
    def ladderLength(self, beginWord: str, endWord: str, wordList: List[str]) -> int:
        if endWord not in wordList:
            return 0
        buckets = defaultdict(list)
        while wordList:
            word = wordList.pop()
            for i in range(len(word)):
                buckets[word[:i], word[i + 1:]].append(word)
        near, far = [({word: 1}, deque([word])) for word in (beginWord, endWord)]
        while near[1] and far[1]:
            for _ in range(len(near[1])):
                word = near[1].popleft()
                for i in range(len(word)):
                    for other in buckets[word[:i], word[i + 1:]]:
                        if other in far[0]:
                            return near[0][word] + far[0][other]
                        if other not in near[0]:
                            near[0][other] = near[0][word] + 1
                            near[1].append(other)
            near, far = far, near
        return 0
""",
    "older.py": """
class Solution(object):
    # @param dict, a set of string
    def ladderLength(self, start, end, dict):
        dict.add(end)
        level, words = {start}, 1
        while level and end not in level:
            dict -= level
            level = dict & {w[:i] + c + w[i + 1:] for w in level
                            for i in xrange(len(w)) for c in string.ascii_lowercase}
            words += 1
        return words if level else 0
""",
    "board.py": """
class Solution:
    def snakesAndLadders(self, board: List[List[int]]) -> int:
        board.reverse()
        cells = [0] + [c for r, row in enumerate(board) for c in row[::(-1) ** r]]
        moves, todo = {1: 0}, [1]
        for at in todo:
            for s in range(at + 1, min(at + 7, len(cells))):
                to = s if cells[s] < 0 else cells[s]
                if to not in moves:
                    moves[to] = moves[at] + 1
                    todo.append(to)
        return moves.get(len(cells) - 1, -1)
""",
    "rewrite.py": """
(start, goal), *rules = [line.split() for line in sys.stdin]
level, seen = {start}, set()
for moves in range(11):
    if goal in level:
        print(moves)
        sys.exit()
    seen |= level
    level = {s[:i] + b + s[i + len(a):] for s in level for a, b in rules
             for i in range(len(s)) if s.startswith(a, i)} - seen
print("NO ANSWER!")
""",
    "executable": f"#!/bin/sh\nexec '{BUILD}/hops' rewrite - --judge -q\n",
}

FAULTY = {
    "skips_z.cc": changed("ladder.cc", "letter <= 'z'", "letter < 'z'"),
    "skips_q.py": changed(
        "older.py", "ascii_lowercase}", "ascii_lowercase if c != 'q'}"
    ),
    "reaches_unlisted_goal.cc": changed(
        "ladder.cc",
        "    vector<string> level",
        "unseen.insert(endWord); vector<string> level",
    ),
    "misses_unlisted_goal.cc": changed("older.cc", "dict.insert(end);", ""),
    "alternates_by_word.py": changed("two_ends.py", "range(len(near[1]))", "range(1)"),
    "follows_chains.cc": changed(
        "board.cc",
        "if (to == n * n)",
        "for (int i = 0; i < 9 && cell[to] != -1; ++i) to = cell[to]; if (to == n * n)",
    ),
    "marks_landing.cc": changed(
        "board.cc",
        "seen[to] = 1;",
        "seen[s] = 1; if (moves > 400) return -1; erase(next, to);",
    ),
    "asks_landing.cc": changed("board.cc", "if (seen[to])", "if (seen[s] || seen[to])"),
    "fears_top_left.cc": changed(
        "board.cc", "board.size();", "board.size(); if (board[0][0] != -1) return -1;"
    ),
    "misses_overlaps.cpp": changed("rewrite.cpp", "at + 1)", "at + a.size())"),
    "always_moves.py": changed("rewrite.py", "if goal in", "if moves and goal in"),
    "stops_at_9.py": changed("rewrite.py", "range(11)", "range(10)"),
    "stops_at_11.py": changed("rewrite.py", "range(11)", "range(12)"),
}
