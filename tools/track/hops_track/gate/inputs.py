"""Tells what an argument names: a JSON file, an executable, a revision or `.`."""

from __future__ import annotations

import os
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Sequence, Union

from hops_track.benchmark_json import Run, read_run
from hops_track.errors import TrackError, did_you_mean, note
from hops_track.gate.program import Program
from hops_track.gate.revisions import Recipe, build_revision
from hops_track.gate.working_tree import edited_files, new_files
from hops_track.git import find_commit, git, is_shallow, repository_root
from hops_track.phrases import some_of

Source = Union[Run, Program]

WORKING_TREE = "."

# ELF, a script, and Mach-O. The executable bit cannot tell: some file systems set
# it on everything, and archives lose it.
_PROGRAM_MAGIC = (b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


@dataclass(frozen=True)
class Revision:
    name: str
    commit: str
    edits: tuple[str, ...] = ()  # The paths in which the working tree differs from it.

    @property
    def label(self) -> str:
        short = self.commit[:10]
        if self.name == WORKING_TREE:
            edits = f"with changes to {some_of(self.edits, 3)}"
            return f"the working tree ({short} {edits if self.edits else 'unchanged'})"
        return short if self.commit.startswith(self.name) else f"{self.name} ({short})"


def identify(argument: str, recipe: Recipe) -> Source | Revision:
    """Builds nothing, so that a mistake in a later argument is reported at once."""
    path = Path(argument)
    if _is_file(argument):
        if recipe.command:
            raise TrackError(f"{argument}: a file, but one --command needs revisions")
        if argument != "-" and not path.suffix and "/" not in argument:
            if find_commit(argument):
                note(f"using the file '{argument}'; the revision is '{argument}~0'")
        if argument == "-" or not _is_program(path):
            return read_run(argument)
        if not os.access(path, os.X_OK):
            raise TrackError(f"{argument}: not executable (chmod +x)")
        return Program(argument, (path.absolute(),), recipe.args, None, recipe.timeout)
    revision = revision_of(argument)
    if not revision:
        raise TrackError(_not_found(argument))
    return revision


def revision_of(argument: str) -> Revision | None:
    """The revision that `identify` takes an argument for, if any."""
    if argument.rstrip("/") == WORKING_TREE:
        root, head = repository_root(), find_commit("HEAD")
        if not root or not head:
            raise TrackError("'.' is the working tree, but no git commit is here")
        return Revision(WORKING_TREE, head, (*edited_files(root), *new_files(root)))
    commit = None if _is_file(argument) else find_commit(argument)
    return Revision(argument, commit) if commit else None


def _is_file(argument: str) -> bool:
    return argument == "-" or (os.path.exists(argument) and not os.path.isdir(argument))


def _is_program(path: Path) -> bool:
    if not path.is_file():
        return False  # A pipe, which can be read only once.
    with open(path, "rb") as file:
        return file.read(4).startswith(_PROGRAM_MAGIC)


def _not_found(argument: str) -> str:
    if os.path.isdir(argument):
        return f"{argument}: a directory, not a JSON file, executable or revision"
    folder = os.path.dirname(argument)
    nearby = os.listdir(folder or ".") if os.path.isdir(folder or ".") else []
    choices = [os.path.join(folder, name) for name in nearby]
    if not repository_root():
        message = (
            f"{argument}: no such file, and git finds no repository that it can use"
        )
    elif is_shallow():
        message = f"{argument}: no such file or revision (the clone is shallow)"
    else:
        message = f"{argument}: no such file or revision"
        choices += git("for-each-ref", "--format=%(refname:short)").split()
    return message + did_you_mean(argument, choices)


def open_sources(
    arguments: Sequence[str], recipe: Recipe, stack: ExitStack
) -> list[Source]:
    """Builds the revisions among the arguments; they last as long as the stack."""
    found = [identify(argument, recipe) for argument in arguments]
    built: dict[tuple[str, tuple[str, ...]], Program] = {}
    for each in found:
        if isinstance(each, Revision) and (each.commit, each.edits) not in built:
            build = build_revision(each.commit, each.label, recipe, each.edits)
            built[each.commit, each.edits] = stack.enter_context(build)
    # A revision may add arguments of its own, and an executable has to run alike.
    args = next((program.args for program in built.values()), recipe.args)

    def opened(each: Source | Revision) -> Source:
        if isinstance(each, Revision):
            return replace(built[each.commit, each.edits], label=each.label)
        return replace(each, args=args) if isinstance(each, Program) else each

    return [opened(each) for each in found]
