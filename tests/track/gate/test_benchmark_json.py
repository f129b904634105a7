"""The reader, on real output of specimen.cc and on damaged or unusual files."""

import gzip
import json
import math
import re
from pathlib import Path

import pytest
from gate_support import aggregate, repeated, row, run_text

from hops_track import files
from hops_track.benchmark_json import parse_run, read_run
from hops_track.errors import TrackError

# Standard output of FAULT=error specimen --benchmark_format=json, chatter and all.
REAL = sorted(Path(__file__).with_name("data").glob("stdout-*.txt"))
LATEST = REAL[-1].read_text()


def check_specimen(run):
    benchmarks = run.benchmarks
    assert [name for name in benchmarks if name.startswith("stated")] == [
        "stated/plain/manual_time",
        "stated/a+b(c)[d]{2}|^$.*?\\ <é>/manual_time",
        "stated/twin/manual_time",
        "stated/fault/manual_time",
        "stated/twin/manual_time #2",
        "stated/odd/1/manual_time",
        "stated/odd/2/manual_time",
    ]
    assert benchmarks["stated/plain/manual_time"].times_ns == [pytest.approx(1e5)]
    # Written in milliseconds and in nanoseconds, for the same work.
    (long,), (summed,) = (
        benchmarks[name].times_ns for name in ("loop/long", "loop/summed/repeats:3")
    )
    assert 0.1 < long / summed < 10
    assert benchmarks["loop/summed/repeats:3"].repetition_count == 3
    assert benchmarks["loop/summed/repeats:3"].counters == {"steps": 100_000}
    assert benchmarks["stated/fault/manual_time"].error == 'wrong "answer"'
    assert benchmarks["stated/fault/manual_time"].times_ns == []
    odd = benchmarks["stated/odd/1/manual_time"]
    assert set(odd.counters) == {"items_per_second", "process"}
    assert math.isnan(odd.samples[0].counters["undefined"])


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_real_output(path):
    check_specimen(read_run(path))


def test_rows_without_the_fields_that_came_after_1_5_0():
    later = "family_index|per_family_instance_index|aggregate_unit"
    text = re.sub(f' *"({later})": .*\n', "", REAL[0].read_text())
    check_specimen(parse_run(text, "old"))


def test_a_skipped_row_has_no_time():
    skipped = parse_run(LATEST, "latest").benchmarks["skipped"]
    assert (skipped.skipped, skipped.times_ns) == ("not here", [])


def test_a_skipped_repetition_enters_no_mean():
    rows = repeated("a", [10, 0, 12])
    rows[1].update(skipped=True)
    assert parse_run(run_text(rows), "").benchmarks["a"].times_ns == [10, 12]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
def test_encodings(tmp_path, encoding, pack, line_end):
    path = tmp_path / "run.json"
    path.write_bytes(pack(LATEST.replace("\n", line_end).encode(encoding)))
    check_specimen(read_run(path))


def test_every_truncation_is_refused():
    for end in range(0, LATEST.rindex("}"), 13):
        with pytest.raises(TrackError, match="^cut"):
            parse_run(LATEST[:end], "cut")


def test_coloured_chatter_is_not_nesting():
    check_specimen(parse_run("\x1b[32mstarting\n" * 100 + LATEST, ""))


def test_c_spellings_of_nan_leave_names_alone():
    text = run_text([row("a: nan", x=1, y=2)])
    text = text.replace('"x": 1', '"x": -nan').replace('"y": 2', '"y": -inf')
    counters = parse_run(text, "").benchmarks["a: nan"].samples[0].counters
    assert math.isnan(counters["x"]) and counters["y"] == -math.inf


def test_namesakes_keep_their_names_when_interleaved():
    rows = [row("a", 2, family_index=1), row("a", 1, family_index=0), row("a #2", 9)]
    benchmarks = parse_run(run_text(rows), "").benchmarks
    times = {name: each.times_ns for name, each in benchmarks.items()}
    assert times == {"a": [1], "a #3": [2], "a #2": [9]}


def test_a_counter_named_like_a_field_is_a_counter():
    counters = '"ns", "cpu_time": 7.0, "iterations": 8.0, "skipped": 9.0'
    text = run_text([row("a", 5)]).replace('"ns"', counters)
    (sample,) = parse_run(text, "").benchmarks["a"].samples
    assert (sample.cpu_ns, sample.iterations) == (5, 10)
    assert sample.counters == {"cpu_time": 7, "iterations": 8, "skipped": 9}


@pytest.mark.parametrize(
    "count, time",
    [
        ("1,218,428", "1.2345e+03"),
        ("12,18,428", "1.2345e+03"),
        ("1.218.428", "1,2345e+03"),
        ("1\u202f218\u202f428", "1,2345e+03"),
        ("1'218'428", "1234.500"),
    ],
)
def test_numbers_in_a_locale(count, time):
    text = run_text([row("a/1,000", 77)]).replace("10,", f"{count},")
    load = "[0,05,1,5]" if "," in time else "[0.05,1.5]"
    text = text.replace("{}", f'{{"load_avg": {load}}}')
    run = parse_run(text.replace("77", time), "")
    (sample,) = run.benchmarks["a/1,000"].samples
    assert (sample.iterations, sample.cpu_ns) == (1_218_428, 1234.5)


def test_aggregates_of_2018_have_only_their_names():
    times = [("a", 1), ("a", 3), ("a_mean", 2), ("a_median", 2), ("a_stddev", 1.4)]
    rows = [{"name": n, "cpu_time": t, "iterations": 500} for n, t in times]
    (benchmark,) = parse_run(run_text(rows), "").benchmarks.values()
    assert (benchmark.name, benchmark.times_ns) == ("a", [1, 3])
    (benchmark,) = parse_run(run_text(rows[2:]), "").benchmarks.values()
    assert (benchmark.times_ns, benchmark.repetition_count) == ([2], 0)


def test_a_name_may_end_like_an_aggregate():
    rows = [row("a_mean", 1), aggregate("a", "mean", 2, 5)]
    assert list(parse_run(run_text(rows), "").benchmarks) == ["a_mean", "a"]


@pytest.mark.parametrize(
    "name, time", [("a", 1), ("a/real_time", 2), ("a/manual_time/threads:2", 2)]
)
def test_the_clock_is_the_authors(name, time):
    text = run_text([row(name, cpu_time=1, real_time=2)])
    assert parse_run(text, "").benchmarks[name].times_ns == [time]


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "empty"),
        ("Benchmark  Time  CPU\nBM_a  1 ns  1 ns\n", "--benchmark_out"),
        ("[1]", "no 'benchmarks' list"),
        ("[" * 1_000_000, "nested deeper than 64"),
        ("[" * 65 + "]" * 65, "nested deeper than 64"),
        ('{"benchmarks": [3]}', "row 1 .* has no name"),
        (run_text([row("a", time_unit="min")]), "unknown time unit 'min'"),
        (run_text([row("a", cpu_time="1")]), "'cpu_time' that is not a number"),
        (run_text([], hops_format="2"), "needs a newer hops-track"),
        (run_text([row("a")], dry_run="true"), "dry run"),
        ('{"benchmarks": [{"name": "a", "stats": {"min": 1}}]}', "not Google Bench"),
        (run_text([row("a")]) * 2, "second run"),
        (run_text([row("a"), row("b")]).replace('"name": "b"', "b"), "lost its start"),
        (run_text([row("a")]).replace("10,", "10"), r"json:\d+: not valid JSON"),
        (b"\x7fELF\2\1\1\0\0\0", "binary file"),
        (gzip.compress(b"{}" * 999)[:-9], "truncated gzip"),
        (run_text([row("a")]).encode("utf-16")[:-41], "truncated"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_files(tmp_path, content, message):
    path = tmp_path / "run.json"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(TrackError, match=message) as error:
        read_run(path)
    assert str(path) in str(error.value)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_INPUT_BYTES", 1 << 20)
    path = tmp_path / "run.json"
    path.write_bytes(pack(json.dumps({"benchmarks": []}).encode() + b" " * (2 << 20)))
    with pytest.raises(TrackError, match="larger than the limit"):
        read_run(path)
