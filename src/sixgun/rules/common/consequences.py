"""What follows by itself from any change to a fight, whether a beat or the referee made it."""

from dataclasses import replace

from sixgun.rules.common.events import Announced, Did, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.handling import can_be_held, can_be_ridden
from sixgun.rules.common.watching import keeps_watch


def follow_through(fight: AnyFight, before: AnyFight | None = None) -> list[Event]:
    """Bring along hostages and horses, end watches that cannot go on, and show found places.

    With the fight as it was `before`, one who was moved without his leader is parted from him.
    """
    events: list[Event] = []
    for who in fight.headcount.leaders:
        events += _keep_company(fight, fight[who], before)
    events += _uncover(fight)
    for watcher in [fight[who] for who in fight.headcount.watchers]:
        if watcher.watching and not keeps_watch(fight, watcher):
            fight.put(watcher.but(watching=None))
    return events


def has_ties(fight: AnyFight) -> bool:
    """Whether anything can follow from a round in which nobody chooses. Most fights have none."""
    count = fight.headcount
    return bool(count.leaders or count.watchers) or fight.survey.has_hidden


def _keep_company(fight: AnyFight, leader: Fighter, before: AnyFight | None) -> list[Event]:
    events: list[Event] = []
    if leader.captive and not _follows(fight, leader, leader.captive, before):
        if (captive := fight.fighters.get(leader.captive)) and captive.on_his_feet:
            events.append(Did(captive, "is free."))
        elif captive and leader.fled and captive.status == Status.DOWN:
            events.append(Did(fight.put(captive.but(fled=True)), "is carried clear."))
        leader = fight.put(leader.with_captive(None))
    if leader.rides and not _follows(fight, leader, leader.rides, before):
        horse = fight.fighters.get(leader.rides)
        if horse and leader.state == "fled":
            fight.put(horse.but(status=Status.YIELDED, fled=True))
        elif leader.standing:
            events.append(Did(leader, "is on foot."))
        fight.seat(leader, None)
    return events


def _follows(fight: AnyFight, leader: Fighter, who: str, before: AnyFight | None) -> bool:
    """Bring him to where the leader is, and say whether they stay together."""
    follower = fight.fighters.get(who)
    if follower is None or not (can_be_ridden if who == leader.rides else can_be_held)(follower):
        return False
    if before and _has_moved(follower, before) and not _has_moved(leader, before):
        return fight.spot(follower).at == fight.spot(leader).at
    fight.put(follower.beside(leader))
    return leader.standing


def _has_moved(fighter: Fighter, before: AnyFight) -> bool:
    was = before.fighters.get(fighter.id, fighter)
    return (was.place, was.at) != (fighter.place, fighter.at)


def _uncover(fight: AnyFight) -> list[Event]:
    """A hidden place is known once someone in sight makes for it, and so is whoever it hid."""
    events: list[Event] = []
    everyone = list(fight.fighters.values())
    for place in [each for each in fight.places.values() if each.hidden]:
        if any(place.name in (f.place, f.heading) and not f.unseen for f in everyone):
            fight.places = {**fight.places, place.name: replace(place, hidden=False)}
            events.append(
                Announced(f"{place.name} comes to light.", "plain", "found", {"place": place.name})
            )
    for each in (f for f in everyone if f.concealed):
        if not (each.hidden and (there := fight.spot(each).place) and there.hidden):
            seen = fight.put(each.but(hidden=False, concealed=False))
            if each.hidden and not seen.unseen:
                events.append(_spotted(seen))
                if seen.captive:  # he took hold while he was still unseen
                    events.append(Did(seen, "has hold of {}.", fight[seen.captive]))
    return events


def reveal_those_who_fired(fight: AnyFight) -> list[Event]:
    """With no referee to reveal him, a hidden fighter is seen once he has attacked."""
    fired = [each for each in fight.fighters.values() if each.hidden and each.shots]
    return [_spotted(fight.put(each.but(hidden=False, concealed=False))) for each in fired]


def _spotted(fighter: Fighter) -> Event:
    return Did(fighter, "is seen.", says="revealed", place=fighter.place)
