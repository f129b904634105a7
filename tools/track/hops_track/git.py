"""A thin wrapper around the git command."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import Mapping

from hops_track.errors import TrackError, note
from hops_track.process import output_of


class GitError(TrackError):
    """git is missing, or it refused."""


def git(
    *args: str,
    cwd: str | Path | None = None,
    stdin: str = "",
    env: Mapping[str, str] | None = None,
) -> str:
    """What git prints, without the last newline."""
    try:
        ended, printed = output_of(
            ["git", *args],
            cwd=Path(cwd) if cwd else None,
            env=env,
            stdin=stdin.encode(errors="replace"),
        )
    except TrackError as error:
        raise GitError(str(error)) from None
    if ended.status:
        raise GitError(f"git {args[0]}: {ended.output or ended}")
    return printed.decode(errors="replace").removesuffix("\n")


@lru_cache(maxsize=None)
def _pass_on_distrust(message: str) -> None:
    """Another user's repository looks like none, and git's message has the remedy."""
    if "safe.directory" in message:
        note(message)


def repository_root(cwd: str | Path | None = None) -> Path | None:
    """The top of the working tree, or None outside one."""
    try:
        return Path(git("rev-parse", "--show-toplevel", cwd=cwd))
    except GitError as error:
        _pass_on_distrust(str(error))
        return None


def find_commit(revision: str, cwd: str | Path | None = None) -> str | None:
    """The full hash that a revision names, or None."""
    if revision.startswith("-"):
        return None
    try:
        # In two steps, because a suffix would become part of a ':/text' search.
        found = git("rev-parse", "--verify", "--quiet", revision, cwd=cwd)
        return git("rev-parse", "--verify", "--quiet", found + "^{commit}", cwd=cwd)
    except GitError as error:
        _pass_on_distrust(str(error))
        return None


def is_shallow(cwd: str | Path | None = None) -> bool:
    return git("rev-parse", "--is-shallow-repository", cwd=cwd) == "true"


def resolve_commit(revision: str, cwd: str | Path | None = None) -> str:
    """Like find_commit, but explains a failure."""
    commit = find_commit(revision, cwd)
    if commit:
        return commit
    hint = " (the clone is shallow: git fetch --unshallow)" if is_shallow(cwd) else ""
    raise GitError(f"'{revision}' is not a commit of this repository{hint}")
