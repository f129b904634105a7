#!/usr/bin/env python3
"""Times the manual's commands, whole process, beside the least that each could cost.

That floor is to convert the input or the output with iconv, to compile the solution,
or only to start a program. Every time is the median CPU time of runs in turns. The
generated inputs come from --seed, so that a new one gives inputs nobody tuned to.
A second table times the library's calls on the same inputs.
"""

from __future__ import annotations

import argparse
import os
import random
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
LISTS = {
    "american-english": "cold warm",
    "polish": "kotek domek",
    "ukrainian": "книга крига",
    "ngerman": "haus maus",
}


class Case(NamedTuple):
    title: str
    command: str
    floor: str


def reading(*files: str) -> str:
    return f"iconv -f utf-8 -t utf-8 {' '.join(files)}"


def shell(command: str, build: Path) -> str:
    path = f"{build}:{os.environ['PATH']}"
    done = subprocess.run(
        command,
        shell=True,
        env={**os.environ, "PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    # Status 1 is "no route", which is an answer too.
    if done.returncode > 1:
        raise subprocess.CalledProcessError(done.returncode, command)
    return done.stdout.decode()


def word_cases(build: Path, seed: int) -> Iterator[Case]:
    for name, pair in LISTS.items():
        if (path := Path("/usr/share/dict", name)).exists():
            yield Case(
                f"`hops word`, {name}",
                f"hops word {pair} --dict {path}",
                reading(str(path)),
            )
    for size in ("10k", "1M"):
        make = f"hops generate word --words {size} --seed {seed}"
        Path(size).write_text(words := shell(make, build))
        draw = random.Random(seed).choices(words.split(), k=20_000)
        pairs = [f"{start} {goal}" for start, goal in zip(draw[::2], draw[1::2])]
        Path(f"{size}.pairs").write_text("\n".join(pairs))
        commands = {
            "`hops generate word`": make,
            "`hops word`": f"hops word {pairs[0]} --dict {size}",
            "`hops word --count`": f"hops word {pairs[0]} --dict {size} --count",
            "10,000 `--queries`": f"hops word --queries {size}.pairs --dict {size}",
            "`hops stats`": f"hops stats --dict {size}",
        }
        for title, command in commands.items():
            yield Case(f"{title}, {size} words", command, reading(size))
    for count in (2_000, 20_000):
        # The only way out is a detour, so the search tries the whole clique first.
        clique = ["aa" + chr(0x4E00 + letter) for letter in range(count)]
        Path(f"{count}").write_text("\n".join([*clique, "ab丁", "cb丁", "cbz"]), "utf-8")
        command = f"hops word aa一 cdz --dict {count} --strategy astar"
        yield Case(f"`astar`, a clique of {count:,}", command, reading(f"{count}"))


def other_cases(build: Path, seed: int) -> Iterator[Case]:
    made = {
        "board": {"--side 10": "100 squares", "--side 2000": "4M squares"},
        "rewrite": {"--depth 4": "depth 4", "--family mixed --depth 10": "depth 10"},
    }
    for puzzle, sizes in made.items():
        for number, (options, size) in enumerate(sizes.items()):
            make = f"hops generate {puzzle} {options} --seed {seed}"
            Path(file := f"{puzzle}{number}").write_text(shell(make, build))
            yield Case(f"`hops generate {puzzle}`, {size}", make, reading(file))
            yield Case(
                f"`hops {puzzle}`, {size}", f"hops {puzzle} {file}", reading(file)
            )
    solution = shlex.quote(str(ROOT / "examples" / "ladder_length.cpp"))
    compile_it = f"c++ -O2 -c -include bits/stdc++.h {solution} -o /dev/null"
    yield Case("`hops check`", f"hops check {solution}", compile_it)
    yield Case("`bench --benchmark_list_tests`", "bench --benchmark_list_tests", "true")
    results = shlex.quote(str(ROOT / "results"))
    run = shlex.quote(
        str(max((ROOT / "results/runs").rglob("*.json"), key=os.path.getsize))
    )
    load = f"python3 -c 'import json, sys; json.load(sys.stdin)' <{run}"
    yield Case("`hops-track --version`", "hops-track --version", "python3 -c pass")
    for command in ("changes", "report --html page.html"):
        title = f"`hops-track {command.split()[0]}`, the recorded races"
        yield Case(title, f"hops-track {command} --results {results}", load)


def cpu_seconds(command: str, build: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    shell(f"{command} >/dev/null", build)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def duration(seconds: float) -> str:
    scale, unit = next(
        ((s, u) for s, u in ((1e-3, "ms"), (1e-6, "µs")) if seconds >= s), (1e-9, "ns")
    )
    return f"{seconds / scale:,.{int(seconds < 10 * scale)}f} {unit}"


def print_calls(build: Path) -> None:
    """It reads the files that the cases have left in the working directory."""
    print("\n|Puzzle|Call|Small|Times the floor|Large|Times the floor|")
    print(f"|---|---|{'--:|' * 4}")
    for puzzle in ("word", "board", "rewrite"):
        files = ("10k", "1M") if puzzle == "word" else (f"{puzzle}0", f"{puzzle}1")
        outputs = [shell(f"calibration-calls {puzzle} {file}", build) for file in files]
        for lines in zip(*(output.splitlines() for output in outputs)):
            cells = [puzzle, f"`{lines[0].split()[0]}`"]
            for line in lines:
                own, floor = map(float, line.split()[1:])
                cells += [duration(own), f"{own / floor:,.{int(own < 10 * floor)}f}"]
            print(f"|{'|'.join(cells)}|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--base", type=Path, help="another build, to compare with")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=7, help="fewer for a slow command")
    args = parser.parse_args()
    builds = [each.resolve() for each in (args.build, args.base) if each]
    head = ["Command", "Time", "Floor", "Times the floor"] + ["Times the base"] * (
        len(builds) - 1
    )
    print(f"|{'|'.join(head)}|\n|---|{'--:|' * (len(head) - 1)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for cases in (word_cases, other_cases):
            for case in cases(builds[0], args.seed):
                sides = [(case.floor, builds[0]), *((case.command, b) for b in builds)]
                runs: list[list[float]] = []
                while len(runs) < args.runs and sum(sum(run) for run in runs) < 5:
                    runs.append([cpu_seconds(*side) for side in sides])
                floor, own, *base = (
                    float(statistics.median(each)) for each in zip(*runs)
                )
                cells = [
                    duration(own),
                    duration(floor),
                    f"{own / floor:,.1f}",
                    *(f"{own / each:.2f}" for each in base),
                ]
                print(f"|{'|'.join([case.title, *cells])}|", flush=True)
        print_calls(builds[0])


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"commands.py: {error}")
