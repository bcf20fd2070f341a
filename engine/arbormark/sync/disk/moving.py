"""Making one step on disk, so that a whole copy of every file exists at every moment.

Across file systems a move goes: copy under a hidden name, rename the copy into place, compare it with
the original, hide the original, delete it. `settle` picks that up wherever it was cut short.
"""

import errno
import filecmp
import os
import shutil
import stat
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from arbormark.formats.local_file import has_stamp, is_placeholder
from arbormark.presence import is_folder
from arbormark.sync.disk.layout import Step, Verb
from arbormark.sync.disk.renaming import exists_as_spelled, rename_new

_CHANGED = "has changed since the scan"


class Refused(Exception):
    """Why a step is skipped, worded to follow a path. Everything is as it was before the step."""


def check_unchanged(path: Path, scanned: str) -> None:
    try:
        status = path.lstat()
    except OSError:
        raise Refused("is no longer there") from None
    if stat.S_ISLNK(status.st_mode) or (scanned and not has_stamp(status, scanned)):
        raise Refused(_CHANGED)


def perform(step: Step) -> None:
    source, target = step.source, step.target
    if any(path.parent.resolve() != path.parent for path in (source, target)):
        raise Refused("lies behind a link that the scan did not see")
    try:
        if step.verb is Verb.MAKE:
            target.mkdir()
        elif step.verb is Verb.REMOVE:
            target.rmdir()
        else:
            check_unchanged(source, step.stamp)
            _move(step)
    except FileExistsError:
        raise Refused("would replace something that is there now") from None
    except OSError as error:
        raise Refused(f"was left as it is ({error.strerror or 'not all of it can be copied'})") from error


def settle(step: Step) -> bool:
    """After a crash during this step: finish it or clear up after it, and say whether it is done."""
    source, target = step.source, step.target
    if step.verb is not Verb.MOVE:
        return is_folder(target) is (step.verb is Verb.MAKE)
    copy, original = _hidden_names(step)
    _delete(copy)
    if os.path.lexists(original):
        if not os.path.lexists(target):
            rename_new(original, source)
            return False
        _delete(original)
        return True
    if not exists_as_spelled(target):
        return False
    if not exists_as_spelled(source):
        return True
    if source.parent == target.parent or not _same(source, target):
        return False  # what lies at the target is someone else's
    _retire(step)
    return True


def _move(step: Step) -> None:
    try:
        rename_new(step.source, step.target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy_across(step)


def _copy_across(step: Step) -> None:
    source, target = step.source, step.target
    copy, _ = _hidden_names(step)
    try:
        if source.is_dir():
            shutil.copytree(source, copy, symlinks=True, copy_function=_copy_file)
        else:
            _copy_file(str(source), str(copy))
        rename_new(copy, target)
    finally:
        _delete(copy)
    try:
        for directory in (target.parent, *(Path(folder) for folder, _, _ in os.walk(target))):
            _flush(directory)
        if not _same(source, target):
            raise Refused(_CHANGED)
        _retire(step)
    except OSError, Refused:
        if os.path.lexists(source):
            _delete(target)
        raise


def _copy_file(source: str, target: str) -> None:
    status = os.lstat(source)
    if is_placeholder(status):
        raise Refused("is kept in the cloud, and moving it to another drive would download it")
    if not stat.S_ISREG(status.st_mode):
        raise Refused("holds a pipe or a device, which cannot be copied to another drive")
    with open(source, "rb") as old, open(target, "xb", opener=_open_privately) as new:  # noqa: PTH123
        shutil.copyfileobj(old, new)
        new.flush()
        with suppress(PermissionError):  # FAT and some shares keep no modes
            shutil.copystat(source, target)
        os.fsync(new.fileno())


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _retire(step: Step) -> None:
    """Hidden first, so that a half-deleted directory is never taken for the original."""
    _, original = _hidden_names(step)
    rename_new(step.source, original)
    _delete(original)


def _same(one: Path, other: Path) -> bool:
    if one.is_symlink() or other.is_symlink():
        return one.is_symlink() and other.is_symlink() and one.readlink() == other.readlink()
    if one.is_dir() and other.is_dir():
        names = {entry.name for entry in one.iterdir()}
        has_same_names = names == {entry.name for entry in other.iterdir()}
        return has_same_names and all(_same(one / name, other / name) for name in names)
    filecmp.clear_cache()
    return filecmp.cmp(one, other, shallow=False)


def _hidden_names(step: Step) -> tuple[Path, Path]:
    """For the copy while it is being made, and for the original while it is being deleted."""
    mark = blake2b(f"{step.source_uri} {step.target_uri}".encode(), digest_size=8).hexdigest()
    return step.target.with_name(f".arbormark-{mark}.copy"), step.source.with_name(f".arbormark-{mark}.moved")


def _delete(path: Path) -> None:
    """Only ever for something of which a whole copy is known to exist."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def _flush(directory: Path) -> None:
    with suppress(OSError):  # not every system can flush a directory
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
