# What PyInstaller puts into the bundle. build.py runs this with the model's folder and the icon.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import licences

model, icon = sys.argv[1:]

# A desktop has the rest, and its graphics drivers and fonts work only with its own copies.
SYSTEM_LIBRARIES = [
    *("libbz2.*", "libcrypto.*", "libexpat.*", "libffi.*", "liblzma.*", "libsqlite3.*", "libssl.*"),
    *("libxcb-cursor.*", "libxcb-icccm.*", "libxcb-image.*", "libxcb-keysyms.*", "libxcb-render-util.*"),
    *("libxcb-util.*", "libxcb-xkb.*", "libxkbcommon*"),
]
UNUSED_MODULES = [
    *("huggingface_hub", "hf_xet"),  # the model is inside
    *("readline", "gdbm", "_gdbm"),  # GPL
    "_decimal",  # its library comes without a notice, and Python has the same module in Python
    *("tkinter", "PySide6.QtNetwork", "onnxruntime.transformers", "onnxruntime.tools"),
    # Our dependencies import some of these where they find them, and the notices would not cover them.
    *licences.foreign_modules(),
]
# Of Qt's plug-ins: no listening port, no kiosk screens, no GTK, and nothing that is under the GPL alone.
UNUSED_PLUGINS = ("qvnc", "eglfs", "qlinuxfb", "qevdev", "qtuiotouch", "virtualkeyboard", "qpdf", "qgtk3")

found = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    hiddenimports=[*collect_submodules("arbormark"), *collect_submodules("arbormark_app")],
    datas=[
        (model, "arbormark/features/bundled_model"),
        *collect_data_files("arbormark"),
        *collect_data_files("arbormark_resources"),
        *collect_data_files("stop_words"),
        *copy_metadata("arbormark"),
    ],
    excludes=UNUSED_MODULES,
)
found.exclude_system_libraries(SYSTEM_LIBRARIES)


def wanted(entries):
    unused = (*UNUSED_PLUGINS, "direct_url.json")  # the last names the folder that we were built in
    return [entry for entry in entries if not any(name in entry[0].lower() for name in unused)]


def with_pythons_own(name, source, kind):
    """Qt may have led to the system's copy of a library, where this Python brings and needs a newer one."""
    own = licences.PYTHON_LIBRARIES / name
    return name, str(own) if kind == "BINARY" and own.is_file() else source, kind


binaries = [with_pythons_own(*entry) for entry in wanted(found.binaries)]
datas = wanted(found.datas)
notices = Path(workpath) / "LICENCES.txt"
notices.write_text(licences.notices(Path(source) for _, source, _ in binaries), "utf-8")

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="arbormark",
    icon=None if sys.platform == "linux" else icon,
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, binaries, datas, [(notices.name, str(notices), "DATA")], name="Arbormark")
if sys.platform == "darwin":
    BUNDLE(folder, name="Arbormark.app", icon=icon, version=version("arbormark"))
