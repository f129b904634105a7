"""Headless Chromium, and ways to read the report's page in it."""

import os
import shutil
import time
from contextlib import contextmanager

_FLAGS = (
    "--headless --disable-gpu --disable-quic --disable-dev-shm-usage --no-first-run"
    " --disable-background-networking --disable-component-update --disable-sync"
)
# WebDriver's codes for these keys.
BACKSPACE, TAB, ENTER, END, HOME, RIGHT = "\ue003\ue004\ue007\ue010\ue011\ue014"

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


@contextmanager
def chromium():
    # Imported here, since a machine without a browser has no selenium either.
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not program or not driver:
        raise RuntimeError("install chromium and chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in _FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    logs = {"browser": "ALL", "performance": "ALL"}
    options.set_capability("goog:loggingPrefs", logs)
    with webdriver.Chrome(service=Service(driver), options=options) as browser:
        yield browser


def open_page(browser, path, width=1280, scheme="light", query=""):
    screen = {"width": width, "height": 900, "mobile": width < 600}
    browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride", {**screen, "deviceScaleFactor": 1}
    )
    feature = {"name": "prefers-color-scheme", "value": scheme}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})
    browser.get("about:blank")  # Or only the section might change.
    browser.get(path.resolve().as_uri() + query)


def build_all(browser, selector="*"):
    """Builds the sections that a selector may reach, as the Tab key would."""
    browser.execute_script(
        """const starts = arguments[0].split(', ').map((part) => part.split(' ')[0]);
        for (const section of document.querySelectorAll('section')) {
          if (starts.some((start) => start[0] !== '#' || start === `#${section.id}`)) {
            section.dispatchEvent(new Event('focus'));
          }
        }""",
        selector,
    )


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def shown(browser, selector):
    build_all(browser, selector)
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])]"
        ".filter((e) => e.checkVisibility()).map((e) => e.textContent)",
        selector,
    )


def first(browser, selector):
    """The first on show, scrolled clear of the toolbar."""
    build_all(browser, selector)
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
