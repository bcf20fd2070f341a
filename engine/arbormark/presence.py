"""Whether something is there. `Path` says no to what is only closed to us; these raise the error instead."""

import stat
from pathlib import Path


def exists(path: Path) -> bool:
    return _mode(path) is not None


def is_folder(path: Path) -> bool:
    return stat.S_ISDIR(_mode(path) or 0)


def is_file(path: Path) -> bool:
    return stat.S_ISREG(_mode(path) or 0)


def _mode(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError, NotADirectoryError:
        return None
