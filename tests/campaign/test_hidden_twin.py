"""A hidden fighter who only passes or holds fire changes no byte that players are sent."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE
from tests.campaign.builders import all_seen_by, asked, fighter, lines, posse, story, who
from tests.campaign.walk import A_FEW_WALKS, GAMES, PLACE_NAMES, SIDES, Referee

HIS_MARK = "the one who is not in the other game"


class Twins:
    def __init__(self, dice, rules, plain, haunted):
        self.dice, self.rules, self.plain, self.haunted = dice, rules, plain, haunted
        self.heads = {0: 0}  # the step of the haunted game for each of the plain one

    def step(self):
        if self.plain.history.head and self.dice.random() < 0.06:
            self._undo(new_dice=self.dice.random() < 0.4)
            return
        # Played out, he would be left to himself, and fire. Sent in, there would be two of him.
        command = Referee(self.dice, self.plain, self.rules).command(
            without=["play_out", "add_shelved"]
        )
        try:
            self.plain.do(command)
        except SixgunError:
            return
        self.haunted.do(*self._with_him(command))
        self.heads[self.plain.history.head] = self.haunted.history.head

    def _undo(self, new_dice):
        self.plain.undo(new_dice=new_dice)
        history, goal = self.haunted.history, self.heads[self.plain.history.head]
        steps = next(n for n in range(1, 99) if history.latest(n)[-1].parent == goal)
        self.haunted.undo(steps, new_dice=new_dice)

    def _with_him(self, command):
        if isinstance(command, c.OpenScene):
            cast = list(command.scene["fighter"])
            cast.insert(self.dice.randint(0, len(cast)), self._sniper(command.scene["place"]))
            return [command.model_copy(update={"scene": command.scene | {"fighter": cast}})]
        scene = self.haunted.game.open_scene
        cast = self.haunted.game.cast.values()
        names = [each.name for each in cast if each.gear == HIS_MARK]
        if isinstance(command, c.Resolve) and names and self.haunted.fighter(names[0])["options"]:
            idle = c.Choose(fighter=names[0], action="hold fire" if scene.sealed else "pass")
            return [c.SetDice(fighters=names, real=True), idle, command]
        return [command]

    def _sniper(self, places):
        dice = self.dice
        free = [name for name in ("Sniper", "Bandit 3") if name not in self.plain.game.everyone()]
        name, side = dice.choice(free), dice.choice([*SIDES, "Hills"])
        place = dice.choice(PLACE_NAMES) if places else None
        keys = {"dex": dice.randint(3, 20), "place": place, "gear": HIS_MARK, "hp": 9}
        return fighter(name, side, hidden=True, **keys)


@pytest.mark.parametrize("rules", GAMES)
@A_FEW_WALKS
@given(dice=st.randoms(use_true_random=True))
def test_twin_games_with_and_without_him_look_the_same(rules, dice):
    with (
        tempfile.TemporaryDirectory() as folder,
        Desk(Path(folder, "plain")) as plain,
        Desk(Path(folder, "haunted")) as haunted,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr("secrets.token_hex", lambda size: "one secret for both")
        twins = Twins(dice, rules, plain, haunted)
        for _ in range(70):
            twins.step()
            assert lines(haunted, THE_TABLE) == lines(plain, THE_TABLE)
            assert haunted.view(THE_TABLE) == plain.view(THE_TABLE)
            assert all_seen_by(haunted, haunted.seat("Ada")) == all_seen_by(
                plain, plain.seat("Ada")
            )


def test_a_hidden_man_who_arrives_makes_no_pause(new_desk):
    def first_beat(*more):
        keys = posse("odd")
        keys["fighter"] += more
        desk = new_desk(keys)
        desk.do(c.Resolve(pace="beat"))
        return all_seen_by(desk, THE_TABLE)

    assert first_beat(fighter("Sniper", "Gang", hidden=True, arrives=1)) == first_beat()


@pytest.mark.parametrize("opening", ["fight", "standoff"])
def test_one_who_is_listed_first_changes_nothing_until_he_arrives(new_desk, opening):
    """In `odd` he does: sides take their turns in the order of the list."""

    def two_rounds(*first):
        keys = posse("arizona", opening=opening)
        keys["fighter"][:0] = first
        desk = new_desk(keys)
        desk.do(c.PlayOut(rounds=2))
        return all_seen_by(desk, THE_TABLE)

    assert two_rounds(fighter("Boss", "Gang", arrives=3)) == two_rounds()


@pytest.mark.parametrize("rules", GAMES)
def test_a_rest_does_not_show_one_who_never_came(new_desk, rules):
    keys = posse(rules)
    keys["fighter"].append(fighter("Marshal", "Law", arrives=9, keep=True, hp=2, max_hp=9))
    desk = new_desk(keys)
    desk.do(c.Resolve(), c.EndScene(), c.Rest(days=30))
    assert b"Marshal" not in all_seen_by(desk, THE_TABLE)
    assert who(desk, "Marshal").hp == 9
    desk.do(c.OpenStreet(rules=rules), c.BringIn(fighters=["Marshal"]))
    assert b"Marshal" in all_seen_by(desk, THE_TABLE)


def test_a_call_on_a_hidden_man_does_not_begin_the_players_story(new_desk):
    keys = posse("odd")
    keys["fighter"].append(fighter("Sniper", "Gang", hidden=True, hp=9))
    desk = new_desk(keys)
    desk.do(c.Hurt(fighter="Sniper", damage=2), c.Rename(fighter="Bandit 1", to="Slim"))
    desk.do(*(c.SetValues(fighter=name, values={"hp": 3}) for name in ("Ada", "Sniper")))
    assert lines(desk, THE_TABLE) == []
    assert lines(desk)[-1] == "The referee rules on Sniper. HP: 3."


def test_a_new_character_does_not_take_a_hidden_traitors_side(new_desk):
    keys, ticket = posse("odd"), "a-ticket-for-one-phone"
    keys["fighter"].insert(0, fighter("Judas", "Gang", hidden=True, player=True))
    desk = new_desk(keys)
    desk.do(c.OfferCharacter(ticket=ticket, sheet={"name": "Kid"}))
    desk.do(c.AcceptCharacter(ticket=ticket))
    assert who(desk, "Kid").side == "Law"


def test_the_draws_follow_a_new_name(new_desk):
    desk = new_desk(posse("odd", opening="standoff"))
    desk.do(c.Resolve(pace="beat"), c.Rename(fighter="Bandit 1", to="Black Bart"))
    view = desk.view(THE_TABLE)
    (draws,) = (mark["draws"] for mark in view["scene"]["picture"]["marks"] if "draws" in mark)
    assert {each["name"] for each in draws} == {each["name"] for each in view["fighters"]}


def test_someone_brought_from_the_roster_can_come_hidden(new_desk):
    desk = new_desk(posse("odd"))
    desk.do(c.SetValues(fighter="Bandit 3", values={"keep": True}), c.Retire(fighter="Bandit 3"))
    desk.do(c.Resolve())
    before = all_seen_by(desk, THE_TABLE)
    desk.do(c.BringIn(fighters=["Bandit 3"], values={"hidden": True}))
    assert all_seen_by(desk, THE_TABLE) == before
    assert "Bandit 3 arrives." in story(desk)
    with pytest.raises(SixgunError, match="Bandit 3 is already in the scene"):
        desk.do(c.BringIn(fighters=["Bandit 3"]))


def test_a_hidden_man_gives_up_his_name_to_one_who_is_seen(new_desk):
    keys = posse("odd")
    keys["fighter"].append(fighter("Drifter", "Gang", hidden=True, hp=7))
    desk = new_desk(keys)
    (notice,) = desk.do(c.AddFighters(fighters=[fighter("Drifter", "Gang", hp=2)]))
    assert (notice, notice.secret) == ("The hidden Drifter is now called Drifter 2.", True)
    assert desk.view(THE_TABLE)["fighters"][-1]["name"] == "Drifter"
    assert (who(desk, "Drifter").hp, who(desk, "Drifter 2").hp) == (2, 7)


def test_sixgun_rolls_for_a_hidden_man_and_says_so(new_desk):
    keys = posse("arizona")
    keys["fighter"].append(fighter("Sniper", "Gang", hidden=True))
    desk = new_desk(keys)
    (notice,) = desk.do(c.SetDice(fighters=["Sniper"], real=True), c.Resolve())
    assert notice.startswith("Sixgun rolls while Sniper is hidden")
    desk.do(c.SetValues(fighter="Sniper", values={"hidden": False}), c.Resolve())
    assert asked(desk) == [("Sniper", 6, "First Shot")]


def test_a_hidden_player_is_told_that_sixgun_rolls_for_her(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetValues(fighter="Ada", values={"hidden": True}))
    (notice,) = desk.do(c.SetDice(fighters=["Ada"], real=True), by=desk.seat("Ada"))
    assert notice.startswith("Sixgun rolls while Ada is hidden")


def test_a_hundred_hidden_player_characters_do_not_swell_the_file(new_desk):
    def size(hidden):
        keys = posse("odd")
        keys["fighter"] += [fighter(f"P{n}", "Law", player=True, hidden=hidden) for n in range(100)]
        desk = new_desk(keys)
        desk.do(c.Resolve())
        return desk.path.stat().st_size

    assert size(hidden=True) < 1.5 * size(hidden=False)
