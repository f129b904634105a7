"""What the history needs to know of commits, read from git."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Iterable

from hops_track.git import git

FULL_HASH = re.compile("[0-9a-f]{40}([0-9a-f]{24})?")

_FORMAT = "--format=%H%x00%P%x00%T%x00%at%x00%ct%x00%s"
_LOG = ("log", "--no-show-signature", "--encoding=UTF-8", "-z", _FORMAT)


@dataclass(frozen=True)
class Commit:
    """Stored with each run, so that the run keeps its place if git forgets it."""

    hash: str
    parents: tuple[str, ...] = ()
    tree: str = ""
    authored: int = 0  # Seconds since 1970.
    committed: int = 0
    subject: str = ""

    @property
    def short(self) -> str:
        return self.hash[:10]


def read_commit(commit: str) -> Commit:
    (known,) = _log("-1", commit)
    # A shallow clone hides its oldest commit's parents from log, not from cat-file.
    header = git("cat-file", "commit", commit).partition("\n\n")[0]
    parents = tuple(re.findall(r"^parent (\w+)$", header, re.MULTILINE))
    return replace(known, parents=parents)


def read_ancestry(tip: str) -> list[Commit]:
    """A commit and all its ancestors, parents before children."""
    return _log("--topo-order", "--reverse", tip)


def read_range(old: str, new: str) -> list[Commit]:
    """The line of commits from one to another, by first parents where they lead there.

    It holds only `old` if that is no ancestor of `new`.
    """
    between = {
        commit.hash: commit for commit in _log("--ancestry-path", new, f"^{old}")
    }
    line, at = [], new
    while at in between:
        line.append(between[at])
        at = next(p for p in between[at].parents if p in between or p == old)
    return [read_commit(old), *reversed(line)]


def present_commits(hashes: Iterable[str]) -> set[str]:
    """Those of the commits that this clone holds."""
    lines = git("cat-file", "--batch-check", stdin="".join(f"{h}\n" for h in hashes))
    return set(re.findall(r"^(\w+) commit ", lines, re.MULTILINE))


def _log(*args: str) -> list[Commit]:
    fields = git(*_LOG, *args, "--").split("\0")
    return [
        Commit(
            commit, tuple(parents.split()), tree, int(at or 0), int(ct or 0), subject
        )
        for commit, parents, tree, at, ct, subject in zip(*[iter(fields)] * 6)
    ]
