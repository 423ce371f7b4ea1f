"""Check the JavaScript: Biome, then tsc against types made from the table's own OpenAPI.

Needs Node.js, and a Python that has Sixgun. With `--write`, Biome mends what it can.
"""

import re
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


def type_errors():
    """tsc checks every file that is imported, so the exempt files' errors are dropped here."""
    exempt = tuple(re.findall(r'"!(.+\.js)"', (ROOT / "biome.jsonc").read_text()))
    gone = [f"{path} is gone: take it out of biome.jsonc.\n" for path in exempt if is_gone(path)]
    report = run("npx", "tsc", "--pretty", "false", stdout=subprocess.PIPE)
    errors = re.findall(r"^\S.*\n(?: .*\n)*", report.stdout, re.MULTILINE)
    if report.returncode and not errors:
        sys.exit("tsc did not run.")
    return gone + [error for error in errors if not error.startswith(exempt)]


def is_gone(path):
    return not (ROOT / path).exists()


run("npm", "install", "--silent", check=True)
biome = run(
    "npx", "biome", "check", "--error-on-warnings", "--no-errors-on-unmatched", *sys.argv[1:]
)
write_types()
errors = type_errors()
print("".join(errors) or "tsc found nothing wrong.")
sys.exit(1 if biome.returncode or errors else 0)
