"""Play a round of the bank job on the three pages in WebKit, the engine of Safari and iPhones.

It is no part of every run. On Debian, with the test extra installed:

    apt-get install webkit2gtk-driver xvfb xauth
    xvfb-run -a -s "-screen 0 1400x900x24" .venv/bin/python .ci/webkit.py [SCREENSHOTS_FOLDER]
"""

import base64
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
from PIL import Image

MINIBROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
ARGUMENTS = ["--automation"]
PLAYER = "Josie Vane"

NOTE_ERRORS = """window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (e) => errors.push(`${e.message ?? e.reason ?? e.blockedURI}`));"""
FAULTS = """const from = performance.getEntriesByType("resource").map(({ name }) => name);
return [
  ...errors,
  ...from.filter((url) => !url.startsWith("data:") && new URL(url).origin !== location.origin),
  ...[...document.fonts].filter(({ status }) => status === "error").map(({ family }) => family),
  ...(document.body.scrollWidth > innerWidth + 1 ? ["it scrolls sideways"] : []),
];"""
DRAWS_A_PICTURE = """return !!document.querySelector('image[href^="blob:"], img[src^="blob:"]')"""


def soon(check):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            if found := check():
                return found
        time.sleep(0.2)
    raise TimeoutError


class Browser:
    """The little of WebDriver that is needed here."""

    def __init__(self, driver):
        self.driver, self.session = driver, "/session"
        options = {"webkitgtk:browserOptions": {"binary": str(MINIBROWSER), "args": ARGUMENTS}}
        soon(lambda: driver.get("/status"))
        self.session += "/" + self.ask("", capabilities={"alwaysMatch": options})["sessionId"]

    def ask(self, path, **body):
        return self.driver.post(self.session + path, json=body).raise_for_status().json()["value"]

    def run(self, script):
        return self.ask("/execute/sync", script=script, args=[])

    def open(self, url, width, height):
        self.ask("/window/rect", width=width, height=height)
        self.ask("/url", url=url)
        self.run(NOTE_ERRORS)

    def find(self, xpath):
        (element,) = soon(lambda: self.ask("/element", using="xpath", value=xpath)).values()
        return f"/element/{element}"

    def tap(self, words):
        xpath = f'(//button|//label|//summary)[starts-with(normalize-space(), "{words}")]'
        soon(lambda: self.ask(self.find(xpath) + "/click") is None)

    def look_over(self, name):
        assert (faults := self.run(FAULTS)) == [], faults
        for folder in sys.argv[1:]:
            png = self.driver.get(f"{self.session}/screenshot").json()["value"]
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(png))
        print(f"{name}: works, and loads only from the table")


def play(browser, link, folder):
    address, token = link.split("/referee#")
    table = httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False)
    links = table.get(f"{address}/api/referee/invitation").json()["here"]

    browser.open(links["players"], 400, 850)
    browser.tap(PLAYER)
    browser.tap("Sit down")
    browser.tap("Sheet")
    Image.linear_gradient("L").save(photo := Path(folder, "photo.jpg"))
    browser.ask(browser.find('//input[@type="file"]') + "/value", text=str(photo))
    soon(lambda: browser.run(DRAWS_A_PICTURE))
    browser.look_over("phone")

    browser.open(link, 1366, 850)
    browser.tap("Play round 1")
    soon(lambda: table.get(f"{address}/api/view").json()["scene"]["round"] == 1)
    browser.find('//*[@role="log"][contains(., "Round 1")]')
    soon(lambda: browser.run(DRAWS_A_PICTURE))
    browser.look_over("referee")

    browser.open(links["screen"], 1366, 850)
    soon(lambda: browser.run(DRAWS_A_PICTURE))
    browser.look_over("screen")


def started(stack, command, **more):
    process = stack.enter_context(subprocess.Popen(command, text=True, **more))
    stack.callback(process.terminate)
    return process


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
    own = os.environ | {f"XDG_{each}_HOME": folder for each in ("DATA", "CACHE", "CONFIG")}
    own["MESA_SHADER_CACHE_DISABLE"] = "true"
    serve = [sys.executable, "-m", "sixgun", "serve", "bank-job", "--port", "0", "--no-browser"]
    server = started(stack, serve, stdout=subprocess.PIPE, env=own)
    link = next(line for line in server.stdout if "http" in line).strip()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    started(stack, ["WebKitWebDriver", f"--port={port}"], env=own)
    driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90)
    browser = Browser(driver)
    stack.callback(driver.delete, browser.session)
    play(browser, link, folder)
