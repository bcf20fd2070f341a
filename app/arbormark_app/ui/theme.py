"""Our colours, light and dark, and the folders' colours."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QGuiApplication

from arbormark.pile import has_topic
from arbormark.tree import Tree

_GOLDEN_TURN = 0.381966  # steps of this size round the colour wheel stay far apart however many there are
_FIRST_HUE, _HUES = 0.89, 0.73  # all but violet, which is for proposed folders
_FIRST_TURN = 0.94  # so that the first folder is blue
_SUBFOLDER_STEPS = (
    (0.035, 0.06),
    (-0.035, -0.04),
    (0.06, -0.03),
    (-0.06, 0.07),
    (0.015, -0.08),
    (-0.015, 0.1),
)

type Shades = dict[int, tuple[float, float]]  # by folder: its hue, and how much lighter it is than the others


@dataclass(frozen=True)
class Colours:
    dark: bool
    paper: QColor  # behind lists and pictures
    panel: QColor  # behind side panes and bars
    line: QColor
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    selection: QColor
    hover: QColor
    proposed: QColor  # folders that do not exist yet
    likely: QColor
    danger: QColor


_LIGHT_AND_DARK = {
    "paper": ("#ffffff", "#1b1e1d"),
    "panel": ("#f5f6f3", "#232726"),
    "line": ("#dfe2dc", "#373d3a"),
    "text": ("#1f2623", "#e6eae7"),
    "muted": ("#5d6761", "#a6b1ab"),
    "accent": ("#25734f", "#63c497"),
    "on_accent": ("#ffffff", "#0e2118"),
    "selection": ("#dcede3", "#2a4337"),
    "hover": ("#eef1ec", "#2a2f2d"),
    "proposed": ("#7250b8", "#b9a0f0"),
    "likely": ("#875a06", "#e0b45c"),
    "danger": ("#b3362b", "#f08d82"),
}


@cache
def scheme(dark: bool) -> Colours:
    return Colours(dark, **{name: QColor(pair[dark]) for name, pair in _LIGHT_AND_DARK.items()})


def colours() -> Colours:
    """Ask at each repaint: the system may turn dark at any time."""
    return scheme(QGuiApplication.palette().window().color().lightness() < 128)


def hue_folders(tree: Tree) -> set[int]:
    """The person's top-level folders and, where those are very few, the next level too."""
    topical = {folder.id: folder for folder in tree.folders if has_topic(folder)}
    tops = {key for key, folder in topical.items() if folder.parent not in topical}
    return (
        tops if len(tops) >= 3 else tops | {key for key, folder in topical.items() if folder.parent in tops}
    )


def folder_shades(tree: Tree) -> Shades:
    """A hue for each of the `hue_folders`, and shades of it below. Catch-alls have none."""
    shades: Shades = {}
    # By id, so that a new or moved folder leaves the others their colours.
    for rank, folder_id in enumerate(sorted(hue_folders(tree))):
        shades[folder_id] = (_FIRST_HUE + (_FIRST_TURN + rank * _GOLDEN_TURN) % 1 * _HUES, 0.0)
    siblings: Counter[int] = Counter()
    for folder in tree.folders:
        if folder.id not in shades and has_topic(folder):
            turn, lift = _SUBFOLDER_STEPS[siblings[folder.parent] % len(_SUBFOLDER_STEPS)]
            siblings[folder.parent] += 1
            shades[folder.id] = (shades[folder.parent][0] + turn, lift)
    return shades


def folder_colour(folder_id: int, shades: Shades, scheme: Colours) -> QColor:
    """Of any folder, proposed ones too."""
    if folder_id not in shades:
        return scheme.proposed if folder_id < 0 else scheme.muted
    hue, lift = shades[folder_id]
    return QColor.fromHslF(hue % 1, 0.52, (0.62 if scheme.dark else 0.47) + lift)


def blend(colour: QColor, ground: QColor, strength: float) -> QColor:
    """The colour as it looks on this ground, from invisible at strength 0 to itself at 1."""
    ours, theirs = ((each.red(), each.green(), each.blue()) for each in (colour, ground))
    red, green, blue = (round(a * strength + b * (1 - strength)) for a, b in zip(ours, theirs, strict=True))
    return QColor(red, green, blue)
