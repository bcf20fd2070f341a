"""The person's working copy. Every change goes through `Library.edit`, and can be undone after a restart."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec

from arbormark.errors import LibraryError
from arbormark.library import backups
from arbormark.library.database import DamagedLibrary, Database, is_library
from arbormark.library.draft import Change, Draft
from arbormark.tree import Node, Tree

_encode = msgspec.json.Encoder().encode
_decode_node = msgspec.json.Decoder(Node).decode
_decode_change = msgspec.json.Decoder(Change).decode


class Author(StrEnum):
    PERSON = "person"
    SUGGESTION = "suggestion"  # the person, accepting what we proposed
    SOURCE = "source"  # seen in a linked browser or directory, and so no undo step


class Step(msgspec.Struct, frozen=True, array_like=True):
    """One entry of the history."""

    id: int
    label: str
    author: Author
    made: int
    size: int  # how many changes it holds
    undone: bool


@dataclass(frozen=True)
class Snapshot:
    tree: Tree
    revision: int


@dataclass(frozen=True)
class Outcome:
    """What an edit, an undo or a redo did."""

    label: str
    changes: list[Change]
    skipped: list[Node]


def pack_changes(changes: list[Change]) -> bytes:
    """A step's body. One call for all the changes would keep other threads waiting, here and below."""
    return zlib.compress(b"[%b]" % b",".join([_encode(change) for change in changes]), 1)


def unpack_changes(body: bytes) -> list[Change]:
    changes = msgspec.json.decode(zlib.decompress(body), type=list[msgspec.Raw])
    return [_decode_change(change) for change in changes]


def drop_step(sql: sqlite3.Connection, step_id: int) -> None:
    """Take a step out of the history. What it did stays, and so do the sources that it imported."""
    sql.execute("UPDATE sources SET step = NULL WHERE step = ?", (step_id,))
    sql.execute("DELETE FROM steps WHERE id = ?", (step_id,))


class Library:
    """Safe to use from several threads, and beside other processes that have the same file open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # A file that lost its very header is known by its backups.
        # They are looked for first, since another process may be making the file and its first backup now.
        if backups.backups(path) and path.is_file() and not is_library(path):
            raise DamagedLibrary(path)
        self.database = Database(path)
        self._needs_backup = False
        self.snapshot = Snapshot(Tree(), -1)
        self._uncommitted: Snapshot | None = None
        try:
            self._load()
        except LibraryError:
            self.database.close()
            raise

    def close(self) -> None:
        with self.database.lock:
            if self._needs_backup:
                self._back_up()
            self.database.close()

    @property
    def tree(self) -> Tree:
        """As of our last edit or refresh. Reading it never waits."""
        return self.snapshot.tree

    def refresh(self) -> bool:
        """Take in what other processes have changed, and say whether there was anything."""
        with self.database.transaction() as sql:
            seen, revision = self.snapshot.revision, self.fact("revision")
            if revision == seen or self._uncommitted:
                return False
            rows = sql.execute("SELECT id, body FROM nodes WHERE revision > ?", (seen,))
            changes = {node_id: _decode_node(body) if body else None for node_id, body in rows}
            self.snapshot = Snapshot(self.tree.changed(changes), revision)
        return True

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction around edits and what goes with them. `tree` is fresh at its start and end."""
        with self.database.lock:
            outermost = self._uncommitted is None
            try:
                with self.database.transaction(write=True) as sql:
                    self.refresh()
                    self._uncommitted = self._uncommitted or self.snapshot
                    yield sql
                if outermost and self._uncommitted is not self.snapshot:
                    self.snapshot, self._needs_backup = self._uncommitted, True
                    if backups.is_due(self.path):
                        self._back_up()
            finally:
                if outermost:
                    self._uncommitted = None

    @contextmanager
    def edit(self, label: str, author: Author = Author.PERSON) -> Iterator[Draft]:
        """All that is done to the draft becomes one undo step or, on an exception, nothing."""
        with self._drafting() as (sql, draft):
            (last_source,) = sql.execute("SELECT ifnull(max(id), 0) FROM sources").fetchone()
            yield draft
            adds_source = sql.execute("SELECT 1 FROM sources WHERE id > ?", (last_source,)).fetchone()
            is_step = draft.changes and author is not Author.SOURCE
            if is_step or adds_source:
                sql.execute("DELETE FROM steps WHERE undone")
            if is_step:
                step = sql.execute(
                    "INSERT INTO steps (label, author, made, size, body) VALUES (?, ?, ?, ?, ?)",
                    (label, author, int(time.time()), len(draft.touched), pack_changes(draft.changes)),
                )
                sql.execute("UPDATE sources SET step = ? WHERE id > ?", (step.lastrowid, last_source))

    def undo(self) -> Outcome | None:
        """None when there is nothing to undo."""
        return self._replay(
            "SELECT id, label, body FROM steps WHERE NOT undone ORDER BY id DESC", backwards=True
        )

    def redo(self) -> Outcome | None:
        return self._replay("SELECT id, label, body FROM steps WHERE undone ORDER BY id", backwards=False)

    def history(self) -> list[Step]:
        """Newest first."""
        with self.database.transaction() as sql:
            rows = sql.execute("SELECT id, label, author, made, size, undone FROM steps ORDER BY id DESC")
            return msgspec.convert(rows.fetchall(), list[Step], strict=False)

    def fact(self, name: str) -> Any:
        """A value kept beside the tree and outside the history, or None."""
        with self.database.transaction() as sql:
            row = sql.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def set_fact(self, name: str, value: int | str | bytes) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))

    def _load(self) -> None:
        """SQLite's own check sees no damage within a row, which could make a node vanish."""
        with self.database.transaction():
            self.refresh()
            if not self.tree.is_whole() or self.fact("size") not in (None, len(self.tree.nodes)):
                raise DamagedLibrary(self.path)

    def _back_up(self) -> None:
        backups.back_up(self.database)
        self._needs_backup = False

    def _replay(self, query: str, *, backwards: bool) -> Outcome | None:
        with self._drafting() as (sql, draft):
            if (row := sql.execute(f"{query} LIMIT 1").fetchone()) is None:
                return None
            step_id, label, body = row
            changes = unpack_changes(body)
            draft.apply_all((change.reversed() for change in reversed(changes)) if backwards else changes)
            sql.execute("UPDATE steps SET undone = ? WHERE id = ?", (backwards, step_id))
        return Outcome(label, draft.changes, draft.skipped)

    @contextmanager
    def _drafting(self) -> Iterator[tuple[sqlite3.Connection, Draft]]:
        with self.writing() as sql:
            assert self._uncommitted is not None
            draft = Draft(self._uncommitted.tree, self.fact("next_id"))
            writes = sql.total_changes
            yield sql, draft
            # A change to the history or to the sources alone is news to other processes too.
            if draft.changes or sql.total_changes != writes:
                revision = self._uncommitted.revision + 1
                sql.executemany(
                    "INSERT OR REPLACE INTO nodes VALUES (?, ?, ?)",
                    ((key, revision, node and _encode(node)) for key, node in draft.touched.items()),
                )
                self.set_fact("next_id", draft.next_id)
                self.set_fact("revision", revision)
                self._uncommitted = Snapshot(draft.tree(), revision)
                self.set_fact("size", len(self._uncommitted.tree.nodes))
