"""hops-track compare on real Google Benchmark executables."""

import os
import subprocess

import pytest
from gate_support import by_name, launch, overall, verdicts, write_script

from hops_track.process import run_process

FAULT = "stated/fault/manual_time"
PLAIN = "stated/plain/manual_time"
LOOPS = "^loop/(long|short|fixed|summed|paused)"


@pytest.fixture
def compare(track, specimen, tmp_path):
    """compare(NEW, ARG...) compares the specimen with itself under NEW's variables."""

    def run(new, *args, base={}):
        sides = [
            write_script(tmp_path / name, launch(specimen, **variables))
            for name, variables in (("old one", base), ("new one", new))
        ]
        return track("compare", *sides, "--json", *args)

    return run


def test_odd_benchmarks_are_paired_with_themselves(compare):
    done = compare({"EXTRA": 5}, "--filter=^stated", "--no-explain")
    assert overall(done) == (1, "regressed")
    assert verdicts(done) == {
        PLAIN: "regressed",
        "stated/a+b(c)[d]{2}|^$.*?\\ <é>/manual_time": "regressed",
        "stated/twin/manual_time": "pass",
        "stated/twin/manual_time #2": "regressed",
        FAULT: "pass",
        "stated/odd/1/manual_time": "pass",
        "stated/odd/2/manual_time": "pass",
    }
    assert by_name(done)[PLAIN]["ratio"] == pytest.approx(1.05)


def test_measured_times_of_every_kind_get_a_ratio(compare):
    # A budget would leave some untimed on a busy machine; this limit ends it as soon.
    lenient = "--threshold=10000", "--long-time=0.001", "--no-explain"
    done = compare({}, "--filter=^(loop|threads)", *lenient)
    assert len(by_name(done)) == 6
    assert all(each["ratio"] > 0 for each in by_name(done).values())


def test_a_rate_is_sampled_in_pairs(compare):
    done = compare({"EXTRA": -20}, "--filter=plain", "--counter=items_per_second")
    assert overall(done) == (0, "improved")
    assert by_name(done)[PLAIN]["ratio"] == pytest.approx(1.25)


@pytest.mark.parametrize(
    "fault, reason",
    [
        ("crash", "crashed (Aborted)"),
        ("late", "crashed (Aborted)"),
        ("hang", "hung"),
        ("exit", "its output"),
        ("error", 'wrong "answer"'),
    ],
)
def test_a_failure_is_pinned_on_its_benchmark(compare, fault, reason):
    done = compare({"FAULT": fault}, "--filter=plain|twin|fault|odd/1", "--timeout=2")
    assert overall(done) == (1, "regressed")
    assert list(verdicts(done).values()) == ["failed"] + ["pass"] * 4
    assert by_name(done)[FAULT]["note"].startswith(reason)


def test_a_crash_that_does_not_repeat_is_no_pass(track, specimen, tmp_path):
    first_time = (
        'case "$*" in *_out=*) mkdir once 2>/dev/null && export FAULT=crash; esac'
    )
    flaky = write_script(tmp_path / "flaky", f"{first_time}\n{launch(specimen)}")
    done = track("compare", specimen, flaky, "--json", "--filter=plain|fault")
    assert verdicts(done) == {FAULT: "failed", PLAIN: "pass"}


@pytest.mark.parametrize(
    "body, message",
    [
        ("exit 0", "nothing to compare"),
        ("echo no library >&2; exit 127", "exited with status 127: no library"),
        ("kill -SEGV $$", "crashed"),
        ("sleep 600", "hung"),
    ],
)
def test_what_is_no_benchmark_is_no_pass(track, specimen, tmp_path, body, message):
    other = write_script(tmp_path / "other", body)
    done = track("compare", specimen, other, "--filter=plain", "--timeout=1")
    assert done.returncode == 2 and message in done.stderr


def test_the_librarys_variables_are_ignored(compare, monkeypatch):
    monkeypatch.setenv("BENCHMARK_LIST_TESTS", "true")
    assert overall(compare({}, "--filter=plain")) == (0, "pass")


def test_the_programs_own_variables_are_kept(track, specimen, tmp_path, monkeypatch):
    monkeypatch.setenv("BENCHMARK_DATA", "here")
    needs = f'[ "$BENCHMARK_DATA" = here ] || exit 3; {launch(specimen)}'
    program = write_script(tmp_path / "needy", needs)
    assert track("compare", program, program, "--filter=plain").returncode == 0


def test_a_filter_means_the_same_as_for_files(compare):
    assert list(verdicts(compare({}, r"--filter=odd/(?!1)\d"))) == [
        "stated/odd/2/manual_time"
    ]


@pytest.mark.parametrize(
    "quirk, name", [("counters", "shadowing"), ("locale", "plain")]
)
def test_quirks_of_the_output_hide_no_loss(compare, quirk, name):
    quirky = {"QUIRK": quirk}
    args = f"--filter={name}", "--no-explain"
    (result,) = by_name(compare({**quirky, "EXTRA": 100}, *args, base=quirky)).values()
    assert (result["verdict"], result["ratio"]) == ("regressed", pytest.approx(2))


def test_a_cost_paid_once_in_2000_iterations_is_found(compare):
    quirky = {"QUIRK": "seldom"}
    done = compare(
        {**quirky, "EXTRA": 100}, "--filter=seldom", "--no-explain", base=quirky
    )
    (result,) = by_name(done).values()
    assert (result["verdict"], result["ratio"]) == ("regressed", pytest.approx(2, 0.1))


@pytest.mark.slow
def test_a_memory_manager_hides_no_instructions(compare):
    quirky = {"QUIRK": "memory"}
    args = "--metric=instructions", "--filter=loop/short"
    result = by_name(compare({**quirky, "EXTRA": 100}, *args, base=quirky))[
        "loop/short"
    ]
    assert (result["verdict"], result["ratio"]) == ("regressed", pytest.approx(2, 0.05))
    grown = result["functions"][0]
    assert grown["name"] == "(anonymous namespace)::Work(int)"
    assert grown["instructions"] == pytest.approx(result["new"] - result["base"], 0.01)


def test_arguments_reach_the_program(compare):
    done = compare({}, "--filter=plain", "--", "--tier=none")
    assert done.returncode == 2 and "--tier=none" in done.stderr


def test_counters(compare):
    done = compare({"EXTRA": 1}, "--filter=long|odd/1", "--counter=steps")
    assert verdicts(done) == {"loop/long": "regressed"}
    done = compare({}, "--filter=odd/1", "--counter=process")
    assert overall(done) == (3, "undecided")


def test_instructions_of_the_calibration_programs(track, built):
    programs = built("calibration-base"), built("calibration-plus1")
    done = track("compare", *programs, "--metric=instructions", "--json")
    assert overall(done) == (1, "regressed")
    assert by_name(done)["Search"]["ratio"] == pytest.approx(1.01, abs=1e-4)


@pytest.mark.slow
def test_instructions_find_one_percent(compare):
    done = compare({"EXTRA": 1}, "--metric=instructions", "--filter", LOOPS)
    assert list(verdicts(done).values()) == ["regressed"] * 5
    for each in by_name(done).values():
        assert each["ratio"] == pytest.approx(1.01, abs=0.002)
        assert each["cause"] == "code"


@pytest.mark.slow
def test_instructions_leave_out_set_up_and_pauses(compare):
    pattern = f"{LOOPS}|threads"
    done = compare({"SETUP": 100_000}, "--metric=instructions", "--filter", pattern)
    threads, *loops = by_name(done).values()
    assert threads["note"].startswith("cannot be counted")
    assert [each["ratio"] for each in loops] == [pytest.approx(1, abs=0.001)] * 5


def test_instructions_of_a_stripped_static_binary(track, tmp_path):
    """It has no symbols to find the timed loop by; nor has this imitation."""
    out = "for a; do case $a in --benchmark_out=*) out=${a#*=};; esac; done"
    text = '{"benchmarks": [{"name": "a", "cpu_time": 1, "iterations": 1}]}'
    other = write_script(
        tmp_path / "other", f"{out}; echo '{text}' >${{out:-/dev/null}}"
    )
    done = track("compare", other, other, "--metric=instructions")
    assert done.returncode == 2 and "stripped" in done.stderr


@pytest.mark.slow
def test_a_loss_in_time_is_explained(compare):
    done = compare({"EXTRA": 50}, "--filter=plain")
    stated = by_name(done)[PLAIN]
    assert stated["cause"] == "time" and "single link order" in stated["note"]
    assert "revisions of a CMake project" in done.stdout
    real = by_name(compare({"EXTRA": 900}, "--filter=long"))["loop/long"]
    assert real["cause"] == "code" and "Work(" in real["functions"][0]["name"]


def test_only_the_end_of_standard_error_is_kept():
    flood = "head -c 50000000 /dev/zero >&2; echo last words >&2"
    ended = run_process(["sh", "-c", flood], cwd=None, env=os.environ)
    assert ended.output.endswith("last words") and len(ended.output) <= 8192


def test_versus(track, specimen, tmp_path):
    program = write_script(tmp_path / "both", launch(specimen, EXTRA=5))
    done = track("versus", program, "fault", "plain", "--json", "--no-explain")
    assert overall(done) == (1, "regressed")
    assert by_name(done)[PLAIN]["ratio"] == pytest.approx(1.05)
    done = track("versus", program, "odd/1", "odd/2", "--json")
    assert verdicts(done) == {"stated/odd/2/manual_time": "pass"}
    done = track("versus", program, "short", "long", "--counter=steps", "--json")
    assert by_name(done)["loop/long"]["ratio"] == 1000
    done = track("versus", program, "plain", "fancy")
    assert done.returncode == 2 and "no two benchmarks differ" in done.stderr


@pytest.mark.slow
def test_the_calibration_of_instructions(built, pytestconfig):
    script = pytestconfig.rootpath / "tools" / "calibration" / "calibrate.py"
    options = ["--metric=instructions", "--trials=3", "--load=0"]
    build = built("calibration-base").parent
    subprocess.run([script, "--build", build, *options], check=True)
