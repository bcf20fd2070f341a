"""The library's SQLite file: its schema and version, and transactions with errors that a person can read."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from urllib.parse import quote

import msgspec

from arbormark.errors import LibraryError
from arbormark.sqlite_files import code_of, create_private, means_damage

APPLICATION_ID = int.from_bytes(b"Arbm")
SCHEMA_VERSION = 1
_BUSY_SECONDS = 30

_SCHEMA = (
    # A removed node keeps a row without a body, so that other processes can catch up from their revision.
    "CREATE TABLE nodes (id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, body BLOB)",
    "CREATE INDEX nodes_by_revision ON nodes (revision)",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT NOT NULL, author TEXT NOT NULL,
        made INTEGER NOT NULL, size INTEGER NOT NULL, undone INTEGER NOT NULL DEFAULT 0,
        body BLOB NOT NULL)""",
    # A source comes and goes with the step that imported it.
    """CREATE TABLE sources (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, location TEXT NOT NULL, name TEXT NOT NULL,
        into_pile INTEGER NOT NULL, step INTEGER REFERENCES steps ON DELETE CASCADE)""",
    # A row outlives its node: that is how a removal is still known to be waiting.
    """CREATE TABLE synced (
        source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE, key TEXT NOT NULL,
        state BLOB NOT NULL, PRIMARY KEY (source, key)) WITHOUT ROWID""",
    # The moves on disk that are under way. Empty at all other times.
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, stage TEXT NOT NULL, body BLOB NOT NULL)",
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL)",
    "INSERT INTO facts VALUES ('revision', 0), ('next_id', 1), ('identity', lower(hex(randomblob(8))))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full; free some space, and try again",
    sqlite3.SQLITE_READONLY: "the library or its folder is read-only, so it cannot be changed",
    sqlite3.SQLITE_CANTOPEN: "the library cannot be opened; check that it is a file, and open to you",
    sqlite3.SQLITE_BUSY: "another program keeps the library busy; try again when it has finished",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; free some space, and try again",
    sqlite3.SQLITE_NOTADB: "this is not an Arbormark library",
}


class DamagedLibrary(LibraryError):
    """The file is no longer what we wrote. `recovery.restore` may bring an earlier state back."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: the library is damaged; `arbormark restore` brings back its last backup.")
        self.path = path


def is_library(path: Path) -> bool:
    # Closing a file that we had opened ourselves would drop the locks that SQLite holds on it.
    try:
        if not path.is_file():
            return False
        with closing(_connect(path, "immutable=1")) as sql:
            sql.execute("PRAGMA writable_schema = ON")  # so that a library that is cut off is still known
            return bool(sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except OSError, sqlite3.Error:
        return False


def is_sound(path: Path) -> bool:
    """For a library that nobody has open."""
    try:
        with closing(_connect(path, "immutable=1")) as sql:
            return is_library(path) and _passes_check(sql)
    except sqlite3.Error:
        return False


def has_moves_under_way(sql: sqlite3.Connection) -> bool:
    """Also those that were cut short."""
    return sql.execute("SELECT 1 FROM journal").fetchone() is not None


def has_journal(path: Path) -> bool:
    """The same for a library that is not open. Quick, since it loads nothing else."""
    try:
        with closing(_connect(path, "mode=rw")) as sql:
            return has_moves_under_way(sql)
    except sqlite3.Error:
        return False


class Database:
    """One connection that any thread may use, a transaction at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = RLock()
        with self._explained(), ExitStack() as on_failure:
            create_private(path)
            self._connection = _connect(path, "immutable=1" if _is_frozen(path) else "mode=rw")
            on_failure.callback(self.close)
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._connection.execute("PRAGMA secure_delete = ON")
            self._prepare()
            on_failure.pop_all()

    def close(self) -> None:
        with self.lock:
            self._connection.close()

    def compact(self) -> None:
        """Write the file anew and empty its log, so that nothing deleted lingers in either.

        Without room for a second copy, what was deleted is only overwritten where it last lay.
        """
        for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
            with self.lock, suppress(sqlite3.OperationalError):
                self._connection.execute(statement)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Within another transaction of the same thread, this joins it."""
        with self.lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._connection:
                yield self._connection

    def _prepare(self) -> None:
        if self._is_blank():
            with self.transaction(write=True) as sql:
                for statement in _SCHEMA if self._is_blank() else ():
                    sql.execute(statement)
        with self.transaction() as sql:
            (application,) = sql.execute("PRAGMA application_id").fetchone()
            (version,) = sql.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID:
            raise LibraryError(f"{self.path}: this is not an Arbormark library.")
        if version > SCHEMA_VERSION:
            raise LibraryError(
                f"{self.path}: a newer Arbormark wrote this library; update Arbormark to open it."
            )
        if not _passes_check(self._connection):
            raise DamagedLibrary(self.path)
        # This fails at once while another process is opening the new file too, which then does it for us.
        with suppress(sqlite3.OperationalError):
            self._connection.execute("PRAGMA journal_mode = WAL")

    def _is_blank(self) -> bool:
        with self.transaction() as sql:
            return sql.execute("SELECT 1 FROM sqlite_master").fetchone() is None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, zlib.error, UnicodeDecodeError) as error:
            raise DamagedLibrary(self.path) from error
        except sqlite3.Error as error:
            if means_damage(error):
                raise DamagedLibrary(self.path) from error
            cause = _CAUSES.get(code_of(error), f"cannot use the library ({error})")
            raise LibraryError(f"{self.path}: {cause}.") from error
        except OSError as error:
            raise LibraryError(f"{self.path}: cannot use the library ({error.strerror}).") from error


def _passes_check(sql: sqlite3.Connection) -> bool:
    return sql.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # An empty authority keeps the server of a Windows network path in the path, where SQLite wants it.
    uri = f"file:///{quote(os.fsencode(path.absolute().as_posix().removeprefix('/')))}?{options}"
    return sqlite3.connect(
        uri, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def _is_frozen(path: Path) -> bool:
    """Where SQLite cannot make its side files, it reads only a file that it is told will not change."""
    writable = os.access(path.resolve().parent, os.W_OK, effective_ids=os.access in os.supports_effective_ids)
    return not writable and not Path(f"{path.resolve()}-wal").exists()
