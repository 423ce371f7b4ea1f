"""Whatever is pasted, the answer is fighters that a scene accepts, or a clear error."""

import tomllib

from hypothesis import given, settings
from hypothesis import strategies as st

import sixgun
from sixgun.core.text import printable
from sixgun.reading.listing import as_scene
from sixgun.reading.people import read_people
from sixgun.reading.people.schema import SheetSchema
from tests.people.reader import game, lines_in, sheet_of

GAMES = {name: game(name) for name in ("odd", "arizona")}
FILES = ("stat-lines.toml", "more-lines.toml", "awkward-lines.toml", "forms.toml", "long-tail.toml")
LINES = [line["text"] for name in FILES for line in lines_in(name)]
WORDS = sorted({word for line in LINES for word in line.split(" ")})

scraps = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from(["\n", "\n\n", "\t", "|", '"', ",", "/", "-", "Name,HP,Side\n", "max hp"]),
    st.sampled_from(["d0", "0d6", "999d9999", "1/0", "0", "-3", "side:", "target:", "gear:"]),
    st.integers(0, 10**12).map(str),
    st.text(max_size=3),
)


@st.composite
def damaged_lines(draw):
    words = draw(st.sampled_from(LINES)).split(" ")
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 1))] = [draw(scraps)]
    return " ".join(words)


pastes = st.one_of(
    damaged_lines(),
    st.lists(damaged_lines(), max_size=3).map("\n".join),
    st.lists(scraps, max_size=25).map(" ".join),
    st.text(),
    st.binary(),
)


@settings(max_examples=300)
@given(pastes, st.sampled_from(sorted(GAMES)))
def test_any_text_gives_fighters_or_a_clear_error(paste, name):
    rules, house = GAMES[name]
    try:
        reading = read_people(paste, rules, house, "paste.txt")
    except sixgun.SixgunError as error:
        assert str(error).startswith("paste.txt: ")
        return
    assert all(printable(person.name) == person.name for person in reading.people)
    if len(reading.people) < 20:
        other = [{"name": "Somebody else again"}]
        sheets = [sheet_of(fighter) for fighter in reading.to_dict()["fighters"]]
        printed = tomllib.loads(as_scene(reading, SheetSchema(rules, house)))
        from_json = sixgun.load_scene(printed | {"fighter": sheets + other})
        from_toml = sixgun.load_scene(printed | {"fighter": printed["fighter"] + other})
        assert from_json.start.fighters == from_toml.start.fighters
