"""The default build, and what to try when a build fails."""

from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import Iterator, Sequence

from hops_track.phrases import some_of

_FOLDER = "build"
_BUILD = ("cmake", "--build", _FOLDER)
_NO_TARGET = re.compile(r"No rule to make target|unknown target")
_ERROR = re.compile(
    r"CMake Error.*(\n .*)*|.*(\berror\b:|undefined reference|: not found|\*\*\* ).*"
)
_SWITCHED_OFF = re.compile(r"^(\w+):BOOL=(?:OFF|0|FALSE|NO)$", re.MULTILINE | re.I)
# Google Benchmark's own, in a project that builds the library with itself.
_OF_THE_LIBRARY = re.compile(r"BENCHMARK_(ENABLE|USE|BUILD_32|DOWNLOAD|FORCE|INSTALL)")


def build_command(binary: str | None, arguments: Sequence[str]) -> str:
    """Builds the target of the binary's name, or without one the whole project."""
    configure = ["cmake", "-B", _FOLDER, "-DCMAKE_BUILD_TYPE=Release", *arguments]
    target = ["--target", Path(binary).name] if binary else []
    return " && ".join(map(shlex.join, (configure, [*_BUILD, *target])))


def first_error(output: str) -> str:
    """The cause of a failed build, on one line; empty if none stands out."""
    found = _ERROR.search(output)
    return " ".join(found[0].split())[:400] if found else ""


def hints(folder: Path, binary: str | None, output: str) -> Iterator[str]:
    """For a default build that failed, or that did not make the binary."""
    if not (folder / "CMakeLists.txt").exists():
        yield "There is no CMakeLists.txt: say how to build with --build COMMAND."
        return
    flags = "-DNAME=VALUE"
    if binary and (not output or _NO_TARGET.search(output)):
        programs = _likeliest(_programs(folder), Path(binary).name, "bench")
        known = f", such as {some_of(programs)}" if programs else ""
        yield f"The project builds no {binary}: name its program with --binary{known}."
        cache = (folder / _FOLDER / "CMakeCache.txt").read_text(errors="replace")
        off = [n for n in _SWITCHED_OFF.findall(cache) if not _OF_THE_LIBRARY.match(n)]
        if options := _likeliest(off, "bench", "test"):
            flags = some_of([f"-D{name}=ON" for name in options])
    yield f"If CMake needs an option, add it to this command: {flags} (or --cmake-arg)."


def _programs(folder: Path) -> list[str]:
    """Where CMake puts each target that is no library, unless it is told otherwise."""
    targets = sorted((folder / _FOLDER).glob("**/CMakeFiles/*.dir"))
    return [
        str(target.parents[1].relative_to(folder) / target.stem)
        for target in targets
        if not (target / "cmake_clean_target.cmake").exists()
    ]


def _likeliest(names: Sequence[str], *words: str) -> list[str]:
    """The names that hold the first of the words that any of them holds."""
    groups = ([n for n in names if w.lower() in Path(n).name.lower()] for w in words)
    return next(filter(None, groups), [])
