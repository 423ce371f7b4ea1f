"""JSON and YAML as plain data, in which every value is text: `yes` and `010` stay as written."""

import json
import re
from typing import TypeAlias

import yaml

from sixgun.core.errors import SixgunError

Data: TypeAlias = "str | list[Data] | dict[str, Data]"

DEEPEST = 30
MOST_GROWTH = 4  # how many times its own size a YAML text may become through its aliases

_JSON = re.compile(r"\s*(?:\{\s*[\"}]|\[\s*(?:\{|\[\s*[\[{]|\"[^\"]*\"\s*[,\]]))")
_SPACE = re.compile(r"\s*")


class PastTheLimitError(SixgunError):
    """The text is data, and is not to be tried as anything else."""

    def __init__(self, what: str = f"goes too deep: the most is {DEEPEST} levels.") -> None:
        super().__init__(what)


def parse_json(text: str) -> list[Data] | None:
    """Each value in the text, of which there may be one to a line. None if it is not JSON."""
    if not _JSON.match(text):
        return None
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    values, at = [], 0
    try:
        while (gap := _SPACE.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            values.append(_from_json(value, DEEPEST))
    except RecursionError:
        raise PastTheLimitError from None
    except ValueError as error:
        raise SixgunError(f"is not valid JSON: {error}.") from None
    return values


def _from_json(value: object, depth: int) -> Data:
    if not depth:
        raise PastTheLimitError
    if isinstance(value, dict):
        return {key: _from_json(each, depth - 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_from_json(each, depth - 1) for each in value]
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def parse_yaml(text: str) -> list[Data]:
    """Each document in the text."""
    room = MOST_GROWTH * len(text) + 10_000

    def plain(node: yaml.Node, depth: int) -> Data:
        nonlocal room
        room -= 1 + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if room < 0:
            raise PastTheLimitError(f"its aliases make it over {MOST_GROWTH} times its own size.")
        if not depth:
            raise PastTheLimitError
        if isinstance(node, yaml.SequenceNode):
            return [plain(each, depth - 1) for each in node.value]
        if not isinstance(node, yaml.MappingNode):
            return "" if node.tag.endswith(":null") else str(node.value)
        keys: dict[str, Data] = {}
        for key, each in node.value:
            name, value = str(plain(key, depth - 1)), plain(each, depth - 1)
            if keys.setdefault(name, value) != value:
                raise yaml.YAMLError(f"{name[:40]} is given twice")
        return keys

    try:
        return [plain(node, DEEPEST) for node in yaml.compose_all(text, yaml.SafeLoader)]
    except RecursionError:
        raise PastTheLimitError from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise SixgunError(f"cannot be read: {' '.join(str(error).split())[:200]}.") from None
