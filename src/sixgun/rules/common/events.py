"""Events, and how much of one each audience is told."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sixgun.core.dice import shown
from sixgun.core.notation import Damage
from sixgun.core.story import Cue, Mark, Told, Tone, line, mark
from sixgun.core.text import listed
from sixgun.rules.common.fighter import Fighter, Weapon, weapon_tags


class Audience(NamedTuple):
    """An event is told afresh for each audience, from what that audience may know."""

    referee: bool = False
    npc_numbers: bool = False
    own: tuple[str, ...] = ()  # the ids of hidden player characters, seen by their own player

    def sees(self, fighter: Fighter) -> bool:
        return self.referee or not fighter.unseen or fighter.id in self.own

    def knows(self, fighter: Fighter) -> bool:
        """Whether this audience may learn the fighter's numbers."""
        return self.referee or (self.sees(fighter) and (fighter.player or self.npc_numbers))

    def name(self, fighter: Fighter) -> str:
        return fighter.name if self.sees(fighter) else "someone unseen"

    def label(self, fighter: Fighter) -> str | None:
        """The name for a screen to draw by."""
        return fighter.name if self.sees(fighter) else None

    def cue(
        self,
        kind: str,
        who: Sequence[Fighter] = (),
        whom: Fighter | None = None,
        tags: Sequence[str] = (),
        **words: object,
    ) -> Cue:
        """The facts for a sentence of this kind in phrases.toml, less anyone who is unseen.

        Give it only what all may know of those in sight: every screen is to have the same words.
        """
        who = [each for each in who if self.sees(each)]
        if len(who) == 1:
            words["who_is"] = who[0].pronouns
        if whom and self.sees(whom):
            words |= {"whom": whom.name, "whom_is": whom.pronouns}
        given = {key: str(word) for key, word in words.items() if word not in (None, "")}
        names = [each.name for each in who]
        return {"kind": kind, "tags": [*filter(None, tags)], "who": names, "words": given}


REFEREE = Audience(referee=True)


class Event:
    def tell(self, to: Audience) -> Iterator[Told]:
        raise NotImplementedError


class Shot(Event):
    """An event that the referee can move to another target."""

    shooter: Fighter
    target: Fighter

    def cue(
        self, to: Audience, weapon: Weapon | None, damage: int | None, tags: Sequence[str] = ()
    ) -> Cue:
        """For reading aloud. A miss has no damage. A hit is worded anew when its harm is told."""
        shooter, target = self.shooter, self.target
        words: dict[str, object] = {}
        if to.sees(target):
            words = {"figure": damage, "place": target.place if "cover" in tags else None}
        if to.sees(shooter) and to.sees(target):
            words["weapon"] = weapon and weapon.name
            words["post"] = shooter.place if shooter.place != target.place else None
            tags = [*weapon_tags(weapon), *tags]
        else:  # a shot is heard, and no more is known of it
            tags = [tag for tag in weapon_tags(weapon) if tag in ("gun", "blast")]
        return to.cue("miss" if damage is None else "shot", [shooter], target, tags, **words)

    def mark(self, to: Audience, damage: int | None, location: str | None = None) -> Mark:
        """For a screen to draw. A miss has no damage."""
        seen = to.sees(self.target)
        return mark(
            "shot",
            shooter=to.label(self.shooter),
            target=to.label(self.target),
            hit=damage is not None,
            location=location if seen else None,
            damage=damage if seen else None,
        )


# What is revealed at one go: a shot, a tied group, a round of a duel.
Beat = Sequence[Event]


@dataclass
class Announced(Event):
    """Something that everyone hears."""

    text: str
    tone: Tone = "heading"
    says: str = ""  # the kind of phrase that is read aloud, if not the text
    words: Mapping[str, str] = field(default_factory=dict)

    def tell(self, to: Audience) -> Iterator[Told]:
        cues = [to.cue(self.says, (), None, (), **self.words)] if self.says else []
        yield line(self.text, self.tone, *cues)


@dataclass
class Did(Event):
    """Something that a fighter did without dice. `{}` in it stands for the other's name.

    Read aloud it is a phrase of the kind `says`, which may speak of the `place` and the `weapon`.
    With no kind it is the same words, or nothing if it is quiet.
    """

    fighter: Fighter
    what: str
    other: Fighter | None = None
    tone: Tone = "plain"
    says: str = ""
    place: str | None = None
    weapon: str | None = None
    note: str = ""  # a player's own words

    def tell(self, to: Audience) -> Iterator[Told]:
        if not to.sees(self.fighter):
            return
        other = self.other
        what = self.what.replace("{}", to.name(other), 1) if other else self.what
        text = f"{self.fighter.name} {what}"
        if self.tone == "quiet" and not self.says:
            yield line(text, self.tone, aloud="")
        else:
            kind = self.says if self.says and (other is None or to.sees(other)) else "did"
            words = (
                {"what": what}
                if kind == "did"
                else {"place": self.place, "weapon": self.weapon, "note": self.note}
            )
            yield line(text, self.tone, to.cue(kind, [self.fighter], other, (), **words))


@dataclass
class ActedTogether(Event):
    """A tie, told so that nobody wonders why one who has just been shot still fires."""

    fighters: Sequence[Fighter]

    def tell(self, to: Audience) -> Iterator[Told]:
        names = [fighter.name for fighter in self.fighters if to.sees(fighter)]
        if len(names) > 1:
            text = f"A tie: {listed(names)} act in the same instant."
            yield line(text, "quiet", to.cue("tie", self.fighters))


@dataclass
class Noted(Event):
    """For the referee alone."""

    text: str
    aloud: str | None = None

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.referee:
            yield line(self.text, "quiet", aloud=self.aloud)


def came_to_nothing(
    fighter: Fighter, why: str, other: Fighter | None = None, says: str = ""
) -> Event:
    """A turn that was lost. Read aloud, only a player is owed the reason."""
    return Did(fighter, why, other, "quiet", (says or "did") if fighter.player else "")


def damage_sum(damage: Damage, faces: Sequence[int]) -> str:
    """`d6: 4`, `2d4: 3+1`, `d6+d6: higher of 2 and 5`."""
    if len(damage.handfuls) > 1:
        rolled = "best of " + ", ".join(map(shown, faces))
    else:
        rolled = "+".join(map(shown, faces))
    return f"{damage}: {rolled}" + (f" {damage.bonus:+}" if damage.bonus else "")
