"""The pages' type, served from the font packages that Sixgun depends on."""

from collections.abc import Iterator
from importlib.resources import files

from fastapi.staticfiles import StaticFiles

FAMILIES = ("alfa_slab_one", "barlow_semi_condensed", "bitter")


def font_folders() -> Iterator[tuple[str, StaticFiles]]:
    """Each family's address, as css/fonts.css has it, and its files."""
    for family in FAMILIES:
        folder = files(f"fontpkg_{family}") / "files"
        yield f"/static/fonts/{family}", StaticFiles(directory=str(folder))
