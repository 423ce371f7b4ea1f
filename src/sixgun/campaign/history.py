"""The steps that stand, folded into the present state and the story so far."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NotRequired, TypedDict

from sixgun.campaign import sizes
from sixgun.campaign.changes import Change, Document, changed, differences
from sixgun.campaign.migrations import format_of, migrated
from sixgun.campaign.store import FORMAT, PrepRow, Row, Store
from sixgun.core.budget import checkpoint
from sixgun.core.errors import SixgunError
from sixgun.core.story import Told

# The whole state is saved this often, so that no opening or undo has far to fold.
CHECKPOINT_EVERY = 100
NO_STEP = Row(0, 0, False, None, "", {}, [])

Telling = Document  # {"told": passage} or {"void": [ids]}


class Passage(TypedDict):
    """What was told at one go, once for each audience."""

    id: int
    opens: bool  # a scene starts here
    title: NotRequired[str]  # that scene's, as it was set
    referee: list[Told]
    table: list[Told]
    numbers: list[Told]  # the table, when NPCs' numbers are shown
    own: dict[str, list[Told]]  # for each hidden player character, by id


class History:
    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self.bounded = False  # whether the limits in sizes.py apply
        self.last = 0  # the latest row, an undo or not
        self.version = 0  # goes up whenever the state may have changed
        self._reopenings, self._held = 0, False
        self.head = 0  # the latest step that stands
        self.label = ""
        self.seed: Document = {}
        self.state: Document = {}
        self.prep: Document = {}  # saved beside the steps, so that no undo reaches it
        self.last_prep = 0
        self._since_checkpoint = 0
        self._chapter: list[Passage] | None = None
        self._story_size = 0  # the chapter's, in bytes, or 0 if it is not known

    def refresh(self) -> None:
        """Catch up with the file, which another program may have added to or replaced."""
        if self._held:
            return
        last = self.store.last_id()
        if last == self.last and self.store.reopenings == self._reopenings:
            return
        self.prep, self.last_prep = self._fold_prep()
        row = self.store.row(last) if last else NO_STEP
        head = row.parent if row.undo else row.id
        saved, steps = self._fold(head)
        self.state = self._migrated(saved)
        self.last, self.head, self.seed = last, head, row.seed
        self.version, self._reopenings = self.version + 1, self.store.reopenings
        self.label = steps[0].label if steps else ""
        # Changes cannot be laid over a state in an older format, so the next step saves it whole.
        outdated = steps and format_of(saved) < FORMAT
        self._since_checkpoint = CHECKPOINT_EVERY if outdated else len(steps)
        self._chapter, self._story_size = None, 0

    @contextmanager
    def held(self) -> Iterator[None]:
        """Catch up once, and not again inside this. It is for reading many views of one step."""
        self.refresh()
        self._held = True
        try:
            yield
        finally:
            self._held = False

    def _fold_prep(self) -> tuple[Document, int]:
        prep: Document = {}
        last = 0
        with self.store.making_sense():
            for row in self.store.prep():
                prep, last = changed(prep, row.changes), row.id
        return prep, last

    def _migrated(self, saved: Document) -> Document:
        with self.store.making_sense():
            return migrated(saved)

    def _fold(self, head: int) -> tuple[Document, list[Row]]:
        """The state after a step, and the steps read to find it: the latest first."""
        steps = []
        for step in self._back_from(head):
            # The story is let go, since a hundred long steps of it would fill the memory.
            steps.append(step._replace(events=[e for e in step.events if "told" not in e]))
            if any(event.get("set") == [] for event in step.events):
                break
        events = (event for step in reversed(steps) for event in step.events)
        with self.store.making_sense():
            return changed({}, (e for e in events if "set" in e or "drop" in e)), steps

    def record(
        self,
        label: str,
        state: Document,
        tellings: Sequence[Telling],
        tap: str | None,
        seed: Document,
        prep: Sequence[Change] = (),
    ) -> None:
        """Save a step, with any changes to the prep, in one transaction."""
        story_size = self._check_sizes(state, tellings) if self.bounded else 0
        whole = self._since_checkpoint >= CHECKPOINT_EVERY
        changes = [{"set": [], "to": state}] if whole else differences(self.state, state)
        events = [*changes, *tellings]
        self._append(
            Row(self.last + 1, self.head, False, tap, label, dict(seed), events), prep, tap
        )
        self.last = self.head = self.last + 1
        self.label, self.state, self.seed, self._story_size = label, state, seed, story_size
        self._since_checkpoint = 1 if whole else self._since_checkpoint + 1
        if self._chapter is not None:
            self._chapter = _told(self._chapter, tellings)

    def _check_sizes(self, state: Document, tellings: Sequence[Telling]) -> int:
        """Refuse a step that would pass a limit. Gives the size of the scene's story after it."""
        sizes.STATE.check(sizes.json_size(state))
        story = sizes.json_size(tellings)
        if not any(each.get("told", {}).get("opens") for each in tellings):
            story += self._story_size or sizes.json_size(self.chapter())
        ended = (state.get("scene") or {}).get("ended")
        sizes.STORY.check(story - sizes.ROOM_TO_END if ended else story)
        return story

    def record_prep(self, prep: Sequence[Change], tap: str | None) -> None:
        """Save changes to the prep alone. They are no step."""
        self._append(None, prep, tap)

    def _append(self, step: Row | None, prep: Sequence[Change], tap: str | None) -> None:
        after = changed(self.prep, prep)
        if prep and self.bounded:
            sizes.PREP.check(sizes.json_size(after))
        self.store.append(step, PrepRow(self.last_prep + 1, tap, prep) if prep else None)
        self.prep, self.last_prep = after, self.last_prep + bool(prep)
        self.version += 1

    def before_play(self) -> Document | None:
        """The state just before the latest scene began, if a step ended there."""
        steps = []
        for step in self._back_from(self.head):
            if any(event.get("told", {}).get("opens") for event in step.events):
                break
            steps.append(step.id)
        else:
            return None
        steps.append(step.id)
        # The latest come first, so those in which the scene has not begun are all at the end.
        nth = bisect(steps, False, key=lambda each: not self._fold(each)[0]["scene"]["begun"])
        return self._migrated(self._fold(steps[nth])[0]) if nth < len(steps) else None

    def latest(self, steps: int) -> list[Row]:
        """The steps that an undo would take back, the latest first. Only it has its events."""
        if steps < 1:
            raise SixgunError("Undo takes back one step or more.")
        rows = islice(self._back_from(self.head), min(steps, self.head))
        found = [row._replace(events=[]) if nth else row for nth, row in enumerate(rows)]
        if len(found) < steps:
            only = f"are only {len(found)} steps" if len(found) > 1 else "is only 1 step"
            raise SixgunError(f"There {only if found else 'is nothing'} to undo.")
        return found

    def state_before(self, step: Row) -> Document:
        return self._migrated(self._fold(step.parent)[0])

    def go_back_before(self, step: Row, tap: str | None, seed: Document) -> None:
        """Undo by adding a marker: nothing is ever taken out of the file."""
        self.store.append(Row(self.last + 1, step.parent, True, tap, "undo", dict(seed), []))
        self.refresh()

    def chapter(self) -> list[Passage]:
        """The story since the latest scene was set."""
        if self._chapter is None:
            passages = []
            for passage in self.story_backwards():
                passages.append(passage)
                if passage.get("opens"):
                    break
            self._chapter = passages[::-1]
        return self._chapter

    def story_backwards(self) -> Iterator[Passage]:
        """Every passage of the campaign, the latest first, read one step at a time."""
        void: set[int] = set()
        for step in self._back_from(self.head):
            for event in reversed(step.events):
                void.update(event.get("void", ()))
                if "told" in event and event["told"]["id"] not in void:
                    yield event["told"]

    def _back_from(self, step: int) -> Iterator[Row]:
        while step:
            checkpoint()
            row = self.store.row(step)
            yield row
            step = row.parent


def _told(story: list[Passage], tellings: Iterable[Telling]) -> list[Passage]:
    for telling in tellings:
        if "void" in telling:
            void = set(telling["void"])
            story = [passage for passage in story if passage["id"] not in void]
        elif telling["told"].get("opens"):
            story = [telling["told"]]
        else:
            story.append(telling["told"])
    return story
