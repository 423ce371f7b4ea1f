"""Open the table from an installed `sixgun`, and fetch all that its pages need, and the odds."""

import json
import os
import re
import subprocess
import sys
import tempfile
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

direct = build_opener(ProxyHandler({}))


def fetch(url, token=""):
    with direct.open(Request(url, headers={"Authorization": f"Bearer {token}"})) as answer:
        return answer.read().decode()


def fetch_with_all_it_needs(url, fetched):
    if url not in fetched:
        fetched.add(url)
        for needed in re.findall(r'(?:href=|src=|from )"([./][^"]+)"', fetch(url)):
            fetch_with_all_it_needs(urljoin(url, needed), fetched)


with tempfile.TemporaryDirectory() as folder:
    command = [*sys.argv[1:], "serve", "ok-corral", "--port", "0", "--no-browser"]
    own_data = {**os.environ, "XDG_DATA_HOME": folder}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=own_data) as server:
        try:
            link = next(line for line in server.stdout if "http" in line)
            address, token = link.strip().split("/referee#")
            files = set()
            for page in ("referee", "play", "screen"):
                fetch_with_all_it_needs(f"{address}/{page}", files)
            odds = json.loads(fetch(f"{address}/api/referee/odds", token))
            print(f"The table serves its {len(files)} files. {odds['summary']}")
        finally:
            server.terminate()
