"""Links any CMake project's program again, with its functions in other orders.

The build runs with a linker launcher that records each link command. The program's
command is then repeated with a linker script for each order.
"""

from __future__ import annotations

import hashlib
import os
import shlex
from pathlib import Path
from typing import Mapping

from hops_track.errors import TrackError
from hops_track.process import on_every_core, output_of, run_process
from hops_track.gate.progress import Progress

_OWN_SECTIONS = "-ffunction-sections"
_CHECKED_ORDERS = 8
_CACHE_LINE = 64
_FUNCTION_ALIGNMENT = 16


class CannotRelink(TrackError):
    """The program has to be timed in the one order that its build gave it."""


def recording_environment(env: Mapping[str, str], records: Path) -> dict[str, str]:
    """The variables under which a build leaves what `relink` needs in `records`."""
    records.mkdir(exist_ok=True)

    def launcher(variable: str, before: str, after: str) -> tuple[str, str]:
        own = shlex.join(filter(None, env.get(variable, "").split(";")))
        script = records / variable
        text = f'#!/bin/sh\n{before}\nexec {own} "$@" {after}\n'
        script.write_bytes(os.fsencode(text))
        script.chmod(0o755)
        return variable, str(script)

    record = f'printf "%s\\0" "$PWD" "$@" >{shlex.quote(str(records))}/$$.link'
    launchers = (
        launcher("CMAKE_CXX_LINKER_LAUNCHER", record, ""),
        # Not through CXXFLAGS, which would replace the -O2 of many a Makefile.
        launcher("CMAKE_CXX_COMPILER_LAUNCHER", "", _OWN_SECTIONS),
        launcher("CMAKE_C_COMPILER_LAUNCHER", "", _OWN_SECTIONS),
    )
    # A project's own launcher overrules these, and its own toolchain file overrules
    # this one. Few have both.
    toolchain = records / "toolchain.cmake"
    own_toolchain = 'include("$ENV{HOPS_OWN_TOOLCHAIN}")\n'
    own = env.get("CMAKE_TOOLCHAIN_FILE", "")
    options = f'add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:{_OWN_SECTIONS}>")\n'
    toolchain.write_text(options + (own_toolchain if own else ""))
    variables = {"CMAKE_TOOLCHAIN_FILE": str(toolchain), "HOPS_OWN_TOOLCHAIN": own}
    return {**env, **dict(launchers), **variables}


def relink(
    binary: Path, count: int, tree: Path, records: Path, env: Mapping[str, str]
) -> tuple[Path, ...]:
    """Puts the copies beside the binary, where they still find libraries and data."""
    folder, command = _link_command(binary, records)
    for word in command:
        library = (folder / word).resolve()
        if ".so" in library.suffixes and tree in library.parents and library.exists():
            raise CannotRelink(f"its code is in a shared library, {library.name}")
    copies = [binary.with_name(f"{binary.name}.{seed:03}") for seed in range(count)]
    linked, stamp = records / "linked", f"{binary.stat().st_mtime_ns} {count}"
    if linked.exists() and linked.read_text() == stamp and copies[-1].exists():
        return tuple(copies)
    linked.unlink(missing_ok=True)
    # A section for each function, and the one for code compiled without that.
    sections = {".text", *(f".text.{name}" for name, _ in _functions(binary))}

    def link(seed: int) -> None:
        script = records / f"{seed}.ld"
        script.write_text(linker_script(sections, seed), "utf-8")
        seeded = [*command, _OWN_SECTIONS, "-T", str(script)]
        seeded[command.index("-o") + 1] = str(copies[seed])
        ended = run_process(seeded, cwd=folder, env=env)
        if ended.status:
            cause = ended.output.partition("\n")[0] or ended
            raise CannotRelink(f"linking it again failed: {cause}")

    with Progress() as progress:
        status = f"linking {binary.name} in {count} orders"
        on_every_core(link, range(count), lambda: progress.show(status))
    # Inline functions and templates have sections of their own in any case.
    orders = (
        tuple(
            name for name, kind in _functions(copy) if kind != "W" and "." not in name
        )
        for copy in copies[:_CHECKED_ORDERS]
    )
    first = next(orders)
    if all(order == first for order in orders):
        raise CannotRelink(f"it was compiled without {_OWN_SECTIONS}")
    linked.write_text(stamp)
    return tuple(copies)


def _link_command(binary: Path, records: Path) -> tuple[Path, list[str]]:
    """The newest, which is kept for later builds that have nothing to link."""
    for record in sorted(records.glob("*.link"), key=os.path.getmtime, reverse=True):
        folder, *command = os.fsdecode(record.read_bytes()).split("\0")[:-1]
        if "-o" in command[:-1]:
            output = Path(folder, command[command.index("-o") + 1])
            if output.resolve() == binary.resolve():
                record.replace(records / "program.link")
                return Path(folder), command
    raise CannotRelink("it was not linked by CMake 3.21 or later")


def _functions(binary: Path) -> list[tuple[str, str]]:
    """The name and nm's letter of each function, in the order of their addresses."""
    try:
        listing = output_of(["nm", "-nP", str(binary)])[1]
    except TrackError as error:
        raise CannotRelink(str(error)) from None
    symbols = (line.split() for line in listing.decode(errors="replace").splitlines())
    functions = [(s[0], s[1]) for s in symbols if s[1:2] in (["T"], ["t"], ["W"])]
    if not functions:
        raise CannotRelink("it is stripped of its symbols")
    return functions


def linker_script(sections: set[str], seed: int) -> str:
    """Orders the sections, and offsets each within a cache line, by a hash of its name.

    So a function starts at the same offset in both revisions for one seed, whatever
    was added around it, and takes every offset in turn as the seeds go by.
    """

    def digest(text: str) -> bytes:
        return hashlib.sha256(text.encode()).digest()

    lines = []
    for section in sorted(sections, key=lambda name: digest(f"{seed} {name}")):
        offset = (digest(section)[0] + seed) * _FUNCTION_ALIGNMENT % _CACHE_LINE
        lines.append(f'. = ALIGN({_CACHE_LINE}) + {offset}; *("{section}")\n')
    return (
        f"SECTIONS {{ .text.ordered : {{\n{''.join(lines)}}} }} INSERT AFTER .text;\n"
    )
