"""The steps that stand, folded into the present state and the story so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sixgun.campaign.changes import Document, changed, differences
from sixgun.campaign.store import Row, Store
from sixgun.core.errors import SixgunError
from sixgun.core.text import counted

# The whole state is saved this often, so that no opening or undo has far to fold.
CHECKPOINT_EVERY = 100

Passage = Mapping[str, Any]  # what was told at one go, once for each audience
Telling = Mapping[str, Any]  # {"told": passage} or {"void": [ids]}


class History:
    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self.last = 0  # the latest row, an undo or not
        self.head = 0  # the latest step that stands
        self.label = ""
        self.rerolls = 0
        self.state: Document = {}
        self._since_checkpoint = 0
        self._chapter: list[Passage] | None = None

    def refresh(self) -> None:
        """Catch up with the file, to which another process may have added."""
        last = self.store.last_id()
        if last == self.last:
            return
        row = self.store.row(last)
        head = row.parent if row.undo else row.id
        steps = []
        for step in self._back_from(head):
            steps.append(step)
            if any(event.get("set") == [] for event in step.events):
                break
        events = (event for step in reversed(steps) for event in step.events)
        try:
            self.state = changed({}, (e for e in events if "set" in e or "drop" in e))
        except (KeyError, TypeError, AttributeError) as error:
            raise self.store.damaged() from error
        self.last, self.head, self.rerolls = last, head, row.rerolls
        self.label = steps[0].label if steps else ""
        self._since_checkpoint, self._chapter = len(steps), None

    def record(
        self,
        label: str,
        state: Document,
        tellings: Sequence[Telling],
        tap: str | None,
        rerolls: int,
    ) -> None:
        """Save a step in one transaction. A step that changes and tells nothing is no step."""
        changes = list(differences(self.state, state))
        if not changes and not tellings:
            return
        whole = self._since_checkpoint >= CHECKPOINT_EVERY
        events: list[Any] = [*([{"set": [], "to": state}] if whole else changes), *tellings]
        self.store.append(Row(self.last + 1, self.head, False, rerolls, tap, label, events))
        self.last = self.head = self.last + 1
        self.label, self.state, self.rerolls = label, state, rerolls
        self._since_checkpoint = 1 if whole else self._since_checkpoint + 1
        if self._chapter is not None:
            self._chapter = _told(self._chapter, tellings, whole=False)

    def undo(self, steps: int, tap: str | None, *, new_dice: bool) -> list[str]:
        """Go back by adding a marker, and give the labels of the steps taken back."""
        undone = [step for _, step in zip(range(steps), self._back_from(self.head), strict=False)]
        if len(undone) < steps:
            only = f"only {counted(len(undone), 'step')}" if undone else "nothing"
            raise SixgunError(f"There is {only} to undo.")
        rerolls = self.rerolls + new_dice
        self.store.append(Row(self.last + 1, undone[-1].parent, True, rerolls, tap, "undo", []))
        self.refresh()
        return [step.label for step in undone]

    def chapter(self) -> list[Passage]:
        """The story since the latest scene was set."""
        if self._chapter is None:
            self._chapter = self._story(whole=False)
        return self._chapter

    def story(self) -> list[Passage]:
        return self._story(whole=True)

    def _story(self, *, whole: bool) -> list[Passage]:
        steps = []
        for step in self._back_from(self.head):
            steps.append([event for event in step.events if "told" in event or "void" in event])
            if not whole and any(event.get("told", {}).get("opens") for event in step.events):
                break
        return _told([], (event for step in reversed(steps) for event in step), whole=whole)

    def _back_from(self, step: int) -> Iterator[Row]:
        while step:
            row = self.store.row(step)
            yield row
            step = row.parent


def _told(story: list[Passage], tellings: Iterable[Telling], *, whole: bool) -> list[Passage]:
    for telling in tellings:
        if "void" in telling:
            story = [passage for passage in story if passage["id"] not in telling["void"]]
        elif telling["told"].get("opens") and not whole:
            story = [telling["told"]]
        else:
            story.append(telling["told"])
    return story
