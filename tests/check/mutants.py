"""Right solutions to the three puzzles, and every small change of them."""

import ast
import copy
import subprocess

from solutions import RIGHT

# These keep their states in arrays that are just large enough, so a bound can be wrong.
PYTHON = {
    "word-arrays": """
class Solution:
    def ladderLength(self, beginWord, endWord, wordList):
        if endWord not in wordList:
            return 0
        unseen = set(wordList)
        unseen.discard(beginWord)
        words, depth = [beginWord] * 5001, [1] * 5001
        head, tail = 0, 1
        while head < tail:
            word = words[head]
            if word == endWord:
                return depth[head]
            for i in range(0, len(word)):
                for letter in range(97, 123):
                    other = word[:i] + chr(letter) + word[i + 1:]
                    if other in unseen:
                        unseen.remove(other)
                        words[tail] = other
                        depth[tail] = depth[head] + 1
                        tail += 1
            head += 1
        return 0
""",
    "word-ends": RIGHT["two_ends.py"],
    "board-arrays": """
class Solution:
    def snakesAndLadders(self, board):
        side = len(board)
        moves = [-1] * 401
        moves[1] = 0
        todo = deque([1])
        while todo:
            at = todo.popleft()
            for roll in range(1, 7):
                if at + roll > side * side:
                    break
                row, column = divmod(at + roll - 1, side)
                if row % 2 == 1:
                    column = side - 1 - column
                to = board[side - 1 - row][column]
                if to < 0:
                    to = at + roll
                if moves[to] < 0 and moves[at] < 394:
                    moves[to] = moves[at] + 1
                    todo.append(to)
        return moves[side * side]
""",
    "rewrite-ends": """
(start, goal), *rules = [line.split() for line in sys.stdin][:7]
def search():
    if start == goal:
        return 0
    near = {start}, {start}, rules
    far = {goal}, {goal}, [(b, a) for a, b in rules]
    for moves in range(1, 11):
        level, seen, table = near
        following = set()
        for text in level:
            for a, b in table:
                at = text.find(a, 0)
                while at >= 0:
                    other = text[:at] + b + text[at + len(a):]
                    if other in far[1]:
                        return moves
                    if other not in seen and len(other) <= 20:
                        seen.add(other)
                        following.add(other)
                    at = text.find(a, at + 1)
        near, far = far, (following, seen, table)
    return "NO ANSWER!"
print(search())
""",
}

ORDERINGS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
KINDRED = [
    ORDERINGS,
    [ast.In, ast.NotIn],
    [ast.Add, ast.Sub, ast.Mult],
    [ast.Mod, ast.FloorDiv],
    [ast.And, ast.Or],
]


def other_operators(operator):
    for kinds in KINDRED:
        if type(operator) in kinds:
            yield from (kind() for kind in kinds if kind is not type(operator))


def changes(node):
    """Pairs of a field of the node and another value for it."""
    if isinstance(node, ast.Compare):
        yield from (("ops", [other]) for other in other_operators(node.ops[0]))
    if isinstance(node, (ast.BinOp, ast.BoolOp, ast.AugAssign)):
        yield from (("op", other) for other in other_operators(node.op))
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (("value", node.value + step) for step in (-1, 1))
    if isinstance(node, (ast.FunctionDef, ast.For, ast.While, ast.If)):
        for i in range(len(node.body)):
            yield "body", node.body[:i] + [ast.Pass()] + node.body[i + 1 :]


def python_mutants(source):
    """The source with one operator, bound or statement changed, in every way."""
    tree = ast.parse(source)
    for i, node in enumerate(ast.walk(tree)):
        for field, value in changes(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[i], field, value)
            yield ast.unparse(mutant)


# One library holds all the mutants of integer width, so that it is compiled once. It is
# told the variable to narrow, and that variable's type.
WIDTHS = r"""
#include <cstdint>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

enum Variable { kDepth, kHead, kTail, kIndex, kCount };
int narrowed;
string type;

long As(Variable variable, long value) {
  if (variable != narrowed) return value;
  if (type == "int8") return int8_t(value);
  if (type == "uint8") return uint8_t(value);
  return type == "int16" ? long(int16_t(value)) : long(uint16_t(value));
}

template <class State, class Moves>
long Search(State start, State goal, long most, Moves moves) {
  vector<State> queue = {start};
  unordered_map<State, long> depth = {{start, 0}};
  for (long head = 0, tail = 1; head < tail; head = As(kHead, head + 1)) {
    const State state = queue.at(head);
    if (state == goal) return depth[state];
    if (depth[state] == most) continue;
    moves(state, [&](const State& next) {
      if (!depth.emplace(next, As(kDepth, depth[state] + 1)).second) return;
      queue.push_back(next);
      tail = As(kTail, tail + 1);
    });
  }
  return -1;
}

long Word(istream& in) {
  string start, goal;
  in >> start >> goal;
  vector<string> words;
  for (string word; in >> word;) words.push_back(word);
  unordered_map<string, vector<long>> buckets;
  for (long i = 0; i < As(kCount, words.size()); ++i) {
    for (size_t at = 0; at < start.size(); ++at) {
      buckets[string(words[i]).replace(at, 1, "*")].push_back(As(kIndex, i));
    }
  }
  return 1 + Search(start, goal, 1 << 30, [&](const string& word, auto visit) {
    for (size_t at = 0; at < word.size(); ++at) {
      for (long i : buckets[string(word).replace(at, 1, "*")]) visit(words.at(i));
    }
  });
}

long Board(istream& in) {
  long side;
  in >> side;
  const long last = As(kCount, side * side);
  vector<long> jumps(side * side + 1);
  for (long row = side - 1; row >= 0; --row) {
    for (long i = 0; i < side; ++i) {
      in >> jumps[row * side + (row % 2 ? side - i : i + 1)];
    }
  }
  return Search(1L, last, 1 << 30, [&](long at, auto visit) {
    for (long to = at + 1; to <= min(at + 6, last); ++to) {
      visit(As(kIndex, jumps.at(to) < 0 ? to : jumps[to]));
    }
  });
}

long Rewrite(istream& in) {
  string start, goal;
  in >> start >> goal;
  vector<pair<string, string>> rules;
  for (string a, b; in >> a >> b;) rules.push_back({a, b});
  return Search(start, goal, 10, [&](const string& text, auto visit) {
    for (const auto& [a, b] : rules) {
      for (size_t at = text.find(a); at != text.npos; at = text.find(a, at + 1)) {
        visit(string(text).replace(at, a.size(), b));
      }
    }
  });
}

extern "C" int Solve(char puzzle, const char* input, int variable, const char* name) {
  narrowed = variable;
  type = name;
  istringstream in(input);
  return (puzzle == 'w' ? Word : puzzle == 'b' ? Board : Rewrite)(in);
}
"""

CALLERS = {
    "word": """
class Solution:
    def ladderLength(self, start, goal, words):
        return solve(" ".join([start, goal, *words]))
""",
    "board": """
class Solution:
    def snakesAndLadders(self, board):
        return solve(" ".join(map(str, sum(board, [len(board)]))))
""",
    "rewrite": """
moves = solve(sys.stdin.read())
print("NO ANSWER!" if moves < 0 else moves)
""",
}


def compile_widths(folder):
    source, library = folder / "widths.cc", folder / "widths.so"
    source.write_text(WIDTHS)
    command = ["c++", "-std=c++17", "-O1", "-shared", "-fPIC", source, "-o", library]
    subprocess.run(command, check=True)
    return library


def width_mutant(library, puzzle, variable=-1, name=""):
    """A Python solution that calls the library. By default nothing is narrowed."""
    return f"""
import ctypes
def solve(text):
    call = ctypes.CDLL({str(library)!r}).Solve
    return call({ord(puzzle[0])}, text.encode(), {variable}, b"{name}")
{CALLERS[puzzle]}"""


def width_mutants(library, puzzle):
    # A rewrite puzzle has no number above 20 but the places in its queue.
    for variable in (1, 2) if puzzle == "rewrite" else range(5):
        for name in ("int8", "uint8", "int16", "uint16"):
            yield width_mutant(library, puzzle, variable, name)
