"""The report command, its Markdown, and what it says of a history."""

import subprocess
from pathlib import Path

import pytest
from history_support import document, row, write_result
from hops_track.cli import main
from hops_track.phrases import format_amount
from made_up import Races

RELEASED_RUN = Path(__file__).resolve().with_name("first_release_run.json")


@pytest.mark.parametrize(
    "value, text",
    [(6.61e-7, "0.000000661"), (2.5, "2.5"), (99.96, "100"), (12345, "12,300")],
)
def test_amounts_have_three_digits_and_no_exponent(value, text):
    assert format_amount(value) == text


def test_a_before_and_an_after_are_not_averaged(markdown):
    text = markdown(document({"a": 100}), document({"a": 300}))
    assert "a [run0.json] | 100 ns" in text and "a [run1.json] | 300 ns" in text


def test_names_stay_text_in_markdown(markdown):
    name = "a|<b>`x`\n# @all"
    races = Races({"plain": "", name: "plain"})
    races.add(f"word/{name}", {"plain": 2, name: 1}, told={"about": name})
    markdown(races.document)
    text = Path("a.md").read_text(encoding="utf-8")
    assert r"a\|&lt;b&gt;\`x\`" in text
    assert not any(raw in text for raw in ("a|", "<b>", "@all", "\n# "))


def test_markdown_fits_a_comment_and_says_what_it_left_out(markdown):
    races = Races()
    for index in range(400):
        races.add(f"word/d{index}-100", {"plain": 100, "csr": 10, "tuned": 1})
    markdown(races.document)
    text = Path("a.md").read_text(encoding="utf-8")
    assert len(text) < 65_536 and "Shortened" in text
    assert text.count("<details>") == text.count("</details>") > 0


def test_a_history_opens_with_its_regression_and_lists_the_newest_commit(
    repo, markdown
):
    commits = repo.grow(18)
    for index, commit in enumerate(commits):
        worse = 100 if index < 6 else 111 if index == 17 else 110
        repo.store({commit: {"better": 100 if index < 12 else 20, "worse": worse}})
    text = markdown()
    title, _, alert, *_ = text.split("\n")
    assert title == "## Benchmark report: 1 regression and 1 improvement"
    assert all(each in alert for each in ("worse", "+10.0%", commits[6][:10]))
    assert text.index("#### 1 regression") < text.index("#### 1 improvement")
    assert text.index("| worse | time | +10.0%") < text.index(
        "| better | time | -80.0%"
    )
    assert "| worse | 111 ns |" in text


def test_drifts_fresh_losses_and_endings_open_the_report(repo, markdown):
    commits = repo.grow(21)
    for index, commit in enumerate(commits):
        times = {"creeps": 100 * 1.008**index, "jumps": 1000 if index > 18 else 100}
        repo.store({commit: {**times, **({"goes": 5} if index < 9 else {})}})
    verdict = "1 drift for the worse, 1 pending loss and 1 ended series"
    text, page = markdown(), Path("a.html").read_text(encoding="utf-8")
    assert verdict in text.split("\n")[0] and verdict in page.split("</h1>")[0]
    for each in text, page:
        assert f"{commits[0][:10]}..{commits[20][:10]}" in each
        assert "+17.3% drift" in each and "+900.0% pending" in each
        assert f"goes was last 5 ns at {commits[8][:10]}" in each.replace("&nbsp;", " ")


def test_a_counter_of_unknown_direction_is_no_improvement(repo, markdown):
    commits = repo.grow(8)
    repo.store(
        {c: [row("a", 1, GFLOPS=4 if i < 4 else 2)] for i, c in enumerate(commits)}
    )
    text = markdown()
    assert "unknown direction" in text.split("\n")[0] and "improvement" not in text


def test_a_lead_that_shrinks_is_a_regression(repo, markdown):
    commits = repo.grow(12)
    for index, commit in enumerate(commits):
        races = Races().add("word/a", {"plain": 800 if index < 6 else 400, "tuned": 10})
        repo.store({commit: races.rows}, **races.context)
    text = markdown()
    assert "2 regressions and 1 improvement" in text
    assert "| word/race/a/tuned | speedup over plain | -50.0% | 80 | 40 |" in text
    assert "could hide" in text


def test_the_run_that_the_first_release_recorded(markdown, tmp_path):
    (tmp_path / "results/runs").mkdir(parents=True)
    (tmp_path / "results/runs/run.json").symlink_to(RELEASED_RUN)
    text = markdown()
    for puzzle in ("word", "board", "rewrite"):
        card = text.partition(f"#### {puzzle}: no winner")[2].partition("####")[0]
        assert "| tuned | " in card, "it had no races, but its speed-ups are there"
    assert "word/american-english-insane" in text


@pytest.mark.parametrize(
    "args, cause",
    [
        (["run.json"], "--html"),
        (["--html", "run.json"], "will not write"),
        (["--html", "page.html"], "no recorded runs"),
    ],
)
def test_bad_usage(repo, capsys, args, cause):
    assert main(["report", *args]) == 2 and cause in capsys.readouterr().err
    assert not Path("page.html").exists()


def test_the_packed_program_carries_the_pages_files(built, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    result = write_result(tmp_path / "run.json", {"a": 1})
    command = [built("hops-track"), "report", result, "--html", "-"]
    page = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert "function drawBars" in page and "prefers-color-scheme" in page
