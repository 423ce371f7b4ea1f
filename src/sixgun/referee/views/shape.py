"""The base class of the typed dictionaries that make up a view."""

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict


@with_config(ConfigDict(use_attribute_docstrings=True))
class Shape(TypedDict):
    """The text under each key becomes its description in OpenAPI."""
