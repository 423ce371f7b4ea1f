"""Builds the story for one viewer: the full log, the tale to read aloud, and marks to draw."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from sixgun.campaign.history import Passage
from sixgun.core.story import Mark, Told
from sixgun.core.tale import Tale, TaleLine
from sixgun.referee.log import as_told_to
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import THE_TABLE, Viewer
from sixgun.referee.views import shapes
from sixgun.referee.views.fighter_shapes import FighterView
from sixgun.rules.common.phrasing import phrasebook

MOST_PASSAGES = 300  # a screen shows this many; the log has them all
NAMING = ("name", "shooter", "target")  # the facts of a mark that are someone's name


class Heard:
    def __init__(
        self,
        game: Game,
        scene: SavedScene,
        chapter: Sequence[Passage],
        viewer: Viewer,
        so_far: Tale,
    ) -> None:
        self.game, self.scene, self.viewer, self.so_far = game, scene, viewer, so_far
        self.in_sight: tuple[shapes.SceneView, dict[str, FighterView]] | None = None  # a cache
        told = ((passage["id"], as_told_to(passage, game, viewer)) for passage in chapter)
        self._passages = {key: passage for key, passage in told if passage}
        self._lines = so_far.of([*self._passages.values()])
        # A mark has the name that was told at the time, and a mask may have come off since.
        bearers = ((old, scene.fight.fighters.get(key)) for old, key in scene.labels.items())
        self._names = {old: f.name for old, f in bearers if f and f.name != old and viewer.sees(f)}

    def _latest(self) -> list[tuple[int, list[Told]]]:
        """The last passages, numbered for this viewer so that no gap betrays a secret one."""
        return list(enumerate(self._passages.values(), 1))[-MOST_PASSAGES:]

    @cached_property
    def story(self) -> list[shapes.PassageView]:
        return [{"n": n, "told": told} for n, told in self._latest()]

    @cached_property
    def tale(self) -> list[TaleLine]:
        """The last passages' sentences. All are worded, so none changes as the first drop out."""
        lines, cut = self._lines, len(self._passages) - MOST_PASSAGES
        if cut <= 0:
            return lines
        return [each for each in lines if int(each["key"].partition(".")[0]) > cut]

    @cached_property
    def hits(self) -> dict[str, list[str]]:
        """Where each was hit in this scene. Once it is over, only lasting harm is drawn."""
        hits = defaultdict(list)
        for harm in () if self.scene.ended else self.so_far.harms:
            name, where = str(harm["facts"]["name"]), harm["facts"].get("location", "hat")
            hits[self._names.get(name, name)].append(str(where))
        return hits

    @cached_property
    def picture(self) -> shapes.Picture:
        scene, resolution = self.scene, self.scene.resolution
        if resolution is None:
            return {"stage": scene.fight.stage, "moment": scene.moment, "marks": []}
        marks = [
            {"shape": told["shape"], **self._facts(told)}
            for beat in resolution.beats
            for told in self._passages.get(beat.passage, ())
            if told["kind"] == "mark"
        ]
        return {"stage": resolution.start.stage, "moment": resolution.moment, "marks": marks}

    def _facts(self, mark: Mark) -> Mapping[str, object]:
        if not self._names:
            return mark["facts"]
        return {key: self._by_present_names(key, fact) for key, fact in mark["facts"].items()}

    def _by_present_names(self, key: str, fact: object) -> object:
        if isinstance(fact, list):
            return [self._by_present_names(key, each) for each in fact]
        if isinstance(fact, dict):
            return {inner: self._by_present_names(inner, each) for inner, each in fact.items()}
        return self._names.get(str(fact), fact) if key in NAMING and fact else fact


class Audiences:
    """Caches each audience's story for one step. Most phones share the whole table's."""

    def __init__(self) -> None:
        self._latest: dict[Viewer, Heard] = {}

    def heard(
        self, game: Game, scene: SavedScene, chapter: Sequence[Passage], viewer: Viewer
    ) -> Heard:
        seat = viewer.seat
        unseen = any(game.cast[key].unseen for key in seat if key in game.cast)
        told_apart = any(key in own for each in chapter if (own := each["own"]) for key in seat)
        audience = viewer if viewer.referee or unseen or told_apart else THE_TABLE
        before = self._latest.get(audience)
        if before is None or before.game is not game:
            book = phrasebook(game.rule_set.folder)
            so_far = before.so_far if before and before.so_far.book is book else Tale(book)
            self._latest[audience] = Heard(game, scene, chapter, audience, so_far)
        return self._latest[audience]
