"""A guess about a file is right, refused, or overruled by a flag."""

import json
import subprocess

import pytest
from hops_cli import ROOT, SAMPLES, answer, command, hops

FILES = json.loads((ROOT / "tests/files.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", FILES, ids=lambda case: case["why"])
def test_a_tricky_file_is_read_rightly(case, save):
    path = save(case["text"].encode(case.get("encoding", "utf-8")), case["file"])
    arguments = [path if argument == "FILE" else argument for argument in case["args"]]
    done = subprocess.run(command(*arguments, "--json"), capture_output=True, text=True)
    if done.returncode == 2:
        assert case["moves"] == "refused" or (
            case["or_refused"] and " --" in done.stderr
        )
        assert str(path) in done.stderr
    else:
        assert json.loads(done.stdout)["moves"] == case["moves"]


@pytest.mark.parametrize(
    "content, arguments, flags, moves",
    [
        ("chaud,pan\nfroid,tan\n", "word pin tap --dict", "--column 2", 3),
        ("pan,warm\ncold,tan\n", "word pin tap --dict", "--format wrapped", 3),
        ("pan warm\ncold tan\n", "word pin tap --dict", "--format wrapped", 3),
        ("Word\nward\ncard\n", "word worm cord --dict", "--format list", 2),
        ("żal\nżyl\n".encode("cp1250"), "word żal żył --dict", "--encoding CP1250", 2),
        ("кот\nрот\n".encode("cp1251"), "word кит рок --dict", "--encoding CP1251", 3),
        ("2\npan/S\ntan/S\n", "word pin tap --dict", "--format hunspell", 3),
        ("pan is flat\ntan so\n", "word pin tap --dict", "--column 1", 3),
        ("2 1\n2 50\n99 3\n55 94\n", "board --squares 100", "--format counts", 3),
        ("Apple Berry\npp rr\np r\n", "rewrite", "--format rules", None),
        ("a b,\na -> b,\n", "rewrite", "--format rules", 1),
    ],
)
def test_a_refusal_names_the_flag_that_settles_it(
    save, content, arguments, flags, moves
):
    arguments = [*arguments.split(), save(content)]
    refused = hops(*arguments, "--judge", "-q", status=2)
    assert refused.stdout == "" and flags.split()[0] in refused.stderr
    assert (
        answer(*arguments, *flags.split(), status=int(moves is None))["moves"] == moves
    )


def test_a_plain_list_without_such_words_has_no_ladder(save):
    assert (
        hops("word", "кит", "сок", "--judge", "--dict", save("pan\n")).stdout == "0\n"
    )


def test_queries_share_the_encoding_unless_they_are_utf8(save):
    words = save("кот\nрот\nрок\n".encode("cp1251"))
    flags = ("--dict", words, "--encoding", "CP1251", "--queries", "-", "--judge")
    for encoding in ("utf-8", "cp1251"):
        assert hops("word", *flags, stdin="кит сок\n".encode(encoding)).stdout == "5\n"


@pytest.mark.parametrize(
    "flag, said", [("--format", "matrix, jumps"), ("--encoding", "unknown")]
)
def test_an_unknown_name_is_refused(flag, said):
    assert (
        said in hops("board", SAMPLES / "board.txt", flag, "nonsense", status=2).stderr
    )


@pytest.mark.parametrize(
    "unit, limit", [(b"a b\n", "100,000 rules"), (b"a", "1,000,000 bytes")]
)
def test_a_pipe_is_refused_as_it_fills(unit, limit):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command("rewrite", "-"), **pipes) as process:
        with pytest.raises(BrokenPipeError):
            for _ in range(100):
                process.stdin.write(unit * (65_536 // len(unit)))
        assert limit in process.stderr.read().decode()
    assert process.returncode == 2


@pytest.mark.parametrize(
    "arguments, dialogue",
    [
        (
            ("word", "--dict", SAMPLES / "words.txt"),
            {"My queries\nhit cog": "5", "\n# c\ncold warm": "5", "xyz cog": "0"},
        ),
        (
            ("board", SAMPLES / "board.txt"),
            {"from,to\n1,36": "4", "\n\n36 1": "-1", "2 2": "0"},
        ),
    ],
)
def test_piped_queries_are_answered_as_they_arrive(arguments, dialogue):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    line = command(*arguments, "--queries", "-", "--judge", "--timeout", 60)
    with subprocess.Popen(line, text=True, **pipes) as process:
        for query, expected in dialogue.items():
            print(query, file=process.stdin, flush=True)
            assert process.stdout.readline() == expected + "\n"
        output, errors = process.communicate("Not a query\n")
    assert (process.returncode, output) == (2, "")
    assert "<stdin>:7: a query is two" in errors


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_many_piped_queries_keep_their_order(encoding):
    pairs = ("hit cog\r\nhot dot\r\n" * 20_000).encode(encoding)
    flags = ("--dict", SAMPLES / "words.txt", "--queries", "-", "--judge")
    assert hops("word", *flags, stdin=pairs).stdout == "5\n2\n" * 20_000
