"""What is closed to us is never said to be missing."""

import os
import tempfile
from pathlib import Path

import pytest

from tests.support import without_privileges

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture
def closed():
    """Not in `tmp_path`, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        folder = Path(name, "Library", "Safari")
        (folder / "inner").mkdir(parents=True)
        (folder / "Bookmarks.plist").touch()
        folder.chmod(0)
        yield folder


@pytest.mark.parametrize("words", ["list {}", "open {}", "apply {}", "undo --library {}", "export - {}/a"])
def test_each_verb_names_the_cause(run, closed, words):
    run(*words.format(closed.with_name("missing")).split(), status=1)  # imports the verb while we may
    with without_privileges():
        assert "Permission denied" in run(*words.format(closed / "inner").split(), status=1).stderr


def test_a_closed_profile_is_not_taken_for_an_empty_one(run, closed):
    run("list", closed.with_name("missing"), status=1)
    with without_privileges():
        assert "Full Disk Access" in run("list", closed, status=1).stderr
