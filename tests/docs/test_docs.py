"""The manual's `console` examples are run, and its links are followed."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HOPS_BUILD_DIR", ROOT / "build")).resolve()
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/*.md")),
    ROOT / "results/README.md",
]


def examples():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for block in re.findall(r"^```console\n(.*?)^```", text, re.S | re.M):
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, output = example.split("\n", 1)
                yield pytest.param(command, output, id=f"{page.name}: {command}")


@pytest.mark.parametrize("command, output", examples())
def test_an_example_prints_what_the_page_shows(command, output):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=ROOT,
        env={**os.environ, "PATH": f"{BUILD}:{BUILD}/examples:{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    # Three dots stand for anything, such as a time.
    pattern = ".*".join(map(re.escape, output.split("...")))
    assert re.fullmatch(pattern, done.stdout, re.S), done.stdout
    # An example that fails on purpose shows its status with `echo $?`.
    assert done.returncode == 0, done.stdout


def anchors(page):
    """As GitHub makes them from the headings."""
    text = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def broken_links(page):
    for link in re.findall(r"\]\(([^):]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_heading_is_broken(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# One `two`\n[x](#one-two) [y](a.md#three) [z](b.md)\n")
    assert list(broken_links(page)) == ["a.md#three", "b.md"]
