"""A sheet while it is being filled in, with a record of each guess and of what was left over."""

from dataclasses import dataclass, field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number
from sixgun.core.text import quoted
from sixgun.reading.people.entry import Sheet
from sixgun.reading.people.figures import Stated
from sixgun.reading.people.schema import SheetSchema


@dataclass
class SheetDraft:
    schema: SheetSchema
    strict: bool  # a value that the game does not allow is an error, and not a note
    given: Sheet = field(default_factory=dict)
    guessed: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def set_figure(self, key: str, figure: Stated | None) -> bool:
        kind = self.schema.fields[key].kind if key in self.schema.fields else None
        if figure is None or not isinstance(kind, Number):
            return False
        nearest = min(max(figure.value, kind.least), kind.most)
        with blame(key):
            self.given[key] = kind.read(figure.value if self.strict else nearest)
        self.guessed.pop(key, None)
        guess = f"the nearest allowed to {figure.value:g}" if nearest != figure.value else ""
        self.guessed |= {key: guess or figure.guess} if guess or figure.guess else {}
        return True

    def mark(self, key: str, text: str, *, used: bool = False) -> None:
        """Have the referee check a key, since these words bear on it."""
        why = f"{'taken from' if used else 'the text also has'} {quoted(worth_telling(text))}"
        self.doubts.setdefault("level" if key == "hd" else key, why)

    def refuse_or_note(self, error: SixgunError, text: str) -> None:
        if self.strict:
            raise error
        self.notes.append(str(error).rstrip("."))
        self.ignored.append(text)


def worth_telling(text: str) -> str:
    text = text.strip(" ,;:-/|").lstrip(".) ").rstrip("( ")
    if text.count("(") != text.count(")"):
        text = text.strip("().,; ")
    return text if any(char.isalnum() for char in text) and text not in ("and", "each") else ""
