"""The page of what bench really writes, in real Chromium."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from browser import END, ENTER, HOME, MISPRINTED
from browser import build_all, first, open_page, shown, wait_for
from history_support import Repository
from hops_track.cli import main

RESULTS = Path(__file__).resolve().parents[3] / "results"
RUNS = {
    "smoke": ["--tier=smoke"],
    "sweep": [
        "--generate=word:length=4,degree=5,words=512,1024,2048,4096",
        "--baseline=csr",
    ],
    "sets": ["--tier=smoke", "--benchmark_filter=word/sets", "--benchmark_min_time=0"],
    "game": ["--generate=board:family=short,side=20,queries=1"],
}
TAB_KEY = {"key": "Tab", "windowsVirtualKeyCode": 9}
SMALLEST = "sparse-words512-length4-degree5"
SLOWED, OTHER = (f"board/race/short-50/{name}" for name in ("dense", "plain"))

# Each table on show as its card's title, its headings and its rows.
TABLES = """return [...document.querySelectorAll('.stacks table')].map((table) => [
  table.closest('article').querySelector('h3')?.textContent,
  ...[...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent))])"""
IN_SIGHT = """const box = arguments[0].getBoundingClientRect();
const bar = document.querySelector('nav').getBoundingClientRect();
const end = arguments[1] ? box.bottom : box.top + 30;
return box.top >= bar.bottom - 1 && end <= innerHeight + 1"""


class Real:
    """Some runs. The first is also recorded at every commit, one row slowed midway."""

    def __init__(self, bench):
        self.runs = {}
        for name, flags in RUNS.items():
            short = ["--benchmark_filter=race", "--benchmark_min_time=0.002"]
            command = [bench, *short, *flags, f"--benchmark_out={name}.json"]
            subprocess.run(command, check=True, capture_output=True)
            self.runs[name] = json.loads(Path(f"{name}.json").read_text())
        repo = Repository(Path.cwd())
        self.commits = repo.grow(12)
        smoke = self.runs["smoke"]
        for index, commit in enumerate(self.commits):
            rows = [dict(row) for row in smoke["benchmarks"]]
            (slowed,) = (row for row in rows if row["name"].startswith(SLOWED))
            slowed["real_time"] = slowed["cpu_time"] = 1000 if index < 6 else 2000
            slowed["time_unit"] = "ns"
            repo.store({commit: rows}, **smoke["context"])
        files = [f"{name}.json" for name in RUNS]
        assert main(["report", *files, "--html", "page.html"]) == 0
        self.page = Path("page.html").resolve()

    def told(self, key):
        return {k: v for run in self.runs.values() for k, v in run["context"].items()}[
            key
        ]

    def row(self, title, strategy):
        name = f"{title.replace('/', '/race/')}/{strategy}"
        rows = (row for run in self.runs.values() for row in run["benchmarks"])
        return next(r for r in rows if r["name"].split("/")[:4] == name.split("/"))


@pytest.fixture(scope="module")
def made(browser, built, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("real"))
        return Real(built("bench"))


@pytest.fixture
def real(browser, made):
    yield made
    assert browser.get_log("browser") == []


def unfold(browser):
    build_all(browser)
    browser.execute_script(
        """const more = () => document.querySelector('section > .more:not([hidden])');
        while (more()) more().click();"""
    )


def empty_columns(browser):
    return [
        (title, column[0])
        for title, *rows in browser.execute_script(TABLES)
        for column in zip(*rows)
        if set(column[1:]) <= {"", "–"}
    ]


def test_no_column_is_empty_and_each_heading_names_the_real_baseline(browser, real):
    open_page(
        browser, real.page, query="?filter=few-50 mixed-4 dense-far-1k " + SMALLEST
    )
    unfold(browser)
    assert empty_columns(browser) == []
    assert browser.execute_script(MISPRINTED) == []
    named = set()
    for title, head, *rows in browser.execute_script(TABLES):
        if "Rank" in head:
            baseline = real.told(f"hops_race_baseline/{title}")
            named.add(baseline)
            for row in rows:
                text = row[head.index(f"vs {baseline}")]
                if figure := re.match(r"≈?([\d,.]+)× \(", text):
                    speedup = real.row(title, row[0])["speedup"]
                    assert float(figure[1].replace(",", "")) == pytest.approx(
                        speedup, rel=0.01
                    )
    assert named == {"plain", "csr"}
    assert f"Speed-up over csr on {SMALLEST}" in shown(browser, "#answer figcaption")
    for title in shown(browser, "#ideas h3"):
        assert title.endswith("over csr" if "words" in title else "over plain")
    assert "speedup over plain" in shown(browser, "#history select")[0]


def test_the_recorded_results_open_light_and_without_an_empty_column(browser, tmp_path):
    page = tmp_path / "page.html"
    assert main(["report", "--results", str(RESULTS), "--html", str(page)]) == 0
    open_page(browser, page)
    assert browser.execute_script("return document.querySelectorAll('*').length") < 2000
    build_all(browser)
    assert empty_columns(browser) == browser.get_log("browser") == []
    assert "1 random queries" not in page.read_text(encoding="utf-8")


def test_every_puzzle_is_explained_and_costed(browser, real):
    open_page(browser, real.page)
    for section in ("why", "explored", "cost"):
        titles = shown(browser, f"#{section} article:has(svg) h3")
        assert {title.split("/")[0] for title in titles} == {"word", "board", "rewrite"}
    assert shown(browser, "#explored .route")


def test_text_typed_while_the_page_loads_is_kept(browser, real, tmp_path):
    typing = """<script>document.getElementById('filter').focus();
      document.execCommand('insertText', false, 'few-50')</script><main>"""
    slow = tmp_path / "slow.html"
    slow.write_text(real.page.read_text("utf-8").replace("<main>", typing), "utf-8")
    open_page(browser, slow)
    assert browser.find_element("id", "filter").get_attribute("value") == "few-50"
    assert shown(browser, "#leaderboards h3") == ["board/few-50"]
    assert browser.current_url.endswith("?filter=few-50")


def test_one_dataset_of_a_sweep_opens_on_its_own_charts(browser, real):
    open_page(browser, real.page, query=f"?filter={SMALLEST}")
    titles = shown(browser, "article:has(svg) h3")
    assert len(titles) > 2 and all(SMALLEST in title for title in titles[:-1])
    assert titles[-1:] == shown(browser, "#sweeps h3")


def test_a_sweep_starts_with_a_few_named_lines_and_the_filter_adds_others(
    browser, real
):
    def colours():
        build_all(browser)
        texts = browser.find_elements("css selector", "#sweeps text[paint-order]")
        return {text.text: text.get_attribute("fill") for text in texts}

    open_page(browser, real.page, query=f"?filter={SMALLEST}")
    few = colours()
    assert 2 <= len(few) <= 5 and "csr" in few
    browser.find_element("id", "filter").send_keys(" plain buckets")
    more = colours()
    assert more.keys() == {*few, "plain", "buckets"}
    assert len(set(more.values())) == len(more)


def test_the_link_keeps_the_measure_and_only_the_section_on_show(browser, real):
    open_page(browser, real.page)
    first(browser, "nav a[href='#sweeps']").click()
    browser.find_element("css selector", "#sweeps select").send_keys("Size")
    address = browser.current_url.removeprefix(real.page.as_uri())
    open_page(browser, real.page, query=address)
    select = browser.find_element("css selector", "#sweeps select")
    assert select.get_attribute("value") == "Size of the index"
    assert browser.execute_script(IN_SIGHT, select, True)
    browser.execute_script("document.getElementById('winners').scrollIntoView()")
    wait_for(lambda: browser.current_url.endswith("#winners"))
    browser.find_element("id", "filter").send_keys("few-50")
    wait_for(lambda: browser.current_url.endswith("filter=few-50"))


def test_the_keyboard_keeps_the_readout_and_the_focus_in_sight(browser, real):
    open_page(browser, real.page, 390, query="?filter=dense-far-1k")
    plot, cursor, readout = (
        browser.find_element("class name", name)
        for name in ("plot", "cursor", "readout")
    )
    assert plot.rect["height"] > 900
    for key in (HOME, END):
        plot.send_keys(key)
        assert readout.text and browser.execute_script(IN_SIGHT, readout, True)
        assert browser.execute_script(IN_SIGHT, cursor, True)
    open_page(browser, real.page)
    first(browser, "#winners .pick").send_keys(ENTER)
    focus = browser.switch_to.active_element
    assert browser.execute_script(IN_SIGHT, focus, False)
    picked = browser.find_element("id", "filter").get_attribute("value")
    assert picked.split("/")[1] in focus.text.split("\n")[0]


def test_the_tab_key_reaches_a_section_that_is_not_built_yet(browser, real):
    open_page(browser, real.page)
    browser.execute_script(
        "document.querySelector('#answer > .more').focus({preventScroll: true})"
    )
    for _ in range(2):
        browser.execute_cdp_cmd(
            "Input.dispatchKeyEvent", {"type": "keyDown", **TAB_KEY}
        )
    assert browser.execute_script(
        "return document.activeElement.matches('#sets .plot')"
    )


def test_a_phone_reaches_every_section(browser, real):
    open_page(browser, real.page, 390)
    browser.find_element("id", "menu").click()
    links = browser.find_elements("css selector", "nav a")
    assert len(links) == len(browser.find_elements("tag name", "section"))
    for link in links:
        box = link.rect
        assert link.is_displayed() and box["x"] + box["width"] <= 390 and box["y"] < 870
    browser.find_element("link text", "Winners").click()
    heading = browser.find_element("css selector", "#winners h2")
    assert browser.execute_script(IN_SIGHT, heading, True)
    assert not links[0].is_displayed()


def test_the_filter_takes_topics_and_several_names(browser, real):
    open_page(browser, real.page, query="?filter=memory")
    assert shown(browser, "#leaderboards h3")
    assert first(browser, "#history select").get_attribute("value").endswith("bytes")
    open_page(browser, real.page, query="?filter=regression")
    assert shown(browser, "#history h3, #steps tbody th") == [SLOWED] * 2
    open_page(browser, real.page, query=f"?filter={SLOWED} {OTHER}")
    assert sorted(shown(browser, "#all tbody th")) == [SLOWED, OTHER]
    open_page(browser, real.page, query=f"?filter=regression {OTHER}")
    assert shown(browser, "#history h3") == []


@pytest.mark.parametrize("index, value", [(2, "1 µs"), (9, "2 µs")])
def test_a_commit_shows_its_values(browser, real, index, value):
    commit = real.commits[index]
    open_page(browser, real.page, query=f"?filter={commit[:8]}")
    assert shown(browser, "#history h3")[0] == SLOWED
    readout = shown(browser, "#history .readout")[0]
    assert readout.startswith(commit[:10]) and f"· {value}" in readout


def test_counts_read_as_people_write_them(browser, real):
    open_page(browser, real.page, query=f"?filter={SMALLEST} short-side20-queries1")
    assert {"512", "1,024", "4,096"} <= set(shown(browser, "#sweeps text"))
    notes = " ".join(shown(browser, ".note"))
    assert "400 squares" in notes and "1 random queries" not in notes
