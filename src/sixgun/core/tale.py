"""The tale: the story in sentences to read aloud, with the full lines kept behind them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from sixgun.core.narrator import Narrator, Phrasebook
from sixgun.core.story import Cue, Line, Mark, Told, line, plain_lines, spoken

TaleTone = Literal["title", "heading", "hit", "miss", "fall", "ruling", "plain"]

_TONES: dict[str, TaleTone] = {
    "title": "title",
    "heading": "heading",
    "hit": "hit",
    "wound": "hit",
    "miss": "miss",
    "fall": "fall",
    "ruling": "ruling",
}


class TaleLine(TypedDict):
    key: str  # its passage's number and its own, which stay while later passages add to it
    text: str
    tone: TaleTone
    sums: list[str]  # the story's own lines, where they say more than the text
    hit: list[str]  # the names of those whom it harms
    figure: NotRequired[str]  # shown small beside the text: the damage, or a die
    secret: NotRequired[bool]  # the table has not heard it, so it is not to be read out


class Tale:
    """Words a story as it grows. Lines are replaced and never changed, since views keep them."""

    def __init__(self, book: Phrasebook) -> None:
        self.book = book
        self._begin()

    def _begin(self) -> None:
        self.lines: list[TaleLine] = []
        self.heading = 0  # the index of the latest
        self.harms: list[Mark] = []  # all that it has heard of
        self._heard: list[Sequence[Told]] = []
        # Secrets have a teller of their own, so that they change no word that the table hears.
        self._tellers = {secret: _Teller(self, secret=secret) for secret in (False, True)}

    def of(self, passages: Sequence[Sequence[Told]]) -> list[TaleLine]:
        """The lines for these passages. Only new ones are worded, unless some were taken back."""
        if self._heard != passages[: len(self._heard)]:
            self._begin()
        for passage in passages[len(self._heard) :]:
            self._hear(passage)
        return list(self.lines)

    def _hear(self, passage: Sequence[Told]) -> None:
        self._heard.append(passage)
        teller, passage = self._tellers[False], list(_with_what_the_table_heard(passage))
        for nth, told in enumerate(passage):
            key = f"{len(self._heard)}.{nth}"
            if told["kind"] == "line":
                teller = self._tellers[told.get("secret", False)]
                teller.add(key, told, passage)
            elif told["kind"] == "table":
                teller, rows = self._tellers[False], [row.strip() for row in plain_lines([told])]
                teller.add(key, line("\n".join(rows), aloud=told.get("aloud", told["title"])), ())
            elif told["shape"] == "shot" and told["facts"]["hit"] and told["facts"]["target"]:
                teller.harms(str(told["facts"]["target"]))
            elif told["shape"] == "harm":
                teller.harms(str(told["facts"]["name"]))
                self.harms.append(told)


def _with_what_the_table_heard(passage: Sequence[Told]) -> Iterator[Told]:
    for told in passage:
        if told["kind"] == "line":
            yield from told.get("instead", ())
        yield told


class _Teller:
    def __init__(self, whole: Tale, *, secret: bool) -> None:
        self.whole, self.lines, self.secret = whole, whole.lines, secret
        self.narrator = Narrator(whole.book)
        self._latest: int | None = None  # the line last added or added to
        self._struck: dict[str, int] = {}  # the line of the last hit on each fighter
        self._flying: list[tuple[int, str, Cue]] = []  # shots yet to land, and what leads to each
        self._before: Cue | None = None  # of the latest line

    def add(self, key: str, told: Line, passage: Sequence[Told]) -> None:
        cues = [self._in_context(cue, passage) for cue in told.get("cues", ())]
        sums = told["text"].split("\n") if cues or "aloud" in told else []
        part = told.get("part")
        tone = _TONES.get(part or "") or _TONES.get(told["tone"], "plain")
        lands = bool(cues) and "lands" in cues[0]["tags"]
        if lands and self._land(cues, tone, sums):
            return
        sentences = self._said(cues) if cues else [told.get("aloud", told["text"])]
        text = _joined(*sentences)
        if part == "more" and not lands and self._latest is not None:
            nth = self._struck.get(told.get("who", ""), self._latest)
            self._rewrite(nth, _joined(self.lines[nth]["text"], text), tone, sums)
        elif text:
            self._latest = len(self.lines)
            self.lines.append({"key": key, "text": text, "tone": tone, "sums": sums, "hit": []})
            if cues and "figure" in cues[-1]["words"]:
                self.lines[-1]["figure"] = cues[-1]["words"]["figure"]
            if self.secret:
                self.lines[-1]["secret"] = True
            if cues and part == "hit":
                self._flying.append((self._latest, _joined(*sentences[:-1]), cues[-1]))
            if tone in ("title", "heading"):
                self.whole.heading, self._flying, self._struck = self._latest, [], {}
            self._before = cues[-1] if cues else None
        elif self.lines:  # what is left out can still be looked up, under its round's heading
            heading = self.lines[self.whole.heading]
            self.lines[self.whole.heading] = {**heading, "sums": heading["sums"] + sums}

    def harms(self, name: str) -> None:
        if self._latest is not None:
            struck, self._struck[name] = self.lines[self._latest], self._latest
            self.lines[self._latest] = {**struck, "hit": [*dict.fromkeys([*struck["hit"], name])]}

    def _said(self, cues: Iterable[Cue]) -> list[str]:
        moment = self.lines[self.whole.heading]["text"] if self.lines else ""
        return [self.narrator.say(cue, moment) for cue in cues]

    def _in_context(self, cue: Cue, passage: Sequence[Told]) -> Cue:
        """The cue with tags for how it stands to the line before it, or to the rest of a tie."""
        tags, before, whom = [], self._before, cue["words"].get("whom")
        if cue["kind"] == "tie":
            lines = (each for each in passage if each["kind"] == "line" and spoken(each))
            heard = (each for each in lines if each.get("secret", False) == self.secret)
            acts = [c for each in heard for c in each.get("cues", ()) if c["kind"] != "tie"]
            firing = {name for c in acts if "gun" in c["tags"] for name in c["who"]}
            acting = {name for c in acts for name in c["who"]}
            who = [name for name in cue["who"] if name in acting]
            tags = ["gun"] * firing.issuperset(who) + ["crowd"] * (len(who) > 3)
            return {**cue, "who": who, "tags": tags} if len(who) > 1 else {**cue, "kind": ""}
        if before and before["who"] != cue["who"]:
            if before["who"] == [whom] and cue["who"] == [before["words"].get("whom")]:
                tags = ["reply"] * (before["kind"] in ("shot", "miss"))
            elif before["kind"] == cue["kind"] and _goal(before) == _goal(cue) != "":
                tags = ["again"]
        elif before and (before["kind"], before["words"]) == (cue["kind"], cue["words"]):
            tags = ["twice"]
        return {**cue, "tags": cue["tags"] + tags}

    def _land(self, cues: Sequence[Cue], tone: TaleTone, sums: list[str]) -> bool:
        """Word a shot anew with what it did, if it is one that has been told and has not landed."""
        harm, *effects = cues
        for flying in self._flying:
            nth, lead, shot = flying
            if all(shot["words"].get(key) == harm["words"][key] for key in ("whom", "figure")):
                self._flying.remove(flying)
                tags = [*shot["tags"], *harm["tags"], "attack"]
                words = shot["words"] | harm["words"]
                whole: Cue = {**shot, "kind": harm["kind"], "tags": tags, "words": words}
                self._rewrite(nth, _joined(lead, *self._said([whole, *effects])), tone, sums)
                return True
        return False

    def _rewrite(self, nth: int, text: str, tone: TaleTone, sums: list[str]) -> None:
        old, self._latest = self.lines[nth], nth
        tone = tone if tone == "fall" else old["tone"]
        self.lines[nth] = {**old, "text": text, "tone": tone, "sums": old["sums"] + sums}


def _goal(cue: Cue) -> str:
    return cue["words"].get("whom") or cue["words"].get("place", "")


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
