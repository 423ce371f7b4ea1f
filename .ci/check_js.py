"""Check the JavaScript: Biome, its unit tests, and tsc against types made from OpenAPI.

Needs Node.js, and a Python that has Sixgun. With `--write`, Biome mends what it can.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent
BUILD = ROOT / "build"


def run(*command, **options):
    return subprocess.run(command, cwd=ROOT, text=True, **options)


def openapi():
    with tempfile.TemporaryDirectory() as folder:
        serve = [sys.executable, "-m", "sixgun", "serve", "--port", "0", "--no-browser"]
        command = [*serve, "--campaign", Path(folder, "check.sixgun")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                link = next(line for line in server.stdout if "/referee#" in line)
                address = link.strip().partition("/referee#")[0]
                return build_opener(ProxyHandler({})).open(f"{address}/openapi.json").read()
            finally:
                server.terminate()


def write_types():
    BUILD.mkdir(exist_ok=True)
    (BUILD / "openapi.json").write_bytes(openapi())
    names = ["--root-types", "--root-types-no-schema-prefix", "--default-non-nullable=false"]
    files = ["build/openapi.json", "--output", "build/api.d.ts"]
    run("npx", "openapi-typescript", *files, *names, check=True, stdout=subprocess.DEVNULL)


run("npm", "install", "--silent", check=True)
biome = run("npx", "biome", "check", "--error-on-warnings", *sys.argv[1:])
units = run("node", "--test", "--test-reporter=dot", *ROOT.glob("tests/js/*.test.js"))
write_types()
tsc = run("npx", "tsc", "--pretty", "false")
sys.exit(1 if biome.returncode or units.returncode or tsc.returncode else 0)
