import textwrap

import pytest

from sixgun import SixgunError
from sixgun.reading.people import read_people
from tests.people.reader import arms, fighters, game, lines_in, names, one, read

LINES = lines_in("stat-lines.toml")
MORE_LINES = [
    line for name in ("more-lines", "awkward-lines", "forms") for line in lines_in(f"{name}.toml")
]


def opening(line):
    return line["text"][:30].encode("ascii", "replace").decode()


@pytest.mark.parametrize("line", LINES + MORE_LINES, ids=opening)
def test_a_line_gives_its_people(line):
    if not line["want"]:
        with pytest.raises(SixgunError, match="found nobody"):
            read(line["text"], line["rules"])
        return
    people = fighters(line["text"], line["rules"])
    assert len(people) == len(line["want"])
    for fighter, want in zip(people, line["want"], strict=True):
        got = {"bystander": False, **fighter["weapon"], **fighter, "arms": arms(fighter)}
        assert {key: got.get(key) for key in want} == want


@pytest.mark.parametrize("line", lines_in("long-tail.toml"), ids=opening)
def test_an_awkward_layout_is_read_right_or_marked(line):
    for fighter, want in zip(fighters(line["text"], line["rules"]), line["want"], strict=True):
        got = fighter | {"damage": fighter["weapon"]["damage"]}
        got["backup_damage"] = [each["damage"] for each in fighter["backup"]]
        got["weapon"] = {key: fighter["weapon"][key] for key in want.get("weapon", ())}
        excused = fighter["assumed"] if line.get("or_flagged") else ()
        assert all(got.get(key) == value or key in excused for key, value in want.items()), got


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Slim: hp 4, DEX 9, rifle (d8)", set()),
        ("Slim: hp 4, DEX 9, rifle (d8)\nHe carries 3d6 dollars.", set()),
        ("Slim: hp 4, DEX 9, rifle\nOn a hit it does 2d8.", {"weapon"}),
        ("Slim: hp 4, DEX 9, rifle (d8)\nSpecial: a kick for 2d4", {"backup"}),
        ("Slim: hp 4, DEX 9, evil eye (d8)", {"weapon"}),
        ("Slim: hp 4, DEX 9, Damage: d8", {"weapon"}),
        ("Slim\nHP: 4\nDEX: 9\nWeapon: rifle\nDEX: 12", {"dex"}),
        ("Slim: hp 2x5, DEX 9, rifle", {"hp"}),
        ("a tall man\nhp 4, DEX 9, rifle", {"name"}),
    ],
)
def test_a_value_is_marked_when_the_text_holds_more_than_was_used(text, marked):
    assert set(one(text, "arizona")["assumed"]) - {"level", "ac", "move"} == marked


@pytest.mark.parametrize("line", LINES, ids=opening)
def test_a_line_reads_the_same_wherever_it_is_wrapped(line):
    rows = line["text"].split("\n")
    wrapped = {
        "\n".join(textwrap.fill(row, width, break_on_hyphens=False) for row in rows)
        for width in range(24, 100)
    }
    for text in wrapped:
        assert fighters(text, line["rules"]) == fighters(line["text"], line["rules"]), text


@pytest.mark.parametrize("rules", ["odd", "arizona"])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\nThe wind has dropped, and it is hot.\n\n"])
def test_lines_pasted_together_read_as_they_do_apart(rules, between):
    texts = [line["text"] for line in LINES if line["rules"] == rules]
    apart = [fighter for text in texts for fighter in fighters(text, rules)]
    assert fighters(between.join(texts), rules) == apart


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_text_with_nobody_in_it_is_shown_a_line_that_works(rules):
    with pytest.raises(SixgunError, match="found nobody") as refusal:
        read("The town is quiet. He lost 3 hp there, in 1879.", rules)
    assert names(str(refusal.value).split("\n")[-1], rules) == ["Bandit 1", "Bandit 2", "Bandit 3"]


def test_figures_in_the_prose_of_a_bestiary_are_nobody():
    page = textwrap.dedent("""\
        # Varmints

        ## Claim Jumper

        4 HP, 1 Armor, 12 STR, shotgun (d8)

        - One in six wears a stove door (2 Armor) and has a buffalo rifle (d10).
        - **Critical Damage**: The victim loses 4 STR. Roll 1d6 for the limb.

        ## Tumbleweed

        3 HP, 4 STR

        - Regenerates 2 HP per round.
        - Thorns: a scratch (d4 DEX loss)
        Generally, 2 hit die weeds are older, and 3 hit die weeds are on fire.
        """)
    jumper, weed = fighters(page)
    assert (jumper["armour"], arms(jumper)) == (1, ["shotgun d8"])
    assert (weed["name"], weed["hp"], weed["str"]) == ("Tumbleweed", 3, 4)
    assert "weapon" in weed["assumed"]
    assert {"Varmints", "Regenerates 2 HP per round."} <= set(read(page)["ignored"])


def test_what_was_not_given_is_assumed_and_what_was_not_used_is_ignored():
    reading = read("Slim: 4hp, 12 STR, DEX 12, 1 Armor, carbine (d8, bulky), CON 9, Loud Hat")
    assert reading["fighters"][0]["assumed"] == ["wil"]
    assert set(reading["ignored"]) == {"CON 9", "carbine: bulky", "Loud Hat"}


@pytest.mark.parametrize(
    ("text", "key", "value", "why"),
    [
        ("Slim: AC 13", "ac", 6, "AC 13 taken as ascending"),
        ("Slim: AC 10", "ac", 10, "taken as descending"),
        ("Slim: HD 2", "hp", 7, "the average for HD 2"),
        ("Slim: HD 1, MV 40'", "move", 12, "40' taken as a round's move"),
        ("Slim: DEX 40", "dex", 25, "the nearest allowed to 40"),
    ],
)
def test_a_figure_that_was_worked_out_is_assumed_with_its_reason(text, key, value, why):
    reading = read(text, "arizona")
    assert reading["fighters"][0][key] == value
    assert key in reading["fighters"][0]["assumed"]
    assert f"Slim: {key} {value}: {why}" in reading["notes"]


def test_the_other_games_stats_are_ignored():
    reading = read("Slim: AC 7, HD 2, MV 12")
    assert reading["fighters"][0]["hp"] == 7
    assert reading["ignored"] == ["AC 7", "MV 12"]


def test_a_known_weapon_brings_its_speed_and_ranges():
    reading = read("Slim: hp 4, Winchester (d10)", "arizona")
    weapon = reading["fighters"][0]["weapon"]
    assert (weapon["damage"], weapon["speed"], weapon["ranges"]) == ("d10", -1, [40, 80, 160, 400])
    assert reading["notes"] == ["Slim: Winchester is handled as rifle"]


def test_teeth_and_claws_are_melee_and_need_no_hands():
    wolf = one("Wolf: HD 2, Att 1 x bite (1d6), 2 x talons (1d2)", "arizona")
    assert [(w["melee"], w["hands"]) for w in (wolf["weapon"], *wolf["backup"])] == [(True, 0)] * 2


def test_a_weapon_from_the_house_rules_is_known():
    house = {"weapons": {"gatling": {"damage": "3d6", "blast": True}}}
    weapon = one("Crew: 6hp, gatling", house=house)["weapon"]
    assert weapon == {"name": "gatling", "damage": "3d6", "blast": True}


def test_only_the_word_blast_or_the_table_makes_a_blast():
    slim = one("Slim: 4hp, keg (d10 blast), dynamite (d8), sawn-off (d8)")
    assert [w["blast"] for w in (slim["weapon"], *slim["backup"])] == [True, True, False]


def test_those_who_share_a_name_are_numbered_on():
    text = "2 Bandits: 4hp\nBandit 3: 5hp\n2 Bandits: 2hp"
    assert names(text) == ["Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4", "Bandit 5"]


def test_a_terminals_codes_do_not_reach_a_name():
    assert names("\x1b[31m[bold]Slim\x07\u202e: 4hp") == ["[bold]Slim"]


def test_a_crowd_is_refused():
    with pytest.raises(SixgunError, match="999,999 are too many: the most is 200"):
        read("999999 Bandits: 4hp")
    with pytest.raises(SixgunError, match="too many people"):
        read("200 Bandits: 4hp\n" * 101)


def test_each_game_shows_every_stat_that_it_would_otherwise_assume():
    for name in ("odd", "arizona"):
        rules, _ = game(name)
        assert set(one("Slim: DEX 12", name)["assumed"]) == set(rules.stat_keys) - {"dex"}


def test_numbered_names_keep_their_numbers():
    text = "Bandit 3: 4hp\nBandit 1: 4hp\nBandit 2: 4hp"
    assert names(text) == ["Bandit 3", "Bandit 1", "Bandit 2"]


def test_a_group_is_one_side_unless_it_is_given_another():
    people = fighters("2 Bandits: 4hp\n2 Deputies: 3hp, side: Law\nSlim: 2hp")
    assert [each.get("side") for each in people] == ["Bandits", "Bandits", "Law", "Law", None]


def test_what_no_rule_reads_is_kept_as_his_note():
    page = (
        "## Slim\nA tall man.\n\n4hp, CON 9, rifle (d8, bulky), red sash\n- Owes Faro.\n# Sky\nHot."
    )
    reading = read(page)
    assert reading["fighters"][0]["note"] == "A tall man. CON 9; Owes Faro. rifle: bulky; red sash"
    assert {"red sash", "Hot."} <= set(reading["ignored"])


def test_a_later_paragraph_is_not_his_note():
    assert "note" not in one("Slim: 4hp\n\nThe wind has dropped, and it is hot.")


def test_a_bystander_is_announced():
    reading = read("Teller: 2hp, unarmed")
    assert "bystander" in reading["fighters"][0]["assumed"]
    assert "unarmed" in reading["notes"][0]


@pytest.mark.parametrize(
    ("stats", "dice"),
    [
        ("HD 2+1", "2d6+1"),
        ("HD 1-1, hp 3", "d6-1"),
        ("HD 1/2", "d3"),
        ("HD 2d8", "2d8"),
        ("HP 2-5, AC 9", "d4+1"),
        ("hp 4", "None"),
    ],
)
def test_hit_dice_are_kept_for_rolling_another_like_him(stats, dice):
    (person,) = read_people(f"Slim: {stats}", *game("arizona")).people
    assert str(person.hit_dice) == dice
