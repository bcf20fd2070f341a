"""Applying a preview. Its steps go into the library first, so a crash can be finished or rolled back."""

from contextlib import closing, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import msgspec

from arbormark.errors import LibraryError
from arbormark.library.database import has_journal
from arbormark.library.library import Library
from arbormark.library.locations import directory_libraries
from arbormark.progress import Cancelled, Progress
from arbormark.sync.applying import Busy, one_applier
from arbormark.sync.disk.layout import Step
from arbormark.sync.disk.moving import Refused, perform, settle
from arbormark.sync.disk.preview import Preview, Skipped, preview
from arbormark.sync.disk.recording import record_steps


class _Stage(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    RETURNING = "returning"  # done, and to be rolled back
    DROPPED = "dropped"  # skipped or rolled back


@dataclass(frozen=True)
class _Entry:
    id: int
    stage: _Stage
    step: Step


@dataclass
class Applied:
    """What one run did."""

    made: list[Step] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    cancelled: bool = False


@dataclass(frozen=True)
class Interruption:
    done: int
    total: int
    rolling_back: bool  # then `finish` and `roll_back` do the same


def count_moves(library: Library, progress: Progress | None = None) -> int:
    """How many changes have not reached the disk."""
    if entries := _entries(library):
        return sum(entry.stage is not _Stage.DROPPED for entry in entries)
    planned = preview(library, progress)
    return len(planned.steps) + len(planned.skipped)


def apply(library: Library, planned: Preview, progress: Progress | None = None) -> Applied:
    """Make exactly the steps that were shown. Cancelling stops between two of them, and keeps those made."""
    with one_applier(library):
        with library.writing() as sql:
            if _entries(library):
                raise LibraryError("Some earlier moves are unfinished; finish them or roll them back first.")
            if library.snapshot.revision != planned.revision and preview(library).steps != planned.steps:
                raise LibraryError("The library has changed since the moves were shown; look at them again.")
            rows = ((_Stage.WAITING, msgspec.json.encode(step)) for step in planned.steps)
            sql.executemany("INSERT INTO journal (stage, body) VALUES (?, ?)", rows)
        return _run(library, progress or Progress(), Applied(skipped=list(planned.skipped)))


def interruption(library: Library) -> Interruption | None:
    """An apply that was cut short. One that another process is still making is none."""
    if not _entries(library):
        return None
    try:
        with one_applier(library):
            stages = [entry.stage for entry in _entries(library)]
    except Busy:
        return None
    done = stages.count(_Stage.DONE) + stages.count(_Stage.RETURNING)
    return Interruption(done, len(stages), _Stage.RETURNING in stages) if stages else None


def interrupted_libraries() -> list[Path]:
    """Among the directories' own libraries."""
    found = []
    for path in filter(has_journal, directory_libraries()):
        with suppress(LibraryError), closing(Library(path)) as library:
            if interruption(library):
                found.append(path)
    return found


def finish(library: Library, progress: Progress | None = None) -> Applied:
    with one_applier(library):
        _settle(library)
        return _run(library, progress or Progress(), Applied())


def roll_back(library: Library, progress: Progress | None = None) -> Applied:
    """Put every file back. The library keeps its changes, which can be applied again."""
    with one_applier(library):
        _settle(library)
        with library.writing() as sql:
            for old, new in ((_Stage.WAITING, _Stage.DROPPED), (_Stage.DONE, _Stage.RETURNING)):
                sql.execute("UPDATE journal SET stage = ? WHERE stage = ?", (new, old))
        return _run(library, progress or Progress(), Applied())


def _entries(library: Library) -> list[_Entry]:
    with library.database.transaction() as sql:
        rows = sql.execute("SELECT id, stage, body FROM journal ORDER BY id")
        return [_Entry(id_, _Stage(stage), msgspec.json.decode(body, type=Step)) for id_, stage, body in rows]


def _outstanding(entries: list[_Entry]) -> list[tuple[_Entry, Step]]:
    """In the order in which they are made. Only the first can have been begun."""
    forwards = [(entry, entry.step) for entry in entries if entry.stage is _Stage.WAITING]
    returning = [entry for entry in reversed(entries) if entry.stage is _Stage.RETURNING]
    return forwards + [(entry, entry.step.reversed()) for entry in returning]


def _mark(library: Library, entry: _Entry, *, made: bool) -> None:
    """A step stands if it was made, or if taking it back failed."""
    stands = made if entry.stage is _Stage.WAITING else not made
    stage = _Stage.DONE if stands else _Stage.DROPPED
    with library.database.transaction(write=True) as sql:
        sql.execute("UPDATE journal SET stage = ? WHERE id = ?", (stage, entry.id))


def _settle(library: Library) -> None:
    for entry, step in _outstanding(_entries(library))[:1]:
        try:
            made = settle(step)
        except OSError as error:
            raise LibraryError(f"{step.source}: cannot finish moving this ({error.strerror}).") from error
        if made:
            _mark(library, entry, made=True)


class _Missed:
    """Skipped steps. What lies where one was headed is not ours, so nothing enters or leaves it."""

    def __init__(self) -> None:
        self._targets: set[Path] = set()
        self._nodes: set[int] = set()

    def add(self, *steps: Step) -> None:
        self._targets.update(step.target for step in steps)
        self._nodes.update(step.node for step in steps)

    def holds_up(self, step: Step) -> bool:
        if not self._nodes:
            return False
        return step.node in self._nodes or not self._targets.isdisjoint(
            [*step.source.parents, *step.target.parents]
        )


def _run(library: Library, progress: Progress, applied: Applied) -> Applied:
    entries = _entries(library)
    outstanding, missed = _outstanding(entries), _Missed()
    if all(entry.stage is not _Stage.RETURNING for entry in entries):
        missed.add(*(entry.step for entry in entries if entry.stage is _Stage.DROPPED))
    for done, (entry, step) in enumerate(outstanding):
        try:
            progress.step("Moving files", done, len(outstanding))
            if missed.holds_up(step):
                raise Refused("depends on a step that was skipped")
            perform(step)
        except Cancelled:
            applied.cancelled = True
            break
        except Refused as refusal:
            missed.add(step)
            applied.skipped.append(Skipped(step.source, str(refusal)))
            _mark(library, entry, made=False)
        else:
            applied.made.append(step)
            _mark(library, entry, made=True)
    with library.writing() as sql:
        standing = (_Stage.DONE, _Stage.RETURNING)
        record_steps(library, [entry.step for entry in _entries(library) if entry.stage in standing])
        sql.execute("DELETE FROM journal")
    return applied
