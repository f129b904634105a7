"""A source tree that is kept with its build, so that only changes are compiled."""

from __future__ import annotations

import filecmp
import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Iterator

_UNIT = r"\.(c|cc|cpp|cxx)"
_INCLUDED_UNIT = re.compile(rf'#\s*include\s*["<].*{_UNIT}[">]'.encode())
_C_FAMILY = re.compile(rf"({_UNIT}|\.(h|hh|hpp|hxx|inc|inl|ipp))$")
_CMAKE_INPUT = re.compile(r"(CMakeLists\.txt|Presets\.json|\.cmake(\.in)?|\.sh)$")


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.tree = folder / "src"
        self.links = folder / "links"  # What link_orders keeps.
        # Beside the tree, so that a submodule's relative link to git holds in both.
        self.checkout = folder / "checkout"
        # Lists the sources. It is missing while a build runs, since one that is cut
        # short may leave half a file that looks up to date.
        self._listing = folder / "sources.json"
        self._sources: set[str] = set()
        self.is_clean = False

    def update(self, is_cmake: bool, binary: str | None) -> None:
        """Makes the tree like the checkout. Unchanged files keep their dates."""
        self._sources, before = set(_files(self.checkout)), set()
        with suppress(FileNotFoundError, ValueError):
            before = set(json.loads(self._listing.read_text()))
        self._listing.unlink(missing_ok=True)
        gone = before - self._sources
        differing = {
            name
            for name in self._sources
            if not _same(self.checkout / name, self.tree / name)
        }
        changed = gone | {n for n in differing if os.path.basename(n) != ".git"}
        if is_cmake:
            # It follows headers, but keeps old options and the programs of old targets.
            trusted = not any(map(_CMAKE_INPUT.search, changed))
            trusted &= not any(map(_C_FAMILY.search, gone))
        else:
            trusted = not changed or bool(binary and not gone and self._alone(changed))
        # Nothing may be written or deleted through a link, which can lead anywhere.
        folders = {up for name in before | self._sources for up in Path(name).parents}
        has_links = any((self.tree / folder).is_symlink() for folder in folders)
        if not before or not trusted or has_links:
            self.clean()
            return
        try:
            for name in gone | differing:
                (self.tree / name).unlink(missing_ok=True)
            for name in differing:
                copy_file(self.checkout / name, self.tree / name)
            if binary and changed and not is_cmake:  # Its rule may lack a source.
                (self.tree / binary).unlink(missing_ok=True)
        except OSError:  # A file has taken a folder's place, or the reverse.
            self.clean()

    def _alone(self, changed: set[str]) -> bool:
        """Whether each is compiled by itself, as a Makefile may miss an #include."""
        code = (self.checkout / n for n in self._sources if _C_FAMILY.search(n))
        return all(re.search(f"{_UNIT}$", name) for name in changed) and not any(
            _INCLUDED_UNIT.search(path.read_bytes()) for path in code if path.is_file()
        )

    def clean(self) -> None:
        """Leaves the checkout's files, and nothing that was built."""
        for folder in self.tree, self.links:
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(
            self.checkout, self.tree, symlinks=True, copy_function=shutil.copy
        )
        self.is_clean = True

    def keep(self) -> None:
        """Says that the build has come to its end, whether or not it succeeded."""
        self._listing.write_text(json.dumps(sorted(self._sources)))


def copy_file(source: Path, target: Path) -> None:
    """With today's date, so that a build system sees it as changed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target, follow_symlinks=False)


def _files(root: Path) -> Iterator[str]:
    for path in root.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            yield str(path.relative_to(root))


def _same(first: Path, second: Path) -> bool:
    if not os.path.lexists(second) or first.lstat().st_mode != second.lstat().st_mode:
        return False
    if first.is_symlink():
        return os.readlink(first) == os.readlink(second)
    filecmp.clear_cache()  # It remembers files by their size and date.
    return filecmp.cmp(first, second, shallow=False)
