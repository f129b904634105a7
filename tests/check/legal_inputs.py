"""Inputs within the judges' constraints, with their answers. Nothing here is shared
with the lists of `hops check`, so that these can show what those miss."""

import itertools
import random
from collections import defaultdict
from functools import cache
from string import ascii_lowercase


def distances(start, moves, most):
    found = {start: 0}
    todo = [start]
    for state in todo:
        for other in moves(state) if found[state] < most else ():
            if other not in found:
                found[other] = found[state] + 1
                todo.append(other)
    return found


def patterns(word):
    return [(word[:i], word[i + 1 :]) for i in range(len(word))]


def ladder(start, goal, words):
    buckets = defaultdict(list)
    for word in words:
        for pattern in patterns(word):
            buckets[pattern].append(word)
    found = distances(
        start, lambda w: sum(map(buckets.__getitem__, patterns(w)), []), 1e9
    )
    return "\n".join([f"{start} {goal}", *words]) + "\n", str(found.get(goal, -1) + 1)


def word_inputs(draw):
    for size in [3, 6, 12, 25, 50] * 300 + [300, 1000, 5000] * 4:
        length = draw.randint(1, 10)
        letters = draw.sample(ascii_lowercase, draw.choice([2, 3, 5, 26]))
        words = ["".join(draw.choices(letters, k=length))]
        reach = draw.choice([1, 3, size])
        for _ in range(size):
            left, right = draw.choice(patterns(draw.choice(words[-reach:])))
            words.append(left + draw.choice(letters) + right)
        start, goal = words[0], words[-1]
        kept = draw.choice([0.8, 1])
        listed = sorted({word for word in words[1:] if draw.random() < kept})
        draw.shuffle(listed)
        if listed and start != goal:
            yield ladder(start, goal, listed)
    # A ladder that changes the letters in turn, and uses the whole list.
    words = ["a" * 10]
    for i in range(5000):
        left, right = patterns(words[-1])[i % 10]
        letter = draw.choice(ascii_lowercase.replace(words[-1][i % 10], ""))
        words.append(left + letter + right)
    for size in (127, 128, 255, 256, 4999, 5000):
        yield ladder(words[0], words[size], words[1 : size + 1])


def game(side, jumps):
    last = side * side
    found = distances(
        1,
        lambda at: [jumps.get(s, s) for s in range(at + 1, min(at + 6, last) + 1)],
        1e9,
    )
    rows = [
        [jumps.get(row * side + i + 1, -1) for i in range(side)][:: (-1) ** row]
        for row in reversed(range(side))
    ]
    lines = [str(side), *(" ".join(map(str, row)) for row in rows)]
    return "\n".join(lines) + "\n", str(found.get(last, -1))


def board_inputs(draw):
    for side in list(range(2, 21)) * 40 + [2, 3, 4, 5] * 200:
        last, share = side * side, draw.random()
        back, ahead = draw.choice([(last, last), (last, 0), (4, 0), (8, 3)])
        squares = [s for s in range(2, last) if draw.random() < share]
        yield game(
            side,
            {s: draw.randint(max(1, s - back), min(last, s + ahead)) for s in squares},
        )
    for side, back in itertools.product(range(2, 21), range(1, 7)):
        yield game(side, {s: max(1, s - back) for s in range(2, side * side)})


def rewritten(text, rules):
    places = itertools.product(rules, range(len(text)))
    return [
        text[:i] + b + text[i + len(a) :]
        for (a, b), i in places
        if text.startswith(a, i)
    ]


def reached(start, rules, most_states):
    """The strings within eleven moves, unless there are many or one is too long."""
    for moves in range(12):
        found = distances(start, lambda text: rewritten(text, rules), moves)
        if len(found) > most_states or max(map(len, found)) > 20:
            return {}
    return found


def rewriting(start, goal, rules, found):
    text = "".join(f"{a} {b}\n" for a, b in [(start, goal), *rules])
    return text, str(found[goal]) if found.get(goal, 11) <= 10 else "NO ANSWER!"


def rewrite_inputs(draw):
    def text(letters, most):
        return "".join(draw.choices(letters, k=draw.randint(1, most)))

    for _ in range(2500):
        letters = draw.sample(ascii_lowercase, draw.randint(2, 4))
        side = draw.choice([2, 3, 6])
        count = draw.randint(1, 6)
        rules = [(text(letters, side), text(letters, side)) for _ in range(count)]
        start = text(letters, 20)
        found = reached(start, rules, 500)
        if len(found) > 1:
            goal = draw.choice(
                [*found][-3:] + [draw.choice([*found]), text(letters, 20)]
            )
            yield rewriting(start, goal, rules, found)
    for letters in (9, 12, 16, 18):
        goal = ("b" * 10).rjust(letters, "a")[:letters]
        yield rewriting("a" * letters, goal, [("a", "b")], {goal: goal.count("b")})


@cache
def legal_inputs(puzzle):
    """Pairs of what a program reads and what it must print."""
    inputs = {"word": word_inputs, "board": board_inputs, "rewrite": rewrite_inputs}
    return list(inputs[puzzle](random.Random(7)))
