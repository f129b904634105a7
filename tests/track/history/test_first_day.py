"""Follows docs/first-day.md in a small CMake project."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[3] / "docs" / "first-day.md").read_text()
PROJECT = """cmake_minimum_required(VERSION 3.16)
project(mine CXX)
option(BUILD_BENCHMARKS "" OFF)
if(BUILD_BENCHMARKS)
  add_executable(my_bench bench.cc)
  target_link_libraries(my_bench benchmark pthread)
endif()
"""


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.slow
def test_from_an_edit_to_a_report(repo, track_command):
    source = Path(__file__).with_name("planted.cc").read_text()
    files = {"bench.cc": source.replace("Stated", "BM_Parse"), "README.md": MANUAL}
    repo.commit("first", work="100", **files, **{"CMakeLists.txt": PROJECT})
    repo.grow(14)
    slower = repo.commit("slower", work="120")
    repo.grow(15, "d")
    Path("hops-track.toml").write_text(*blocks("toml"))
    Path("work").write_text("60")

    def run(script):
        define = f'hops-track() {{ {shlex.join(track_command)} "$@"; }}\n'
        command = ["bash", "-ec", define + script]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True)

    edit, history, totals, commands = map(run, blocks("sh"))
    assert (edit.returncode, edit.stdout.partition(":")[0]) == (0, "improved")
    assert history.returncode == 0 and slower[:10] in Path("report.html").read_text()
    assert "+20.0%" in totals.stdout.partition("Whole change")[2]
    assert (commands.returncode, commands.stdout.partition(":")[0]) == (1, "regressed")
