"""Build the zip, and use it as a referee would: under Wine, with Chromium as her browser.

    xvfb-run -a .venv/bin/python packaging/windows/try_zip.py [OLDER.zip]

She begins with the older zip, if one is named, and then replaces it with the new one.
"""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from build import CHECKOUT, build
from playwright.sync_api import Browser, Page, expect, sync_playwright
from wine import PIPES, fresh_windows, wine

PATIENCE = 120  # seconds
MOST_PRESSES = 100
PICTURE = CHECKOUT / "docs/pictures/standoff.png"
FACE = '.card[data-fighter="Teller"] image[href^="blob:"]'
CLOSE_THE_WINDOW = """
from ctypes import windll
WM_CLOSE = 16
window = windll.user32.FindWindowW("WineConsoleClass", "Sixgun")
assert window and windll.user32.PostMessageW(window, WM_CLOSE, 0, 0)
"""


def wait_until(what: str, check: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not check():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting until {what}.")
        time.sleep(0.5)


def pythons() -> int:
    return wine("wmic", "process", "get", "name").decode("utf-16").count("python.exe")


def catch_the_link(drive: Path) -> Path:
    """Make Windows' browser a script, which writes down the link that it is given."""
    script, link = drive / "browser", drive / "link"
    link.write_text("")
    script.write_text(f'#!/bin/sh\necho "$1" > "{link}"\n')
    script.chmod(0o700)
    wine("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", script, "/f")
    return link


@contextmanager
def evening(archive: Path, drive: Path, browser: Browser) -> Iterator[Page]:
    """Unpack the zip and double-click. Afterwards, close its window and delete its folder."""
    folder = drive / "Zoë's games & maps" / f"{archive.stem} (1)"
    shutil.unpack_archive(archive, folder)
    link = catch_the_link(drive)
    subprocess.run(["wine", "start", "/unix", folder / "Sixgun.bat"], check=True)
    wait_until("it opens a browser", link.read_text)
    page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(link.read_text().strip())
    yield page
    close = ["wine", folder / "python/python.exe", "-c", CLOSE_THE_WINDOW]
    subprocess.run(close, check=True, **PIPES)
    wait_until("the table and its workers stop", lambda: pythons() == 0)
    print("Closing its window stops it.")
    page.close()
    shutil.rmtree(folder)


def play_the_bank_job(page: Page) -> None:
    page.get_by_role("button", name="The bank at Dry Fork").click()
    odds = page.locator(".odds .summary")
    expect(odds).to_contain_text(re.compile(r"\d"))
    assert pythons() > 1, "the odds came from no worker"
    print("A worker gives the odds:", odds.inner_text())

    page.get_by_role("button", name="Rule on Teller").click()
    page.get_by_text("Change the face").click()
    page.get_by_label("Use a picture").set_input_files(PICTURE)
    expect(page.locator(FACE).first).to_be_attached()
    page.reload()
    print("It takes a picture.")

    gold = page.locator(".bar .primary")
    for presses in range(MOST_PRESSES):
        if gold.inner_text() in ("Cease fire", "End the scene"):
            print(f"It plays the bank job out, in {presses} presses of the gold button.")
            return
        before = page.locator(".bar").inner_text()
        gold.click()
        expect(page.locator(".bar")).not_to_have_text(before, use_inner_text=True)
    sys.exit("The bank job never ends.")


def main(older: Path | None = None) -> None:
    newer = build()
    expect.set_options(timeout=PATIENCE * 1000)
    with fresh_windows() as drive, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with evening(older or newer, drive, browser) as page:
            play_the_bank_job(page)
            story = page.get_by_role("log").inner_text()
        with evening(newer, drive, browser) as page:
            expect(page.get_by_role("log")).to_have_text(story, use_inner_text=True)
            expect(page.locator(FACE).first).to_be_attached()
            print("The new zip finds the same story and picture.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
