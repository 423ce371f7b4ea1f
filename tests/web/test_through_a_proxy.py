"""A club's evening in Chromium, over HTTPS, through Caddy as the manual sets it up."""

import os
import re
import shutil
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.club import PASSWORD
from tests.web.hosting import soon
from tests.web.pages import PHONE, Pages, look_over, pick, story, tap
from tests.web.scenes import standoff

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
# Caddy makes its own certificate, and keeps to loopback and to its folder.
ALONE = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class ProxiedClub:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://127.0.0.1:{free_port()}"
        self.http = httpx.Client(base_url=self.url, verify=False, trust_env=False, timeout=60)
        site = re.search(r"(?s)```caddy\n(.*?)```", MANUAL.read_text(encoding="utf-8"))[1]
        site = site.replace("8466", str(self.port)).replace("club.example.org", self.url)
        (folder / "Caddyfile").write_text(ALONE + site)
        own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        self.caddy = subprocess.Popen([shutil.which("caddy"), "run"], cwd=folder, env=own)
        self.server = None

    def start(self):
        command = [sys.executable, "-m", "sixgun", "host", "--data", self.folder / "club"]
        command += ["--port", str(self.port), "--public-url", self.url, "--proxy", "127.0.0.1"]
        self.server = subprocess.Popen(command, env=os.environ | {"SIXGUN_HOST_PASSWORD": PASSWORD})
        soon(self.is_up, seconds=60)

    def is_up(self):
        try:
            return self.http.get("/health").is_success
        except httpx.TransportError:
            return False

    def close(self):
        for process in filter(None, (self.server, self.caddy)):
            process.kill()
            process.wait()


@pytest.fixture
def proxied(tmp_path):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Caddy on the PATH")
    club = ProxiedClub(tmp_path)
    try:
        club.start()
        yield club
    finally:
        club.close()


@pytest.fixture
def pages(browser, proxied):
    trusting = SimpleNamespace(new_context=partial(browser.new_context, ignore_https_errors=True))
    opened = Pages(trusting, proxied)
    yield opened
    opened.close()
    assert opened.errors == []


def test_a_table_is_started_joined_by_code_and_outlasts_a_killed_server(proxied, pages):
    referee = pages.open("/")
    referee.get_by_label("The host's password").fill(PASSWORD)
    tap(referee, "Start a table")
    expect(referee.get_by_text("This link is your only key")).to_be_visible()
    look_over(referee)
    link = referee.get_by_role("textbox", name="Your link").input_value()
    assert link.startswith(f"{proxied.url}/referee#")
    with referee.expect_websocket(lambda opened: opened.url.startswith("wss://")) as socket:
        referee.get_by_role("link", name="Open my table").click()
    pushes = []
    socket.value.on("framereceived", lambda push: pushes.append(push))

    keys = standoff()
    for fighter, rolls in zip(keys["fighter"], ([2, 3], [7, 4], [20], [19]), strict=True):
        fighter |= {"rolls": rolls, "player": fighter["side"] == "Law"}
    proxied.http.post(
        "/api/referee/commands",
        json={"commands": [{"do": "open_scene", "scene": keys, "seed": 1}]},
        headers={"Authorization": f"Bearer {link.partition('#')[2]}"},
    ).raise_for_status()
    tap(referee, "Players")
    code = referee.locator(".joining .code").inner_text()
    expect(referee.locator(".joining .address")).to_have_text(proxied.url)
    tap(referee, "Close", exact=True)

    phones = {name: pages.open("/", PHONE) for name in ("Ada", "Boone")}
    for name, phone in phones.items():
        phone.get_by_label("The table's code").fill(code.lower())
        tap(phone, "Take a seat")
        phone.get_by_label(name, exact=True).tap()
        tap(phone, "Sit down")
    ada, boone = phones.values()
    pick(ada, "Target", "Cole")
    tap(ada, "Seal it")
    expect(ada.get_by_text(re.compile("Sealed.*Cole"))).to_be_visible()
    assert any(push.startswith("[[") for push in pushes)

    pages.excused += ["502", "WebSocket connection"]
    proxied.server.kill()
    proxied.server.wait()
    expect(boone.get_by_text("out of reach")).to_be_visible()
    proxied.start()
    for page in (referee, ada, boone):
        expect(page.get_by_text("out of reach")).to_be_hidden()

    pick(boone, "Target", "Dutch")
    tap(boone, "Seal it")
    expect(boone.get_by_text(re.compile("Sealed.*Dutch"))).to_be_visible()
    tap(referee, "All at once")
    for page in (referee, ada, boone):
        expect(story(page)).to_contain_text(re.compile("Ada.*Cole.*Boone.*Dutch"))

    referee.goto(proxied.url)
    referee.get_by_role("link", name="My campaign").click()
    expect(story(referee)).to_contain_text("Boone")
