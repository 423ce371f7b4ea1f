"""The manual's examples are run, and its links are followed."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import sixgun
from sixgun.rules import RULE_SETS
from tests.cli import command
from tests.web.hosting import Host

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(page))


def pages_with(language, *, but=()):
    pages = [page for page in PAGES if blocks(page, language) and page.name not in but]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def typed(line):
    """Run a line as a shell would. One that shows a command's form is held to its help instead."""
    words = shlex.split(line, comments=True)[1:]
    if re.search(r" \[[-A-Z]|\b(FILE|SCENE|NAME)\b", line) or words[0] == "serve":
        helped = command.sixgun(words[0], "--help")
        assert [flag for flag in re.findall(r"--[a-z-]+", line) if flag not in helped.out] == []
        return helped
    ran = command.sixgun(*(words[:-2] if ">" in words else words))
    if ">" in words:
        Path(words[-1]).write_text(ran.out, encoding="utf-8")
    return ran


@pages_with("console")
def test_commands_run_and_print_what_is_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "console"):
        for line, shown in re.findall(
            r"(?m)^(?:\$ )?(sixgun .*)\n((?:(?!\$ |sixgun ).*\n)*)", block
        ):
            ran = typed(line)
            assert ran.status == 0, f"{line}\n{ran.err}"
            if block.startswith("$ "):
                parts = [part.strip("\n") for part in re.split(r"(?m)^\.\.\.$", shown)]
                assert re.search("(?s)" + ".*".join(map(re.escape, parts)), ran.out), ran.out


def scenes_around(keys):
    """A block is a scene, a part of one, house rules, or a fighter's keys."""
    others = [{"name": "Marshal Reyes"}, {"name": "Dutch"}]
    for rules in [keys.pop("rules")] if "rules" in keys else RULE_SETS:
        if "fighter" in keys:
            more = others if len(keys["fighter"]) < 2 else []
            yield {**keys, "rules": rules, "fighter": keys["fighter"] + more}
        else:
            yield {"rules": rules, "house": keys, "fighter": others}
            yield {"rules": rules, "fighter": [{"name": "Slim", **keys}, *others]}


@pages_with("toml")
def test_files_are_read_and_played(page):
    for block in blocks(page, "toml"):
        played, refusals = [], []
        for keys in scenes_around(tomllib.loads(block)):
            try:
                played.append(sixgun.run(sixgun.load_scene(keys), seed=1))
            except sixgun.SixgunError as refusal:
                refusals.append(str(refusal))
        assert played, refusals


@pages_with("python", but=["api.md"])
def test_python_examples_run(page, capsys):
    for block in blocks(page, "python"):
        exec(block, {})
        assert capsys.readouterr().out


def test_the_bot_plays_a_gunfight(tmp_path):
    host = Host(tmp_path / "campaign")
    try:
        host.referee("example", {}, params={"name": "ok-corral"})
        (bot,) = blocks(ROOT / "docs" / "api.md", "python")
        link = f"{host.url}/referee#{host.keys.referee}"
        direct = {**os.environ, "no_proxy": "*", "PYTHONUTF8": "1"}
        story = subprocess.check_output([sys.executable, "-c", bot, link], env=direct, timeout=120)
    finally:
        host.stop()
    assert b"attack, hip" in story
    assert b"The smoke clears" in story


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.is_file(), file
        if heading:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target))
            assert heading in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_the_public_names_are_the_documented_ones():
    listed = re.findall(r"(?m)^\| `(\w+)", text_of(ROOT / "docs" / "programs.md"))
    assert sorted(listed) == sorted(sixgun.__all__)
