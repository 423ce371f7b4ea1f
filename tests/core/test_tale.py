"""The story as it is read aloud. These hold facts about the words, and not the words."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import sixgun
from sixgun.core.dice import TableDice
from sixgun.core.narrator import BLANK, Narrator
from sixgun.core.story import line, table
from sixgun.core.tale import Tale
from sixgun.referee.run import passages_of
from sixgun.rules import RULE_SETS
from sixgun.rules.common.events import REFEREE
from sixgun.rules.common.phrasing import phrasebook
from sixgun.rules.common.scene_events import FightEnded, SceneOpened
from tests.rules.table import CHEST, MISS, RIGHT_ARM, arizona, scene

GANG = {"side": "Gang", "drawn": True}
BOOKS = {name: phrasebook(rules.folder) for name, rules in RULE_SETS.items()}
SEXED = re.compile(r"\b(he|him|his|she|her|hers|man|woman)\b", re.IGNORECASE)


def told(played, seed=1, rounds=None):
    outcome = sixgun.run(played, seed, rounds)
    return Tale(BOOKS[outcome.rules]).of(passages_of(outcome))


def rounds_of(lines):
    headings = [nth for nth, each in enumerate(lines) if each["tone"] == "heading"]
    return [lines[a:b] for a, b in pairwise(headings) if lines[a]["text"].startswith("Round")]


def first_round(rules, *fighters, seed=1, **keys):
    return rounds_of(told(scene(rules, *fighters, **keys), seed, rounds=1))[0]


def first_cue(played):
    cues = (c for p in passages_of(sixgun.run(played, 1, 1)) for t in p for c in t.get("cues", ()))
    return next(cue for cue in cues if cue["kind"] in ("shot", "miss"))


@cache
def fights(example):
    return [told(sixgun.load_scene(example), seed) for seed in range(12)]


def form_of(text, example):
    """A sentence without its names, places and parts of the body."""
    fight = sixgun.load_scene(example).start
    words = {word.lower() for name in (*fight.fighters, *fight.places) for word in name.split()}
    words |= {"the", "left", "right", "arm", "leg", "shoulder", "abdomen", "chest", "head"}
    first = text.split(". ")[0].lower().replace("'s", "")
    return " ".join(word for word in re.findall(r"\w+", first) if word not in words)


def test_a_hit_is_one_line_with_its_effect_its_figure_and_its_sums():
    heading, *misses, hit, _yields = first_round(
        "arizona",
        GANG | {"rolls": [6, MISS]},
        GANG | {"rolls": [5, MISS]},
        GANG | {"stance": "hip", "rolls": [1, 20, RIGHT_ARM, 4]},
        {"hp": 8, "weapon": "shotgun", "drawn": True, "rolls": [1]},
    )
    assert [(each["tone"], "figure" in each) for each in misses] == [("miss", False)] * 2
    assert all(word in hit["text"] for word in ("Cole", "Dell", "right arm", "shotgun"))
    assert (hit["tone"], hit["hit"], hit["figure"]) == ("fall", ["Dell"], "4")
    assert "20* -2 hip +1 medium range = 19, needs 10" in hit["sums"][0]
    assert any("Dell" in each and "crippled" in each for each in heading["sums"])


def test_a_failed_save_is_told_with_the_hit():
    _, hit = first_round("odd", {"rolls": [5]}, {"rolls": [20]})
    assert (hit["tone"], hit["hit"], hit["figure"], len(hit["sums"])) == ("fall", ["Boone"], "5", 3)


def test_what_came_of_shots_fired_together_is_told_with_each():
    lines = first_round(
        "odd",
        {"side": "Gang", "target": "Dell", "rolls": [1]},
        {"side": "Gang", "target": "Dell", "rolls": [5]},
        {"side": "Gang", "target": "Eli", "rolls": [1]},
        {"side": "Law", "rolls": [20]},
        {"side": "Law", "target": "Ada"},
        house={"gang_up": "highest"},
    )
    shots = [(each["hit"], each["figure"], each["tone"]) for each in lines[1:4]]
    assert shots == [(["Dell"], "1", "hit"), (["Dell"], "5", "fall"), (["Eli"], "1", "hit")]
    assert ["hat" in each["text"] or "bareheaded" in each["text"] for each in lines[1:4]] == [
        0,
        0,
        1,
    ]


def test_a_tie_is_said_to_be_one_before_its_shots():
    both = {"drawn": True, "rolls": [3, 20, CHEST, 6]}
    _, tie, *shots = first_round("arizona", both, both)
    assert re.search("Ada and Boone .*(same|together)", tie["text"])
    assert [(each["hit"], each["tone"]) for each in shots] == [
        (["Boone"], "fall"),
        (["Ada"], "fall"),
    ]


def test_a_shot_that_finds_the_hostage_is_told_as_one_hit_on_her():
    fight = arizona({}, {}, {"bystander": True, "hp": 9}).set("Boone", captive="Cole")
    dice = TableDice("", queued={"Ada": [6, 10, CHEST, 3], "Boone": [1, MISS]})
    beats = fight.rules.resolve(fight.fight, {}, dice)
    passages = [[told for event in beat for told in event.tell(REFEREE)] for beat in beats]
    (hit,) = (each for each in Tale(BOOKS["arizona"]).of(passages) if each["hit"])
    assert (hit["hit"], hit["figure"]) == (["Cole"], "3")
    assert all(word in hit["text"] for word in ("Ada", "Boone", "hostage", "Cole", "chest"))


def test_a_calm_scene_sets_nobody_against_anybody_and_has_no_winner():
    played = sixgun.load_scene("jailbreak")
    fight = played.fight()
    fight.calm = True
    events = SceneOpened("", "", fight), FightEnded(played.rules, fight)
    cues = (cue for event in events for told in event.tell(REFEREE) for cue in told.get("cues", ()))
    assert {cue["kind"] for cue in cues} == {"present"}


def test_passages_from_before_there_were_cues_are_shown_as_they_were():
    format_1 = [line("Ada fires. Hit!"), line("Chest.", "wound"), table("Left", ["Who"], [["Ada"]])]
    format_2 = [
        line("Ada fires at Bo: 12. Hit!", aloud="Ada fires:", part="hit"),
        line("Chest, 6 damage.", "fall", aloud="Bo's chest, 6. Dead.", part="more"),
    ]
    lines = Tale(BOOKS["arizona"]).of([format_1, format_2])
    assert [(each["text"], each["sums"]) for each in lines] == [
        ("Ada fires. Hit!", []),
        ("Chest.", []),
        ("Left", ["Left:", "Ada"]),
        ("Ada fires: Bo's chest, 6. Dead.", ["Ada fires at Bo: 12. Hit!", "Chest, 6 damage."]),
    ]


@pytest.mark.parametrize("example", ["bank-job", "saloon"])
def test_going_on_and_going_back_give_the_words_of_a_tale_told_afresh(example):
    outcome = sixgun.run(sixgun.load_scene(example), 1)
    passages, book = passages_of(outcome), BOOKS[outcome.rules]
    running, keys = Tale(book), [each["key"] for each in Tale(book).of(passages)]
    cuts = [*range(0, len(passages), 3), 9, 4, len(passages)]
    kept = [running.of(passages[:cut]) for cut in cuts]
    assert kept == [Tale(book).of(passages[:cut]) for cut in cuts]
    assert all([each["key"] for each in lines] == keys[: len(lines)] for lines in kept)


def test_a_round_of_the_bank_job_is_at_most_90_words_on_average():
    rounds = [each for lines in fights("bank-job") for each in rounds_of(lines)]
    assert 30 < sum(len(each["text"].split()) for one in rounds for each in one) / len(rounds) <= 90


@pytest.mark.parametrize("example", ["bank-job", "saloon", "ok-corral"])
def test_no_form_of_words_makes_a_fifth_of_the_hits_or_comes_twice_running(example):
    forms = [[form_of(e["text"], example) for e in lines if e["hit"]] for lines in fights(example)]
    counts = Counter(form for fight in forms for form in fight)
    assert max(counts.values()) <= counts.total() / 5
    assert all(one != other for fight in forms for one, other in pairwise(fight))


@pytest.mark.parametrize("example", ["bank-job", "saloon", "duel", "standoff", "jailbreak"])
def test_no_number_or_rule_is_read_aloud(example):
    for lines in fights(example):
        aloud = " ".join(each["text"] for each in lines[2:] if each["tone"] != "heading")
        assert not re.search(r"\d|DRAW|DEX|STR|\bhp\b|damage|[{}|]", aloud)


@pytest.mark.parametrize("rules", BOOKS)
def test_no_phrase_assumes_a_sex_and_every_blank_can_be_filled(rules):
    people = {f"{role}{form}" for role in ("who", "whom") for form in ("", ".he", ".him", ".his")}
    places = {
        f"{role}{form}" for role in ("place", "post") for form in ("", ".at", ".from", ".thing")
    }
    things = {"weapon", "part", "dropped", "side", "sides", "condition", "what", "note"}
    for kind in BOOKS[rules].phrases.values():
        for phrase in (phrase for phrases in kind.values() for phrase in phrases):
            assert not SEXED.search(BLANK.sub("", phrase)), phrase
            assert {*BLANK.findall(phrase)} <= people | places | things, phrase


@pytest.mark.parametrize("rules", BOOKS)
def test_pronouns_are_used_for_those_who_have_them(rules):
    def used(**keys):
        played = scene(rules, {"hp": 9, **keys}, {"hp": 9, **keys})
        text = " ".join(each["text"] for seed in range(15) for each in told(played, seed))
        return {word.lower() for word in SEXED.findall(text)}

    assert used() == used(pronouns="they") == set()
    assert set() < used(pronouns="she/her") <= {"she", "her"}


@pytest.mark.parametrize("opening", ["fight", "standoff", "duel"])
@pytest.mark.parametrize("weapon", ["knife", "club", "teeth", "fists", "axe (d8)"])
def test_in_odd_only_a_gun_is_fired(weapon, opening):
    armed = {"weapon": weapon, "dex": 15}
    for seed in range(8):
        lines = told(scene("odd", armed, armed, opening=opening, fight_on=True), seed)
        for each in (each for each in lines if each["hit"]):
            assert not re.search(
                r"fire|shoot|shot(?! off)|bullet", " ".join([each["text"], *each["sums"]])
            )


@pytest.mark.parametrize("cover", range(5))
def test_the_word_for_a_miss_never_tells_by_how_much(cover):
    def tags(face):
        pair = {"drawn": True, "rolls": [6, face]}, {"cover": cover, "ac": 2, "rolls": [1]}
        cue = first_cue(scene("arizona", *pair))
        return cue["kind"] == "miss" and tuple(cue["tags"])

    margins = Counter(filter(None, map(tags, range(1, 21))))
    assert len(margins) == 3
    assert min(margins.values()) > 1
    assert any("cover" in each for each in margins) == (cover > 1)


def test_people_are_named_in_full_and_then_as_a_table_would():
    def named(*names):
        cues = ({"kind": "did", "tags": [], "who": [n], "words": {"what": "."}} for n in names)
        return [narrator.say(cue, "").removesuffix(" .") for cue in cues]

    narrator = Narrator(BOOKS["odd"])
    cast = ["Deputy Ames", "Josie Vane", "Bank Guard", "Big Tom", "Tom Ford", "Deputy 2", "Xan Qi"]
    assert named(*cast) == [*cast[:2], "The Bank Guard", *cast[3:]]
    assert named(*cast) == ["Ames", "Josie", "The Bank Guard", *cast[3:]]


@pytest.mark.parametrize(
    ("name", "there"),
    [
        ("Hotel roof", "on the hotel roof"),
        ("Behind the counter", "behind the counter"),
        ("Jail Office", "in the Jail Office"),
        ("Miller barn", "in the Miller barn"),
        ("Murphy's barn", "in Murphy's barn"),
        ("Murphy's", "at Murphy's"),
    ],
)
def test_a_place_is_spoken_of_as_a_place(name, there):
    assert BOOKS["odd"].place(name)[".at"] == there


def test_a_capital_the_is_kept_only_at_the_start_of_a_sentence():
    book = BOOKS["odd"]._replace(phrases={"did": {"": ["{place.from}. {who} runs {place.from}."]}})
    cue = {"kind": "did", "tags": [], "who": ["The Kid"], "words": {"place": "The fight"}}
    assert Narrator(book).say(cue, "") == "From the fight. The Kid runs from the fight."


def test_the_ending_says_what_became_of_everyone_who_fought():
    played = sixgun.load_scene("bank-job")
    outcome = sixgun.run(played, 3)
    (verdict,) = (each for each in passages_of(outcome)[-1] if "cues" in each)
    fates = {name: cue["tags"][0] for cue in verdict["cues"][1:] for name in cue["who"]}
    dead = {name for name, each in outcome.fighters.items() if each["status"] == "dead"}
    assert {name for name in fates if fates[name] == "dead"} == dead != set()
    assert {each.name for each in played.start.standing()} <= fates.keys()
