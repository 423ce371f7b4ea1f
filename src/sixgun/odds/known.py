"""All that the simulators and the exact methods know. Anything else goes to the played rules.

List a key here once the odds follow it, or if no fight can be changed by it.
"""

from sixgun.odds.support import Each, Keys, Words

SETTING = Keys(
    "round fight_on favoured tested duelists duel_winners note",
    stage=Words(("fight", "standoff", "duel")),
    tactics=Words(("random", "first", "nearest")),
)
PLACES = Each(Keys("name at cover sees cannot_see kind size note"))
FIGHTER = Keys(
    "id name side hp max_hp dex target player hidden keep hold_fire gear face note fled shots "
    "dollars pronouns tended days_rested",
    status=Words(("standing", "down", "dead", "yielded")),
    conditions=Each(Keys("name rounds secret for_scene")),
)
ORDERS = "place at heading bystander arrives stays flees_at"

PLANS = "attack", "reload", "close in", "go", "pass", "tend", "flee", "surrender", "other"
PLAN = Keys("weapon target stance note place", action=Words(PLANS))

ODD_WEAPON = Keys("name kind damage blast")  # left to itself, a blast has one target
ODD_FIGHTER = FIGHTER.plus(
    "strength wil max_str max_dex max_wil armour",
    attack=Words(("normal", "impaired", "enhanced")),
    this_attack=Words((None, "normal", "impaired", "enhanced")),
    weapon=ODD_WEAPON,
    backup=Each(ODD_WEAPON),
)
ODD_HOUSE = Keys(
    "reveal_unfired duel_dice duel_armour morale days_to_recover weapons equipment starters",
    duel_damage=Words(("hp", "str")),
    gang_up=Words(("each", "highest")),
    attacks=Keys("impaired enhanced"),
)
# For the exact end of one against one; for that of a duel with no fight after it; and in all.
ODD_PAIR = SETTING.plus(house=ODD_HOUSE, fighters=Each(ODD_FIGHTER))
ODD_DUEL = ODD_PAIR.plus(places=PLACES, fighters=Each(ODD_FIGHTER.plus(ORDERS)))
ODD = ODD_DUEL.plus(fighters=Each(ODD_FIGHTER.plus(ORDERS).plus("waits", plan=PLAN)))

# The columns of the charts of weapons and modifiers are checked on those who carry them.
ARIZONA_WEAPON = Keys(
    "name kind speed damage to_hit hands ranges holds reloads melee bare spent subdues"
)
ARIZONA_FIGHTER = FIGHTER.plus(ORDERS).plus(
    "waits level ac move hand surprised cover stance morale in_hand crippled doctored closed",
    plan=PLAN,
    weapon=ARIZONA_WEAPON,
    backup=Each(ARIZONA_WEAPON),
    modifiers=Each(Keys("name speed to_hit ac move lasting on_sheet secret", guns=Words((1,)))),
)
ARIZONA_HOUSE = Keys(
    "retarget ammunition wounds doctor_for_arms morale days_per_hp first_shot_die location_die "
    "standoff_edge reveal_unfired duel_dice dex_modifier level_bonus locations weapons modifiers",
    low_totals=Words(("last", "hold")),
    zero_hp=Words(("dead", "down")),
    stances=Each(Keys("name speed to_hit ac agile")),
    situations=Keys("surprised holstered slung"),
    to_hit=Keys("short medium long extreme off_hand"),
)
ARIZONA = SETTING.plus(
    "distance edge", places=PLACES, house=ARIZONA_HOUSE, fighters=Each(ARIZONA_FIGHTER)
)
