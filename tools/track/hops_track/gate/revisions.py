"""Builds a git revision aside, leaving the user's working tree untouched."""

from __future__ import annotations

import filecmp
import os
import re
import shutil
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Iterator, Mapping, Sequence

from hops_track.errors import TrackError, note
from hops_track.files import scratch_directory
from hops_track.gate import build_cache, cmake, link_orders
from hops_track.gate.checkout import checkout, environment
from hops_track.gate.command import Command
from hops_track.process import core_count, run_process
from hops_track.gate.program import DEFAULT_TIMEOUT, Program
from hops_track.gate.progress import Progress
from hops_track.gate.working_tree import apply_changes
from hops_track.gate.workspace import Workspace
from hops_track.git import git
from hops_track.text import format_time

DEFAULT_BINARY = "build/bench"
DEFAULT_LAYOUTS = 8  # Where the build command has to run for each.
RELINKED_LAYOUTS = 16
_MORE_LAYOUTS = 64  # For a benchmark that the usual ones cannot bound.

_SEED = "HOPS_LINK_SEED"
_BUILD_VARIABLE = re.compile(r"CC|CXX|CMAKE_.*|.*(FLAGS|PATH|LIBS|_ROOT)")
# These change when a library is installed, whose own files may have older dates.
_INSTALLS = ("/etc/ld.so.cache", "/var/lib/dpkg/status", "/usr/local/include")


class BuildError(TrackError):
    """A revision does not build."""


@dataclass(frozen=True)
class Recipe:
    """How to get a benchmark program from a checkout, and how to run it."""

    build: str | None = None  # By default, a CMake release build,
    cmake_args: tuple[str, ...] = ()  # which is configured with these.
    binary: str | None = DEFAULT_BINARY  # A command needs none.
    layouts: int | None = None  # By default, several where they can be had.
    args: tuple[str, ...] = ()
    timeout: float = DEFAULT_TIMEOUT
    fetch: bool = True  # Submodules that the clone lacks.
    cache_gigabytes: float = build_cache.DEFAULT_GIGABYTES
    command: str = ""  # Timed in place of a benchmark program,
    name: str = ""  # under this name.


@contextmanager
def build_revision(
    commit: str, label: str, recipe: Recipe, edits: Sequence[str] = ()
) -> Iterator[Program]:
    """The commit's benchmark program, which exists until the block ends.

    The paths in `edits` are taken from the working tree instead.
    """
    binary = Path(recipe.binary or "")
    if binary.is_absolute() or ".." in binary.parts:
        raise TrackError("--binary must lie inside the checkout, as in build/bench")
    note(f"building {label}")
    start, source = time.monotonic(), "." if edits else commit
    with build_cache.build_folder(_key(recipe), source, recipe.cache_gigabytes) as kept:
        space = Workspace(kept)
        shutil.rmtree(space.checkout, ignore_errors=True)
        with checkout(Path.cwd(), commit, space.checkout, recipe.fetch):
            if edits:
                root = Path(git("rev-parse", "--show-toplevel", env=environment()))
                apply_changes(root, edits, space.checkout)
            folder, layouts = _build_in_workspace(space, label, recipe)
            note(f"built in {format_time((time.monotonic() - start) * 1e9)}")
            args = recipe.args
            chosen = any(a.startswith(("--tier", "--dataset")) for a in args)
            if _is_hops(folder) and not chosen:
                args += ("--tier=smoke",)
            how = label, layouts, args, folder, recipe.timeout
            if recipe.command:
                yield Command(*how, text=recipe.command, name=recipe.name)
            elif len(layouts) == RELINKED_LAYOUTS and not recipe.layouts:
                where = space.tree, space.links, environment()
                yield Program(
                    *how,
                    partial(link_orders.relink, folder / binary, _MORE_LAYOUTS, *where),
                )
            else:
                yield Program(*how)


def _key(recipe: Recipe) -> str:
    """All that a build depends on besides its sources."""
    env = environment()
    named = re.findall(r"\$\{?(\w+)", recipe.build or "")
    variables = {
        k: v for k, v in env.items() if k in named or _BUILD_VARIABLE.fullmatch(k)
    }
    words = f"cc c++ {env.get('CC', '')} {env.get('CXX', '')} {recipe.build}".split()
    words += (argument.rpartition("=")[2] for argument in recipe.cmake_args)
    tools = (shutil.which(word) or "" for word in words)
    installed = filter(os.path.exists, filter(os.path.isabs, (*tools, *_INSTALLS)))
    return repr(
        (
            git("rev-parse", "--absolute-git-dir", "--show-prefix", env=env),
            (recipe.build, recipe.cmake_args, recipe.binary, recipe.layouts),
            sorted(variables.items()),
            [os.path.getmtime(path) for path in installed],
        )
    )


def _build_in_workspace(
    space: Workspace, label: str, recipe: Recipe
) -> tuple[Path, tuple[Path, ...]]:
    space.update("cmake" in (recipe.build or "cmake").split(), recipe.binary)
    try:
        try:
            built = _build_in_tree(space, label, recipe)
        except BuildError:
            if space.is_clean or not recipe.build:
                raise
            # The user's command may need a fresh checkout, as `mkdir build` does.
            space.clean()
            built = _build_in_tree(space, label, recipe)
    except BuildError:
        space.keep()
        raise
    space.keep()
    return built


def _build_in_tree(
    space: Workspace, label: str, recipe: Recipe
) -> tuple[Path, tuple[Path, ...]]:
    """Builds at the root or, failing that, in the subdirectory that the user is in."""
    try:
        return space.tree, _build(space, space.tree, label, recipe)
    except BuildError:
        prefix = git("rev-parse", "--show-prefix", env=environment())
        folder = space.tree / prefix
        if not prefix or not folder.is_dir():
            raise
        note(f"{label} does not build at the repository's root; trying {prefix}")
        with suppress(BuildError):
            return folder, _build(space, folder, label, recipe)
        raise


def _build(
    space: Workspace, folder: Path, label: str, recipe: Recipe
) -> tuple[Path, ...]:
    binary = folder / (recipe.binary or "")
    own = ("-DHOPS_BUILD_TESTS=OFF",) * _is_hops(folder)
    command = recipe.build or cmake.build_command(
        recipe.binary, own + recipe.cmake_args
    )
    if not (recipe.build or recipe.binary or (folder / "CMakeLists.txt").exists()):
        return (binary,)  # The command may be a script, which needs no build.

    def failure(what: str, output: str = "") -> BuildError:
        output = output.replace(f"{space.tree}/", "")
        lines = [what, *(f"  {line}" for line in output.splitlines()[-15:])]
        if cause := cmake.first_error(output):
            lines.append(f"The cause: {cause}")
        lines += [] if recipe.build else cmake.hints(folder, recipe.binary, output)
        return BuildError("\n".join(lines))

    def run(env: Mapping[str, str], seed: int = 0) -> None:
        shell, seeded = ["sh", "-c", command], {**env, _SEED: str(seed)}
        ended = run_process(shell, cwd=folder, env=seeded)
        if ended.status:
            raise failure(f"{label} does not build: the command {ended}", ended.output)
        if recipe.binary and not (binary.is_file() and os.access(binary, os.X_OK)):
            missing = f"no executable {recipe.binary} (--binary)"
            raise failure(f"building {label} made {missing}")

    with scratch_directory() as scratch:
        env = {
            "CMAKE_BUILD_PARALLEL_LEVEL": str(core_count()),
            "CCACHE_BASEDIR": str(space.tree),  # Lets ccache see through the path.
            **environment(),
            "TMPDIR": str(scratch),  # A killed compiler's files go with the rest.
        }
        if recipe.layouts == 1:
            run(env)
            return (binary,)
        if _SEED not in command:
            run(link_orders.recording_environment(env, space.links))
            count = recipe.layouts or RELINKED_LAYOUTS
            try:
                return link_orders.relink(binary, count, space.tree, space.links, env)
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


def _is_hops(tree: Path) -> bool:
    """hops' own default tier is far too large to run hundreds of times."""
    with suppress(OSError):
        project = (tree / "CMakeLists.txt").read_bytes()
        return bool(re.search(rb"^project\(\s*hops\s", project, re.MULTILINE))
    return False
