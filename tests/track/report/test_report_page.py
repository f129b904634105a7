"""The HTML report, in real Chromium."""

import json
import struct
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browser import open_page
from history_support import Repository, row
from hops_track.cli import main
from made_up import NEVER, catalogue, unraced
from measure_history import cost, fill

AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"
NAME = "</script><b>x"
LONG = "BM_lookup<a_very_long_namespace::and_a_very_long_container_name<int, {}>>"
SCREENS = [(1280, "light"), (375, "dark")]
# WebDriver's codes for these keys.
BACKSPACE, TAB, ENTER, END, RIGHT = "\ue003", "\ue004", "\ue007", "\ue010", "\ue014"

# Labels of charts on show that overlap another, or that leave their chart.
MISPRINTED = """return [...document.querySelectorAll('.plot svg')].flatMap((svg) => {
  const whole = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll('text')]
    .map((text) => [text.textContent, text.getBoundingClientRect()]);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return labels.filter(([, box], index) => box.left < whole.left - 1
    || box.right > whole.right + 1 || box.bottom > whole.bottom + 1
    || labels.slice(0, index).some(([, other]) => overlap(box, other)))
    .map(([text]) => text);
})"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A report with every section."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("report"))
        repo = Repository(Path.cwd())
        commits = repo.grow(6) + repo.grow(6, "Cache <!--<script> the ") + repo.grow(6)
        for index, commit in enumerate(commits):
            worse = 100 if index < 6 else 110 if index < 12 else 130
            rows = [row(NAME, worse + k, repetition_index=k) for k in range(2)]
            rows += [row("BM_sort/8", 80 if index < 9 else 20), row("BM_sort/64", 900)]
            rows += [row(LONG.format(kind), 50) for kind in ("float", "double")]
            rows.append(row("word/query/old-100/tuned", 1e4, queries=10))
            repo.store({commit: rows})
        repo.store({commits[3]: {NAME: 130}}, dirty=True)
        races = catalogue()
        strategies = {"plain": ("", 9, 1000, 1000), "tuned": ("plain", 5e3, 10, NEVER)}
        races.rows += unraced({"old-100": 100, "old-1k": 1000}, strategies)[0]
        races.rows += rows[:-1]
        Path("run.json").write_text(json.dumps(races.document))
        assert main(["report", "run.json", "--html", "page.html"]) == 0
        return Path("page.html").resolve()


@pytest.fixture
def page(browser, written):
    """No test on the report may leave a message in the console."""
    browser.get_log("performance")
    yield written
    assert browser.get_log("browser") == []


def shown(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])]"
        ".filter((e) => e.checkVisibility()).map((e) => e.textContent)",
        selector,
    )


def first(browser, selector):
    """The first on show, scrolled clear of the toolbar."""
    return browser.execute_script(
        """const found = [...document.querySelectorAll(arguments[0])]
          .find((e) => e.checkVisibility());
        found.scrollIntoView({block: 'center'});
        return found""",
        selector,
    )


def values(browser, section):
    first(browser, f"{section} .actions button").click()
    cells = shown(browser, f"{section} .values tbody tr > *")
    return list(
        zip(*[iter(cells)] * len(shown(browser, f"{section} .values thead th")))
    )


def choose(browser, section, title):
    first(browser, f"{section} select").send_keys(title)
    assert shown(browser, f"{section} select")


@pytest.mark.parametrize("width, scheme", SCREENS)
def test_it_opens_with_a_chart_and_draws_every_kind_offline(
    browser, page, width, scheme
):
    open_page(browser, page, width, scheme)
    run = browser.execute_script
    top = "return document.querySelector('.interval').getBoundingClientRect().top"
    assert 0 < run(top) < 600
    drawn = "return [...document.querySelectorAll('section:has(svg)')].map((s) => s.id)"
    assert run(drawn) == [
        *("answer", "changes", "ideas", "leaderboards", "sweeps", "size", "cost"),
        *("history", "families", "arguments"),
    ]
    assert run(MISPRINTED) == []
    assert run("return document.documentElement.scrollWidth") <= width
    colour = run("return document.querySelector('svg text').getAttribute('fill')")
    assert (int(colour[1:3], 16) > 128) == (scheme == "dark")
    events = [
        json.loads(e["message"])["message"] for e in browser.get_log("performance")
    ]
    sent = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
    assert {each["request"]["url"] for each in sent} - {"data:,"} == {page.as_uri()}


@pytest.mark.parametrize(
    "width, scheme", [SCREENS[0], pytest.param(*SCREENS[1], marks=pytest.mark.slow)]
)
def test_axe_finds_no_violation(browser, page, width, scheme):
    assert AXE.is_file(), "run: npm install --prefix tests/track/report"
    # One card of each section is enough, and axe is slow.
    open_page(browser, page, width, scheme)
    browser.execute_script(
        """document.querySelectorAll('article + article').forEach((e) => e.remove());
        document.querySelector('.actions button').click();"""
    )
    browser.execute_script(AXE.read_text(encoding="utf-8"))
    browser.set_script_timeout(300)
    found = browser.execute_async_script(
        "axe.run({resultTypes: ['violations']}).then((r) => arguments[0](r.violations))"
    )
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


def test_names_stay_text(browser, page):
    open_page(browser, page)
    assert shown(browser, "#history h3")[0] == NAME
    assert NAME in shown(browser, "header .caveat")[0]
    assert values(browser, "#history")[7][0].endswith("Cache <!--<script> the 0")
    assert browser.find_elements("css selector", "b") == []


def test_a_phone_shows_the_part_of_a_label_that_differs(browser, page):
    open_page(browser, page, 320, query="?filter=BM_lookup")
    labels = "".join(shown(browser, "#families svg text"))
    assert LONG.format("float") in labels and LONG.format("double") in labels
    assert browser.execute_script(MISPRINTED) == []


def test_the_filter_narrows_every_section(browser, page):
    open_page(browser, page)
    everything = shown(browser, "h3, tbody th")
    box = browser.find_element("id", "filter")
    box.send_keys("bm_SORT /64")
    assert shown(browser, "#all tbody th, #history h3") == ["BM_sort/64"] * 2
    assert shown(browser, "#leaderboards, #changes") == []
    box.send_keys("(")
    assert shown(browser, "section, #no-match") == ["Nothing matches the filter."]
    box.send_keys(BACKSPACE * 12)
    assert shown(browser, "h3, tbody th") == everything


@pytest.mark.parametrize(
    "text, titles",
    [
        ("long-1000", ["board/long-1000"]),
        ("long-1000*", ["board/long-10000", "board/long-1000"]),
        ("ong-1000", ["board/long-10000", "board/long-1000"]),
    ],
)
def test_a_whole_name_selects_just_that(browser, page, text, titles):
    open_page(browser, page, query=f"?filter={text}")
    assert shown(browser, "#leaderboards h3") == titles


def test_the_filter_finds_a_commits_subject(browser, page):
    open_page(browser, page, query="?filter=cache the 0")
    assert shown(browser, "#steps tbody th, #history h3")[:2] == [NAME, "BM_sort/8"]
    open_page(browser, page, query="?filter=Cache <!--<script> the 1")
    assert shown(browser, "#commits .prose")[1:] == ["Cache <!--<script> the 1"]


def test_the_filter_survives_a_reload_and_back_undoes_it(browser, page):
    open_page(browser, page)
    everything = shown(browser, "#leaderboards h3")
    browser.find_element("id", "filter").send_keys("long")
    first(browser, "#winners .pick").click()
    assert browser.current_url.endswith("?filter=board%2Flong-1000")
    browser.refresh()
    assert shown(browser, "#leaderboards h3") == ["board/long-1000"]
    browser.back()
    assert len(shown(browser, "#leaderboards h3")) == 2
    browser.back()
    assert shown(browser, "#leaderboards h3") == everything


def test_the_keyboard_reads_a_chart(browser, page):
    open_page(browser, page, query="?filter=BM_sort/64")
    first(browser, "nav a[href='#all']").send_keys(TAB)
    chart = browser.switch_to.active_element
    assert chart.get_attribute("aria-label").startswith("BM_sort/64")
    chart.send_keys(RIGHT * 2)
    assert shown(browser, "#history .readout")[0].endswith("c2 · 2023-11-14 · 900 ns")
    open_page(browser, page)
    first(browser, "#answer .plot").send_keys(END)
    assert shown(browser, "#answer .readout")[0] == "boost · ≈40× (36–44)"


def test_show_more_leaves_the_focus_on_what_it_shows(browser, page):
    open_page(browser, page)
    before = len(shown(browser, "#history h3"))
    first(browser, "#history > .more").send_keys(ENTER)
    titles = shown(browser, "#history h3")
    assert len(titles) == len(shown(browser, "#history svg")) > before
    assert browser.switch_to.active_element.text.startswith(titles[before])


def test_a_history_has_a_legend_dates_and_its_regressions_first(browser, page):
    open_page(browser, page)
    assert shown(browser, "#history h3")[:2] == [NAME, "BM_sort/8"]
    assert [t.split()[1] for t in shown(browser, "#changes h3")][-1] == "improvement"
    labels = set(shown(browser, "#history article:first-child svg text"))
    assert labels >= {"2023-11-14", "range of its samples", "not analysed", "+10.0%"}
    assert values(browser, "#history")[7][1:] == (
        "2023-11-14",
        "110.5 ns (110 ns to 111 ns)",
    )


def test_a_history_opens_on_the_counter_that_changed(browser, repo, markdown):
    commits = repo.grow(12)
    for index, commit in enumerate(commits):
        counters = {"items": 7, "max_bytes_used": 2000 if index < 6 else 3000}
        repo.store({commit: [row("BM_a", 100, **counters)]})
    step = f"max_bytes_used went from 2 kB to 3 kB (+50.0%) at {commits[6][:10]}"
    assert step in markdown()
    open_page(browser, Path("a.html"))
    assert [v for *_, v in values(browser, "#history")] == ["2 kB"] * 6 + ["3 kB"] * 6
    choose(browser, "#history", "items")
    assert [v for *_, v in values(browser, "#history")] == ["7"] * 12


def test_a_history_of_comparisons_alone_is_charted(browser, repo, markdown):
    commits = repo.grow(3)
    for commit, ratio, base in zip(commits[1:], (1, 1.2), (100, 700)):
        pair = {"ratio": ratio, "low": ratio - 0.01, "high": ratio + 0.01, "base": base}
        pair.update(name="BM_a", quantity="time", new=base * ratio)
        printed = {"format": 1, "verdict": "pass", "metric": "time", "paired": True}
        Path("pair.json").write_text(json.dumps({**printed, "benchmarks": [pair]}))
        assert main(["record", "pair.json", "--commit", commit]) == 0
    assert f"1 regression at {commits[2][:10]}" in markdown()
    open_page(browser, Path("a.html"))
    assert values(browser, "#history")[-1][-1] == "120 ns (119 ns to 121 ns)"


@pytest.mark.slow
def test_a_thousand_commits_of_two_hundred_benchmarks(browser, repo):
    fill(repo, 1000)
    assert cost(repo.path, "report", "--html", "page.html")[1] < 1000
    open_page(browser, Path("page.html"))
    assert len(values(browser, "#history")) == 1000
    assert len(browser.find_elements("tag name", "svg")) <= 16
    assert browser.execute_script(MISPRINTED) == browser.get_log("browser") == []


def test_an_iteration_of_several_queries_says_so(browser, page):
    open_page(browser, page, query="?filter=old-100")
    assert "iteration of 10 queries" in shown(browser, "#history select")[0]


def test_a_sweep_is_charted_against_what_varied(browser, page):
    open_page(browser, page)
    assert {"degree", "2", "4", "6", "tuned"} <= set(shown(browser, "#sweeps text"))
    assert ("plain", "degree 4", "4 ms (3.6–4.4)") in values(browser, "#sweeps")


def test_memory_that_was_not_measured_is_not_drawn(browser, page):
    open_page(browser, page, query="?filter=old-1k")
    choose(browser, "#size", "Peak")
    assert sorted(values(browser, "#size")) == [
        ("plain", "size 100", "1.6 kB"),
        ("tuned", "size 1,000", "16 kB"),
        ("tuned", "size 100", "1.6 kB"),
    ]


def test_a_chart_is_saved_as_an_image(browser, page, tmp_path):
    open_page(browser, page)
    target = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", target)

    def save(button, suffix):
        first(browser, f"#answer .actions button:nth-child({button})").click()
        deadline = time.monotonic() + 60
        while not (files := list(tmp_path.glob(suffix))):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return files[0].read_bytes()

    png = save(2, "*.png")
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20]) == (1824,)
    words = list(ElementTree.fromstring(save(3, "*.svg")).itertext())
    assert words[0].startswith("word: take tuned") and "≈8,000× (7,200–8,800)" in words
