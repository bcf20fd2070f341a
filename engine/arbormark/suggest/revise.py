"""Reshapes a plan before it is accepted. Every function returns a new Plan and changes no library."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from arbormark.suggest.plan import Candidate, Grade, NewFolder, Plan, Suggestion
from arbormark.tree import Tree


def members(plan: Plan, folder_id: int) -> dict[int, int]:
    """Item id to first choice, for all that is proposed for a new folder and the new folders below it."""
    family = _family(plan, folder_id)
    return {s.item: first for s in plan.suggestions if (first := _first(s)) in family and first is not None}


def rename(plan: Plan, folder_id: int, title: str) -> Plan:
    return _reshaped(plan, replace(plan.new_folders[folder_id], title=title, pinned=True))


def move(plan: Plan, folder_id: int, parent: int) -> Plan:
    if parent in _family(plan, folder_id):
        return plan
    return _reshaped(plan, replace(plan.new_folders[folder_id], parent=parent, pinned=True))


def merge(plan: Plan, folder_id: int, into: int) -> Plan:
    """Send what was proposed for a new folder to another folder, new or existing."""
    if into in _family(plan, folder_id):
        return plan
    plan = _redirected(plan, {folder_id: into})
    return _reshaped(plan, replace(plan.new_folders[into], pinned=True)) if into < 0 else plan


def dissolve(plan: Plan, folder_id: int) -> Plan:
    """Its items fall back on their next candidates, and its subfolders move up."""
    return _redirected(plan, {folder_id: None})


def fit(plan: Plan, tree: Tree, pile: Collection[int], places: Collection[int]) -> Plan:
    """What is left of a plan in a tree that has changed since. `places` are the folders outside the trash."""
    fates = _overtaken(plan, tree, places)
    waiting = [s for s in plan.suggestions if s.item in pile]
    offered = {candidate.folder for s in waiting for candidate in s.candidates}
    fates |= {folder: None for folder in offered if folder >= 0 and folder not in places}
    plan = _redirected(replace(plan, suggestions=waiting), fates)
    return _without_empty_folders(
        replace(plan, suggestions=[_without_rejected(s, tree) for s in plan.suggestions])
    )


def refit(plan: Plan, tree: Tree, pile: Collection[int], places: Collection[int]) -> Plan:
    """A quicker `fit`, for a plan that did fit until its new folders were revised."""
    return fit(plan, tree, pile, places) if _overtaken(plan, tree, places) else _without_empty_folders(plan)


def carry_over(earlier: Plan, plan: Plan) -> Plan:
    """Put the folders that the person shaped in the earlier plan, with their items, into its successor.

    Other new folders keep their earlier ids where they are much the same.
    """
    pinned = (folder.id for folder in earlier.new_folders.values() if folder.pinned)
    kept = _with_ancestors(earlier, (key for top in pinned for key in _family(earlier, top)))
    before = {s.item: s for s in earlier.suggestions if (_first(s) or 0) < 0}
    ids = _matched_ids(earlier, plan, kept)
    folders = {
        ids[f.id]: replace(f, id=ids[f.id], parent=ids.get(f.parent, f.parent))
        for f in plan.new_folders.values()
    }
    folders |= {key: earlier.new_folders[key] for key in kept}
    suggestions = []
    for suggestion in plan.suggestions:
        suggestion = _rerouted(suggestion, ids)
        if (held := before.get(suggestion.item)) and _first(held) in kept:
            others = (c for c in suggestion.candidates if c.folder != _first(held))
            suggestion = Suggestion(held.item, held.grade, (held.candidates[0], *others))
        suggestions.append(suggestion)
    return _without_empty_folders(replace(plan, suggestions=suggestions, new_folders=_parents_first(folders)))


def _overtaken(plan: Plan, tree: Tree, places: Collection[int]) -> dict[int, int | None]:
    """The new folders that exist by now, with their real ids, and those whose parent is gone."""
    fates: dict[int, int | None] = {}
    for folder in plan.new_folders.values():
        parent = fates.get(folder.parent, folder.parent)
        if parent is None or (parent >= 0 and parent not in places):
            fates[folder.id] = None
        elif made := next((f for f in tree.subfolders(parent) if f.title == folder.title), None):
            fates[folder.id] = made.id
    return fates


def _matched_ids(earlier: Plan, plan: Plan, kept: Collection[int]) -> dict[int, int]:
    """For each new folder of `plan`: the earlier one that held most of it, its namesake, or an unused id."""
    earlier_choices = {s.item: first for s in earlier.suggestions if (first := _first(s) or 0) < 0}
    votes: dict[int, Counter[int | None]] = defaultdict(Counter)
    for suggestion in plan.suggestions:
        if (first := _first(suggestion) or 0) < 0:
            votes[first][earlier_choices.get(suggestion.item)] += 1
    namesakes = {(folder.parent, folder.title): folder.id for folder in earlier.new_folders.values()}
    ids: dict[int, int] = {}
    unused = min(earlier.new_folders, default=0)
    for key, folder in plan.new_folders.items():
        match = next((each for each, count in votes[key].items() if 2 * count > votes[key].total()), None)
        match = match or namesakes.get((ids.get(folder.parent, folder.parent), folder.title))
        # A kept folder takes in all its successors, so that a merge lasts.
        if match is None or (match not in kept and match in ids.values()):
            match = unused = unused - 1
        ids[key] = match
    return ids


def _first(suggestion: Suggestion) -> int | None:
    return suggestion.candidates[0].folder if suggestion.candidates else None


def _family(plan: Plan, folder_id: int) -> set[int]:
    family = {folder_id}
    for folder in plan.new_folders.values():
        if folder.parent in family:
            family.add(folder.id)
    return family


def _with_ancestors(plan: Plan, folder_ids: Iterable[int | None]) -> set[int]:
    found: set[int] = set()
    for key in folder_ids:
        while key is not None and key < 0 and key not in found:
            found.add(key)
            key = plan.new_folders[key].parent
    return found


def _reshaped(plan: Plan, folder: NewFolder) -> Plan:
    return replace(plan, new_folders=_parents_first(plan.new_folders | {folder.id: folder}))


def _parents_first(folders: dict[int, NewFolder]) -> dict[int, NewFolder]:
    def depth(folder: NewFolder) -> int:
        return 1 + depth(folders[folder.parent]) if folder.parent < 0 else 0

    return {folder.id: folder for folder in sorted(folders.values(), key=depth)}


def _redirected(plan: Plan, fates: Mapping[int, int | None]) -> Plan:
    """Replace each of these folders by another, or by nothing."""
    if not fates:
        return plan

    def heir(key: int) -> int:
        while key in fates:
            fate = fates[key]
            key = plan.new_folders[key].parent if fate is None else fate
        return key

    folders = {k: replace(f, parent=heir(f.parent)) for k, f in plan.new_folders.items() if k not in fates}
    suggestions = [_rerouted(suggestion, fates) for suggestion in plan.suggestions]
    return replace(plan, suggestions=suggestions, new_folders=_parents_first(folders))


def _rerouted(suggestion: Suggestion, fates: Mapping[int, int | None]) -> Suggestion:
    for candidate in suggestion.candidates:
        if fates.get(candidate.folder, candidate.folder) != candidate.folder:
            break
    else:
        return suggestion
    candidates: dict[int, Candidate] = {}
    for candidate in suggestion.candidates:
        if (folder := fates.get(candidate.folder, candidate.folder)) is not None:
            candidates.setdefault(folder, replace(candidate, folder=folder))
    # The grade spoke of the first candidate, and says nothing for the one behind it.
    lost_first = fates.get(suggestion.candidates[0].folder, 0) is None
    return Suggestion(
        suggestion.item, Grade.UNSURE if lost_first else suggestion.grade, tuple(candidates.values())
    )


def _without_rejected(suggestion: Suggestion, tree: Tree) -> Suggestion:
    item = tree.item(suggestion.item)
    if not item.rejected and not item.rejects_new_folder:
        return suggestion
    new = [c.folder for c in suggestion.candidates if c.is_new and item.rejects_new_folder]
    return _rerouted(suggestion, dict.fromkeys((*item.rejected, *new)))


def _without_empty_folders(plan: Plan) -> Plan:
    needed = _with_ancestors(plan, {c.folder for s in plan.suggestions for c in s.candidates})
    return _redirected(plan, {key: None for key in plan.new_folders if key not in needed})
