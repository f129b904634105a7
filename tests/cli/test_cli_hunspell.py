"""A Hunspell dictionary means its words. The `hunspell` program is the oracle."""

import gzip
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from hops_cli import SAMPLES, answer, answers, hops, lines

# A prefix and a suffix that combine, a second suffix, a condition, a forbidden word,
# and a stem that is no word by itself.
AFFIXES = """SET {encoding}
{form}
FORBIDDENWORD {X}
NEEDAFFIX {N}
PFX {P} Y 1
PFX {P} 0 na .
SFX {S} Y 2
SFX {S} a y/{T} [^k]a
SFX {S} a i ka
SFX {T} Y 1
SFX {T} 0 ł .
"""
STEMS = "4\nłapa/{P}{comma}{S}\nręka/{S}\nnałapy/{X}\nmąka/{N}{comma}{S}\n"
WORDS = "łapa łapy łapył nałapa nałapył ręka ręki mąki".split()
NO_WORDS = "nałapy mąka ręky łapi naręka rękił".split()


def listed(dic, words, *flags):
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as pairs:
        print(lines((word, word) for word in words), file=pairs, flush=True)
        got = answers("word", "--dict", dic, "--queries", pairs.name, *flags)
    return [word for word, one in zip(words, got) if one["start_listed"]]


@pytest.mark.parametrize(
    "encoding, form, flags",
    [
        ("UTF-8", "", "X N P S T"),
        ("ISO8859-2", "", "X N ą S T"),
        ("UTF-8", "FLAG UTF-8", "X N ą ć T"),
        ("UTF-8", "FLAG long", "Xx Nn Ab Ba Aa"),
        ("UTF-8", "FLAG num", "1 2 12 21 300"),
    ],
)
def test_the_affixes_give_the_words(save, encoding, form, flags):
    parts = dict(zip("XNPST", flags.split()), comma="," * ("num" in form))
    affixes = AFFIXES.format(encoding=encoding, form=form, **parts)
    save(affixes.encode(encoding), "pl.aff")
    dic = save(STEMS.format(**parts).encode(encoding), "pl.dic")
    assert listed(dic, WORDS + NO_WORDS) == WORDS
    stems = ["łapa", "ręka", "nałapy", "mąka"]
    assert listed(dic, WORDS + NO_WORDS, "--format", "hunspell") == stems


def test_aliases_line_ends_and_gzip(save):
    save("\ufeffSET UTF-8\r\nAF 1\r\nAF S\r\nSFX S Y 1\r\nSFX S 0 s .\r\n", "en.aff")
    dic = save(gzip.compress("\ufeff2\r\ncat/1\r\ndog\r\n".encode()), "en.dic.gz")
    assert listed(dic, ["cat", "cats", "dog", "dogs"]) == ["cat", "cats", "dog"]


def test_a_name_is_not_folded_into_a_forbidden_spelling(save):
    save("SET UTF-8\nFORBIDDENWORD X\nSFX S Y 1\nSFX S 0 s .\n", "nl.aff")
    dic = save("5\nHoi/S\nHOIS/X\nBos\nbos/X\nLois\n", "nl.dic")
    assert listed(dic, ["hoi", "hois", "bos", "lois"]) == ["hoi", "lois"]
    assert listed(dic, ["Hois", "Bos", "hois"], "--keep-case") == ["Hois", "Bos"]


def test_the_sample_has_its_plurals():
    assert answer("word", "cogs", "dots", "--dict", SAMPLES / "stems.dic")["moves"] == 2


@pytest.mark.parametrize(
    "affixes, stems",
    [
        (None, "2\npan/S\ntan\n"),
        ("SFX S Y 2\nSFX S 0 s .\n", "2\npan/S\ntan\n"),
        ("MAP 2\nMAP ab\nSFX S Y 1\nSFX S 0 s .\n", "2\npan/S\ntan\n"),
        ("COMPLEXPREFIXES\n", "2\npan/S\ntan\n"),
        ("SFX S Y 1\nSFX S 0 s .\n", "pan/S\ntan\n"),
        ("SFX S Y 1\nSFX S 0 s .\n", "2 \npan/S \ntan \n"),
        ("SET ISO8859-1\n", "3\npan\ntan\ntür\n"),
    ],
)
def test_what_cannot_be_expanded_is_refused_but_has_stems(save, affixes, stems):
    if affixes:
        save(affixes, "en.aff")
    query = ("word", "pin", "tap", "--dict", save(stems, "en.dic"))
    assert "--format hunspell" in hops(*query, status=2).stderr
    assert answer(*query, "--format", "hunspell")["moves"] == 3


def accepted(dic, words):
    """Those that the program accepts."""
    command = ["hunspell", "-i", "utf-8", "-d", dic.with_suffix(""), "-G"]
    output = subprocess.check_output(
        command, input=lines(words), encoding="utf-8", env={"LC_ALL": "C.UTF-8"}
    )
    return set(output.split()) & set(words)


@pytest.mark.parametrize(
    "name, plain",
    [
        ("en_US", "american-english"),
        pytest.param("pl_PL", "polish", marks=pytest.mark.slow),
    ],
)
def test_debians_dictionaries_agree_with_the_program(name, plain):
    dic = Path(f"/usr/share/hunspell/{name}.dic")
    plain = Path("/usr/share/dict") / plain
    if not (shutil.which("hunspell") and dic.exists() and plain.exists()):
        pytest.skip(f"needs hunspell, {dic} and {plain}")
    real = [
        word
        for word in plain.read_text(encoding="utf-8").split()
        if len(word) == 4 and word.isalpha() and word.islower()
    ]
    # Wrongly inflected words are among the neighbours of right ones.
    words = sorted({word[:3] + last for word in real for last in word[3] + "adesy"})
    assert set(listed(dic, words, "--keep-case")) == accepted(dic, words)
