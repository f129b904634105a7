"""Checks a commit out aside, with its submodules, changing nothing of the user's."""

from __future__ import annotations

import os
import shutil
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Iterator

from hops_track.errors import note
from hops_track.process import run_process
from hops_track.git import GitError, git
from hops_track.signals import uninterrupted

# Set inside a git hook, these would point the checkout at the user's own files.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
# A build needs every file, whatever part of them the user works on.
_PLAIN = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.sparseCheckout=false")
_SUBMODULE_MODE = "160000"


def environment() -> dict[str, str]:
    return {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES}


def _git(where: Path, *args: str) -> str:
    return git(*args, cwd=where, env=environment())


@contextmanager
def checkout(clone: Path, commit: str, tree: Path, fetch: bool) -> Iterator[None]:
    """Makes `tree` a worktree of the clone until the block ends."""
    try:
        # Not through git(): a partial clone fetches here, which Ctrl-C has to stop.
        # Forced, as a tracker that was killed leaves this path registered.
        add = ["git", *_PLAIN, "worktree", "add", "-qf", "--detach", str(tree), commit]
        ended = run_process(add, cwd=clone, env=environment())
        if ended.status:
            raise GitError(f"cannot check out {commit[:10]}: {ended.output}")
        with ExitStack() as stack:
            for name, path, pinned in _submodules(tree):
                if local := _local_clone(clone, name, path, pinned):
                    stack.enter_context(checkout(local, pinned, tree / path, fetch))
                elif fetch:
                    _fetch(tree, name, path)
                else:
                    note(f"submodule {path} is not in this clone, and is left out")
            yield
    finally:
        with uninterrupted():
            # Deleted first, because git will not remove a tree with submodules.
            shutil.rmtree(tree, ignore_errors=True)
            remove = ["git", "worktree", "remove", "--force", "--force", str(tree)]
            run_process(remove, cwd=clone, env=environment())


def _submodules(tree: Path) -> Iterator[tuple[str, str, str]]:
    """The name, path and commit of each."""
    try:
        listing = _git(tree, "config", "-zf", ".gitmodules", "--get-regexp", r"\.path$")
    except GitError:
        return
    for entry in filter(None, listing.split("\0")):
        key, _, path = entry.partition("\n")
        # The tree decides: .gitmodules may be stale, or name a path outside it.
        with suppress(GitError):
            found = _git(tree, "ls-tree", "HEAD", "--", path).split()
            if found[:1] == [_SUBMODULE_MODE]:
                name = key.removeprefix("submodule.").removesuffix(".path")
                yield name, path, found[2]


def _local_clone(clone: Path, name: str, path: str, commit: str) -> Path | None:
    """The user's own copy of a submodule, if it has the commit."""
    places = [
        clone / _git(clone, "rev-parse", option) / "modules" / name
        for option in ("--git-dir", "--git-common-dir")
    ]
    with suppress(GitError):
        places.append(Path(_git(clone, "rev-parse", "--show-toplevel"), path))
    for place in places:
        with suppress(GitError):
            if (place / "HEAD").exists() or (place / ".git").exists():
                _git(place, "cat-file", "-e", f"{commit}^{{commit}}")
                return place
    return None


def _fetch(tree: Path, name: str, path: str) -> None:
    """A failure is only reported, since the benchmarks may not need the submodule."""
    note(f"fetching submodule {path}, which this clone lacks (--no-fetch skips it)")
    key = f"submodule.{name}"
    # Given as options, because `update --init` would write them to the user's config.
    settings = ["-c", f"{key}.url={_url(tree, key)}", "-c", f"{key}.active=true"]
    steps = (
        (tree, ["git", *settings, "submodule", "update", "--checkout", "--", path]),
        (tree / path, ["git", "submodule", "update", "--init", "--recursive"]),
    )
    for where, command in steps:
        if not (where / ".git").exists():
            return
        ended = run_process(command, cwd=where, env=environment())
        if ended.status:
            cause = ended.output.partition("fatal: ")[2].partition("\n")[0] or ended
            note(f"could not fetch {path}, so building without it: {cause}")
            return


def _url(tree: Path, key: str) -> str:
    def setting(*args: str) -> str:
        return _git(tree, "config", "--default=", "--get", *args)

    url = setting(f"{key}.url") or setting("-f", ".gitmodules", f"{key}.url")
    if not url.startswith(("./", "../")):
        return url
    own = (tree / _git(tree, "rev-parse", "--git-common-dir")).parent
    parent, separator = (setting("remote.origin.url") or str(own)).rstrip("/"), "/"
    while url.startswith(("./", "../")):
        step, _, url = url.partition("/")
        if step == "..":
            cut = max(parent.rfind("/"), parent.rfind(":"))  # As in host:project.
            parent, separator = parent[:cut], parent[cut : cut + 1]
    return parent + separator + url
