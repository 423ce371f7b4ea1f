"""The style sheets ask for nothing that Safari 15 or Chromium 85 lacks. tsc checks the scripts."""

import re
from pathlib import Path

import pytest

import sixgun.web

STATIC = Path(sixgun.web.__file__).parent / "static"
TOO_NEW = {
    ".css": r"\d[dsl]v[hw]\b|:(has|is|where)\(|:not\([^)]*,|\b(inset|aspect-ratio|translate|scale):"
    r"|(margin|padding|inset)-(inline|block):|@(layer|container)|color-mix|subgrid|: clip;|^\s*&",
    # What tsc's own list of the browser's features would let through.
    ".js": r"structuredClone|replaceChildren|showModal\(|randomUUID|AbortSignal\.|\.roundRect"
    r"|checkVisibility|requestSubmit|\(\?<[=!]|:(has|is|where)\(",
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_too_new(kind):
    lines = [
        (path.name, line.strip())
        for path in STATIC.rglob(f"*{kind}")
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    assert len(lines) > 1000
    assert [(name, line) for name, line in lines if re.search(TOO_NEW[kind], line)] == []
