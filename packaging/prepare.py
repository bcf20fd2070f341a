"""Makes .venv and installs what it lacks. The arguments name extras. Needs only the standard library."""

import fcntl
import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"

sys.path.insert(0, str(ROOT / "app"))
from arbormark_app import qt_libraries  # noqa: E402


def main(extras: list[str]) -> None:
    VENV.mkdir(exist_ok=True)
    with (VENV / "prepare.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        has_venv = succeeds(f"import pip, sys; assert sys.version_info[:2] == {sys.version_info[:2]}")
        packages = qt_libraries.missing_packages()
        # Debian and Ubuntu ship this part of the standard library apart.
        if not has_venv and not importlib.util.find_spec("ensurepip"):
            packages.append(f"python3.{sys.version_info.minor}-venv")
        install_system_packages(packages)
        if not has_venv:
            make_venv()
        install_dependencies(extras)
        # A checkout that was moved or copied still points at its old place.
        if not succeeds(f"import arbormark; assert arbormark.__file__.startswith({f'{ROOT}/engine/'!r})"):
            pip_install("--no-deps", "--editable", str(ROOT))
        # pip compiles only what it copies, and under PYTHONDONTWRITEBYTECODE every start would do it again.
        subprocess.run([PYTHON, "-m", "compileall", "-qq", ROOT / "app", ROOT / "engine"])


def install_system_packages(packages: list[str]) -> None:
    if not packages or not shutil.which("apt-get"):
        return
    if os.geteuid() == 0:
        print(f"Installing {' '.join(packages)}", flush=True)
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
        subprocess.run([*apt, "update"])
        install = [*apt, "install", "--no-install-recommends", *packages]
        if subprocess.run(install, stdout=subprocess.DEVNULL).returncode == 0:
            return
    print(f"System packages are missing: {qt_libraries.apt_line(packages)}", flush=True)


def make_venv() -> None:
    for stale in PYTHON.parent.glob("python*"):
        stale.unlink()
    for stamp in VENV.glob("prepared-*"):
        stamp.unlink()
    venv.create(VENV, symlinks=True)
    if not succeeds("import ensurepip; ensurepip.bootstrap()"):
        sys.exit(f"{sys.executable} cannot put pip into {VENV} without its ensurepip module.")


def install_dependencies(extras: list[str]) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = [line for extra in extras for line in project["optional-dependencies"][extra]]
    print(f"Installing what {VENV} lacks; the first time, this takes a minute or two.", flush=True)
    pins = ("--constraint", str(ROOT / "packaging" / "constraints.txt"))
    pip_install(*pins, *project["dependencies"], *optional)
    if "test" in extras:
        pip_install(*pins, "--no-deps", "--group", f"{ROOT / 'pyproject.toml'}:scipy-stubs")


def pip_install(*arguments: str) -> None:
    command = [str(PYTHON), "-I", "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.returncode:
        print(*done.stdout.splitlines()[-20:], sep="\n", flush=True)
        sys.exit("The install failed for the reason above. Running the command again resumes it.")


def succeeds(code: str) -> bool:
    """Whether the code runs in .venv without an error."""
    return PYTHON.exists() and not subprocess.run([PYTHON, "-I", "-c", code], capture_output=True).returncode


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except OSError as error:
        sys.exit(f"Cannot prepare {VENV}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(130)
