"""All that the simulators and the exact methods know. Anything else goes to the played rules.

List a key here once the odds follow it, or if no fight can be changed by it.
"""

from sixgun.odds.support import Each, Known, OneOf

TACTICS = "random", "first", "nearest", "sensible"
SETTING = Known(
    "calm openings round fight_on favoured tested duelists duel_winners note",
    stage=OneOf(("fight", "standoff", "duel")),
    tactics=OneOf(TACTICS),
)
PLACES = Each(Known("name at cover sees cannot_see exit hidden kind size note"))
FIGHTER = Known(
    "id name side hp max_hp dex target player hidden keep hold_fire gear face note fled shots "
    "dollars pronouns mount tended days_rested",
    tactics=OneOf((None, *TACTICS)),
    status=OneOf(("standing", "down", "dead", "yielded")),
    conditions=Each(Known("name rounds secret for_scene")),
)
ORDERS = "place at heading bystander arrives stays flees_at fleeing concealed"

PLANS = "attack", "reload", "close in", "go", "pass", "tend", "flee", "surrender", "other"
PLAN = Known("weapon target stance note place", action=OneOf(PLANS))

ODD_WEAPON = Known("name kind damage blast")  # left to itself, a blast has one target
ODD_FIGHTER = FIGHTER.plus(
    "strength wil max_str max_dex max_wil armour",
    attack=OneOf(("normal", "impaired", "enhanced")),
    this_attack=OneOf((None, "normal", "impaired", "enhanced")),
    weapon=ODD_WEAPON,
    backup=Each(ODD_WEAPON),
)
ODD_HOUSE = Known(
    "reveal_unfired duel_dice duel_armour morale days_to_recover weapons equipment starters",
    duel_damage=OneOf(("hp", "str")),
    gang_up=OneOf(("each", "highest")),
    attacks=Known("impaired enhanced"),
)
# For the exact end of one against one; for that of a duel with no fight after it; and in all.
ODD_PAIR = SETTING.plus(house=ODD_HOUSE, fighters=Each(ODD_FIGHTER))
ODD_DUEL = ODD_PAIR.plus(places=PLACES, fighters=Each(ODD_FIGHTER.plus(ORDERS)))
ODD = ODD_DUEL.plus(fighters=Each(ODD_FIGHTER.plus(ORDERS).plus("waits surprised", plan=PLAN)))

# The columns of the charts of weapons and modifiers are checked on those who carry them.
ARIZONA_WEAPON = Known(
    "name kind speed damage to_hit hands ranges holds reloads melee bare spent subdues"
)
ARIZONA_FIGHTER = FIGHTER.plus(ORDERS).plus(
    "waits level ac move hand surprised cover stance morale in_hand crippled doctored closed",
    plan=PLAN,
    weapon=ARIZONA_WEAPON,
    backup=Each(ARIZONA_WEAPON),
    modifiers=Each(Known("name speed to_hit ac move lasting on_sheet secret", guns=OneOf((1,)))),
)
ARIZONA_HOUSE = Known(
    "retarget ammunition wounds doctor_for_arms morale days_per_hp first_shot_die location_die "
    "standoff_edge reveal_unfired duel_dice dex_modifier level_bonus locations weapons modifiers",
    low_totals=OneOf(("last", "hold")),
    zero_hp=OneOf(("dead", "down")),
    stances=Each(Known("name speed to_hit ac agile")),
    situations=Known("surprised holstered slung"),
    to_hit=Known("short medium long extreme off_hand"),
)
ARIZONA = SETTING.plus(
    "distance edge edge_round", places=PLACES, house=ARIZONA_HOUSE, fighters=Each(ARIZONA_FIGHTER)
)
