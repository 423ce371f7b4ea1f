"""What changed from one view to the next, whatever the view's shape.

`[path, value]` sets, `[path]` deletes a key, and `[path, start, count, items]` replaces `count`
items of a list. The changes follow from the two views alone, so they tell nothing more.
"""

from collections.abc import Iterator, Sequence

from pydantic_core import to_json

from sixgun.campaign.changes import keeps_order

KeyPath = tuple[str | int, ...]
ViewChange = tuple[KeyPath] | tuple[KeyPath, object] | tuple[KeyPath, int, int, Sequence[object]]

FEW = 4  # so few changes are not worth weighing against the value that they make


def changes(old: object, new: object, path: KeyPath = ()) -> list[ViewChange]:
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict) and keeps_order(old, new):
        found = list(_in_dict(old, new, path))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        found = list(_in_list(old, new, path))
    else:
        return [(path, new)]
    if path and len(found) > FEW and len(to_json(found)) > len(to_json(new)):
        return [(path, new)]
    return found


def _in_dict(old: dict[str, object], new: dict[str, object], path: KeyPath) -> Iterator[ViewChange]:
    yield from (((*path, key),) for key in old if key not in new)
    for key, value in new.items():
        if key not in old:
            yield ((*path, key), value)
        elif old[key] != value:
            yield from changes(old[key], value, (*path, key))


def _in_list(old: Sequence[object], new: Sequence[object], path: KeyPath) -> Iterator[ViewChange]:
    # A long story is a window on its latest passages: it slides on with play, and back with undo.
    if old and new and old[0] != new[0]:
        if new[0] in old:
            gone = old.index(new[0])
            yield (path, 0, gone, [])
            old = old[gone:]
        elif old[0] in new:
            come = new[: new.index(old[0])]
            yield (path, 0, 0, come)
            old = [*come, *old]
    shared = min(len(old), len(new))
    for nth, (before, after) in enumerate(zip(old, new, strict=False)):
        if before != after:
            yield from changes(before, after, (*path, nth))
    if len(old) != len(new):
        yield (path, shared, len(old) - shared, new[shared:])
