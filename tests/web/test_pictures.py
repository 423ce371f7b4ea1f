"""Uploaded pictures: what is taken, what is kept of it, and who can fetch it."""

import json
import random
import sqlite3
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from unittest.mock import Mock

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from sixgun.core.errors import SixgunError
from sixgun.hosting.pictures import redrawn
from sixgun.referee.desk import Desk
from tests.web.hosting import pushed
from tests.web.pages import card, look_over, tap
from tests.web.scenes import scene, standoff

ZEKE = {"name": "Zeke", "side": "Gang", "hidden": True}


def drawn(colour="red", kind="PNG", size=(60, 40), mode="RGB", **saving):
    picture, file = Image.new(mode, size, colour), BytesIO()
    picture.save(file, kind, **saving)
    return file.getvalue()


def claiming(width, height):
    """A tiny PNG that says that it is this large."""
    png = drawn()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.fixture
def redraw(tmp_path):
    def read(data, use="ground"):
        (tmp_path / "upload").write_bytes(data)
        return redrawn(tmp_path / "upload", use, at_a_club=False).webp

    return read


@pytest.fixture
def table(host):
    """Its pictures are read on a thread, which starts sooner than a worker."""
    host.table.file_jobs._executor = ThreadPoolExecutor(1)
    host.do("open_scene", scene=standoff(ZEKE), seed=1)
    return host


def upload(table, data, use="face"):
    return table.referee("picture", content=data, params={"use": use})


def give(table, fighter, colour):
    picture = upload(table, drawn(colour)).json()["picture"]
    table.do("set_picture", fighter=fighter, picture=picture)
    return picture


def can_fetch(table, token, picture):
    answer = table.call(token, "picture", params={"picture": picture})
    assert answer.status_code in (200, 404)
    return answer.is_success


def pictures(view):
    return {each["name"]: each["picture"] for each in view["fighters"] if "picture" in each}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_sideways_photo_comes_upright_with_no_location(redraw, kind):
    exif, photo, file = Image.Exif(), Image.new("RGB", (80, 40), "blue"), BytesIO()
    exif[ExifTags.Base.Orientation] = 6  # the left of the file is the top of the photo
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: "Tombstone"}
    photo.paste("red", (0, 0, 40, 40))
    photo.save(file, kind, exif=exif.tobytes(), xmp=b"<x>Tombstone</x>", comment="Tombstone")
    assert b"Tombstone" in file.getvalue()
    webp = redraw(file.getvalue())
    kept = Image.open(BytesIO(webp))
    assert kept.size == (40, 80)
    assert kept.getpixel((20, 10))[0] > 200 and kept.getpixel((20, 70))[2] > 200
    assert b"Tombstone" not in webp and not kept.getexif()


@pytest.mark.parametrize(
    ("data", "pixel"),
    [
        (drawn(0x8000, mode="I;16"), (128, 128, 128, 255)),
        (drawn(1, mode="1"), (255, 255, 255, 255)),
        (drawn((0, 255, 255, 0), "JPEG", mode="CMYK"), (255, 0, 0, 255)),
        (drawn((0, 0, 0, 0), mode="RGBA"), (0, 0, 0, 0)),
        (drawn(0, mode="P", transparency=0), (0, 0, 0, 0)),
    ],
    ids=["16 bits", "1 bit", "CMYK", "clear", "clear palette"],
)
def test_a_picture_keeps_its_colours_however_it_was_saved(redraw, data, pixel):
    face = Image.open(BytesIO(redraw(data, "face"))).convert("RGBA")
    assert face.size == (256, 256)
    assert face.getpixel((99, 99)) == pytest.approx(pixel, abs=4)


def test_a_large_ground_is_scaled_down_in_proportion(redraw):
    assert Image.open(BytesIO(redraw(drawn(size=(6400, 200))))).size == (2560, 80)


def test_an_encoder_that_runs_out_of_memory_says_so(redraw, monkeypatch):
    data = drawn()
    monkeypatch.setattr(Image.Image, "save", Mock(side_effect=ValueError("encoding error 1")))
    with pytest.raises(MemoryError):  # which a table's queue of jobs puts in words
        redraw(data)


def test_any_damage_is_read_or_refused_in_words(redraw):
    dice, exif = random.Random(1), Image.Exif()
    exif.update({ExifTags.Base.Orientation: 8, ExifTags.Base.Make: "Kodak", 282: 72.0})
    for kind in ("JPEG", "PNG", "WEBP") * 60:
        data = bytearray(drawn(kind=kind, exif=exif))
        for _ in range(2):
            data[dice.randrange(len(data))] = dice.randrange(256)
        with suppress(SixgunError):
            assert redraw(data).startswith(b"RIFF")


def test_what_is_too_large_damaged_or_no_picture_is_refused_and_nothing_is_kept(table):
    before = table.campaign.read_bytes()
    for data, status, cause in [
        (b"", 400, "PNG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", 400, "PNG"),
        (drawn(kind="GIF"), 400, "PNG"),
        (drawn()[:60], 400, "damaged"),
        (claiming(8000, 8000), 413, "50 megapixels"),
        (claiming(60_000, 60_000), 413, "50 megapixels"),
        (claiming(1, 40_000_000), 413, "30,000"),
        (bytes(21 * 2**20), 413, "20 MB"),
    ]:
        answer = upload(table, data)
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True)
    assert table.campaign.read_bytes() == before


def test_a_picture_is_kept_once_outside_steps_and_pushes_and_goes_with_a_download(table, tmp_path):
    noise = BytesIO()
    Image.effect_noise((400, 300), 80).save(noise, "PNG")
    with table.socket(table.keys.screen, "?changes=1") as screen:
        pushed(screen)
        first, second = (upload(table, noise.getvalue(), "ground").json() for _ in range(2))
        assert (first, first["pixels"], pushed(screen)) == (second, [400, 300], [])
        ground = {"picture": first["picture"], "at": [-5, 0], "size": [40, 30]}
        table.do("set_ground", ground=ground)
        assert [len(each) < 150 for each in pushed(screen)] == [True]
    copy = tmp_path / "copy.sixgun"
    copy.write_bytes(table.referee("campaigns/download").content)
    with Desk(copy) as desk, closing(sqlite3.connect(copy)) as file:
        assert desk.view()["scene"]["ground"] == ground
        assert len(desk.picture(ground["picture"])) > 20_000
        assert file.execute("SELECT count(*) FROM pictures").fetchone() == (1,)
        assert len(json.dumps(desk.history.latest(1)[0].events)) < 150
        with file:
            file.execute("UPDATE pictures SET webp = x'00'")
        assert desk.picture(ground["picture"]) is None  # and play goes on without it


def test_a_player_can_fetch_only_what_she_sees_now(table):
    hidden, seen = give(table, "Zeke", "black"), give(table, "Dutch", "white")
    unused = upload(table, drawn("green")).json()["picture"]
    ada, keys = table.sit("Ada"), table.keys
    for token in (ada, keys.screen, keys.invitation):
        assert [can_fetch(table, token, p) for p in (seen, hidden, unused)] == [True, False, False]
        assert hidden not in json.dumps(table.view(token))
    assert all(can_fetch(table, keys.referee, each) for each in (seen, hidden, unused))
    assert table.play(ada, "set_picture", fighter="Ada", picture=hidden).status_code == 422
    table.do("set_values", fighter="Zeke", values={"hidden": False})
    assert can_fetch(table, ada, hidden)
    table.referee("undo", {})
    assert not can_fetch(table, ada, hidden)


def test_a_player_sends_a_picture_for_her_own_fighter_only(table):
    ada, photo = table.sit("Ada"), drawn(size=(900, 600), compress_level=0)

    def send(token, fighter):
        return table.call(token, "seat/picture", content=photo, params={"fighter": fighter})

    assert [send(ada, name).status_code for name in ("Boone", "Zeke", "Nobody")] == [403] * 3
    assert not send(table.keys.invitation, "Ada").is_success
    assert not table.call(ada, "picture", params={"picture": "0" * 20}).is_success
    assert send(ada, "Ada").is_success
    assert list(pictures(table.view(table.keys.screen))) == ["Ada"]
    table.call(ada, "seat/picture/remove", {}, params={"fighter": "Ada"})
    assert pictures(table.view()) == {}


def test_at_a_club_pictures_are_read_in_a_worker_and_count_against_the_room(new_club, monkeypatch):
    monkeypatch.setattr(Image, "open", None)  # in this process
    table, noise = new_club(megabytes=1).new_table(), BytesIO()
    Image.effect_noise((1500, 1500), 120).save(noise, "PNG", compress_level=0)
    assert upload(table, drawn()).is_success
    refusal = upload(table, noise.getvalue(), "ground")
    assert (refusal.status_code, "room" in refusal.json()["detail"]) == (400, True)


def test_a_table_that_is_full_of_old_pictures_clears_them_out_and_plays_on(new_club):
    table = new_club(megabytes=1).new_table()
    table.do("open_scene", scene=standoff(ZEKE), seed=1)
    add = table.table.desk.add_picture
    shelved, worn = add(b"shelved"), add(b"worn")
    table.do("set_picture", fighter="Zeke", picture=shelved)
    table.do("shelve_scene", name="Later")
    table.do("set_picture", fighter="Zeke", picture=add(old := bytes(800_000)))
    table.do("set_picture", fighter="Zeke", picture=worn)
    with pytest.raises(SixgunError, match="room"):
        add(old + b"another")
    assert table.referee("campaigns/clear-pictures", {}).is_success
    new = add(old + b"another")
    assert all(can_fetch(table, table.keys.referee, each) for each in (shelved, worn, new))
    assert table.referee("undo", {}).is_success
    assert not can_fetch(table, table.keys.referee, pictures(table.view())["Zeke"])


def test_a_picture_follows_its_owner_and_goes_to_no_namesake(table):
    ada, _ = give(table, "Ada", "red"), give(table, "Dutch", "blue")
    table.do("rename", fighter="Ada", to="Adeline")
    table.do("end_scene")
    table.do("open_scene", scene=scene("odd", {"name": "Adeline"}, {"name": "Dutch"}))
    assert pictures(table.view()) == {"Adeline": ada}


def test_a_prepared_scene_keeps_its_pictures_in_secret_and_its_file_leaves_them_out(table):
    face, land = (upload(table, drawn(each)).json()["picture"] for each in ("tan", "gold"))
    ground = {"picture": land, "at": [0, 0], "size": [60, 40]}
    cast = {"name": "Kid", "keep": True}, {"name": "Cook"}

    def edit(name, *commands):
        table.do("edit_shelved", name=name, commands=commands)
        return table.referee("shelf/scene", params={"name": name}).json()["view"]

    for name in ("Ranch", "Mine"):
        table.do("shelve_scene", name=name, scene=scene("odd", *cast))
    edit("Ranch", *({"do": "set_picture", "fighter": f["name"], "picture": face} for f in cast))
    edit("Ranch", {"do": "set_ground", "ground": ground})
    view = edit("Ranch", {"do": "rename", "fighter": "Cook", "to": "Cookie"})
    assert (pictures(view), view["scene"]["ground"]) == ({"Kid": face, "Cookie": face}, ground)
    assert pictures(edit("Mine", {"do": "set_scene", "values": {"title": "Deep"}})) == {"Kid": face}
    assert not any(can_fetch(table, table.keys.screen, each) for each in (face, land))

    text = table.referee("shelf/file", params={"name": "Ranch"}).text
    assert text.startswith("#") and face not in text and land not in text
    assert table.referee("shelf/file", content=text).is_success

    table.do("add_shelved", name="Ranch")
    assert pictures(table.view()) == {"Kid": face, "Cookie": face}
    table.do("set_picture", fighter="Kid", picture=None)
    table.do("end_scene")
    table.do("open_shelved", name="Ranch")
    assert pictures(table.view()) == {"Cookie": face}  # the kept come as the campaign has them
    assert all(can_fetch(table, table.keys.screen, each) for each in (face, land))
    table.do("shelve_scene", name="Again")
    view = edit("Again", {"do": "set_scene", "values": {"title": "Again"}})
    assert (pictures(view), view["scene"]["ground"]) == ({"Cookie": face}, ground)


def test_the_pages_send_a_face_from_a_phone_and_from_the_referee_and_draw_it(table, pages):
    def send(page, data, label="Use a picture"):
        file = {"name": "me.png", "mimeType": "image/png", "buffer": data}
        page.get_by_label(label).set_input_files(file)

    phone, referee = pages.phone("Ada"), pages.referee(odds=False)
    tap(phone, "Sheet: Ada")
    phone.get_by_text("Change the face").tap()
    pages.excused.append("400")
    send(phone, b"not a picture")
    expect(phone.get_by_role("dialog").get_by_role("alert")).to_contain_text("PNG")
    send(phone, drawn())
    expect(card(referee, "Ada").locator('image[href^="blob:"]')).to_be_attached()
    look_over(phone)
    tap(phone, "Remove the picture")
    expect(card(referee, "Ada").locator("image")).to_have_count(0)
    assert table.referee("campaigns/clear-pictures", {}).is_success
    pages.excused.append("404")
    with phone.expect_response(lambda answer: answer.status == 404):
        assert table.referee("undo", {}).is_success
        phone.reload()
    tap(phone, "Sheet: Ada")
    phone.get_by_text("Change the face").tap()
    send(phone, drawn(), "Another picture")
    expect(card(phone, "Ada").locator('image[href^="blob:"]')).to_be_attached()
    tap(referee, "Rule on Dutch")
    referee.get_by_text("Change the face").click()
    first, uploads = [], "**/api/referee/picture?*"
    referee.route(uploads, lambda route: route.continue_() if first else first.append(route))
    with referee.expect_request(uploads):
        send(referee, drawn("green"))
    send(referee, drawn("blue"))  # second thoughts, while the first is still on its way
    blue = upload(table, drawn("blue")).json()["picture"]
    with referee.expect_request(lambda sent: blue in sent.url):
        first[0].continue_()
    assert pictures(table.view())["Dutch"] == blue
    expect(card(phone, "Dutch").locator('image[href^="blob:"]')).to_be_attached()
