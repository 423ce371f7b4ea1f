"""All that the simulators and the exact methods know. Anything else goes to the played rules.

List a key here once the odds follow it, or if no fight can be changed by it.
"""

from sixgun.odds.support import Each, Keys, Words

SETTING = Keys(
    "round fight_on favoured tested duelists duel_winners note", tactics=Words(("random", "first"))
)
FIGHTER = Keys(
    "id name side hp max_hp dex target player keep gear note fled shots tended days_rested",
    status=Words(("standing", "down", "dead", "yielded")),
)

ODD_WEAPON = Keys("name kind damage blast")  # left to itself, a blast has one target
ODD_FIGHTER = FIGHTER.plus(
    "strength wil max_str max_dex max_wil armour hold_fire",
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
ODD = SETTING.plus(
    stage=Words(("fight", "standoff", "duel")), house=ODD_HOUSE, fighters=Each(ODD_FIGHTER)
)

# The columns of the charts of weapons and modifiers are checked on those who carry them.
ARIZONA_WEAPON = Keys("name kind speed damage to_hit hands ranges holds reloads melee bare spent")
ARIZONA_FIGHTER = FIGHTER.plus(
    "level ac move hand surprised cover stance morale in_hand crippled doctored closed",
    weapon=ARIZONA_WEAPON,
    backup=Each(ARIZONA_WEAPON),
    modifiers=Each(Keys("name speed to_hit ac lasting", guns=Words((1,)))),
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
    "distance", stage=Words(("fight",)), house=ARIZONA_HOUSE, fighters=Each(ARIZONA_FIGHTER)
)
