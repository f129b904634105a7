"""Every sample file, saved as people save files, gives the clean file's answer."""

import gzip
import unicodedata

import pytest
from hops_cli import SAMPLES, hops

# Each sample's command, which its file follows.
DICTIONARY = ("word", "--queries", SAMPLES / "queries.txt", "--count", "--dict")
COMMANDS = {
    "words.txt": DICTIONARY,
    "words.json": DICTIONARY,
    "frequencies.csv": DICTIONARY,
    "definitions.txt": DICTIONARY,
    "stems.dic": (*DICTIONARY[:-1], "--format", "hunspell", "--dict"),
    "queries.txt": ("word", "--dict", SAMPLES / "words.txt", "--queries"),
    "squares.txt": ("board", SAMPLES / "board.txt", "--queries"),
    "board.txt": ("board",),
    "board.json": ("board",),
    "jumps.txt": ("board", "--squares", 36),
    "rewrite.txt": ("rewrite",),
    "toads.txt": ("rewrite",),
}

EDITS = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \t\n"),
    "stray spaces": lambda text: "  " + text.replace("\n", " \t\n "),
    "indented by tabs": lambda text: "\t" + text.replace("\n", "\n\t"),
    "wide gaps": lambda text: text.replace(" ", " \xa0 "),
    "comments": lambda text: "# Made today\n" + text.replace("\n", "\n// a remark\n"),
    "title": lambda text: "The sample that we use\n" + text,
    "short title": lambda text: "Sample input\n\n" + text,
    "small title": lambda text: "my own sample file\n\n" + text,
    "underlined title": lambda text: "Sample\n======\nExported on 1 May 2024\n\n"
    + text,
    "fenced": lambda text: "```text\n" + text + "```\n",
    "NFD": lambda text: unicodedata.normalize("NFD", text),
}

ENCODINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16BE without BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip of UTF-16": lambda text: gzip.compress(text.encode("utf-16")),
}


def variants(name):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    for label, edit in EDITS.items():
        yield label, edit(text).encode()
    for label, encode in ENCODINGS.items():
        yield label, encode(text)
        yield f"{label}, title, CRLF", encode(EDITS["CRLF"](EDITS["title"](text)))
    if COMMANDS[name][0] == "word":
        yield "capitals", text.upper().encode()
        yield "title case", text.title().encode()


def test_every_sample_has_a_command():
    assert {path.name for path in SAMPLES.iterdir()} == {*COMMANDS, "stems.aff"}


@pytest.mark.parametrize("name", COMMANDS)
def test_variants_read_like_the_clean_file(name, save):
    clean = hops(*COMMANDS[name], SAMPLES / name).stdout
    assert "4 moves" in clean or name in ("rewrite.txt", "toads.txt")
    assert (
        hops(*COMMANDS[name], "-", stdin=(SAMPLES / name).read_bytes()).stdout == clean
    )
    for label, content in variants(name):
        assert hops(*COMMANDS[name], save(content, name)).stdout == clean, label


@pytest.mark.parametrize("name", [n for n in COMMANDS if COMMANDS[n][-1] == "--dict"])
def test_no_variant_adds_or_loses_a_word(name, save):
    queries = save("".join(f"{'x' * n} {'y' * n}\n" for n in range(1, 12)), "lengths")

    flags = COMMANDS[name][len(DICTIONARY) - 1 :]

    def lengths(path):
        notes = hops("word", "--queries", queries, *flags, path).stderr.splitlines()
        return [note for note in notes if "has no word of" in note]

    def shape(path):
        return hops("stats", "--json", "--length", 3, *flags, path).stdout

    clean = SAMPLES / name
    expected = (lengths(clean), shape(clean))
    for label, content in variants(name):
        path = save(content, name)
        assert (lengths(path), shape(path)) == expected, label


def test_assumptions_are_stated_on_standard_error(save):
    path = save("My list of words\nbär\nice cream\ntür\ntär\n".encode("latin-1"))
    done = hops("word", "bär", "tür", "--dict", path, "--judge")
    assert done.stdout == "3\n"
    assert done.stderr.splitlines() == [
        f"hops: note: {path}:2: is not UTF-8, so Latin-1 was assumed;"
        " --encoding overrules that",
        f"hops: note: {path}:1: skipped the title 'My list of words'",
        f"hops: note: {path}:3: skipped 1 line with a phrase in place of a word:"
        " 'ice cream'",
    ]


@pytest.mark.parametrize(
    "command, content, message",
    [
        ("board", "-1 -1\n-1\n", "2: ragged board"),
        ("board", "-1 -1\n-1 9\n", "2: square 9 is off the board"),
        ("board", "[[-1, -1],\n[-1", "2: the JSON ends early"),
        ("rewrite", "a b\na b\nb\n", "3: half a rule"),
        ("rewrite", b"a b\n\0\1\2", "2: is binary"),
        ("word a b --dict", gzip.compress(b"a\nb\n")[:-4], "3: the gzip data ends"),
        ("word --queries", "hit cog\nhit cold\n", "2: 'hit' and 'cold' differ"),
    ],
)
def test_bad_files_get_file_line_and_cause(save, command, content, message):
    path = save(content)
    done = hops(*command.split(), path, "--json", status=2)
    assert done.stderr.startswith(f"hops: {path}:{message}") and done.stdout == ""
