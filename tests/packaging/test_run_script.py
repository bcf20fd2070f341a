"""`./run` in a checkout whose installer is replaced by one that only keeps count."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.skipif(os.name != "posix", reason="./run is a POSIX shell script")

INSTALLER = f"""
import pathlib, sys
root = pathlib.Path(__file__).parents[1]
print("installing", repr(sys.stdin.read()))
if (root / "offline").exists():
    sys.exit(1)
python = root / ".venv/bin/python"
python.parent.mkdir(parents=True, exist_ok=True)
python.write_text('#!/bin/sh\\nexec "{sys.executable}" "$@"\\n')
python.chmod(0o755)
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "it's a checkout"
    shutil.copytree(ROOT / "packaging", folder / "packaging")
    for name in ("run", ".python-version", "pyproject.toml"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "packaging/prepare.py").write_text(INSTALLER)
    return folder


def installs(script):
    done = subprocess.run([script, "--version"], capture_output=True, text=True, input="mine", check=True)
    assert done.stdout.startswith("Arbormark ")
    assert done.stderr in ("", "installing ''\n")
    return bool(done.stderr)


def test_it_installs_once_and_again_when_the_pins_change(checkout):
    assert installs(checkout / "run")
    assert not installs(checkout / "run")
    (checkout / "packaging/constraints.txt").write_text("numpy==2.0\n")
    assert installs(checkout / "run")


def test_a_moved_checkout_is_prepared_again(checkout, tmp_path):
    assert installs(checkout / "run")
    assert installs(checkout.rename(tmp_path / "moved") / "run")


def test_it_works_through_a_symlink(checkout, tmp_path):
    assert installs(checkout / "run")
    (tmp_path / "arbormark").symlink_to(checkout / "run")
    assert not installs(tmp_path / "arbormark")


def test_a_failed_install_is_tried_again(checkout):
    (checkout / "offline").touch()
    with pytest.raises(subprocess.CalledProcessError):
        installs(checkout / "run")
    (checkout / "offline").unlink()
    assert installs(checkout / "run")


def test_it_names_the_python_that_is_missing(checkout):
    (checkout / ".python-version").write_text("3.99\n")
    done = subprocess.run([checkout / "run"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "Arbormark needs Python 3.99" in done.stderr
