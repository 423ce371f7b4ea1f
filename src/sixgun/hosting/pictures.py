"""Turns an uploaded picture into a small, upright WebP with no metadata. It runs in a worker."""

import struct
import warnings
from contextlib import closing
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from sixgun.core.errors import SixgunError
from sixgun.hosting.limits import TooLarge

MOST_MEGAPIXELS = 50
MOST_COSTLY_MEGAPIXELS = 20  # at a club, for WebP and CMYK, whose decoders take far more memory
LONGEST_SIDE = 30_000
FACE_SIDE, GROUND_SIDE = 256, 2560
TOO_MANY_PIXELS = "That picture is too large: the most is {} megapixels. Scale it down."


class Redrawn(NamedTuple):
    webp: bytes
    pixels: tuple[int, int]


def redrawn(upload: Path, use: Literal["face", "ground"], at_a_club: bool) -> Redrawn:
    """The upload as WebP, square for a face. Only pixels are copied, and so no location."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # Pillow's, about sizes and odd metadata
            # Closing frees the full-sized pixels, whose room the encoder may need.
            closing(Image.open(upload, formats=("PNG", "JPEG", "WEBP"))) as opened,
        ):
            _check_size(opened, at_a_club)
            picture = _scaled_down(opened, GROUND_SIDE if use == "ground" else 4 * FACE_SIDE)
            picture.info = opened.info  # it says which way is up
            picture = ImageOps.exif_transpose(picture)
    except UnidentifiedImageError:
        raise SixgunError("That is not a picture that Sixgun reads: PNG, JPEG or WebP.") from None
    except Image.DecompressionBombError:
        raise TooLarge(TOO_MANY_PIXELS.format(MOST_MEGAPIXELS)) from None
    except (OSError, EOFError, ValueError, SyntaxError, TypeError, struct.error):
        raise SixgunError("That picture is damaged or cut short. Try another copy.") from None
    if use == "face":
        picture = ImageOps.fit(picture, (FACE_SIDE, FACE_SIDE), centering=(0.5, 0.3))
    picture.info, webp = {}, BytesIO()
    try:
        picture.save(webp, "WEBP", quality=82, method=2)
    except ValueError as error:  # how the encoder says that it has run out
        raise MemoryError from error
    return Redrawn(webp.getvalue(), picture.size)


def _check_size(picture: Image.Image, at_a_club: bool) -> None:
    costly = at_a_club and (picture.format == "WEBP" or picture.mode == "CMYK")
    most = MOST_COSTLY_MEGAPIXELS if costly else MOST_MEGAPIXELS
    if picture.width * picture.height // 1_000_000 > most:  # a "50 megapixel" camera gives 50.3
        raise TooLarge(TOO_MANY_PIXELS.format(most))
    if max(picture.size) > LONGEST_SIDE:
        raise TooLarge(f"That picture is too long: the most is {LONGEST_SIDE:,} pixels a side.")


def _scaled_down(picture: Image.Image, longest: int) -> Image.Image:
    """A smaller copy, made in strips so that the full size is held only once."""
    picture.draft("RGB", (longest, longest))
    picture.load()
    (width, height), factor = picture.size, max(1, round(max(picture.size) / longest))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    small = Image.new(mode, (ceil(width / factor), ceil(height / factor)))
    for top in range(0, height, 64 * factor):
        strip = picture.crop((0, top, width, min(height, top + 64 * factor)))
        if strip.mode == "I;16":  # converting would clip 16 bits of grey to white
            strip = strip.point(lambda grey: grey / 256)
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    small.thumbnail((longest, longest))
    return small
