"""The HTML report, in real Chromium."""

import json
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browser import BACKSPACE, END, ENTER, MISPRINTED, RIGHT, TAB
from browser import build_all, choose, first, open_page, shown, values, wait_for
from history_support import Repository, row
from hops_track.cli import main
from made_up import NEVER, Races, catalogue, unraced
from measure_history import cost, fill

AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"
NAME = "</script><b>x"
LONG = "BM_lookup<a_very_long_namespace::and_a_very_long_container_name<int, {}>>"
SCREENS = [(1280, "light"), (375, "dark")]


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


@pytest.mark.parametrize("width, scheme", SCREENS)
def test_it_opens_with_a_chart_and_draws_every_kind_offline(
    browser, page, width, scheme
):
    open_page(browser, page, width, scheme)
    run = browser.execute_script
    top = "return document.querySelector('.interval').getBoundingClientRect().top"
    assert 0 < run(top) < 600
    drawn = "return [...document.querySelectorAll('section:has(svg)')].map((s) => s.id)"
    assert run(drawn) == ["answer"]
    build_all(browser)
    assert run(drawn) == [
        *("answer", "changes", "why", "explored", "cost", "leaderboards", "sweeps"),
        *("size", "history", "families", "arguments"),
    ]
    assert run(MISPRINTED) == []
    assert run("return document.documentElement.scrollWidth") <= width
    colour = run("return getComputedStyle(document.querySelector('svg text')).fill")
    assert (int(colour[4:].split(",")[0]) > 128) == (scheme == "dark")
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
    build_all(browser)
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
    assert shown(browser, "#steps tbody th, #history h3") == [NAME] * 2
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


def test_one_outlier_does_not_flatten_a_history(browser, repo, markdown):
    times = [100] * 3 + [900] + [100] * 4 + [110] * 8
    repo.store_times(repo.grow(16), times)
    markdown()
    open_page(browser, Path("a.html"))
    assert {"900 ns", "off the scale"} <= set(shown(browser, "#history text"))
    dots = browser.find_elements("css selector", "#history circle")
    assert dots[0].rect["y"] - dots[14].rect["y"] > 100


def test_a_series_of_one_point_has_a_row_and_no_card(browser, repo, markdown):
    old, new = repo.grow(2)
    repo.store({old: {"BM_old": 70, "BM_both": 10}, new: {"BM_both": 20, "BM_new": 5}})
    markdown()
    open_page(browser, Path("a.html"))
    assert shown(browser, "#history h3") == ["BM_both"]
    assert shown(browser, "#once tbody tr > *") == ["BM_old", old[:10], "70 ns"]


def test_a_board_shows_the_squares_of_each_search_and_the_route(browser, page):
    open_page(browser, page, query="?filter=board")
    build_all(browser)
    boxes = {
        kind: [each.rect for each in browser.find_elements("class name", kind)]
        for kind in ("start", "goal", "route")
    }
    assert [len(each) for each in boxes.values()] == [7 + 1, 1, 2]
    # On four rows that turn at their ends, square 16 is three squares above square 1.
    start, goal = boxes["start"][-1], boxes["goal"][0]
    assert goal["x"] == pytest.approx(start["x"], abs=1)
    assert start["y"] - goal["y"] == pytest.approx(3 * start["height"], abs=2)


def test_cost_shows_every_line_that_is_lowest_somewhere(browser, markdown):
    # Only from 1,900 to 2,100 queries is buckets the cheapest.
    costs = {"plain": (1, 900), "flat_hash": (9e9, 800), "csr": (10, 100)}
    costs.update(buckets=(95_010, 50), bidirectional_csr=(9e9, 2), tuned=(197_910, 1))
    own = {k: {"prepare_ns": p, "search_ns": s} for k, (p, s) in costs.items()}
    times = {name: search for name, (_, search) in costs.items()}
    whole = {"prepare_included": 1}
    markdown(Races().add("board/a", times, every=whole, **own).document)
    open_page(browser, Path("a.html"))
    assert set(shown(browser, "#cost text")) & set(costs) == set(costs) - {"flat_hash"}
    assert ("buckets", "queries 2,000", "195 µs") in values(browser, "#cost")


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
        return wait_for(lambda: list(tmp_path.glob(suffix)))[0].read_bytes()

    png = save(2, "*.png")
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20]) == (1824,)
    words = list(ElementTree.fromstring(save(3, "*.svg")).itertext())
    assert "word: tuned leads" in "".join(words) and "≈8,000× (7,200–8,800)" in words
