"""Files as people save them, and files that are no scene at all."""

import codecs

import pytest

import sixgun
from sixgun import SixgunError

SCENE = 'rules = "odd"\n[[fighter]]\nname = "José “Güero” Peña"\n[[fighter]]\nname = "Slim"\n'
MEGABYTE = 1024 * 1024


@pytest.fixture
def load(tmp_path):
    def load(data):
        path = tmp_path / "street.toml"
        path.write_bytes(data)
        return sixgun.load_scene(path)

    return load


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_and_line_end(load, encoding, line_end):
    scene = load(SCENE.replace("\n", line_end).encode(encoding))
    assert list(scene.start.fighters) == ["José “Güero” Peña", "Slim"]


def test_keys_in_capitals(load):
    shouted = SCENE.replace("rules", "RULES").replace("fighter", "Fighter").replace("name", "NAME")
    assert load(shouted.encode()).start == load(SCENE.encode()).start


def test_1_mb_is_the_most(load):
    full = SCENE.encode().ljust(MEGABYTE, b"#")
    assert len(load(full).start.fighters) == 2
    with pytest.raises(SixgunError, match="too large: the most is 1 MB"):
        load(full + b"#")


def test_a_note_may_have_any_number_of_full_stops(load):
    note = "He waits. " * 200 + "." * 200
    assert load(f'note = "{note}"\n{SCENE}'.encode()).start.note == note


BROKEN = {
    "empty": (b"", "a scene needs rules"),
    "no quotes": (b"rules = odd\n", "The line is: rules = odd -- Write key = value"),
    "curly quotes": ("rules = “odd”\n".encode(), "Use straight quotes"),
    "no header": (SCENE.encode() + b'name = "Eli"\n', "each fighter starts with [[fighter]]"),
    "a picture": (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "not a text file"),
    "saved by TextEdit": (rb"{\rtf1\ansi rules = odd}", "is rich text. Save it as plain text"),
    "cut short": (codecs.BOM_UTF16_LE + SCENE.encode("utf-16-le")[:23], "is not"),
    "deep brackets": (b"rules = " + b"[" * 50_000, "brackets go too deep"),
    "a key of many parts": (b"a" + b".a" * 50_000 + b" = 1", "full stops"),
    "a key of many quoted parts": (b"a" + b'."a."' * 50_000 + b" = 1", "full stops"),
    "a huge number": (b"rules = " + b"9" * 5000, "not valid TOML"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_is_named_with_its_fault(load, fault):
    data, message = BROKEN[fault]
    with pytest.raises(SixgunError, match=r"street\.toml: ") as refused:
        load(data)
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.toml", "there is no such file. Check the name"),
        ("ok-coral", 'there is no such file or example. Did you mean "ok-corral"?'),
        ("street", 'there is no such file. Did you mean "street.toml"?'),
        (".", "cannot be read: it is a folder"),
        ("a\0b", "cannot be read"),
    ],
)
def test_a_file_that_is_not_there(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "street.toml").touch()
    with pytest.raises(SixgunError) as refused:
        sixgun.load_scene(name)
    assert str(refused.value).startswith(f"{name}: {message}")


def test_ones_own_file_comes_before_an_example_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel").write_text(SCENE, encoding="utf-8")
    assert "Slim" in sixgun.load_scene("duel").start.fighters
