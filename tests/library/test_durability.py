"""Whatever happens around it, the library is as it was before a step or after it."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from arbormark.errors import LibraryError
from arbormark.library import backups
from arbormark.library.actions import new_link
from arbormark.library.database import SCHEMA_VERSION, DamagedLibrary, is_library
from arbormark.library.library import Library
from arbormark.library.recovery import is_damaged, newest_sound_backup, restore
from arbormark.tree import ROOT
from tests.benchmarks.kills import STEPS, kill_at_random
from tests.library.helpers import change, take
from tests.support import outline, without_privileges
from tests.sync.disk import fork, was_killed

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and POSIX permissions")


@posix_only
@pytest.mark.parametrize("step", STEPS)
def test_killed_at_random_moments(tmp_path, step):
    assert kill_at_random(step, tmp_path, kills=3, size=100).total() == 3


def test_a_full_disk_changes_nothing(library, reopen):
    take(library, "a")
    with library.database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")  # SQLite then answers as it does to a full disk
    with pytest.raises(LibraryError, match="the disk is full"):
        take(library, *map(str, range(1000)))
    assert outline(library.tree) == outline(reopen().tree) == ["a"]
    assert len(library.history()) == 1


@posix_only
def test_in_a_read_only_folder_it_opens_and_says_why_it_cannot_change():
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "test.arbormark"
        with closing(Library(path)) as library:
            take(library, "a")
        path.chmod(0o444)
        path.parent.chmod(0o555)
        with without_privileges():
            with closing(Library(path)) as library:
                with pytest.raises(LibraryError, match="read-only"):
                    change(library, "a", title="b")
                assert outline(library.tree) == ["a"]
            with pytest.raises(LibraryError, match="Permission denied"):
                Library(path.with_name("new.arbormark"))


def test_a_library_from_a_newer_version_is_left_alone(library):
    with library.database.transaction(write=True) as sql:
        sql.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    library.close()
    before = library.path.read_bytes()
    with pytest.raises(LibraryError, match="a newer Arbormark"):
        Library(library.path)
    assert library.path.read_bytes() == before


def test_other_files_are_not_taken_for_libraries(tmp_path):
    (tmp_path / "notes.txt").write_text("Some notes. " * 100)
    with closing(sqlite3.connect(tmp_path / "places.sqlite")) as sql:
        sql.execute("CREATE TABLE moz_places (id)")
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(LibraryError, match="not an Arbormark library"):
            Library(path)
        assert path.read_bytes() == before and not is_library(path)


@posix_only
def test_two_processes_lose_no_edit(tmp_path):
    def add_links():
        with closing(Library(tmp_path / "a ?#%.arbormark")) as library:
            for number in range(25):
                with library.edit("Add") as draft:
                    new_link(draft, ROOT, f"https://{os.getpid()}.example/{number}")

    assert [was_killed(child) for child in (fork(add_links), fork(add_links))] == [False, False]
    with closing(Library(tmp_path / "a ?#%.arbormark")) as library:
        assert len({item.url for item in library.tree.items}) == len(library.history()) == 50


@posix_only
def test_everything_is_for_its_owner_only(library, home):
    take(library, "a")
    ours = [*library.path.parent.iterdir(), *home.glob("backups/**/*"), *home.glob("imported/*")]
    assert len(ours) >= 6
    assert [path for path in ours if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(100) + data[100:],
        lambda data: data[:8192] + b"\xff" * 4096 + data[12288:],
        lambda data: data.replace(b'"kind":"item"', b'"kind":"it\0\0"'),
        lambda data: data.replace(b"the last edit", b"the last \xffdit"),
        lambda data: data.replace(b'"parent":0', b'"parent":7'),
        lambda data: data.replace(b"revision INTEGER NOT NULL, body", b"revision INTEGER NOT NULL, bodz"),
    ],
    ids=["emptied", "cut off", "header", "page", "node", "letter", "parent", "column"],
)
def test_a_damaged_library_is_restored_and_kept(library, reopen, damage):
    take(library, "a")
    change(library, "a", title="the last edit")
    library.close()
    damaged = damage(library.path.read_bytes())
    library.path.write_bytes(damaged)
    with pytest.raises(DamagedLibrary):
        reopen()
    assert restore(library.path, newest_sound_backup(library.path)).read_bytes() == damaged
    assert outline(reopen().tree) == ["the last edit"]
    assert reopen().undo().label == "Change"


@pytest.mark.parametrize("damage", ["body = x'00'", "author = 'persom'", "label = CAST(x'ff' AS TEXT)"])
def test_damage_in_the_history_counts_too(library, damage):
    take(library, "a")
    with library.database.transaction(write=True) as sql:
        sql.execute(f"UPDATE steps SET {damage}")
    with pytest.raises(DamagedLibrary):
        library.history()
        library.undo()
    assert is_damaged(library.path)
    backups.back_up(library.database)
    _with_the_damage, earlier = backups.backups(library.path)
    assert newest_sound_backup(library.path) == earlier


def test_a_node_that_has_vanished_is_noticed(library, reopen):
    take(library, "a", "b")
    with library.database.transaction(write=True) as sql:
        sql.execute("UPDATE nodes SET body = NULL WHERE id = 1")
    with pytest.raises(DamagedLibrary):
        reopen()


def test_a_sound_library_is_never_replaced(library):
    take(library, "a")
    with pytest.raises(LibraryError, match="not damaged"):
        restore(library.path, newest_sound_backup(library.path))


def test_a_damaged_backup_is_passed_over(library):
    take(library, "a")
    change(library, "a", title="b")
    library.close()
    newer, older = backups.backups(library.path)
    newer.path.write_bytes(newer.path.read_bytes()[:5000])
    assert newest_sound_backup(library.path) == older


def test_backups_thin_out_to_the_newest_and_one_a_day(library):
    take(library, "a")
    (first,) = backups.backups(library.path)
    for days in range(1, 11):
        for nanoseconds in (0, 1):
            shutil.copy(
                first.path,
                first.path.with_stem(str(int(first.path.stem) - days * 86_400 * 10**9 + nanoseconds)),
            )
    for _ in range(5):
        backups.back_up(library.database)
    dates = [backup.made.date() for backup in backups.backups(library.path)]
    assert (len(dates), len(set(dates))) == (9, 7)


def test_reading_makes_no_backup(library):
    library.close()
    assert backups.backups(library.path) == []
