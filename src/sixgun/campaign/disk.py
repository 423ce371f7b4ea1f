"""Writing a file safely, and telling whether another program has touched it."""

import os
from pathlib import Path

Stamp = tuple[int, ...]


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a file so that it is on the disk whole, or is not there at all."""
    draft = path.with_name(f"{path.name}.part")
    try:
        draft.unlink(missing_ok=True)  # one left by a crash may have another mode
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def stamp_of(path: Path) -> Stamp | None:
    """A value that changes when the file is written to or replaced; None if there is no file."""
    try:
        file = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns
