"""Automatic copies of a library: while it is being changed, and when it is closed."""

import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from arbormark.errors import ArbormarkError
from arbormark.library.database import Database, has_moves_under_way, is_sound
from arbormark.library.locations import backups_folder
from arbormark.places import private_folder
from arbormark.sqlite_files import create_private

INTERVAL_SECONDS = 600
_KEEP_NEWEST = 3
_KEEP_DAYS = 7
_SUFFIX = ".arbormark"
_ABANDONED_SECONDS = 3600


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime


def backups(library: Path) -> list[Backup]:
    """Newest first. Each is named after the nanosecond in which it was made."""
    try:
        paths = [path for path in backups_folder(library).glob(f"*{_SUFFIX}") if path.stem.isdecimal()]
    except OSError, ArbormarkError:
        return []
    found = [Backup(path, datetime.fromtimestamp(int(path.stem) / 1e9)) for path in paths]
    return sorted(found, key=lambda backup: int(backup.path.stem), reverse=True)


def is_due(library: Path) -> bool:
    newest = next(iter(backups(library)), None)
    return newest is None or abs(time.time() - newest.made.timestamp()) > INTERVAL_SECONDS


def back_up(database: Database) -> None:
    """Never fails the edit that it follows, and never lets a damaged copy push out a sound one."""
    with suppress(OSError, sqlite3.Error, ArbormarkError):
        private_folder(backups_folder(database.path).parent)
        draft = private_folder(backups_folder(database.path)) / f"{time.time_ns()}.part"
        try:
            create_private(draft)
            with closing(sqlite3.connect(draft)) as copy, database.transaction() as sql:
                if has_moves_under_way(sql):
                    return  # restored later, it would speak of moves that are long over
                sql.backup(copy)
            if is_sound(draft):
                draft.rename(draft.with_suffix(_SUFFIX))
                _thin_out(database.path)
        finally:
            draft.unlink(missing_ok=True)


def _thin_out(library: Path) -> None:
    """Keeps the newest few, and the last of each recent day of use."""
    found = backups(library)
    daily = {backup.made.date(): backup for backup in reversed(found)}
    kept = {*found[:_KEEP_NEWEST], *list(daily.values())[-_KEEP_DAYS:]}
    for backup in set(found) - kept:
        backup.path.unlink(missing_ok=True)
    for leftover in backups_folder(library).glob("*.part*"):
        if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
            leftover.unlink()
