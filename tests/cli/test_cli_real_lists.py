"""Word lists from Debian's packages, where they are installed."""

import random
import unicodedata
from pathlib import Path

import pytest
from hops_cli import WordOracle, answer, answers, hops, lines

KNUTH = Path("/usr/share/doc/python3-networkx/examples/graph/words_dat.txt.gz")
needs_knuth = pytest.mark.skipif(not KNUTH.exists(), reason="needs python3-networkx")


@needs_knuth
def test_knuths_graph():
    got = answer("stats", "--dict", KNUTH, "--length", 5)
    names = "words edges components isolated largest_component diameter".split()
    assert [got[name] for name in names] == [5757, 14135, 853, 671, 4493, 29]
    assert hops("stats", "--dict", KNUTH).stderr == ""


@needs_knuth
@pytest.mark.parametrize(
    "start, goal, moves, paths", [("words", "graph", 7, 3), ("chaos", "order", 12, 37)]
)
def test_knuths_ladders(start, goal, moves, paths):
    got = answer("word", start, goal, "--dict", KNUTH, "--all")
    assert (got["moves"], got["paths"]) == (moves, paths)
    assert len(set(map(tuple, got["ladders"]))) == paths


@pytest.mark.parametrize(
    "name, encoding",
    [
        ("ngerman", "utf-8"),
        ("french", "utf-8"),
        ("swedish", "latin-1"),
        pytest.param("ukrainian", "utf-8", marks=pytest.mark.slow),
    ],
)
def test_other_languages_give_the_oracles_answers(name, encoding):
    path = Path("/usr/share/dict") / name
    if not path.exists():
        pytest.skip(f"needs w{name}")
    text = unicodedata.normalize("NFC", path.read_text(encoding=encoding).lower())
    words = sorted({word for word in text.split() if len(word) == 5})
    oracle = WordOracle(words)
    rng = random.Random(name)
    pairs, expected = [], []
    for start in rng.sample([word for word in words if not word.isascii()], 10):
        reach = oracle.reach(start)
        for goal in rng.sample(words, 30):
            pairs.append((start, goal))
            expected.append(reach.get(goal, (None, 0)))
    assert sum(moves is not None for moves, _ in expected) > 50

    got = answers(
        "word", "--dict", path, "--queries", "-", "--count", stdin=lines(pairs)
    )
    assert [(one["moves"], one["paths"]) for one in got] == expected
    for one, pair in zip(got, pairs):
        if one["path"]:
            oracle.check_ladder(one["path"], *pair)
    stats = hops("stats", "--dict", path, "--json")
    assert f'"words": {len(words)},' in stats.stdout
    assert ("Latin-1 was assumed" in stats.stderr) == (encoding == "latin-1")


def sample_of(name, count, encoding="utf-8"):
    path = Path("/usr/share/dict") / name
    if not path.exists():
        pytest.skip(f"needs w{name}")
    with path.open(encoding=encoding) as file:
        words = file.read(3_000_000).split("\n")[1:-1]
    words = [word for word in words if word.isalpha()]
    return sorted(random.Random(name).sample(words, count))


@pytest.mark.parametrize("count", [30, 3000])
@pytest.mark.parametrize(
    "name, encoding",
    [
        ("french", "cp1252"),
        ("ngerman", "cp1252"),
        ("dutch", "cp1252"),
        ("french", "mac-roman"),
        ("ngerman", "cp850"),
        ("polish", "cp1250"),
        ("polish", "iso8859-2"),
        ("ukrainian", "cp1251"),
    ],
)
def test_a_legacy_encoding_is_read_rightly_or_refused(save, name, encoding, count):
    words = sample_of(name, count)
    word = max(words, key=lambda word: not word.isascii())
    path = save(lines(words).encode(encoding))
    query = ("word", word, word, "--dict", path)
    if encoding != "cp1252":
        assert "--encoding" in hops(*query, "--judge", "-q", status=2).stderr
        query += ("--encoding", encoding.replace("mac-roman", "macintosh"))
    assert answer(*query)["start_listed"]
