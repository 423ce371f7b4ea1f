"""One table's tokens, on every route, with another table's names, codes and files.

The requests are made from OpenAPI, so that a new route or command is tried without being listed.
"""

import json
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from sixgun.campaign.changes import changed
from sixgun.hosting.limits import RateLimiter
from sixgun.referee.commands import OpenScene
from sixgun.referee.desk import Desk
from tests.web.hosting import pushed
from tests.web.scenes import scene, standoff

SECRET = "Zebulon"  # it is never sent, so no answer may hold it
opened = None


def note_opening(event, arguments):
    if opened is not None and event in ("open", "sqlite3.connect", "os.listdir", "os.scandir"):
        opened.append(str(arguments[0]))


sys.addaudithook(note_opening)


@pytest.fixture
def files_opened():
    global opened
    opened = []
    yield opened
    opened = None


def examples(schema, word, schemas):
    """Values of this shape, with the word wherever there is text. A union gives each of its own."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    if "const" in schema or "enum" in schema:
        return schema.get("enum", [schema.get("const")])[:1]
    if "oneOf" in schema or "anyOf" in schema:
        ways = schema.get("oneOf") or schema["anyOf"][:1]
        return [each for way in ways for each in examples(way, word, schemas)]
    if schema.get("type") == "array" and "items" in schema:
        return [[each] for each in examples(schema["items"], word, schemas)]
    if "properties" in schema:
        fields = {key: examples(each, word, schemas) for key, each in schema["properties"].items()}
        fields = {key: ways for key, ways in fields.items() if key not in ("tap", "at")}
        most = max(map(len, fields.values()), default=1)
        return [{key: ways[n % len(ways)] for key, ways in fields.items()} for n in range(most)]
    keys = {"rules": "odd", "house": word, "fighter": [{"name": "A", "stats": word}, {"name": "B"}]}
    plain = {"object": keys, "integer": 1, "number": 1, "boolean": False, "array": [1, 1]}
    return [plain.get(schema.get("type"), word)]


def requests(api, word):
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            texts = [
                p for p in route.get("parameters", []) if '"string"' in json.dumps(p["schema"])
            ]
            asked = {"method": method.upper(), "params": {each["name"]: word for each in texts}}
            asked["path"] = path.removeprefix("/api/")
            content = route.get("requestBody", {}).get("content", {})
            if "application/json" in content:
                schema = content["application/json"]["schema"]
                bodies = examples(schema, word, api["components"]["schemas"])
                yield from (asked | {"body": body} for body in bodies)
            elif content:
                yield asked | {"content": word}
                yield asked | {"content": f"rules = 'odd'\nhouse = {json.dumps(word)}"}
            else:
                yield asked


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def theirs(club):
    table = club.new_table()
    table.referee("campaigns", {"name": "Theirs"})
    hers = {"name": "Hers", "player": True}
    table.do("open_scene", scene=scene("odd", hers, {"name": SECRET}, title=SECRET), seed=1)
    table.sit("Hers")
    table.do("shelve_scene", name="Theirs")
    table.do("keep_stock", fighters=[{"name": "Hers", "note": SECRET}])
    return table


@pytest.mark.parametrize("role", ["referee", "seat", "invitation", "screen"])
def test_nothing_of_another_table_is_read_or_changed(role, club, theirs, files_opened, monkeypatch):
    monkeypatch.setattr(RateLimiter, "left", lambda *_: 100)
    monkeypatch.setattr("sixgun.hosting.jobs.OddsJobs._submit", no_odds)
    ours, api = club.new_table(), club.http.get("/openapi.json").json()
    file = theirs.folder / "Theirs.sixgun"
    words = ["Theirs", "Hers", file.name, f"../{theirs.folder.name}/Theirs", str(file)]
    words += [f"../{theirs.folder.name}/{file.name}", theirs.keys.code, theirs.keys.referee]
    before, tokens, worked = contents(theirs.folder), theirs.keys.every_token(), set()

    def our_token():
        if not ours.keys.seats:
            ours.do("open_scene", scene=standoff(), seed=1)
            ours.sit("Ada")
        return next(iter(ours.keys.seats)) if role == "seat" else getattr(ours.keys, role)

    with theirs.socket(theirs.keys.referee) as their_screen:
        their_screen.recv(timeout=10)
        files_opened.clear()
        for word in words if role == "referee" else words[1:4]:
            for asked in requests(api, word):
                answer = ours.call(our_token(), **asked)
                assert answer.status_code < 500, asked
                worked |= {asked["path"]} if answer.is_success else set()
                hidden = [SECRET, *(token for token in tokens if token not in words)]
                hidden += [] if str(file) in words[: words.index(word) + 1] else [str(club.data)]
                assert not [each for each in hidden if each.encode() in answer.content], asked
            with ours.socket(our_token(), "?changes=1") as line:
                assert SECRET not in line.recv(timeout=10)
        assert pushed(their_screen) == []
    # The server looks at each open table's key, in case its host has replaced it.
    touched = {path for path in files_opened if theirs.folder.name in path}
    assert {path for path in touched if ours.folder.name not in path} <= {
        str(theirs.folder / "keys" / "referee")
    }
    assert contents(theirs.folder) == before
    assert len(worked) > (15 if role == "referee" else 1)


async def no_odds(*_):
    return {}


def test_a_token_under_another_tables_name_opens_nothing(club, theirs):
    ours = club.new_table()
    secret = ours.keys.referee.partition(".")[2]
    for name in (theirs.name, theirs.name.lower(), f"{ours.name}/../table-{theirs.name}", "", ".."):
        assert ours.call(f"{name}.{secret}", "view").status_code == 401
        with ours.socket(f"{name}.{secret}") as line, pytest.raises(ConnectionClosed, match="4401"):
            line.recv(timeout=10)
    code = theirs.name + ours.keys.code.removeprefix(ours.name)
    assert club.http.post("/api/join", json={"code": code}).status_code == 403


@pytest.mark.parametrize("where", [["house"], ["scene", "house"]])
def test_a_campaign_that_is_brought_cannot_name_a_file(where, club, tmp_path):
    table, named = club.new_table(), tmp_path / "the host's.toml"
    named.write_text(f"{SECRET} = 1")
    with Desk(tmp_path / "brought") as desk:
        desk.do(OpenScene(scene=standoff()))
        state = changed(desk.history.state, [{"set": where, "to": str(named)}])
        desk.history.record("an edit", state, [], None, desk.history.seed)
    answer = table.referee("campaigns/upload", content=(tmp_path / "brought").read_bytes())
    assert answer.json()["detail"].startswith("The file: is damaged")


def test_two_files_of_one_name_are_told_apart_without_a_path(club):
    table = club.new_table()
    (table.folder / "My%20campaign.sixgun").touch()
    names = [each["name"] for each in table.referee("campaigns").json()]
    assert names == ["My campaign", "My campaign (My%20campaign.sixgun)"]


def test_no_message_shows_a_path_of_the_server(club):
    table = club.new_table()
    said = [table.referee("odds"), table.referee("campaigns")]
    said.append(table.referee("campaigns/upload", content=b"junk"))
    table.do("open_scene", scene=standoff(), seed=1)
    (table.folder / "My campaign.sixgun").write_text("junk" * 100)
    said += [table.call(table.keys.screen, "view"), table.referee("campaigns/download")]
    assert said[-2].json()["detail"].startswith("My campaign: is not a Sixgun campaign")
    assert [
        each.text for each in said if club.data.name in each.text or "table-" in each.text
    ] == []


@pytest.mark.usefixtures("no_refills")
def test_each_table_has_its_own_odds_and_its_own_share_of_requests(club, theirs):
    ours = club.new_table()
    ours.do("open_scene", scene=standoff(), seed=1)
    assert SECRET in theirs.referee("odds").json()["sides"]
    assert list(ours.referee("odds").json()["sides"]) == ["Law", "Gang"]
    assert any(ours.referee("nowhere").status_code == 429 for _ in range(301))
    assert theirs.referee("campaigns").is_success
