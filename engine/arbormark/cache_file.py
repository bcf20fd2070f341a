"""A SQLite file in the cache folder. Losing it loses nothing, so using it never raises."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from arbormark.errors import ArbormarkError
from arbormark.places import cache_folder
from arbormark.sqlite_files import code_of, create_private, means_damage

_BUSY_SECONDS = 10


class CacheFile:
    """Each call opens the file anew, so any thread or process may use it: do much in one call."""

    def __init__(self, name: str, table: str) -> None:
        self._name = name
        self._table = table

    def run[T](self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """A damaged file is made again. One that is full, busy or closed to us is done without."""
        with suppress(OSError, sqlite3.Error, ArbormarkError):
            path = cache_folder() / self._name
            try:
                return self._in_transaction(path, work)
            except UnicodeDecodeError:  # SQLite's message quotes a damaged name
                pass
            except sqlite3.Error as error:
                if not means_damage(error) and code_of(error) != sqlite3.SQLITE_NOTADB:
                    raise
            path.unlink()
            return self._in_transaction(path, work)
        return None

    def delete(self, work: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> None:
        """For rows that must go. Deleting needs room too, so on a full disk the whole file goes instead."""
        if self.run(work) is None:
            with suppress(OSError, ArbormarkError):
                (cache_folder() / self._name).unlink()

    def _in_transaction[T](self, path: Path, work: Callable[[sqlite3.Connection], T]) -> T:
        create_private(path)
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as sql, sql:
            sql.execute("PRAGMA secure_delete = ON")
            sql.execute(f"CREATE TABLE IF NOT EXISTS {self._table}")
            return work(sql)
