"""What changed from one view to the next, whatever the view's shape.

`[path, value]` sets, `[path]` deletes a key, and `[path, start, count, items]` replaces `count`
items of a list. The changes follow from the two views alone, so they tell nothing more.
"""

from collections.abc import Sequence

from sixgun.campaign.changes import Document, keeps_order
from sixgun.campaign.encoding import to_json

KeyPath = tuple[str | int, ...]
ViewChange = tuple[KeyPath] | tuple[KeyPath, object] | tuple[KeyPath, int, int, Sequence[object]]

FEW = 4  # so few changes are not worth weighing against the value that they make


class Comparer:
    """Finds the changes in one step's views. A part that several share is gone through once."""

    def __init__(self) -> None:
        # Each pair is kept, so that no other value can come to have one of its ids.
        self._found: dict[tuple[KeyPath, int, int], tuple[object, object, list[ViewChange]]] = {}

    def between(self, old: object, new: object, path: KeyPath = ()) -> list[ViewChange]:
        """The changes between two values that are known to differ."""
        if (pair := (path, id(old), id(new))) in self._found:
            return self._found[pair][2]
        if isinstance(old, dict) and isinstance(new, dict) and keeps_order(old, new):
            found = self._in_dict(old, new, path)
        elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
            found = self._in_list(old, new, path)
        else:
            return [(path, new)]
        if path and len(found) > FEW and len(to_json(found)) > len(to_json(new)):
            found = [(path, new)]
        self._found[pair] = old, new, found
        return found

    def _in_dict(self, old: Document, new: Document, path: KeyPath) -> list[ViewChange]:
        found: list[ViewChange] = [((*path, key),) for key in old if key not in new]
        for key, value in new.items():
            if key not in old:
                found.append(((*path, key), value))
            elif old[key] != value:
                found += self.between(old[key], value, (*path, key))
        return found

    def _in_list(
        self, old: Sequence[object], new: Sequence[object], path: KeyPath
    ) -> list[ViewChange]:
        found: list[ViewChange] = []
        # A long story is a window on its latest passages: it slides with play, and back with undo.
        if old and new and old[0] != new[0]:
            if new[0] in old:
                gone = old.index(new[0])
                found.append((path, 0, gone, []))
                old = old[gone:]
            elif old[0] in new:
                come = new[: new.index(old[0])]
                found.append((path, 0, 0, come))
                old = [*come, *old]
        for nth, (before, after) in enumerate(zip(old, new, strict=False)):
            if before is not after and before != after:
                found += self.between(before, after, (*path, nth))
        if len(old) != len(new):
            shared = min(len(old), len(new))
            found.append((path, shared, len(old) - shared, new[shared:]))
        return found
