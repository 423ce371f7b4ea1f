"""No player's character is lost, overwritten or turned on her friends; and who is here."""

import random

import pytest

from sixgun.core.errors import SixgunError
from sixgun.reading.scenes import scene_keys
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.prep.offers import own_notes
from sixgun.referee.prep.player_views import character_draft, own_papers
from sixgun.referee.step import THE_TABLE, Stale, Viewer
from tests.campaign.builders import fighter, lines, posse, scene, who
from tests.campaign.walk import GAMES, Referee

STREET = c.OpenStreet(rules="arizona")
TICKET, ANOTHER = "a ticket of hers", "a ticket of his"
BART = fighter("Bart", "Gang", hp=12, keep=True)
PLACES = [{"name": "Street"}, {"name": "Jail", "at": [20, 0]}]


@pytest.fixture
def desk(new_desk):
    """Ada and Boone are the party, on the side "Law", between scenes."""
    desk = new_desk(posse("arizona"))
    desk.do(c.EndScene())
    return desk


def sides(desk):
    return {each.name: each.side for each in desk.game.cast.values()}


def shelve(desk, name, *fighters, **keys):
    return desk.do(c.ShelveScene(name=name, scene=scene("arizona", *fighters, **keys)))


def notes(desk, name):
    return own_notes(desk.game, desk.prep, who(desk, name).id)


def send_in(desk, sheet, ticket=TICKET, **how):
    desk.do(c.OfferCharacter(ticket=ticket, sheet=sheet))
    return desk.do(c.AcceptCharacter(ticket=ticket, **how))


def meddling(dice, referee, rules):
    """Any command of the walk, and often one that bears on who is kept."""
    name = dice.choice(referee.names)
    marks = {
        key: dice.random() < 0.3 for key in dice.sample(["player", "keep"], dice.randint(1, 2))
    }
    if dice.random() < 0.7:
        return referee.command()
    return dice.choice(
        [
            c.SetValues(fighter=name, values=marks),
            c.SetValues(fighter=name, values=marks),
            c.BringIn(fighters=[name], values=marks),
            c.AddFighters(fighters=[fighter(name, **marks)], update=dice.random() < 0.5),
            c.OpenScene(scene=scene(rules, fighter(name, **marks), BART), same_players=False),
            c.EndScene(),
            c.OpenStreet(rules=rules),
        ]
    )


@pytest.mark.usefixtures("seeded_secret")
@pytest.mark.parametrize("seed", range(4))
def test_nothing_but_retiring_takes_a_player_character_out_of_the_campaign(seed, new_desk):
    rules, dice = GAMES[seed % 2], random.Random(seed)
    desk, played = new_desk(posse(rules)), {"Ada", "Boone"}
    for _ in range(120):
        command, before = meddling(dice, Referee(dice, desk, rules), rules), desk.game
        try:
            desk.do(command)
        except SixgunError:
            continue
        kept = {each.id for each in desk.game.fighters if each.kept}
        if command.do == "retire":
            assert {before.find(key).name for key in played - kept} <= {command.fighter}
            played &= kept
        assert played <= kept, command
        played |= {each.id for each in desk.game.fighters if each.player}
    assert desk.game.scene.number > 3


def test_one_who_is_no_longer_played_stays_on_the_roster_until_retired(desk):
    desk.do(STREET, c.SetValues(fighter="Ada", values={"player": False, "hp": 7}))
    desk.do(c.SetValues(fighter="Ada", values={"keep": False}), c.EndScene(), STREET)
    assert [*sides(desk)] == ["Boone"]
    desk.do(c.SetValues(fighter="Ada", values={"player": True}), STREET)
    assert (who(desk, "Ada").hp, sides(desk)["Ada"]) == (7, "Law")


def test_a_second_take_out_does_not_retire_her(desk):
    out = c.Retire(fighter="Ada", for_good=False)
    desk.do(STREET, out)
    with pytest.raises(Stale):
        desk.do(out)


@pytest.mark.parametrize("from_the_shelf", [False, True])
def test_an_examples_hero_is_a_guest_until_he_is_asked_along(desk, from_the_shelf):
    keys = dict(scene_keys("high-noon"))
    desk.do(c.ShelveScene(name="Noon", scene=keys))
    desk.do(c.OpenShelved(name="Noon") if from_the_shelf else c.OpenScene(scene=keys))
    desk.do(c.EndScene(), STREET)
    assert sides(desk) == {"Ada": "Law", "Boone": "Law"}
    desk.do(c.SetHere(fighters=["Sheriff Lucero"], here=True), c.EndScene(), STREET)
    assert sides(desk) == dict.fromkeys(["Ada", "Boone", "Sheriff Lucero"], "Law")


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("next_scene", [c.OpenShelved(name="Two"), STREET])
def test_a_side_that_one_scene_gave_him_ends_with_it(desk, alone, next_scene):
    desk.do(*[c.Retire(fighter="Boone")] * alone)
    shelve(desk, "One", fighter("Ada", "Gang"), BART, fighter("Judge"))
    shelve(desk, "Two", fighter("Thug", "Gang"))
    desk.do(c.OpenShelved(name="One"))
    assert sides(desk)["Ada"] == "Gang"
    desk.do(c.EndScene(), next_scene)
    assert {f.side for f in desk.game.cast.values() if f.player} == {"Law"}


def test_a_turncoat_of_the_first_night_comes_back_to_the_party(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetValues(fighter="Ada", values={"side": "Gang"}), c.EndScene(), STREET)
    assert sides(desk) == {"Ada": "Law", "Boone": "Law"}


def test_the_party_takes_a_new_side_from_the_roster(desk):
    desk.do(STREET, c.EndScene())
    desk.do(*(c.SetValues(fighter=n, values={"side": "Daltons"}) for n in ("Ada", "Boone")), STREET)
    assert set(sides(desk).values()) == {"Daltons"}


def test_a_borrowed_villain_follows_edits_made_in_any_scene(desk):
    shelve(desk, "One", BART)
    shelve(desk, "Two", fighter("Thug", "Gang"), place=PLACES)
    part = [
        c.BringIn(fighters=["Bart"], values={"place": "Jail"}),
        c.SetValues(fighter="Thug", values={"target": "Bart"}),
    ]
    desk.do(c.EditShelved(name="Two", commands=part))
    harder = c.SetValues(fighter="Bart", values={"max_hp": 30, "hp": 30, "side": "Mob"})
    desk.do(c.EditShelved(name="One", commands=[harder, c.Rename(fighter="Bart", to="Lyle")]))
    desk.do(c.OpenShelved(name="Two"))
    lyle = who(desk, "Lyle")
    assert (lyle.hp, lyle.side, lyle.place) == (30, "Gang", "Jail")
    assert who(desk, "Thug").target == lyle.id


def test_an_undone_acceptance_waits_again_and_keeps_its_seat_from_others(desk):
    send_in(desk, {"name": "Kid", "note": "Hers."})
    hers = who(desk, "Kid").id
    desk.undo()
    with Desk(desk.path) as restarted:
        assert restarted.view()["referee"]["offers"] == ["Kid"]
    send_in(desk, {"name": "Kid"}, ANOTHER)
    assert (who(desk, "Kid").id != hers, notes(desk, "Kid")) == (True, "")
    desk.undo()
    desk.do(c.AcceptCharacter(ticket=TICKET))
    assert (who(desk, "Kid").id, notes(desk, "Kid")) == (hers, "Hers.")


@pytest.mark.parametrize("seated", [False, True])
def test_an_update_changes_the_line_of_notes_that_was_changed_and_undo_puts_it_back(desk, seated):
    desk.seats = lambda: [("Ada",)] * seated
    desk.do(c.EditOwn(fighter="Ada", notes="Born in Ohio.\nOwes Tom $40.\nHates mules.\nLater."))
    before = notes(desk, "Ada")
    send_in(
        desk, {"name": "Ada", "note": "Born in Ohio.\nOwes Tom $10.\nHates mules."}, update=True
    )
    assert notes(desk, "Ada") == "Born in Ohio.\nOwes Tom $10.\nHates mules.\nLater."
    desk.undo()
    assert notes(desk, "Ada") == before


def test_a_sheet_that_comes_home_with_an_empty_purse_empties_hers(desk):
    (papers,) = own_papers(desk, Viewer(seat=(who(desk, "Ada").id,)))
    desk.do(c.SetValues(fighter="Ada", values={"dollars": 70}))
    send_in(desk, character_draft(desk, papers["text"])["sheet"], update=True)
    assert who(desk, "Ada").dollars == 0


@pytest.mark.parametrize("seated", [False, True])
def test_the_referee_is_told_when_a_phone_will_not_show_her_answer(desk, seated):
    send_in(desk, {"name": "Kid", "hp": 900})
    seats = [(who(desk, "Kid").id if seated else "Ada",)]
    desk.seats = lambda: seats
    desk.undo()
    assert bool(desk.do(c.RefuseCharacter(ticket=TICKET, reason="Level 1, please."))) == seated


def test_a_seated_player_is_not_shown_the_notes_of_a_stranger_of_her_name(desk):
    desk.seats = lambda: [("Ada",)]
    desk.do(c.EditOwn(fighter="Ada", notes="Born in Ohio."))
    assert send_in(desk, {"name": "Ada", "note": "I am a Pinkerton."}, update=True)
    assert notes(desk, "Ada") == "Born in Ohio."


@pytest.mark.parametrize("next_scene", [c.OpenShelved(name="Bar"), STREET])
def test_those_left_in_jail_stay_away_with_their_wounds_until_they_are_back(desk, next_scene):
    shelve(desk, "Bar", BART)
    desk.do(c.SetValues(fighter="Ada", values={"status": "yielded", "hp": 5}))
    members = desk.view()["referee"]["party"]["members"]
    assert [each["maybe_taken"] for each in members] == [True, False]
    desk.do(c.SetHere(fighters=["Ada"], here=False))
    for _ in range(2):
        desk.do(next_scene)
        assert [name for name in sides(desk) if name != "Bart"] == ["Boone"]
        assert [card["hp"] for card in desk.view(desk.seat("Ada"))["seat"]] == [5]
        desk.do(c.EndScene())
    desk.do(c.SetHere(fighters=["Ada"], here=True), next_scene)
    assert (sides(desk)["Ada"], who(desk, "Ada").hp) == ("Law", 5)


def test_one_who_turns_up_after_all_has_her_part_and_is_in_the_odds_only_then(desk):
    shelve(desk, "Jail", BART, fighter("Ada", "Law", place="Jail"), place=PLACES)
    desk.do(c.SetHere(fighters=["Ada"], here=False))
    assert "Ada" not in desk.rehearsal("Jail").scene().start.fighters
    desk.do(c.OpenShelved(name="Jail"), c.PutAt(fighters=["Boone"], place="Street"))
    desk.do(c.SetHere(fighters=["Ada"], here=True))
    assert who(desk, "Ada").place == "Jail"


def test_joining_and_retiring_are_in_the_log(desk):
    before = len(lines(desk, THE_TABLE))
    send_in(desk, {"name": "Kid"})
    desk.do(c.AddFighters(fighters=[BART]), c.Retire(fighter="Bart"), c.Retire(fighter="Ada"))
    joins, retires = lines(desk, THE_TABLE)[-2:]
    assert ("Kid" in joins, "Ada" in retires, before) == (True, True, 0)


def test_what_happens_before_round_1_is_under_its_own_scene(new_desk):
    desk = new_desk(posse("odd", title="First"))
    desk.do(c.Resolve(), c.EndScene(), c.OpenScene(scene=posse("odd", title="Second")))
    desk.do(c.SetCondition(fighters=["Ada"], text="drunk"))
    desk.do(c.Hurt(fighter="Ada", damage=1, reason="a mule"))
    for _ in range(2):
        told = lines(desk)
        assert told.count("Second") == 1
        assert all(word in " ".join(told[told.index("Second") :]) for word in ("drunk", "mule"))
        desk.do(c.Resolve())
