"""A character written as text reads back whole."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sixgun import SixgunError
from sixgun.core.fields import Flag, Number, Word, read_fields
from sixgun.core.text import composed
from sixgun.reading.sheet_text import sheet_text
from sixgun.reading.weapons import sheet_fields
from sixgun.rules.common.fighter import Status
from tests.people.reader import arms, game, names, one, read, sheet_of

HOUSE = {"weapons": {"gatling": {"damage": "3d6"}, "rifle": {"damage": "d12"}}}
GAMES = {name: game(name, HOUSE) for name in ("odd", "arizona")}
AWKWARD = ["3 Bandits", "Will", "yes", "null", "#1: a, b", "HP 4", "[[fighter]]", "a\n\nb", "007"]

texts = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), min_size=1, max_size=20)
texts = texts.map(composed).filter(lambda text: text.strip().lower() not in ("", "none"))
weapons = st.sampled_from(["gatling", "rifle", "Winchester", "Bowie knife (d10)", "keg (d8 blast)"])
weapons |= st.fixed_dictionaries(
    {"name": texts, "damage": st.sampled_from(["d4", "2d6+1", "d6+d6"])},
    optional={"kind": st.sampled_from(["knife", "gatling"]), "blast": st.booleans()},
)
visible = texts.map(lambda text: composed(f"A{text}"[:60]).strip())  # as a name must be
conditions = st.fixed_dictionaries({"name": st.just("Limps")}, optional={"secret": st.booleans()})
OTHERS = {"weapon": weapons | st.just("none"), "backup": st.lists(weapons, max_size=3)}
OTHERS |= {"gear": texts, "note": texts, "conditions": st.lists(conditions, max_size=1)}


def values_for(field):
    if field.key.startswith("max_"):
        return st.just(field.kind.most)
    if isinstance(field.kind, Number):
        return st.integers(field.kind.least, field.kind.most)
    if isinstance(field.kind, Word):
        return st.sampled_from(field.kind.words)
    return st.booleans() if isinstance(field.kind, Flag) else OTHERS.get(field.key)


def enlisted(rules, house, sheet):
    return rules.new_fighter(read_fields(sheet_fields(rules, house), sheet), house)


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_every_key_that_follows_a_kept_character_comes_back(name, data):
    rules, house = GAMES[name]
    kept = [field for field in rules.sheet(house) if field.key not in rules.for_one_scene]
    optional = {f.key: values for f in kept if (values := values_for(f)) is not None}
    fighter = enlisted(
        rules, house, data.draw(st.fixed_dictionaries({"name": visible}, optional=optional))
    )
    back = one(sheet_text(rules, house, fighter), name, HOUSE)
    assert enlisted(rules, house, sheet_of(back)) == fighter


def josie(**options):
    keys = {"name": "Josie", "side": "Law", "hp": 4, "max_hp": 6, "weapon": "Bowie knife (d4)"}
    keys |= {"backup": ["gatling", "derringer"], "gear": "rope, a fez", "note": "Wanted."}
    return sheet_text(*GAMES["odd"], enlisted(*GAMES["odd"], keys), **options)


def test_it_is_plain_to_read_and_leaves_out_what_is_asked():
    assert josie(without=["note"]).split("\n") == [
        "Sixgun character sheet: odd",
        "Name: Josie",
        "HP: 4",
        "Full HP: 6",
        "STR: 10",
        "DEX: 10",
        "WIL: 10",
        "Armour: 0",
        "Weapon: Bowie knife (d4)",
        "Backups: [gatling (3d6), derringer]",
        "Dollars: 0",
        "Gear: rope, a fez",
        "",
    ]


def test_it_is_read_out_of_a_message_under_other_house_rules():
    assert arms(one(f"Here she is:\n```\n{josie()}```\nThanks"))[1] == "gatling 3d6"
    assert names(josie() + josie().replace("Josie", "Eli")) == ["Josie", "Eli"]


def test_the_other_games_sheet_is_refused():
    with pytest.raises(SixgunError, match="for odd, not for arizona"):
        read(josie(), "arizona")


@pytest.mark.parametrize("gear", ["a map marked ->", "a tag that says `Doc`"])
def test_text_may_end_in_the_marks_of_a_quoted_message(gear):
    text = sheet_text(*GAMES["odd"], enlisted(*GAMES["odd"], {"name": "Josie", "gear": gear}))
    assert one(text)["gear"] == gear


def test_a_space_lost_from_its_first_line_is_forgiven():
    assert names(josie().replace("sheet: odd", "sheet:odd")) == ["Josie"]


@pytest.mark.parametrize("rest", ["gone\nmissing", "Name: Josie\nHP: 4"])
def test_a_garbled_first_line_is_refused_plainly(rest):
    with pytest.raises(SixgunError):
        read(f"Sixgun character sheet:{rest}")


WORDY = {
    "name": "Josie",
    "backup": ["gatling", "Bowie knife (d10)", {"name": "Old: Betsy", "damage": "d4"}],
    "gear": "a rope of plaited hair, a fez, two tins of peaches and a map of the territory",
    "note": "debt: $5 to Doc, who will not wait long for it 🤠\n\n- Name: a secret 👨‍👩‍👧",
}
MAILS = {
    "signed": lambda text: f"{text}Sent from my iPhone",
    "thanked": lambda text: f"Hello: here she is\n\n{text}\nThanks,\nName: Sam",
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "gap": lambda text: text.replace("\nDEX", "\n\nDEX"),
    "wrapped": lambda text: "\n".join(textwrap.fill(row, 36) for row in text.split("\n")),
    "no-break": lambda text: text.replace(" ", "\xa0"),
    "quoted": lambda text: textwrap.indent(text, "> "),
}


@pytest.mark.parametrize("mail", MAILS)
def test_a_sheet_that_has_been_through_mail_is_the_same(mail):
    fighter = enlisted(*GAMES["odd"], WORDY)
    back = one(MAILS[mail](sheet_text(*GAMES["odd"], fighter)), "odd", HOUSE)
    assert enlisted(*GAMES["odd"], sheet_of(back)) == fighter


def test_line_breaks_and_emoji_go_home_as_they_are():
    text = sheet_text(*GAMES["odd"], enlisted(*GAMES["odd"], WORDY))
    assert "\\" not in text
    assert all(line in text for line in WORDY["note"].split("\n"))


def test_a_line_that_is_no_key_is_listed_as_ignored():
    assert read(josie().replace("STR", "STRR"))["ignored"] == ["STRR: 10"]


def fallen(status):
    fighter = enlisted(*GAMES["arizona"], {"name": "Josie", "hp": 6}).but(hp=0, status=status)
    return sheet_text(*GAMES["arizona"], fighter)


@pytest.mark.parametrize(("move", "written"), [(12.0, "12"), (4.5, "4.5")])
def test_a_whole_number_goes_home_whole(move, written):
    fighter = enlisted(*GAMES["arizona"], {"name": "Josie", "hp": 6}).but(move=move)
    assert f": {written}\n" in sheet_text(*GAMES["arizona"], fighter)


def test_the_dead_go_home_dead():
    assert {"HP: 0", "Status: dead"} <= set(fallen(Status.DEAD).split("\n"))
    with pytest.raises(SixgunError, match="dead"):
        read(fallen(Status.DEAD), "arizona")


def test_one_who_was_down_comes_back_with_a_marked_hit_point():
    back = one(fallen(Status.DOWN), "arizona")
    assert (back["hp"], back["max_hp"], back["assumed"]) == (1, 6, ["hp"])
