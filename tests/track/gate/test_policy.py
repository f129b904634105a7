"""hops-track.toml, the Perf-Accept trailer, JUnit output and --version."""

import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gate_support import by_name, overall, repeated, row, verdicts, write_run
from gate_support import write_script

from hops_track.cli import main
from hops_track.git import git

COMPARE = ("compare", "base.json", "new.json", "--json")


@pytest.fixture
def runs(tmp_path):
    """Two files in which `sort` lost 5% and `hash` 20%, in time and in a counter."""
    for side, factors in {"base": (1, 1, 1), "new": (1.05, 1.2, 1)}.items():
        rows = [
            each
            for name, factor in zip(("sort", "hash", "same"), factors)
            for each in repeated(name, [100 * factor] * 10, bytes=100 * factor)
        ]
        write_run(tmp_path / f"{side}.json", rows)


@pytest.fixture
def configure(tmp_path):
    return (tmp_path / "hops-track.toml").write_text


def regressed(done):
    return {name for name, verdict in verdicts(done).items() if verdict == "regressed"}


def outcomes(path):
    return {
        case.get("name"): "".join(c.tag for c in case if c.tag != "system-out")
        for case in ElementTree.parse(path).iter("testcase")
    }


def test_the_command_line_overrules_the_file(track, runs, configure):
    configure("threshold = 10")
    assert regressed(track(*COMPARE)) == {"hash"}
    assert regressed(track(*COMPARE, "--threshold=2")) == {"hash", "sort"}
    configure("threshold = 10\n[compare]\nthreshold = '30%'")
    assert regressed(track(*COMPARE)) == set()
    assert regressed(track(*COMPARE, "--config=/dev/null")) == {"hash", "sort"}


def test_the_command_line_chooses_the_metric(track, runs, configure):
    def metric(*flags):
        return json.loads(track(*COMPARE, *flags).stdout)["metric"]

    configure("counter = ['bytes']")
    assert (metric(), metric("--metric=time")) == ("counters", "time")
    configure("metric = 'time'\n[compare]\ncounter = 'missing'")
    assert metric("--counter=bytes") == "counters"


def test_the_file_is_found_from_a_subfolder(track, runs, configure, tmp_path):
    git("init", "-q", cwd=tmp_path)
    configure("results = 'perf'\nthreshold = 30")
    (tmp_path / "sub").mkdir()
    done = track("compare", "../base.json", "../new.json", cwd=tmp_path / "sub")
    assert done.returncode == 0
    assert str(tmp_path / "perf") in track("changes", cwd=tmp_path / "sub").stderr


@pytest.mark.parametrize("flags", [(), ("--counter=bytes",)])
def test_the_last_matching_rule_sets_the_threshold(track, runs, configure, flags):
    configure(
        "[[benchmark]]\nmatch = 'sort|hash'\nthreshold = 30\n"
        "[[benchmark]]\nmatch = '^so'\nthreshold = 2\n"
        "[[benchmark]]\nmatch = '.'\nmetric = 'instructions'\nthreshold = 99\n"
    )
    assert regressed(track(*COMPARE, *flags)) == {"sort"}


def test_a_row_that_does_not_block_is_still_shown(track, runs, configure, tmp_path):
    configure("[[benchmark]]\nmatch = 'hash'\nblocking = false")
    assert overall(track(*COMPARE, "--junit=out.xml")) == (1, "regressed")
    expected = {"sort": "failure", "hash": "skipped", "same": ""}
    assert outcomes(tmp_path / "out.xml") == expected
    done = track(*COMPARE, "--threshold=10", "--strict")
    assert overall(done) == (0, "pass") and regressed(done) == {"hash"}
    assert by_name(done)["hash"]["waiver"] == "not blocking"


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("# treshold\n\ntreshold = 1", 3, "did you mean 'threshold'"),
        ("build = '''\nbugdet = 1\n'''\nbugdet = 1\nall = true", 4, "'budget'"),
        ("all = true\nargs = [\n'a',\n3]\n", 2, "must be text"),
        ("[[benchmark]]\nmatch='a'\n[[benchmark]]\nmatch='b'\nblock=true", 5, "block"),
        ("[[benchmark]]\nmatch = 'a'\nbudget = 1", 3, "above the first rule"),
        (
            "[[benchmark]]\nmatch = 'a'\n\n[[benchmark]]\nthreshold = 1",
            4,
            "needs match",
        ),
        ("[[benchmark]]\nmatch = '('", 2, "not a regular expression"),
        ("[[benchmark]]\nmatch = 'a'\nblocking = 'no'", 3, "true or false"),
        ("[[benchmark]]\nmatch = 'a'\nthreshold = -1", 3, "0 or more"),
        ("\n[benchmark]\nmatch = 'a'", 2, "[[benchmark]]"),
        ("\n[[benchmarks]]\nmatch = 'a'", 2, "did you mean 'benchmark'"),
        ("[changes]\nthreshold = 1\nbudget = 1", 3, "under [changes]"),
        ("[baseline]\naccept = true", 2, "unknown key"),
        ("html = 'page.html'", 1, "belongs under [report]"),
        ("metric = 'speed'", 1, "one of time"),
        ("\nfilter = '('", 2, "not a regular expression"),
        ("budget = true", 1, "one number"),
        ("\n\nthreshold 5", 3, "not valid TOML"),
        ("\nbuild = '''x\n", 2, "not valid TOML"),
        ("[[rename]]\nfrom = 'a'", 1, "needs to"),
        ("[[rename]]\nfrom = '('\nto = 'b'", 2, "not a regular expression"),
        ("[[rename]]\nfrom = 'a'\nto = '\\2'", 3, "not a replacement"),
        ("version = 2", 1, "newer hops-track"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, capsys, monkeypatch, text, line, cause):
    monkeypatch.setattr("hops_track.cli.raise_on_signals", lambda: None)
    path = tmp_path / "policy.toml"
    path.write_text(text)
    assert main([*COMPARE, "--config", str(path)]) == 2
    message = capsys.readouterr().err
    assert f"policy.toml:{line}: " in message and cause in message


def test_a_missing_file_is_an_error(track, runs):
    done = track(*COMPARE, "--config=absent.toml")
    assert done.returncode == 2 and "absent.toml" in done.stderr


@pytest.fixture
def commit(tmp_path, configure):
    """commit(MESSAGE, NAME=COUNT...) commits a program; a count of None is an error."""
    git("init", "-q", cwd=tmp_path)
    configure("build = 'true'\nbinary = 'bench'\ncounter = 'bytes'")
    write_script(
        tmp_path / "bench",
        """for flag; do case $flag in
        --benchmark_list_tests*) exec cat names;;
        --benchmark_out=*) cp rows.json "${flag#*=}";;
        esac; done; cat rows.json""",
    )

    def make(message, **counts):
        rows = [
            row(name, bytes=count) if count else row(name, error_occurred=True)
            for name, count in counts.items()
        ]
        write_run(tmp_path / "rows.json", rows)
        (tmp_path / "names").write_text("".join(f"{name}\n" for name in counts))
        git("add", ".", cwd=tmp_path)
        git("commit", "-q", "--allow-empty", "-m", message, cwd=tmp_path)
        return git("rev-parse", "HEAD", cwd=tmp_path)

    return make


def test_a_trailer_accepts_only_its_own_losses(track, commit):
    commit("Start\n\nPerf-Accept: .", sort=1, hash=1)
    accepting = commit("Grow\n\nPerf-Accept: (\nperf-accept: ^so", sort=2, hash=1)
    commit("Tidy\n\nPerf-Accept:", sort=2, hash=1)
    commit("Grow more", sort=2, hash=2)
    done = track("compare", "HEAD~3", "HEAD~1", "--json")
    assert overall(done) == (0, "pass") and regressed(done) == {"sort"}
    assert by_name(done)["sort"]["waiver"] == f"accepted by {accepting[:10]}"
    assert "not a regular expression" in done.stderr
    done = track("compare", "HEAD~3", "HEAD", "--json")
    assert done.returncode == 1 and by_name(done)["hash"]["waiver"] is None


@pytest.mark.parametrize("accepted, status", [("^sort", 0), ("^order", 0), ("hash", 3)])
def test_a_trailer_accepts_a_lost_name(track, commit, accepted, status):
    commit("Start", sort=1, hash=1)
    commit(f"Rename\n\nPerf-Accept: {accepted}", order=5, hash=1)
    assert track("compare", "HEAD~1", "HEAD").returncode == status


def test_a_trailer_accepts_no_failure(track, commit):
    commit("Start", sort=1, hash=1)
    commit("Break\n\nPerf-Accept: .", sort=None, hash=1)
    assert overall(track("compare", "HEAD~1", "HEAD", "--json")) == (1, "regressed")


def test_junit_follows_strict_and_keeps_names_as_text(track, tmp_path):
    name = '<a b="c">&]]>\x01\uffff'
    for side in ("base", "new"):
        write_run(tmp_path / f"{side}.json", [row(name)])
    shown = '<a b="c">&]]>\\x01\\uffff'
    assert track(*COMPARE, "--junit=out.xml").returncode == 3
    assert outcomes(tmp_path / "out.xml") == {shown: "error"}
    assert "skipped" not in ElementTree.parse(tmp_path / "out.xml").getroot().attrib
    assert track(*COMPARE, "--junit=out.xml", "--strict").returncode == 1
    assert outcomes(tmp_path / "out.xml") == {shown: "failure"}
    assert ElementTree.parse(tmp_path / "out.xml").getroot().get("failures") == "1"
    assert track(*COMPARE, "--junit=out.xml", "--filter=none").returncode == 2
    assert outcomes(tmp_path / "out.xml") == {"nothing to compare": "error"}
    assert "overwrite" in track(*COMPARE, "--junit=new.json").stderr


def test_junit_of_baseline_and_expect(track, runs, tmp_path):
    track("baseline", "base.json", "--counter=bytes", "--accept")
    assert track("baseline", "new.json", "--junit=out.xml").returncode == 1
    expected = {"sort": "failure", "hash": "failure", "same": ""}
    assert outcomes(tmp_path / "out.xml") == expected
    lines = {"{} bytes sort < hash": "", "{} bytes sort < same": "failure"}
    (tmp_path / "lines").write_text("\n".join(lines))
    track("expect", "new.json", "--file=lines", "--junit=out.xml")
    assert outcomes(tmp_path / "out.xml") == lines


def test_the_version_is_the_projects(track, pytestconfig):
    project = (pytestconfig.rootpath / "CMakeLists.txt").read_text()
    version = re.search(r"project\(hops VERSION (\S+)", project)[1]
    assert track("--version").stdout == f"hops-track {version}\n"


def test_the_packed_program_reads_toml_without_tomllib(runs, tmp_path, pytestconfig):
    tomli = Path(pytest.importorskip("tomli").__file__).parent
    program = tmp_path / "hops-track"
    pack = pytestconfig.rootpath / "tools" / "track" / "pack.py"
    subprocess.run([sys.executable, pack, program, "--tomli", tomli], check=True)
    (tmp_path / "hops-track.toml").write_text("threshold = 30")
    as_python_3_9 = (
        "import runpy, sys; sys.version_info = (3, 9); sys.modules['tomllib'] = None;"
        f"runpy.run_path({str(program)!r}, run_name='__main__')"
    )
    command = [sys.executable, "-I", "-S", "-c", as_python_3_9, *COMPARE]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
