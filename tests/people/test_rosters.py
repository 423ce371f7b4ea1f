import csv
import datetime
import io
import zipfile

import openpyxl
import pytest

from sixgun import SixgunError
from tests.people.reader import arms, fighters, names, one, read

ROWS = [
    ["Name", "Side", "HP", "DEX", "Weapon", "Damage", "Player"],
    ["José Núñez", "Law", 4, 14, "Colt", "d8", "yes"],
    ["Faro, the Kid", "Gang", 3, 15, "derringer", "", "no"],
]


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_workbook(*sheets, change=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[-1])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_a_row_is_a_fighter():
    jose, faro = fighters(as_csv(ROWS))
    assert (jose["name"], jose["side"], jose["hp"], jose["dex"]) == ("José Núñez", "Law", 4, 14)
    assert (arms(jose), jose["player"]) == (["Colt d8"], True)
    assert (faro["name"], arms(faro)) == ("Faro, the Kid", ["derringer d6"])


LONG_HEADER = ["CHARACTER", "team", "Hit Points", "Dexterity (3d6)", "weapon", "Dmg", "player"]
SAVED = {
    "semicolons": as_csv(ROWS, ";"),
    "tabs": as_csv(ROWS, "\t"),
    "Excel's hint": "sep=;\n" + as_csv(ROWS, ";"),
    "Windows-1252": as_csv(ROWS).encode("cp1252"),
    "UTF-16": as_csv(ROWS, "\t").encode("utf-16"),
    "byte-order mark": as_csv(ROWS).encode("utf-8-sig"),
    "accents apart": as_csv(ROWS).replace("é", "e\u0301"),
    "other headings": as_csv([LONG_HEADER, *ROWS[1:]]),
    "title and gaps": as_csv([["Dry Gulch", ""], [], ROWS[0], [""] * 7, ROWS[1], [], ROWS[2]]),
    "header again": as_csv([*ROWS[:2], ROWS[0], ROWS[2]]),
    "total": as_csv([*ROWS, ["Total", "", 7, 29]]),
    "a margin": as_csv([["", *row] for row in ROWS]),
    "on its side": as_csv(zip(*ROWS, strict=True), "\t"),
    "on its side, with commas": as_csv(zip(*ROWS, strict=True)),
    "decimals": as_csv(ROWS, ";").replace(";4;", ";4,0;").replace(";15;", ";15.00;"),
    "workbook": as_workbook([["Dry Gulch"], [], *ROWS]),
    "two sheets": as_workbook(ROWS[:2], [ROWS[0], ROWS[2]]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(how):
    assert fighters(SAVED[how]) == fighters(as_csv(ROWS))


def test_columns_may_be_any_of_a_scenes_keys():
    text = (
        "name,hp,max_hp,stance,hand,gun,backup,qty\nGuards,2,5,Hip Shooting,left,revolver,knife,2"
    )
    first, second = fighters(text, "arizona")
    assert (first["max_hp"], first["stance"], first["hand"]) == (5, "hip", "left")
    assert second["name"] == "Guard 2"
    assert arms(first) == ["revolver d6", "knife d4"]


def test_a_cell_that_makes_no_sense_is_assumed_and_shown():
    reading = read("Name,HP,DEX,Mood\nSlim,#REF!,12,sour")
    assert "hp" in reading["fighters"][0]["assumed"]
    assert set(reading["ignored"]) == {"HP: #REF!", "Mood: sour"}


@pytest.mark.parametrize("mangled", [datetime.datetime(2024, 1, 2), "2-Jan", "1/2/2024"])
def test_hit_dice_that_became_a_date_are_not_read(mangled):
    slim = one(as_workbook([["Name", "HD", "AC"], ["Slim", mangled, 7]]), "arizona")
    assert (slim["level"], slim["hp"]) == (1, 4)
    assert {"level", "hp"} <= set(slim["assumed"])


def test_a_side_is_one_side_in_any_letter_case():
    assert [each["side"] for each in fighters("Name,Side\nAda,Law\nBo,LAW")] == ["Law", "Law"]


def test_a_target_who_is_not_there_is_dropped_with_a_note():
    reading = read("Name,Target\nAda,bo\nBo,Cy")
    assert [each.get("target") for each in reading["fighters"]] == ["bo", None]
    assert reading["notes"] == ['Bo: cannot aim at "Cy"']


def test_a_quote_left_open_does_not_swallow_the_rest():
    with pytest.raises(SixgunError, match="line 2: a cell does not end"):
        read('Name,HP\n"Slim,4\nJim,5\n')


def test_a_formatted_cell_far_below_is_no_trouble():
    def far_below(sheet):
        sheet["A200000"].number_format = "0.00"

    assert len(names(as_workbook(ROWS, change=far_below))) == 2


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


def lying_about_its_size():
    packed = zipped("xl/styles.xml", b" " * 11_000_000)
    return packed.replace((11_000_000).to_bytes(4, "little"), (100).to_bytes(4, "little"))


REFUSED = {
    "Save it again": lying_about_its_size,
    "unpacks to over 10 MB": lambda: zipped("xl/sharedStrings.xml", b" " * 11_000_000),
    "holds too much": lambda: as_workbook([["Slim " * 6000] * 40]),
    "about 50,000 cells": lambda: zipped("xl/styles.xml", "<xf/>" * 200_000),
    "not an Excel workbook": lambda: zipped("word/document.xml", "Slim: 4hp"),
    "a damaged one": lambda: as_workbook(ROWS)[:2000],
    "is a PDF": lambda: b"%PDF-1.7 Slim: 4hp",
    "old or locked Office file": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not a text file": lambda: bytes(range(256)),
    "the most is 1 MB": lambda: "Slim: 4hp " * 110_000,
    "too many lines": lambda: "a\n" * 200_000,
    "found nobody": lambda: "Name,HP\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(cause):
    with pytest.raises(SixgunError, match=cause):
        read(REFUSED[cause]())
