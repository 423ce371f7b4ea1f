"""Compact JSON, made quickly: every step measures, compares and sends a good deal of it."""

from msgspec.json import Encoder
from pydantic_core import to_jsonable_python

# The hook is for subclasses of text and numbers, such as a face that was typed.
to_json = Encoder(enc_hook=to_jsonable_python).encode
