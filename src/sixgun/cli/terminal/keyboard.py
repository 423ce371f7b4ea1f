"""Asking in the terminal. A question is wiped once answered, so that only the story is left."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app_session
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.shortcuts import CompleteStyle

from sixgun.cli.layout import wrapped
from sixgun.core.naming import alike
from sixgun.core.text import printable

MOST_WORDS_IN_A_NAME = 6


class Keyboard:
    def __init__(self) -> None:
        self._input, self._output = get_app_session().input, get_app_session().output
        self._history = InMemoryHistory()
        self._covered = False

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep echo off between questions too, or a quick typist's secret would show."""
        with self._input.raw_mode():
            try:
                yield
            finally:
                self.uncover()

    def released(self) -> AbstractContextManager[None]:
        """Give the terminal back for long work, so that Ctrl-C can stop it."""
        return self._input.cooked_mode()

    def cover(self) -> None:
        """Lay a blank screen over the story. What is printed on it goes when it is lifted."""
        if not self._covered:
            self._output.enter_alternate_screen()
        self._output.erase_screen()
        self._output.cursor_goto(0, 0)
        self._output.flush()
        self._covered = True
        self._history = InMemoryHistory()

    def uncover(self) -> None:
        if self._covered:
            self._output.erase_screen()  # for a terminal that has only the one screen
            self._output.quit_alternate_screen()
            self._output.flush()
            self._covered = False
            self._history = InMemoryHistory()

    def ask(self, prompt: str, above: Sequence[str] = (), words: Iterable[str] = ()) -> str:
        return self._read(
            prompt,
            above,
            history=self._history,
            completer=_Completer(words),
            complete_style=CompleteStyle.READLINE_LIKE,
        )

    def ask_secret(self, prompt: str, above: Sequence[str]) -> str:
        """Ask with no echo, no stars to count, no completions and no history."""
        return self._read(prompt, above, input_processors=[_Unseen()])

    def _read(self, prompt: str, above: Sequence[str], **options: Any) -> str:
        width = max(20, self._output.get_size().columns - 1)
        rows = [row for text in ("", *above) for row in wrapped(printable(text), width, "    ")]
        message: StyleAndTextTuples = [
            ("", "\n".join(rows) + "\n"),
            ("bold", f"{printable(prompt)}> "),
        ]
        # Left to find its own output, a session echoes everything on a "dumb" terminal.
        session = PromptSession[str](output=self._output, erase_when_done=True, **options)
        typed = session.prompt(message)
        return typed.encode(errors="replace").decode().strip()


class _Unseen(Processor):
    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation([], lambda _: 0, lambda _: 0)


class _Completer(Completer):
    """Completes a name from any of its words: `cla` finds Ike Clanton."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(dict.fromkeys(words))

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        parts = document.text_before_cursor.split(" ")
        for first in range(max(0, len(parts) - MOST_WORDS_IN_A_NAME), len(parts)):
            typed = " ".join(parts[first:])
            if found := alike(typed, self.words) if typed else self.words:
                yield from (Completion(word, -len(typed), printable(word)) for word in found)
                return
