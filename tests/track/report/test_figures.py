"""tools/calibration/figures.py: the manual's tables and pictures."""

import json
import math
from pathlib import Path
from xml.etree import ElementTree

import figures
import pytest
from figure_tables import TABLES
from made_up import Races, catalogue, with_sets

BUILD = {
    "hops_commit": "0123456789abcdef",
    "hops_cpu": "Some CPU",
    "hops_compiler": "GNU 12",
    "hops_flags": "-O3",
    "hops_vector_target": "AVX2",
}


def marked(name):
    return f"before\n<!-- figures: {name} -->\nold\n<!-- /figures -->\nafter\n"


def run(*args):
    return figures.main(["--root", ".", *args])


def table(name):
    Path("README.md").write_text(marked(name))
    assert run("run.json") == 0
    return Path("README.md").read_text(encoding="utf-8").split("\n")[3:-4]


@pytest.fixture(autouse=True)
def checkout(repo):
    Path("docs").mkdir()
    Path("README.md").write_text("")
    Path("docs/sets.md").write_text("")
    Path("docs/figures.md").write_text("".join(map(marked, TABLES)))
    races = with_sets(catalogue())
    for die in (2, 8):
        sweep = {"sweep": "by-die", "varied": f"die={die}"}
        times = {"plain": 1e8, "bidirectional": 2e6 * die, "tuned": 1e6}
        races.add(f"board/die-{die}", times, 90_000, told=sweep)
    races.context.update(BUILD)
    Path("run.json").write_text(json.dumps(races.document))
    return races


def test_the_manual_shows_the_recorded_race():
    assert figures.main(["--check"]) == 0


def test_the_headline_has_medians_and_the_worst_loss():
    assert table("headline")[2:] == [
        "|real word lists, median of 1|`polish`|50 µs|`bidirectional_csr`"
        "|4× (3.6–4.4)|8,000×|",
        "|a million words, median of 2|`sparse-far-1m`|10 µs|`bidirectional_csr`"
        "|4× (3.6–4.4)|≈8,000×|",
        "|a million squares, median of 1|`long-1000`|1 ms|`bidirectional`"
        "|8× (7.2–8.8)|400×|",
        "|rewrite systems, median of 3|`toads-5`|1 ms|`bidirectional`"
        "|**1× (0.9–1.1)**|1,000×|",
        "|worst of the catalogue's 11|`swaps-8`|2 ms|`bidirectional`"
        "|**0.5× (0.45–0.55)**|500×|",
    ]


def test_the_sets_answer_and_rows():
    assert table("set-answers")[2:] == [
        "|`word/walk-10k`|`flat-std`|2× over `tree-default`|4×|`tree-default`|"
    ]
    assert table("set-rows word")[2:] == [
        "|`flat-std`|4×, 4 MB|",
        "|`tree-default`|2×, 1 MB|",
        "|`usual-default`|1×, 8 MB|",
    ]


def test_the_answer_gives_the_reason_and_names_a_stopped_strategy():
    head, _, small, large = table("answer sparse-far-(10k|1m)")
    assert head.endswith("|For 1 query|For 1,000 queries|For 1,000,000 queries|")
    assert small.startswith(
        "|`sparse-far-10k`|`labels`|20 ns|5× (4.5–5.5) over `tuned`|"
    )
    assert large == (
        "|`sparse-far-1m`|`tuned`; `labels` (stopped) may be faster|10 µs"
        "|4× (3.6–4.4) over `bidirectional_csr`: as many states, each 4× as cheap"
        "|≈8,000×|`plain`|`tuned`|`tuned`|"
    )


def test_ideas_are_the_eight_combinations_with_their_two_factors():
    head, _, plain, *rest = table("ideas")
    assert "|`winding-far-10k`|`winding-far-100k`|`winding-far-1m`|" in head
    assert plain == "|`plain`|none|8 ms|80 ms|≈800 ms|–|"
    assert len(rest) == 7
    assert rest[-1].endswith(
        "|400× (360–440)|≈400× (360–440)|`buckets`: 50× fewer states, each 1× as cheap|"
    )
    assert table("ideas sparse-far-1(0+k|m)")[2].endswith("|800 µs|8 ms|≈80 ms|–|")


def test_a_heading_cannot_name_two_baselines(checkout, capsys):
    checkout.context["hops_race_baseline/word/polish"] = "csr"
    Path("run.json").write_text(json.dumps(checkout.document))
    assert run("run.json") == 2 and "csr on word/polish" in capsys.readouterr().err


def test_no_choice_of_datasets_hides_a_loss_or_a_tie():
    assert table("rewrite nothing")[2:] == [
        "|`swaps-8`|2 ms|`bidirectional`|**0.5× (0.45–0.55)**|500×|250×|",
        "|`toads-5`|1 ms|`bidirectional`|**1× (0.9–1.1)**|1,000×|500×|",
    ]
    assert len(table("rewrite")) == 5


def test_the_word_table_shows_the_loss_to_labels_where_it_has_a_figure():
    assert table("word winding-far-1(00k|m)")[2:] == [
        "|`winding-far-100k`|10 µs|`bidirectional_csr`|4× (3.6–4.4)|8,000×|**0.2×**|",
        "|`winding-far-1m`|100 µs|`bidirectional_csr`|4× (3.6–4.4)|≈8,000×|–|",
    ]


def test_memory_growth_and_method():
    assert table("memory")[5] == (
        "|`winding-far-1m`|`tuned`|89.4 MB|179 MB|894 ms"
        "|12 queries or more, of those that finished|"
    )
    assert table("growth")[2:] == [
        "|`word/sparse-far`|10 µs|400 µs (40×)|–|",
        "|`board/long`|1 ms|–|100 ms|",
    ]
    assert table("method")[0].startswith("Measured at commit `0123456789` on Some CPU")


def test_labels_and_the_grid_of_boards():
    assert table("labels polish")[2].startswith("|`polish`|10 µs|20×|")
    assert table("grid")[2:] == [
        "|geometric mean of 2||8×|",
        "|`die-2`|`bidirectional`|4× (3.6–4.4)|",
        "|`die-8`|`bidirectional`|16× (14.4–17.6)|",
    ]


def test_each_race_keeps_the_baseline_of_its_own_run(checkout):
    before = table("ideas")
    other = Races(baseline="tuned").add("word/huge-far-10m", {"tuned": 1}, 10**7)
    other.context.update(BUILD)
    Path("other.json").write_text(json.dumps(other.document))
    assert run("run.json", "other.json") == 0
    assert Path("README.md").read_text(encoding="utf-8").split("\n")[3:-4] == before


def test_the_charts_bars_have_the_lengths_of_their_figures():
    assert run("run.json") == 0
    image = ElementTree.parse("docs/chart.svg").getroot()
    assert "≈8,000× (7,200–8,800)" in image.itertext()
    widths = [float(bar.get("width")) for bar in image.findall("{*}g/{*}rect")]
    assert max(widths) / widths[0] == pytest.approx(math.log(8000, 2), rel=0.01)


def test_the_explorations_bars_have_one_scale_and_meet():
    assert run("run.json") == 0
    bars = ElementTree.parse("docs/explored.svg").findall("{*}g/{*}rect")
    x, height = ([float(bar.get(name)) for bar in bars] for name in ("x", "height"))
    # Seven levels from one end, four from the start, and three from the goal.
    assert height[5] / height[10] == pytest.approx(810 / 100, rel=0.01)
    assert x[7:11] == x[:4] and x[11] > x[12] == x[6] and x[13] == x[5]


def test_check_compares_with_the_newest_recorded_race(repo, checkout):
    old, new, unraced = repo.grow(3)
    slow = Races().add("word/a-far-1k", {"plain": 2, "tuned": 1})
    repo.store({old: slow.rows}, date="1", **slow.context)
    repo.store({new: checkout.rows}, date="2", **checkout.context)
    repo.store({unraced: {"BM_a": 1}}, date="3")
    page = Path("docs/figures.md")
    before = page.read_bytes()
    assert run("--check") == 1 and page.read_bytes() == before
    assert run() == run("--check") == run("--check", "run.json") == 0
    page.write_bytes(page.read_bytes().replace(b"8,000", b"9,000", 1))
    assert run("--check") == 1


@pytest.mark.parametrize(
    "page, cause",
    [
        (marked("idea"), "README.md:2: no table is named 'idea'; did you mean 'ideas'"),
        (marked("word ("), "README.md:2: missing )"),
        (marked("board nothing"), "README.md:2: the run has no race for this table"),
        ("<!-- figures: word -->\n" + marked("word"), "README.md:1: the table has no"),
    ],
)
def test_a_bad_marker_is_named_and_nothing_is_written(capsys, page, cause):
    Path("README.md").write_text(page)
    assert run("run.json") == 2 and cause in capsys.readouterr().err
    assert Path("README.md").read_text() == page
    assert not Path("docs/chart.svg").exists()


def test_a_run_with_a_wrong_answer_is_refused(checkout, capsys):
    checkout.rows[0].update(error_occurred=True, error_message="wrong")
    Path("run.json").write_text(json.dumps(checkout.document))
    assert run("run.json") == 2
    assert "sparse-far-10k/plain failed: wrong" in capsys.readouterr().err


def test_races_of_two_machines_are_not_mixed(checkout, capsys):
    checkout.context["hops_cpu"] = "Another CPU"
    Path("other.json").write_text(json.dumps(checkout.document))
    assert run("run.json", "other.json") == 2
    assert "differ in machine" in capsys.readouterr().err
