"""What each word does, with a script in place of the keyboard."""

import random
from contextlib import nullcontext
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from sixgun.cli.terminal.keyboard import Keyboard
from sixgun.cli.terminal.loop import run_session
from sixgun.cli.terminal.verbs import VERBS
from sixgun.referee.commands import OpenScene, Resolve
from sixgun.referee.desk import Desk
from tests.campaign.builders import bank_job, fighter, posse, scene, story, who


@pytest.fixture
def desk(tmp_path):
    with Desk(tmp_path / "evening.sixgun") as desk:
        yield desk


@pytest.fixture
def play(desk, monkeypatch, capsys):
    """Types the lines, and gives all that was ever on the screen, completions included."""

    def run(scene, *lines, table=False, rounds=None, desk=desk):
        script = list(lines)

        def read(self, prompt, above, completer=None, **options):
            print(*above, f"{prompt}>", sep="\n")
            print(f"[completes {completer.words}]" if completer else "[unseen]")
            if not script:
                raise EOFError
            line = script.pop(0)
            return line() if callable(line) else line

        monkeypatch.setattr(Keyboard, "_read", read)
        monkeypatch.setattr(Keyboard, "released", nullcontext)
        with create_app_session(DummyInput(), DummyOutput()):
            opening = [OpenScene(scene=scene, seed=1)] if scene else []
            run_session(desk, opening, table=table, rounds=rounds)
        assert not script
        return capsys.readouterr().out.split("Every step is saved. To")[0].replace("\xa0", " ")

    return run


@pytest.mark.parametrize(
    ("rules", "opening"), [("odd", "standoff"), ("odd", "duel"), ("arizona", "fight")]
)
def test_enter_alone_plays_a_whole_scene(rules, opening, play, desk):
    play(posse(rules, opening=opening), *[""] * 60)
    assert "The smoke clears" in story(desk)


@pytest.mark.parametrize(
    ("line", "chosen"),
    [
        ("", "attack Bandit 1, revolver, ordinary"),
        ("2", "attack Bandit 2, revolver, ordinary"),
        ("bandit 3, hip", "attack Bandit 3, revolver, hip"),
        ("rifle careful at 2", "attack Bandit 2, rifle, careful"),
        ("close in", "close in on Bandit 1, revolver, ordinary"),
        ("back away evade", "back away, evade"),
        ("surrender", "surrender"),
        ("other shoots the lamp", "shoots the lamp, ordinary"),
    ],
)
def test_a_choice_is_one_line_that_says_only_what_is_different(line, chosen, play):
    assert f"Boone: {chosen}." in play(posse("arizona"), "", "", line)


def test_a_choice_that_cannot_be_is_explained_and_asked_again(play, desk):
    shown = play(posse("arizona"), "", "reload", "surrender hip", "9")
    assert 'impossible choice "reload"' in shown
    assert "surrender and hip do not go together" in shown
    assert shown.count("Ada, round 1>") == 4
    assert not desk.game.scene.choices


def test_same_as_last_round_is_one_word(play, desk):
    play(posse("arizona"), "", "3 evade", "pass", "", "same")
    assert story(desk).count("Ada dodges and fires at Bandit 3") == 2
    assert story(desk).count("Boone waits") == 2


def test_undo_asks_the_last_player_again(play):
    shown = play(posse("odd"), "", "2", "3", "undo")
    assert "Took back Boone's choice." in shown
    assert shown.count("Boone, round 1>") == 2


def test_nothing_on_the_screen_depends_on_a_secret_target(play, tmp_path):
    screens = set()
    for nth, secret in enumerate(["bandit 1", "3", "hold"]):
        with Desk(tmp_path / str(nth)) as desk:
            keys = posse("odd", opening="standoff")
            screens.add(play(keys, "", secret, secret, "rifle", "back", "look", desk=desk))
            assert len(desk.game.scene.choices) == 2
    assert len(screens) == 1


def test_a_secret_prompt_shows_nobody_who_is_hidden_and_no_npc_numbers(play):
    keys = posse("odd", opening="standoff")
    keys["fighter"].append(fighter("Sniper", "Gang", hidden=True))
    before, passed_round = play(keys, "", "look", "odds", "1").split("Secret targets.")
    assert "Sniper" in before
    assert "Sniper" not in passed_round
    assert "14/14" not in passed_round
    assert "odds is for the referee's eyes" in passed_round


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_the_tables_screen_is_the_same_with_and_without_a_hidden_fighter(rules, play, tmp_path):
    prying = ["look", "hurt Sniper 1", "hurt", "", "morale hills", "set s", "choose x", "help all"]
    script = [
        *prying,
        "real ada",
        "",
        "",
        "",
        "",
        "3 3 3 3 3 3",
        "auto all",
        "story",
        "undo",
        "end",
    ]
    screens = []
    for extra in ([], [fighter("Sniper", "Hills", hidden=True, hp=33)]):
        keys = posse(rules)
        with Desk(tmp_path / str(len(extra))) as desk:
            desk.do(OpenScene(scene=keys | {"fighter": keys["fighter"] + extra}, seed=1))
            if extra:
                play(None, "choose sniper pass", "back", desk=desk)
            screens.append(play(None, *script, table=True, desk=desk))
            assert "Round 1" in story(desk)
    assert screens[0] == screens[1]
    assert "14/14" not in screens[0]


def test_a_peek_shows_the_referee_what_the_table_was_not_told(play, desk):
    keys = posse("odd", opening="duel", duelists=["Ada", "Sniper"])
    keys["fighter"].append(fighter("Sniper", "Gang", hidden=True, dex=3))
    public, private = play(keys, "peek", "reveal sniper", "back", table=True).split("A gunfight")[
        1:3
    ]
    assert "Sniper" not in public
    assert "can never earn a die" in private
    assert not who(desk, "Sniper").hidden


@pytest.mark.parametrize(
    ("rules", "lines", "told"),
    [
        ("odd", ["set ada hp 3 because the whisky"], "Ada. HP: 3. (the whisky)"),
        ("odd", ["set", "1", "max hp", "30", "a level"], "Ada. Full HP: 30. (a level)"),
        ("odd", ["hurt bandit 2 3 a mule"], "Bandit 2 takes 3 damage. (a mule)"),
        ("odd", ["hurt bandit", "3", "2"], "Bandit 3 takes 2 damage."),
        ("odd", ["impair ada", "go"], "impaired, d4"),
        ("odd", ["enhance ada", "go"], "enhanced, d12"),
        ("odd", ["set ada weapon dynamite", "blast ada", "3 4", "go"], "attacks Bandit 3 (dyn"),
        ("odd", ["save ada wil"], "a WIL save"),
        ("odd", ["morale gang"], "Morale for Gang"),
        ("odd", ["order gang"], "Gang, then Law"),
        ("odd", ["side bandit 3 to law"], "Bandit 3. Side: Law."),
        ("odd", ["side bandit 3 Drifters"], "Bandit 3. Side: Drifters."),
        ("odd", ["hide ada", "reveal ada"], "Ada is revealed."),
        ("odd", ["retire boone", "bring boone"], "Boone arrives."),
        ("odd", ["add Bandit: 4hp", "gang", ""], "Bandit 4 arrives."),
        ("odd", ["recruit", "", "hidden"], "arrives."),
        ("odd", ["move", "ada", "bandit 3"], "moves Ada's shot from Bandit 1 to Bandit 3"),
        ("odd", ["set ada status down", "end", "rest", "", ""], "Ada: standing, HP 20/20"),
        ("arizona", ["set ada crippled left leg"], "Crippled: left leg."),
        ("arizona", ["roll 2d6+1 for reaction"], "for reaction (2d6+1: "),
        ("odd", ["condition ada is on fire for 2 rounds, d6 damage"], "(2 rounds, d6 damage)"),
        (
            "odd",
            ["place Bar at 0 0", "condition bar is smoky", "lift ada smoky"],
            'Bar: "smoky" ends',
        ),
        ("arizona", ["say A dog barks."], "A dog barks."),
        ("arizona", ["set ada hp 3", "heal ada 2"], "hp 3 -> 5"),
        ("arizona", ["morale bandit 2, bandit 3 at -2"], "against 5"),
        ("arizona", ["cover bandit 1 3", "go"], "-3 cover"),
        ("arizona", ["range ada 70", "go"], "extreme range"),
        ("arizona", ["modify ada mounted", "go"], "-2 mounted"),
        ("arizona", ["modify ada dust hit -2 lasting"], "dust (to hit -2), until removed"),
        ("arizona", ["modify ada darkness lasting", "lift ada dark"], "darkness is removed"),
        ("arizona", ["scene distance 70", "go"], "extreme range"),
        ("arizona", ["house bx-dex", "set ada dex 18", "go"], "+3 DEX"),
        ("arizona", ["end", "rest 4 days doctor"], "4 days of rest, with the Doctor"),
    ],
)
def test_the_referees_last_word(rules, lines, told, play, desk):
    shown = play(posse(rules), "go", *lines)
    assert told in story(desk)
    assert told in shown


@pytest.mark.parametrize(
    ("line", "chosen"),
    [
        ("guard right arm", "attack Bank Guard, revolver, ordinary, called shot, right arm"),
        ("teller mounted hip", "attack Teller, revolver, hip, mounted"),
        ("go to behind", "go to Behind the counter, run"),
        ("go street", "go to Street, run"),
        ("jail evade", "go to Jail, evade"),
    ],
)
def test_a_place_a_modifier_or_a_location_is_part_of_the_one_line(line, chosen, play):
    assert f"Josie Vane: {chosen}." in play(bank_job(), "", line)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["send law at kid", "go"], "Roof Rifleman takes aim and fires at Kid Alvarez"),
        (["go", "back", "send law to street", "go"], "Deputy Ruiz heads for Street"),
        (["go", "back", "hurt law 1", "undo"], "damage to Bank Guard and Roof Rifleman."),
        (["send josie at guard", "go", "move josie roof"], 'impossible target "roof"'),
        (["put teller at 30, -10", "map"], "30, -10"),
        (["send gang to street", "go"], "Preacher reaches Street."),
        (["put teller drummer at jail", "map"], "Deputy Ruiz, Teller, Drummer"),
        (["place Alley at 20 5 cover 1 sees street", "map"], "20, 5    1      Street"),
        (["place jail rename Calaboose", "map"], "Calaboose"),
        (["place lobby remove", "map"], "open ground"),
        (["place Alley cover 2"], "Say where Alley is"),
        (["condition teller is tied up for 1 round", "go"], 'Teller: "tied up" ends.'),
        (["go", "back", "condition teller", "faint", "lift teller faint"], '"faint" ends.'),
        (["hurt drummer, teller 1d1+1 the wagon"], "Teller takes 2 damage (d1+1: 1 +1)"),
        (["bystander law", "go"], "Still waiting: Widow Marsh"),
        (["go", "back", "rename roof to Black Bart"], "Roof Rifleman is Black Bart."),
        (["go jail"], "To move someone: send NAME to PLACE"),
        (["add Preacher: hp 14, level 3", ""], "Done: updating Preacher."),
    ],
)
def test_the_words_for_an_encounter(lines, shown, play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    assert shown in play(bank_job(), *lines)


def test_an_evening_can_begin_with_nothing_but_an_empty_street(play, desk):
    play(
        None,
        *("street", "odd"),
        *("", "Eli DEX 15 5hp", "", "player"),
        *("", "2 Bandits: 4hp", "", ""),
        *("rename bandit 2 to Slim", "scene opening duel", "scene duelists eli slim", "go", ""),
        *("add Marshal 6hp", "", "", "set marshal dex 9", "retire eli", "", "street"),
        "bring marshal",
    )
    assert "Eli against Bandits (Bandit 1 and Slim)." in story(desk)
    assert "Slim rolls" in story(desk) or "Slim has no dice" in story(desk)
    assert [(each.name, each.dex) for each in desk.game.scene.fight.standing()] == [("Marshal", 9)]


def test_rounds_is_where_enter_ends_the_scene(play, desk):
    play(posse("odd"), "go", "", rounds=1)
    assert "Still standing after 1 round" in story(desk)


def test_odds_are_for_the_scene_as_it_stands(play):
    shown = play(posse("odd"), "hurt bandit 1 99", "hurt bandit 2 99", "odds")
    assert "Law win" in shown


def test_help_offers_only_what_this_game_has(play):
    shown = play(posse("odd"), "help", "cover ada 2", "rest", "udno")
    rulings = next(line for line in shown.splitlines() if line.startswith("Rulings:"))
    assert "impair" in rulings
    assert "cover" not in rulings
    assert "rest is for between scenes" in shown
    assert 'Did you mean "undo"?' in shown


def test_a_name_cannot_command_the_terminal_or_be_taken_for_a_word(play, desk):
    keys = posse("odd")
    keys["fighter"][3]["name"] = "Hide Hunter"
    keys["fighter"][4]["name"] = "\x1b[2J[bold]Slim"
    shown = play(keys, "", "hide hunter", "slim", "")
    assert "Ada attacks Hide Hunter" in shown
    assert r"Boone attacks \x1b[2J[bold]Slim" in shown


@pytest.mark.parametrize("seed", range(4))
def test_anything_typed_at_any_prompt_is_understood_or_refused(seed, play, desk):
    dice = random.Random(seed)
    verbs = [word for word in VERBS if word not in ("quit", "odds")]
    words = [
        "ada",
        "bandit",
        "bandit 1",
        "1",
        "2",
        "-3",
        "9" * 30,
        "hp",
        "gang",
        ",",
        "x" * 400,
        "\0",
    ]

    def line():
        verb = dice.choices(verbs, k=dice.randint(0, 1))
        return " ".join(verb + dice.choices(words, k=dice.randint(0, 3)))

    keys = posse("odd", opening="standoff") if seed % 2 else posse("arizona")
    play(keys, *(line() for _ in range(250)), table=seed > 1)
    assert desk.history.last > 5


def test_the_manual_has_every_word():
    manual = (Path(__file__).parents[2] / "docs" / "play.md").read_text(encoding="utf-8")
    assert [word for word in VERBS if f"`{word}" not in manual] == []


def test_enter_does_not_play_a_round_that_another_screen_has_played_meanwhile(play, desk):
    def enter_too_late():
        with Desk(desk.path) as other:
            other.do(Resolve())
        return "go"

    assert "moved on at another screen" in play(posse("odd"), enter_too_late)
    assert desk.game.scene.fight.round == 1


def test_two_guns_are_moved_as_one_shot(play, desk):
    keys = posse("arizona")
    keys["fighter"][0]["backup"] = ["revolver"]
    play(keys, "choose ada bandit 1 two guns", "go", "move ada to bandit 2")
    assert "Ada fires the other gun at Bandit 2" in story(desk)


def test_look_says_what_those_who_are_left_to_themselves_will_do(play):
    assert "attack Ada" in play(posse("odd"), "look")


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["send cole's side at ada"], "an order to Cole Younger and Jim."),
        (["send younger at ada", "2"], "an order to Cole Younger and Jim."),
        (["send cole younger at ada"], "an order to Cole Younger."),
        (["leave younger's side"], "Left to themselves: Cole Younger and Jim."),
        (["hurt law, jim 2"], "Jim takes 2 damage."),
        (["hurt law 99", "hurt law 1"], "Nobody of Law is standing."),
    ],
)
def test_a_side_stands_for_its_people_even_if_it_is_named_after_its_leader(lines, shown, play):
    cast = fighter("Ada", "Law"), fighter("Cole Younger"), fighter("Jim", "Cole Younger")
    assert shown in play(scene("odd", *cast), *lines)
