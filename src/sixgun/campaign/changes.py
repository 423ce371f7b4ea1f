"""A campaign's state is one JSON document, and a step saves the final values that it changed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sixgun.campaign.encoding import to_json

Document = Mapping[str, Any]
Change = Mapping[str, Any]  # {"set": path, "to": value} or {"drop": path}


def differences(old: object, new: object, path: tuple[str, ...] = ()) -> Iterator[Change]:
    # Equal dicts may differ in their order.
    if old is new or (old == new and to_json(old) == to_json(new)):
        return
    if isinstance(old, dict) and isinstance(new, dict) and keeps_order(old, new):
        yield from ({"drop": [*path, key]} for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield {"set": [*path, key], "to": value}
            elif old[key] != value or (value and isinstance(value, dict)):
                yield from differences(old[key], value, (*path, key))
    elif old != new or isinstance(new, dict):
        yield {"set": list(path), "to": new}


def keeps_order(old: Document, new: Document) -> bool:
    """Order is part of the state, as scene order is, and a new key can only go last."""
    kept = [*filter(new.__contains__, old)]
    return list(new)[: len(kept)] == kept


def changed(document: Document, changes: Iterable[Change]) -> Document:
    """The document after the changes. The one given is left as it is."""
    for change in changes:
        document = _changed(document, change["set" if "set" in change else "drop"], change)
    return document


def _changed(value: Any, path: list[str], change: Change) -> Any:
    if not path:
        return change["to"]
    key, *deeper = path
    if "drop" in change and not deeper:
        return {each: value[each] for each in value if each != key}
    return {**value, key: _changed(value.get(key), deeper, change)}
