"""The licences of all that Arbormark needs to run: whether they allow it, and their notices."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
TEXTS = Path(__file__).with_name("licences")
PYTHON_LIBRARIES = Path(sys.base_prefix, "lib")

# The MPL asks only that its own files stay open, and the LGPL that the library can be replaced.
_ALLOWED = re.compile(
    r"\b(MIT|0?BSD|Apache|PSFL?|Python Software Foundation|ISC|Zlib|CC0|Unlicense|MPL|LGPL)\b", re.IGNORECASE
)
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT = """\
Qt and Qt for Python, copyright The Qt Company Ltd. and other contributors, are used unchanged under the
GNU Lesser General Public License, version 3. They are the separate files in the folders PySide6 and
shiboken6, and you may replace them with your own build.
Source: https://download.qt.io/official_releases/
Notices for the code that Qt itself includes: https://doc.qt.io/qt-6/licenses-used-in-qt.html
On Linux, Qt brings ICU as the libicu files. Its notice stands below, among those of pypdfium2.
"""


def dependencies() -> list[Distribution]:
    """Direct and indirect, as installed here."""
    waiting = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    found: dict[str, Distribution] = {}
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            package = distribution(requirement.name)
            if found.setdefault(package.name.lower(), package) is package:
                waiting += package.requires or []
    return [found[name] for name in sorted(found)]


def foreign_modules() -> list[str]:
    """What is installed here besides Arbormark and its dependencies."""
    ours = {"arbormark", "pyinstaller", *(package.name for package in dependencies())}
    return [module for module, owners in packages_distributions().items() if ours.isdisjoint(owners)]


def licence_of(package: Distribution) -> str:
    facts = package.metadata
    classified = [c.rpartition(":: ")[2] for c in facts.get_all("Classifier", []) if c.startswith("License")]
    return facts.get("License-Expression") or " OR ".join(classified) or facts.get("License") or "unknown"


def is_allowed(licence: str) -> bool:
    return all(_ALLOWED.search(part) for part in licence.split(" AND "))


def not_allowed() -> list[str]:
    return [f"{p.name} ({licence_of(p)})" for p in dependencies() if not is_allowed(licence_of(p))]


def notices(binaries: Iterable[Path]) -> str:
    """One text for a bundle that holds these compiled files."""
    rule = "=" * 100
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text}\n" for title, text in _sections(binaries))


def _sections(binaries: Iterable[Path]) -> Iterator[tuple[str, str]]:
    yield "Arbormark", _read(ROOT / "LICENSE")
    yield (
        "The model sentence-transformers/all-MiniLM-L6-v2, as converted in Xenova/all-MiniLM-L6-v2",
        _read(TEXTS / "Apache-2.0.txt"),
    )
    yield "Qt", f"{_QT}\n{_read(TEXTS / 'LGPL-3.0.txt', TEXTS / 'GPL-3.0.txt')}"
    python_homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    yield "Python", _read(*(file for home in python_homes for file in home.glob("LICENSE.txt")))
    for package in dependencies():
        files = [file for file in package.files or () if _LICENCE_FILE.search(str(file))]
        texts = (Path(str(file.locate())) for file in files if file.suffix not in (".py", ".pyc", ".pyi"))
        origin = f"Source: https://pypi.org/project/{package.name}/{package.version}/"
        yield f"{package.name} {package.version}: {licence_of(package)}", f"{origin}\n\n{_read(*texts)}"
    for name in sorted(_debian_packages(binaries)):
        yield f"The system library {name}", _read(Path("/usr/share/doc", name, "copyright"))


def _debian_packages(binaries: Iterable[Path]) -> set[str]:
    """The libraries that a Python brings, such as OpenSSL, have no notices of their own, and get Debian's."""
    system = ("/lib", "/usr/lib")
    shared = (path for path in binaries if str(path).startswith(system) or path.parent == PYTHON_LIBRARIES)
    patterns = [f"*/{path.name}" for path in shared]
    if not patterns or not shutil.which("dpkg-query"):
        return set()
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    return {line.partition(":")[0] for line in owners.splitlines()}


def _read(*paths: Path) -> str:
    return "\n".join(path.read_text("utf-8", errors="replace") for path in paths)
