"""Options, outputs and usage errors."""

import itertools
import math
import random
from pathlib import Path

import pytest
from hops_cli import SAMPLES, WordOracle, answer, answers, hops, lines, strategies

WORDS = ("--dict", SAMPLES / "words.txt")
BOARD = SAMPLES / "board.txt"


def test_list_names_the_promised_strategies():
    common = {"plain", "flat_hash", "bidirectional", "tuned"}
    assert set(answer("list")) == {"word", "board", "rewrite"}
    assert common | {"buckets", "astar"} <= set(strategies("word"))
    assert common | {"dense"} <= set(strategies("board"))
    assert common <= set(strategies("rewrite"))
    assert "  flat_hash " in hops("list").stdout


@pytest.mark.skipif(not Path("/usr/share/dict/words").exists(), reason="no word list")
def test_the_default_dictionary_is_the_systems_words_in_lower_case():
    listed = Path("/usr/share/dict/words").read_text(encoding="utf-8").split()
    oracle = WordOracle(
        w for w in listed if len(w) == 3 and w.isalpha() and w.islower()
    )
    assert answer("stats", "--length", 3)["words"] == len(oracle.words)
    # The list may be of any language.
    start = max(oracle.buckets.values(), key=lambda words: (len(words), min(words)))[0]
    goal, (moves, _) = max(oracle.reach(start).items(), key=lambda each: each[::-1])
    got = answer("word", start, goal)
    assert got["moves"] == moves > 0
    oracle.check_ladder(got["path"], start, goal)


def test_a_word_may_be_a_commands_name_or_begin_with_a_dash():
    assert hops("word", "word", "ward", *WORDS).stdout == "1 move: word -> ward\n"
    assert hops("word", "list", "lost", *WORDS).stdout == "1 move: list -> lost\n"
    assert hops("word", *WORDS, "--", "-a", "-b").stdout == "1 move: -a -> -b\n"


def test_start_and_goal_are_normalised_like_the_dictionary():
    assert answer("word", "BA\u0308R", "TÜR", *WORDS)["path"] == ["bär", "tär", "tür"]
    arguments = ("word", "Cat", "Cog", "--dict", "-", "--keep-case")
    assert answer(*arguments, stdin="Cot\n")["path"] == ["Cat", "Cot", "Cog"]
    assert answer(*arguments, stdin="cot\n", status=1)["verdict"] == "unreachable"


def test_letters_only_skips_other_entries():
    arguments = ("word", "ab's", "ax'x", "--dict", "-")
    assert answer(*arguments, stdin="ax's\nword\n")["moves"] == 2
    done = hops(*arguments, "--letters-only", stdin="ax's\nword\n", status=1)
    assert "skipped 1 line with characters other than letters" in done.stderr


def test_an_unlisted_word_is_pointed_out_unless_quiet():
    done = hops("word", "hit", "cog", *WORDS)
    assert done.stderr == "hops: note: 'hit' is not in the dictionary\n"
    assert hops("word", "hit", "cog", *WORDS, "--quiet").stderr == ""
    got = answer("word", "hit", "cog", *WORDS)
    assert (got["start_listed"], got["goal_listed"]) == (False, True)


def test_max_moves_is_inclusive_and_decimal():
    assert answer("word", "hit", "cog", *WORDS, "--max-moves", 4)["moves"] == 4
    got = answer("word", "hit", "cog", *WORDS, "--max-moves=3", "--count", status=1)
    assert got["verdict"] == "none_within_moves"
    assert (got["at_least"], got["paths"]) == (4, 0)
    done = hops("board", BOARD, "--max-moves", 0, status=1)
    assert done.stdout == "no route within 0 moves\n"
    ten = f"{'a' * 10} {'b' * 10}\na b\n"
    assert answer("rewrite", "-", "--max-moves", "010", stdin=ten)["moves"] == 10
    eleven = f"{'a' * 11} {'b' * 11}\na b\n"
    assert answer("rewrite", "-", stdin=eleven, status=1)["moves"] is None


@pytest.mark.parametrize("threads", [1, 3])
def test_queries_of_mixed_lengths_are_answered_in_order(save, threads):
    rng = random.Random(1)
    words = ["".join(rng.choices("abcde", k=rng.randint(3, 6))) for _ in range(900)]
    oracle = WordOracle(words)
    pairs = [(rng.choice(words), rng.choice(words)) for _ in range(1200)]
    pairs = [(start, goal) for start, goal in pairs if len(start) == len(goal)]
    arguments = ("word", "--dict", save(lines(words)), "--queries", "-")
    arguments += ("--threads", threads)
    got = answers(*arguments, "--count", stdin=lines(pairs))
    expected = [oracle.reach(start).get(goal, (None, 0)) for start, goal in pairs]
    assert [(one["start"], one["goal"]) for one in got] == pairs
    assert [(one["moves"], one["paths"]) for one in got] == expected
    assert {moves is None for moves, _ in expected} == {True, False}
    judged = hops(*arguments, "--judge", stdin=lines(pairs)).stdout
    assert judged.split() == [str(len(one["path"])) for one in got]


def test_all_lists_each_shortest_ladder_once():
    cube = lines(map("".join, itertools.product("ab", repeat=4)))
    got = answer("word", "aaaa", "bbbb", "--dict", "-", "--all", stdin=cube)
    assert got["paths"] == len(set(map(tuple, got["ladders"]))) == 24
    assert got["complete"] and len(got["ladders"]) == 24
    for ladder in got["ladders"]:
        WordOracle(cube.split()).check_ladder(ladder, "aaaa", "bbbb")
    text = hops("word", "aaaa", "bbbb", "--dict", "-", "--all", stdin=cube).stdout
    listed = ["  " + " -> ".join(ladder) for ladder in got["ladders"]]
    assert text.splitlines() == ["4 moves, 24 shortest ladders:", *listed]


def test_a_count_may_exceed_64_bits():
    # Each pair of letters turns from aa to bb in two ways, one pair after another.
    pairs = 70
    words = [
        "bb" * done + middle + "aa" * (pairs - done - 1)
        for done in range(pairs)
        for middle in ("ab", "ba", "bb")
    ]
    arguments = ("word", "aa" * pairs, "bb" * pairs, "--dict", "-", "--count")
    assert answer(*arguments, stdin=lines(words))["paths"] == 2**pairs


def test_text_stays_text():
    words = ['"a\\', '"b\\', '"b\x9b']
    arguments = ("word", words[0], words[2], "--dict", "-")
    assert answer(*arguments, stdin=lines(words))["path"] == words
    assert "\x9b" not in hops(*arguments, stdin=lines(words)).stdout
    assert "\x1b" not in hops("board", "\x1b[2J", status=2).stderr


@pytest.mark.parametrize("die", [1, 2, 7, 99, 1000])
def test_another_die_and_any_number_of_squares(die):
    got = answer("board", "-", "--squares", 101, "--die", die, stdin="{}")
    assert got["moves"] == math.ceil(100 / die)


def test_routes_are_explained():
    assert hops("board", "-", "--squares", 9, "--die", 1, stdin="2 8\n").stdout == (
        "2 moves\n  1. roll 1: 1 -> 2, ladder to 8\n  2. roll 1: 8 -> 9\n"
    )
    assert hops("rewrite", "-", stdin="äöü äö\nx y\nü ->\n").stdout == (
        '1 move\n  1. rule 2 (ü -> "") at 3: äöü -> äö\n'
    )


def test_stats_agree_with_the_oracle():
    words = hops("generate", "word", "--words", 300).stdout
    oracle = WordOracle(words.split())
    reach = [oracle.reach(word) for word in oracle.words]
    moves = [moves for found in reach for moves, _ in found.values()]
    got = answer("stats", "--dict", "-", "--distances", "--threads", 2, stdin=words)
    assert len(got.pop("hardest_ladder")) == max(moves) + 1
    assert got == {
        "length": 4,
        "words": 300,
        "edges": moves.count(1) // 2,
        "components": len({min(found) for found in reach}),
        "isolated": sum(len(found) == 1 for found in reach),
        "largest_component": max(map(len, reach)),
        "diameter": max(moves),
        "distances": [0] + [moves.count(d) // 2 for d in range(1, max(moves) + 1)],
    }
    assert answer("stats", *WORDS, "--length", 9)["words"] == 0


@pytest.mark.parametrize("puzzle", ["word", "board", "rewrite"])
def test_generators_follow_their_seed(puzzle):
    first, again, other = (
        hops("generate", puzzle, "--seed", seed).stdout for seed in (7, 7, 8)
    )
    assert first == again != other


@pytest.mark.parametrize("family", "empty few short long snakes unsolvable".split())
def test_generated_boards_read_back(family):
    board = hops("generate", "board", "--family", family, "--side", 31).stdout
    done = hops("board", "-", "--judge", stdin=board)
    assert (done.stdout == "-1\n", done.stderr) == (family == "unsolvable", "")


@pytest.mark.parametrize("family", "shrink keep grow mixed erase wide".split())
def test_generated_rewrite_puzzles_read_back(family):
    for suffix, expected in (("", "5\n"), ("-none", "NO ANSWER!\n")):
        text = hops("generate", "rewrite", "--family", family + suffix, "--depth", 5)
        done = hops("rewrite", "-", "--judge", "--max-moves", 5, stdin=text.stdout)
        assert (done.stdout, done.stderr) == (expected, "")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("", "a command comes first"),
        ("wrod a b", "did you mean 'word'?"),
        ("generate", "needs a puzzle"),
        ("generate bord", "did you mean 'generate board'?"),
        ("generate board --family snake", "did you mean 'snakes'?"),
        ("generate board --side 99999", "the side"),
        ("word a b --stratgy plain", "did you mean '--strategy'?"),
        ("word a b --max-move=3", "did you mean '--max-moves'?"),
        ("word a b --strategy tunde", "did you mean 'tuned'?"),
        ("board - --strategy astar", "unknown strategy 'astar'"),
        ("word cat", "needs START and GOAL"),
        ("word a b c", "unexpected argument 'c'"),
        ("word cat dogs", "differ in length"),
        ("word a b --queries -", "not both"),
        ("word --queries - --dict -", "cannot both be standard input"),
        ("word a b --json --judge", "choose one"),
        ("word a b --judge --all", "classic answer alone"),
        ("word a b --dict", "--dict"),
        ("word a b --dict missing.txt", "missing.txt: cannot be read: No such file"),
        ("word a b --dict .", "Is a directory"),
        ("word a b --max-moves -1", "--max-moves needs a whole number"),
        ("word a b --threads 0", "--threads needs a whole number from 1"),
        ("word a b --max-memory lots", "--max-memory needs a size"),
        ("word a b --timeout nan", "--timeout needs a number of seconds"),
        ("board", "a FILE is needed"),
        ("board - --die 0", "--die needs"),
        ("stats --length 0", "--length needs"),
    ],
)
def test_bad_usage(arguments, message):
    done = hops(*arguments.split(), status=2)
    assert message in done.stderr and done.stdout == ""


def test_help():
    assert "generate rewrite" in hops("--help").stdout
    assert "--squares" in hops("board", "--help").stdout
    assert "--seed" in hops("help", "generate", "word").stdout
    assert hops("--version").stdout.startswith("hops ")
