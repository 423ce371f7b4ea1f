import csv
import datetime
import io
import sys
import zipfile

import openpyxl
import pytest
import xlwt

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


def as_old_workbook(rows):
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Gang")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    book.save(out)
    return out.getvalue()


def as_open_document(rows, repeats=1):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        opening = f'office:value-type={kind} table:number-columns-repeated="{min(repeats, 900)}"'
        return f"<table:table-cell {opening}><text:p>{value}</text:p></table:table-cell>"

    opening = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{opening}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<a><table:table table:name="G">{body}</table:table></a>')
    return out.getvalue()


def as_strict(workbook):
    usual, strict = b"schemas.openxmlformats.org/%s/2006/", b"purl.oclc.org/ooxml/%s/"
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for schema in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(usual % schema, strict % schema)
            new.writestr(name, part)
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
    "Excel 97": as_old_workbook(ROWS),
    "OpenDocument": as_open_document(ROWS),
    "Strict workbook": as_strict(as_workbook(ROWS)),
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


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "utf-8") for name in ("Иван", "李明", "🤠 Tex", "Łukasz")),
        *((name, "cp1252") for name in ("Zoë Müller", "Ángel", "Señor Muñoz")),
        ("李明", "utf-16-le"),
    ],
)
def test_a_name_keeps_its_letters(name, encoding):
    assert names(f"Name;HP;DEX\r\n{name};4;12\r\nSlim;3;9\r\n".encode(encoding)) == [name, "Slim"]


def test_a_player_column_may_name_the_players_who_are_then_allies():
    people = fighters("Name,HP,Player\nJosie,4,Dana\nEli,5,yes\nFaro,3,NPC\nIke,2,\nBo,2,no")
    assert [each.get("player", False) for each in people] == [True, True, False, False, False]
    assert [each.get("side") for each in people] == ["The Party", "The Party", None, None, None]
    assert people[0]["note"] == "Player: Dana"


def test_a_side_column_is_kept_for_players():
    assert one("Name,Side,Player\nJosie,Law,yes")["side"] == "Law"


def test_columns_for_places_orders_and_notes():
    guard = one("Name,HP,Place,Waits,Flees at,Notes,Mood\nGuard,4,Lobby,yes,2,Owes Faro.,sour")
    assert (guard["place"], guard["waits"], guard["flees_at"]) == ("Lobby", True, 2)
    assert guard["note"] == "Owes Faro. Mood: sour"


def test_a_hidden_sheet_is_not_read():
    def hide(sheet):
        sheet.sheet_state = "hidden"

    assert names(as_workbook(ROWS[:2], [ROWS[0], ROWS[2]], change=hide)) == ["José Núñez"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it takes gigabytes before it stops")
@pytest.mark.parametrize("corner", ["CV900000", "XFD1048576", "repeated"])
def test_a_small_workbook_that_would_fill_the_memory_is_refused(corner):
    def far_off(sheet):
        sheet[corner] = "x"

    repeated = corner == "repeated"
    book = as_open_document([["x"]], 100_000) if repeated else as_workbook(ROWS, change=far_off)
    with pytest.raises(SixgunError, match="holds too much"):
        read(book)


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


def test_a_count_below_nothing_is_refused():
    with pytest.raises(SixgunError, match='"Slim": -1 are too few'):
        read("Name,HP,Count\nSlim,4,-1\n")


def test_a_name_that_begins_with_a_number_in_words_is_one_person():
    roster = "Name,HP\nTwo Moons,6\n2 Bandits,4\nTwo mules,5\n"
    assert names(roster) == ["Two Moons", "Bandit 1", "Bandit 2", "Mule 1", "Mule 2"]
    assert names("Two Moons (1): 6hp") == ["Two Moons"]
    reading = read("Two Moons: 6hp")
    assert "name" in reading["fighters"][0]["assumed"]
    assert "Two Moons (1)" in reading["notes"][0]


@pytest.mark.parametrize("tick", ["x", "X", "✓", "yes", "Hidden"])
def test_a_tick_is_a_yes(tick):
    ike, bob = fighters(f"Name,HP,Hidden\nIke,4,{tick}\nBob,3,")
    assert (ike["hidden"], "hidden" in bob) == (True, False)


def test_a_weapon_of_none_is_no_weapon():
    ike, bob = fighters("Name,HP,Weapon,Backup\nIke,4,none,\nBob,3,,none")
    assert (ike["weapon"], "weapon" in ike["assumed"], "note" in ike) == ("none", False, False)
    assert "weapon" in bob["assumed"]
