"""What gets sorted: each item is filed and teaches, lies in the pile, or is left alone."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from weakref import WeakKeyDictionary

from arbormark.errors import ArbormarkError
from arbormark.tree import ROOT, Folder, Item, Mode, Role, Tree
from arbormark.wording import composed

_CATCH_ALL_ROLES = {Role.MENU, Role.OTHER, Role.MOBILE, Role.READING_LIST}
_CATCH_ALL_NAME = re.compile(
    r"""[\W\d_]*
    (un-?sorted|unfiled|uncategori[sz]ed|inbox|unread|read[ -]?(it[ ])?later|for[ ]later|later|reading[ ]list
    |to[ -]?(sort|read|file|be[ ]sorted)|sort[ ]me
    |unsortiert|posteingang|später[ ]lesen|non[ ]class[ée]s?|[àa][ ](trier|lire|classer)
    |sin[ ](clasificar|ordenar)|leer[ ](más[ ]tarde|después)|não[ ]organizados?|ler[ ](mais[ ]tarde|depois)
    |da[ ](ordinare|leggere)|ongesorteerd|несортированн\w+|неразобранн\w+|входящие|прочитать([ ]позже)?
    |未分类|未分類|未整理|待整理|稍后(阅读|再看|读)|稍後閱讀|收件箱|あとで読む|미분류)
    (\s(bookmarks|links|files|items|stuff))?[\W\d_]*""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Division:
    """Every item outside the trash is in one of the three lists, in reading order."""

    filed: list[Item]
    pile: list[Item]
    left_alone: list[Item]
    targets: list[Folder]  # the folders that may be suggested
    being_sorted: list[Folder]  # the folders whose loose items are the pile, the root included
    home: int  # where new top-level folders go


# After an edit, the window and the learner each ask about the same tree.
_divisions: WeakKeyDictionary[Tree, dict[tuple[frozenset[int], bool], Division]] = WeakKeyDictionary()


def is_catch_all(folder: Folder) -> bool:
    """Whether things land here for want of a decision."""
    return folder.id == ROOT or folder.role in _CATCH_ALL_ROLES or _names_catch_all(folder.title)


@lru_cache(maxsize=20_000)  # each edit asks about every folder several times
def _names_catch_all(title: str) -> bool:
    return _CATCH_ALL_NAME.fullmatch(composed(title)) is not None


def has_topic(folder: Folder) -> bool:
    return folder.role is Role.NONE and not is_catch_all(folder)


def divide(tree: Tree, only: Collection[int] = (), *, recursive: bool = False) -> Division:
    """Sort the catch-alls and the folders so marked or, given `only`, those folders and no others."""
    known, key = _divisions.setdefault(tree, {}), (frozenset(only), recursive)
    if key not in known:
        known[key] = _divide(tree, *key)
    return known[key]


def _divide(tree: Tree, only: Collection[int], recursive: bool) -> Division:
    filed: list[Item] = []
    pile: list[Item] = []
    left_alone: list[Item] = []
    targets, being_sorted = [], {}
    modes: dict[int, Mode] = {}
    fates: dict[int, list[Item]] = {}  # by folder, for the items that do not wait
    for node in (tree.folder(ROOT), *tree.walk(trash=False)):
        if isinstance(node, Folder):
            inherited = modes.get(node.parent, Mode.DEFAULT)
            mode = modes[node.id] = _mode(node, inherited, only, recursive)
            fates[node.id] = left_alone
            if has_topic(node) and mode is not Mode.LEAVE_ALONE and inherited is not Mode.SORT_RECURSIVELY:
                targets.append(node)
                fates[node.id] = filed
            if mode in (Mode.SORT, Mode.SORT_RECURSIVELY):
                being_sorted[node.id] = node
        elif isinstance(node, Item):
            waits = node.parent in being_sorted and node.kept_in != node.parent
            (pile if waits else fates[node.parent]).append(node)
    return Division(filed, pile, left_alone, targets, [*being_sorted.values()], _home(tree, targets))


def _mode(folder: Folder, inherited: Mode, only: Collection[int], recursive: bool) -> Mode:
    sort = Mode.SORT_RECURSIVELY if recursive else Mode.SORT
    if folder.id in only:
        return Mode.SORT_RECURSIVELY if inherited is Mode.SORT_RECURSIVELY else sort
    if folder.mode is Mode.LEAVE_ALONE or (folder.mode and not only):
        return folder.mode
    # Leaving the root alone speaks of its loose items, not of the whole tree.
    if inherited is Mode.SORT_RECURSIVELY or (inherited is Mode.LEAVE_ALONE and folder.parent != ROOT):
        return inherited
    if only or not is_catch_all(folder):
        return Mode.DEFAULT
    return Mode.SORT if folder.id == ROOT else sort  # the whole tree is dissolved only when it is named


def _home(tree: Tree, targets: list[Folder]) -> int:
    """The root or browser root that holds most of the person's own top-level folders."""
    roots = [folder for folder in tree.subfolders(ROOT) if folder.role not in (Role.NONE, Role.TRASH)]
    homes = {ROOT, *(folder.id for folder in roots)}
    counts = Counter(folder.parent for folder in targets if folder.parent in homes)
    if counts:
        return counts.most_common(1)[0][0]
    return next((folder.id for folder in roots if folder.role is Role.TOOLBAR), ROOT)


def find_folder(tree: Tree, name: str) -> int:
    """The one folder with this name, or whose path ends so. "/" is the top."""
    wanted = _path_key(name)
    if not wanted:
        return ROOT
    paths = {folder.id: " / ".join(tree.path(folder.id)) for folder in tree.folders}
    keys = {folder_id: "/" + _path_key(path) for folder_id, path in paths.items()}
    found = [folder_id for folder_id, key in keys.items() if key.casefold().endswith(f"/{wanted}".casefold())]
    # Among several, prefer the same letter case, and then a path that is given from the top.
    found = [folder_id for folder_id in found if keys[folder_id].endswith(f"/{wanted}")] or found
    if "/" in name:
        found = [folder_id for folder_id in found if keys[folder_id] == f"/{wanted}"] or found
    if not found:
        similar = get_close_matches(name, [folder.title for folder in tree.folders], n=1)
        hint = f", but there is “{similar[0]}”" if similar else ""
        raise ArbormarkError(f"There is no folder named “{name}”{hint}.")
    if len(found) > 1:
        choices = "; ".join(f"/{paths[folder_id]}" for folder_id in found)
        raise ArbormarkError(f"“{name}” could mean several folders, so give its path: {choices}")
    return found[0]


def _path_key(path: str) -> str:
    return "/".join(part.strip() for part in composed(path).split("/")).strip("/")
