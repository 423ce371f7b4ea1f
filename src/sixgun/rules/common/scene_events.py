"""How a scene is introduced, and how it came out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.story import Cue, Told, line, table
from sixgun.core.text import counted, listed
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fight import MOST_ROUNDS, AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.orders import stalled
from sixgun.rules.common.ruleset import Rules


@dataclass
class SceneOpened(Event):
    title: str
    about: str
    fight: AnyFight

    def tell(self, to: Audience) -> Iterator[Told]:
        yield line(self.title or "A gunfight", "title")
        if self.about and to.referee:  # it may speak of whoever is hidden
            yield line(" ".join(self.about.split()), "quiet")
        seen = [each for each in self.fight.fighters.values() if to.sees(each)]
        here = [each for each in seen if each.arrives is None]
        if not self.fight.calm:
            yield from _line_up([each for each in here if not each.mount or each.counts], to)
        for place in self.fight.places.values() or ([None] if self.fight.calm else []):
            if there := [
                each for each in here if not place or self.fight.spot(each).place is place
            ]:
                text = f"{place.name if place else 'Here'}: {listed(each.name for each in there)}."
                cue = to.cue("present", there, place=place and place.name)
                yield line(text, "detail", *[cue] * self.fight.calm, aloud="")
        if due := [f"{each.name} (round {each.arrives})" for each in seen if each.arrives]:
            yield line(f"Still to come: {listed(due)}.", "quiet", aloud="")


def _line_up(here: Sequence[Fighter], to: Audience) -> Iterator[Told]:
    """Who is against whom, and who looks on."""
    sides: dict[str, list[Fighter]] = {}
    for fighter in (each for each in here if each.counts):
        sides.setdefault(fighter.side, []).append(fighter)
    names = {side: listed(each.name for each in sides[side]) for side in sides}
    cast = [side if names[side] == side else f"{side} ({names[side]})" for side in sides]
    if len(cast) > 2 and all(len(members) == 1 for members in sides.values()):
        cue = to.cue("all_against_all", [each for (each,) in sides.values()])
        yield line(f"All against all: {listed(cast)}.", "plain", cue)
    elif cast:
        cues = (
            to.cue("rivals" if nth else "side", sides[s], side=None if names[s] == s else s)
            for nth, s in enumerate(sides)
        )
        yield line(" against ".join(cast) + ".", "plain", *cues)
    if onlookers := [each for each in here if not each.counts]:
        text = f"Looking on: {listed(each.name for each in onlookers)}."
        yield line(text, "plain", to.cue("onlookers", onlookers))


@dataclass
class FightEnded(Event):
    rules: Rules
    fight: AnyFight

    def tell(self, to: Audience) -> Iterator[Told]:
        seen = [fighter for fighter in self.fight.fighters.values() if to.sees(fighter)]
        if self.fight.calm:
            yield line("The scene ends", "heading")
            yield line("Nobody is fighting.", "plain", *self._fates(seen, to), aloud="")
        else:
            yield line("The smoke clears", "heading")
            verdict, winners = self._verdict(seen, to)
            anyone = any(each.in_fight for each in seen)
            kind = "won" if winners else "undecided" if anyone else "nobody_won"
            yield line(verdict, "plain", to.cue(kind, sides=winners), *self._fates(seen, to))
        rows = [
            (
                fighter.name,
                "" if fighter.side == fighter.name else fighter.side,
                fighter.state or ("never came" if fighter.arrives else "standing"),
                self.rules.numbers(fighter) if to.knows(fighter) else self.rules.looks(fighter),
            )
            for fighter in seen
        ]
        yield table("Who is left", ("Name", "Side", "Status", "Condition"), rows, aloud="")

    def _fates(self, seen: Sequence[Fighter], to: Audience) -> Iterator[Cue]:
        """A sentence for each group who came to the same end. The dead come last."""
        fates: dict[tuple[str, str], list[Fighter]] = {}
        for each in seen:
            if each.standing:
                if each.arrives is None and self.rules.looks(each).startswith(("bleeding", "bad")):
                    fates.setdefault(("bloodied", ""), []).append(each)
                elif each.counts and not self.fight.calm:
                    fates.setdefault(("unhurt", ""), []).append(each)
            elif each.status == Status.YIELDED or each.being_tended:
                fates.setdefault(("tended" if each.being_tended else each.state, ""), []).append(
                    each
                )
            else:
                fates.setdefault((each.state, each.place or ""), []).append(each)
        order = ("unhurt", "bloodied", "fled", "surrendered", "tended", "down", "dead")
        for fate, place in sorted(fates, key=lambda key: order.index(key[0])):
            yield to.cue("fate", fates[fate, place], tags=[fate], place=place)

    def _verdict(self, seen: Sequence[Fighter], to: Audience) -> tuple[str, str | None]:
        """In words, and who won."""
        fight, rounds = self.fight, self.fight.round
        after = f" after {counted(rounds, 'round')}" if rounds else ""
        pair = [fight[who] for who in fight.duelists if who in fight.fighters]
        among_friends = len(pair) == 2 and pair[0].side == pair[1].side
        if fight.duel_winners is not None and among_friends and not rounds:
            winners = [to.name(each) for each in pair if each.id in fight.duel_winners]
            if len(winners) == 1:
                return f"The winner: {winners[0]}.", winners[0]
            return "Neither wins the duel.", None
        left = [each for each in seen if each.in_fight]
        sides = list(dict.fromkeys(each.side for each in left))
        if not sides:
            onlookers = any(each.standing for each in seen)
            return f"{'No side' if onlookers else 'Nobody'} is left standing{after}.", None
        if len(sides) == 1:
            if any(each.side != sides[0] and each.counts for each in seen) or rounds:
                return f"The winner{after}: {sides[0]}.", sides[0]
            return f"Still standing: {listed(each.name for each in left)}.", None
        if rounds >= MOST_ROUNDS:
            return f"A stalemate{after}.", None
        if to.referee and fight.fight_on and stalled(fight):  # it may hang on whoever is hidden
            return f"A stalemate{after}: nobody can attack, and nobody will move.", None
        return f"Still standing{after}: {listed(sides)}.", None
