import os
import shutil
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.web.club import ClubHost
from tests.web.hosting import Host
from tests.web.pages import Pages

# The headless shell opens a page in half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
KEEP_TO_ITSELF = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
]

expect.set_options(timeout=20_000)


@pytest.fixture
def new_host(tmp_path):
    hosts = []

    def start(**options):
        hosts.append(Host(tmp_path / f"campaign {len(hosts) + 1}.sixgun", **options))
        return hosts[-1]

    yield start
    for host in hosts:
        host.stop()


@pytest.fixture
def host(new_host):
    return new_host()


# Playwright holds this thread's event loop, so it must be gone before other tests need one.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=KEEP_TO_ITSELF)


@pytest.fixture
def pages(browser, host):
    opened = Pages(browser, host)
    yield opened
    opened.close()
    assert opened.errors == []


@pytest.fixture
def new_club(tmp_path):
    clubs = []

    def start(data=tmp_path / "club", **options):
        clubs.append(ClubHost(data, **options))
        return clubs[-1]

    yield start
    for club in clubs:
        club.stop()


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def no_refills(monkeypatch):
    """Stop the rate limits' clock, so that a burst runs out however slow the machine is."""
    now = time.monotonic()
    monkeypatch.setattr("sixgun.hosting.limits.time", SimpleNamespace(monotonic=lambda: now))


@pytest.fixture(autouse=True)
def a_persons_pace(monkeypatch):
    """Two taps in one spot within a moment are a double tap, and the pages count it once."""
    tap, latest = Locator.tap, {}

    def unhurried(self, **options):
        box = self.bounding_box() or {"y": 0, "height": 0}
        height = box["y"] + box["height"] / 2
        then, there = latest.get(self.page, (0, 0))
        if abs(height - there) < 150:
            self.page.wait_for_timeout(max(0, 450 - 1000 * (time.monotonic() - then)))
        tap(self, **options)
        latest[self.page] = (time.monotonic(), height)

    monkeypatch.setattr(Locator, "tap", unhurried)
