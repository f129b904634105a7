"""Reads the user's uncommitted changes, and writes nothing in their repository."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import Iterable

from hops_track.gate.checkout import environment
from hops_track.gate.workspace import copy_file
from hops_track.git import GitError
from hops_track.process import output_of

_CMAKE_OUTPUTS = ("CMakeCache.txt", "CMakeFiles")
# ELF, Mach-O, an archive, and the precompiled headers of GCC and Clang.
_COMPILED = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"!<arch>", b"gpch", b"CPCH")


def _paths(root: Path, *args: str) -> list[str]:
    """Not through git(), which would garble a name that is not UTF-8."""
    command = ["git", "--no-optional-locks", *args, "-z"]
    ended, printed = output_of(command, cwd=root, env=environment())
    if ended.status:
        raise GitError(f"git {args[0]}: {ended.output or ended}")
    return list(filter(None, os.fsdecode(printed).split("\0")))


def edited_files(root: Path) -> list[str]:
    """The tracked files and submodules that differ from HEAD, staged or not."""
    options = "--untracked-files=no", "--no-renames", "--ignore-submodules=none"
    return [entry[3:] for entry in _paths(root, "status", "--porcelain", *options)]


def new_files(root: Path) -> list[str]:
    """Those that git neither tracks nor ignores, less what a build has made."""
    names = _paths(root, "ls-files", "--others", "--exclude-standard")
    caches = (Path(name) for name in names if name.endswith(f"/{_CMAKE_OUTPUTS[0]}"))
    builds = tuple(f"{cache.parent}/" for cache in caches)
    return [n for n in names if not n.startswith(builds) and not _is_built(root, n)]


def _is_built(root: Path, name: str) -> bool:
    if any(part in _CMAKE_OUTPUTS for part in Path(name).parts):
        return True
    if (root / name).is_symlink() or not (root / name).is_file():
        return False
    with open(root / name, "rb") as file:
        return file.read(8).startswith(_COMPILED)


def apply_changes(root: Path, names: Iterable[str], checkout: Path) -> None:
    """Makes these paths of a checkout what they are in the working tree."""
    names = sorted(set(names))
    for name in names:
        target = checkout / name
        if target.is_symlink() or target.is_file():
            target.unlink()
        elif target.is_dir():
            shutil.rmtree(target)
    for name in names:
        source = root / name
        if source.parent.resolve() != source.parent:
            continue  # A link has taken its folder's place.
        if source.is_symlink() or source.is_file():
            copy_file(source, checkout / name)
        elif (source / ".git").exists():
            inner = _paths(source, "ls-files") + new_files(source)
            apply_changes(source, inner, checkout / name)
