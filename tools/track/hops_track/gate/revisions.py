"""Builds a git revision aside, leaving the user's working tree untouched."""

from __future__ import annotations

import filecmp
import os
import re
import shlex
import shutil
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Mapping

from hops_track.errors import TrackError, note
from hops_track.files import scratch_directory
from hops_track.gate import link_orders
from hops_track.gate.checkout import checkout, environment
from hops_track.process import core_count, run_process
from hops_track.gate.program import DEFAULT_TIMEOUT, Program
from hops_track.gate.progress import Progress
from hops_track.git import git

DEFAULT_BINARY = "build/bench"
DEFAULT_LAYOUTS = 8  # Where the build command has to run for each.
RELINKED_LAYOUTS = 16

_SEED = "HOPS_LINK_SEED"


class BuildError(TrackError):
    """A revision does not build."""


@dataclass(frozen=True)
class Recipe:
    """How to get a benchmark program from a checkout, and how to run it."""

    build: str | None = None  # By default, a CMake release build.
    binary: str = DEFAULT_BINARY
    layouts: int | None = None  # By default, several where they can be had.
    args: tuple[str, ...] = ()
    timeout: float = DEFAULT_TIMEOUT
    fetch: bool = True  # Submodules that the clone lacks.


@contextmanager
def build_revision(commit: str, label: str, recipe: Recipe) -> Iterator[Program]:
    """The commit's benchmark program, which exists until the block ends."""
    if os.path.isabs(recipe.binary) or ".." in Path(recipe.binary).parts:
        raise TrackError("--binary must lie inside the checkout, as in build/bench")
    with scratch_directory() as scratch:
        tree = scratch / "src"
        with checkout(Path.cwd(), commit, tree, recipe.fetch):
            note(f"building {label}")
            folder, layouts = _build_in_tree(tree, label, recipe)
            args = recipe.args
            chosen = any(a.startswith(("--tier", "--dataset")) for a in args)
            if _is_hops(folder) and not chosen:
                args += ("--tier=smoke",)
            yield Program(label, layouts, args, folder, recipe.timeout)


def _build_in_tree(
    tree: Path, label: str, recipe: Recipe
) -> tuple[Path, tuple[Path, ...]]:
    """Builds at the root or, failing that, in the subdirectory that the user is in."""
    try:
        return tree, _build(tree, tree, label, recipe)
    except BuildError:
        prefix = git("rev-parse", "--show-prefix", env=environment())
        if not prefix or not (tree / prefix).is_dir():
            raise
        note(f"{label} does not build at the repository's root; trying {prefix}")
        with suppress(BuildError):
            return tree / prefix, _build(tree, tree / prefix, label, recipe)
        raise


def _build(tree: Path, folder: Path, label: str, recipe: Recipe) -> tuple[Path, ...]:
    binary = folder / recipe.binary
    command = recipe.build or _cmake_command(folder, binary.name)

    def run(env: Mapping[str, str], seed: int = 0) -> None:
        shell, seeded = ["sh", "-c", command], {**env, _SEED: str(seed)}
        ended = run_process(shell, cwd=folder, env=seeded)
        if ended.status:
            lines = "".join(f"\n  {line}" for line in ended.output.splitlines()[-15:])
            raise BuildError(f"{label} does not build: the command {ended}{lines}")
        if not (binary.is_file() and os.access(binary, os.X_OK)):
            raise BuildError(
                f"building {label} made no executable {recipe.binary} (--binary)"
            )

    with scratch_directory() as scratch:
        env = {
            "CMAKE_BUILD_PARALLEL_LEVEL": str(core_count()),
            "CCACHE_BASEDIR": str(tree),  # Lets a cache see through the temporary path.
            **environment(),
            "TMPDIR": str(scratch),  # A killed compiler's files go with the rest.
        }
        if recipe.layouts == 1:
            run(env)
            return (binary,)
        if _SEED not in command:
            run(link_orders.recording_environment(env, scratch / "links"))
            count = recipe.layouts or RELINKED_LAYOUTS
            try:
                return link_orders.relink(binary, count, tree, scratch / "links", env)
            except link_orders.CannotRelink as error:
                note(f"{label} cannot be linked in other orders: {error}")
                if not recipe.layouts:
                    return (binary,)
        # With --layouts, a script that the command calls may read the seed too.
        count = recipe.layouts or DEFAULT_LAYOUTS
        layouts: list[Path] = []
        with Progress() as progress:
            for seed in range(count):
                progress.show(f"{label}: link order {seed + 1} of {count}")
                run(env, seed)
                if not layouts or not filecmp.cmp(binary, layouts[0], shallow=False):
                    # Beside the original, where it still finds its libraries and data.
                    layouts.append(binary.with_name(f"{binary.name}.{seed:03}"))
                    shutil.copy(binary, layouts[-1])
        return tuple(layouts)


def _cmake_command(folder: Path, target: str) -> str:
    options = " -DHOPS_BUILD_TESTS=OFF" if _is_hops(folder) else ""
    return (
        f"cmake -B build -DCMAKE_BUILD_TYPE=Release{options}"
        f" && cmake --build build --target {shlex.quote(target)}"
    )


def _is_hops(tree: Path) -> bool:
    """hops' own default tier is far too large to run hundreds of times."""
    with suppress(OSError):
        project = (tree / "CMakeLists.txt").read_bytes()
        return bool(re.search(rb"^project\(\s*hops\s", project, re.MULTILINE))
    return False
