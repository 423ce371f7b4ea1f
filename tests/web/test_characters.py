"""Players' own characters, through the API: offered, accepted, kept up and taken home."""

import pytest

from sixgun.referee.commands import characters
from tests.campaign.builders import fighter, posse

TICKET = "a ticket of hers"
JOSIE = "Josie Vane: level 3, hp 13, DEX 15, AC 8, Winchester, Bowie knife (d4). Owes Tom $40."


def draft(host, text):
    return host.call(host.keys.invitation, "seat/character", {"text": text}).json()


def offer(host, sheet, ticket=TICKET):
    return host.call(host.keys.invitation, "seat/offer", {"ticket": ticket, "sheet": sheet})


def state(host):
    return host.call(host.keys.invitation, "seat/offer", params={"ticket": TICKET}).json()


def papers(host, seat):
    return host.call(seat, "seat/papers").json()[0]


def values(host, name):
    return host.referee("fighter", params={"name": name}).json()["values"]


@pytest.fixture
def host(host):
    host.do("open_scene", scene=posse("arizona"))
    return host


def test_she_waits_unseen_until_the_referee_accepts_her_into_the_party(host):
    before = host.view(host.keys.screen), host.view(host.keys.invitation)
    made = draft(host, JOSIE)
    for _ in range(2):
        assert offer(host, made["sheet"]).status_code == 200
    assert (host.view(host.keys.screen), host.view(host.keys.invitation)) == before
    assert host.view()["referee"]["offers"] == ["Josie Vane"]
    assert host.referee("offers").json()[0]["shown"] == made["shown"]
    assert state(host)["state"] == "waiting"
    host.do("accept_character", ticket=TICKET)
    assert state(host) == {"state": "accepted", "name": "Josie Vane", "reason": ""}
    stored = values(host, "Josie Vane")
    assert (stored["side"], stored["player"], stored["hp"], stored["note"]) == (
        "Law",
        True,
        13,
        None,
    )
    assert "Owes Tom" in papers(host, host.sit("Josie Vane"))["notes"]


def test_a_player_cannot_give_herself_a_part_or_take_over_a_kept_npc(host):
    host.do("add_fighters", fighters=[fighter("Bart", keep=True, hidden=True, hp=30)])
    sheet = {"name": "bart", "side": "Gang", "hidden": True, "keep": True, "target": "Ada"}
    assert (
        offer(host, sheet).json() == offer(host, sheet | {"name": "Nobody"}, "another one").json()
    )
    accept = {"do": "accept_character", "ticket": TICKET, "update": True}
    assert "already has a" in host.referee("commands", {"commands": [accept]}).json()["detail"]
    host.do("accept_character", ticket=TICKET, values={"name": "Little Bart"})
    stored = values(host, "Little Bart")
    assert [stored[key] for key in ("side", "hidden", "keep", "target")] == [
        "Law",
        False,
        False,
        None,
    ]


def test_she_is_sent_back_with_a_reason_and_may_try_again(host):
    offer(host, {"name": "Hercules", "hp": 900})
    host.do("refuse_character", ticket=TICKET, reason="Level 1, please.")
    assert state(host) == {"state": "refused", "name": "Hercules", "reason": "Level 1, please."}
    offer(host, draft(host, None)["sheet"])
    assert state(host)["state"] == "waiting"


def test_her_notes_are_her_own_and_no_undo_takes_them(host):
    ada, boone = host.sit("Ada"), host.sit("Boone")
    host.do("set_values", fighter="Ada", values={"note": "Is the traitor."})
    host.do("resolve", pace="beat")
    others = host.view(boone), host.view(host.keys.screen)
    host.play(ada, "edit_own", fighter="Ada", gear="rope, $12", notes="<b>Trust</b>\nnobody")
    assert (host.view(boone), host.view(host.keys.screen)) == others
    assert host.play(boone, "edit_own", fighter="Ada", notes="Mine").status_code == 403
    assert host.play(ada, "edit_own", fighter="Ada", hp=99).status_code == 422
    host.do("resolve")
    assert papers(host, ada)["gear"] == "rope, $12"
    assert "traitor" not in str(papers(host, ada)) + str(host.referee("paper").json()["characters"])
    host.referee("undo", {"steps": 3})
    assert papers(host, ada)["notes"] == "<b>Trust</b>\nnobody"
    assert values(host, "Ada")["note"] == "Is the traitor."


def test_her_sheet_goes_home_and_pastes_back_whole_at_another_table(host, new_host):
    offer(host, draft(host, JOSIE)["sheet"])
    host.do("accept_character", ticket=TICKET)
    host.do("set_values", fighter="Josie Vane", values={"hp": 6, "hand": "left"})
    host.do("set_values", fighter="Josie Vane", values={"crippled": ["right leg", "left arm"]})
    host.do("set_condition", fighters=["Josie Vane"], text="one eye")
    seat = host.sit("Josie Vane")
    host.play(seat, "edit_own", fighter="Josie Vane", gear="rope: 40'", notes='One.\n\n"Two": é #3')
    assert "Referee" not in papers(host, seat)["text"]
    other = new_host()
    other.do("open_scene", scene=posse("arizona"))
    offer(other, draft(other, papers(host, seat)["text"])["sheet"])
    other.do("accept_character", ticket=TICKET)
    assert values(other, "Josie Vane") == values(host, "Josie Vane")
    assert papers(other, other.sit("Josie Vane")) == papers(host, seat)


def test_a_levelled_up_sheet_updates_her_character(host):
    host.do("set_values", fighter="Ada", values={"hp": "-3", "dollars": 70, "morale": 11})
    offer(host, draft(host, "Ada: level 2, hp 25, DEX 14")["sheet"])
    (waiting,) = host.referee("offers").json()
    assert waiting["namesake"]["name"] == "Ada"
    host.do("accept_character", ticket=TICKET, update=True)
    offer(host, {"name": "Ada"}, "another ticket")
    assert host.referee("offers").json()[0]["namesake"] == waiting["overwritten"]
    assert (values(host, "Ada")["max_hp"], len(host.view()["fighters"])) == (25, 5)


def test_limits_are_stated(host, monkeypatch):
    monkeypatch.setattr(characters, "MOST_WAITING", 1)
    offer(host, {"name": "One"})
    assert "waiting already" in offer(host, {"name": "Two"}, "another one").json()["detail"]
    assert "the most is 10000 characters" in draft(host, "x" * 10_001)["detail"]
    long = host.play(host.sit("Ada"), "edit_own", fighter="Ada", notes="x" * 4001)
    assert "too long: the most is 4" in long.json()["detail"]


def test_only_an_invitation_offers_and_only_the_referee_sees_prep(host):
    assert (
        host.call(host.keys.screen, "seat/offer", {"ticket": TICKET, "sheet": {}}).status_code
        == 403
    )
    for path in ("shelf", "shelf/scene?name=x", "shelf/file?name=x", "stock", "offers", "paper"):
        assert host.call(host.keys.invitation, f"referee/{path}").status_code == 403


def test_a_dead_character_is_not_updated_by_a_new_one_of_her_name(host):
    host.do("set_values", fighter="Ada", values={"status": "dead"})
    offer(host, {"name": "Ada"})
    accept = {"do": "accept_character", "ticket": TICKET, "update": True}
    assert "is dead" in host.referee("commands", {"commands": [accept]}).json()["detail"]
    assert state(host)["state"] == "waiting"


def test_a_secret_condition_is_on_neither_her_sheet_nor_her_card(host):
    host.do("set_condition", fighters=["Ada"], text="poisoned", secret=True)
    shown = papers(host, host.sit("Ada")), host.referee("paper").json()["characters"]
    assert "poisoned" not in str(shown)


def test_an_update_gives_the_weapons_shown_and_takes_no_wound_condition_or_note(host):
    had = {"hp": 5, "crippled": ["left leg"], "gear": "rope", "note": "Is the traitor."}
    host.do("set_values", fighter="Boone", values=had)
    host.do("set_condition", fighters=["Boone"], text="poisoned", secret=True)
    host.do("edit_own", fighter="Boone", notes="My diary.")
    sheet = {"name": "Boone", "hp": 19, "max_hp": 22, "conditions": ["deaf"], "note": "Level 2!"}
    offer(host, sheet)
    host.do("accept_character", ticket=TICKET, update=True)
    now = values(host, "Boone")
    assert {key: now[key] for key in (*had, "backup")} == had | {"hp": 7, "backup": []}
    assert now["conditions"] == [{"name": "poisoned", "secret": True}, "deaf"]
    assert papers(host, host.sit("Boone"))["notes"] == "My diary.\nLevel 2!"
    host.do("add_fighters", fighters=[{"name": "Boone", "note": "Tall."}], update=True)
    assert values(host, "Boone")["note"] == "Is the traitor.\nTall."


def test_a_new_character_has_neither_the_notes_nor_the_seat_of_a_retired_namesake(host):
    old_seat = host.sit("Ada")
    host.play(old_seat, "edit_own", fighter="Ada", notes="I shot Boone's brother.")
    host.do("end_scene")
    host.do("retire", fighter="Ada")
    host.do("add_fighters", fighters=[fighter("Ada", player=True)])
    assert papers(host, host.sit("Ada"))["notes"] == ""
    assert host.view(old_seat)["seat"] == []
    host.referee("undo", {"steps": 2})
    assert papers(host, old_seat)["notes"] == "I shot Boone's brother."


def test_she_is_told_what_is_left_out_of_her_paste_and_not_what_her_notes_keep(host):
    made = draft(host, "Jo: hp 5, revolver, a limp")
    assert (made["shown"]["note"], made["remarks"]) == ("a limp", [])
    (remark,) = draft(host, "Jo: hp 5, revolver, hidden, flees at 2")["remarks"]
    assert "hidden" in remark and "flees at" in remark
