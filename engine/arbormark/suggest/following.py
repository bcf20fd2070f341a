"""Brings a plan up to date after a few decisions, by ranking again only the items that they bear on."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from arbormark.features.matrices import spread_sample
from arbormark.learn.learned import Learned
from arbormark.pile import Division
from arbormark.suggest.candidates import SURE, led_by
from arbormark.suggest.plan import Candidate, NewFolder, Plan, Suggestion
from arbormark.tree import Item, Tree

_MOST_NEIGHBOURS = 100
_MOST_COMPARED = 200
_LEAST_LIKENESS = 0.1


def affected(learned: Learned, before: Tree, plan: Plan, division: Division) -> list[Item]:
    """The pile's items that are new or changed, lost a candidate, or are most like what was just filed."""
    known = {suggestion.item: suggestion for suggestion in plan.suggestions}
    targets = {folder.id for folder in division.targets}
    ruled = any(getattr(before.nodes.get(f.id), "sites", ()) != f.sites for f in division.targets)
    offered = {candidate.folder for suggestion in plan.suggestions for candidate in suggestion.candidates}
    lost = {folder for folder in offered if folder >= 0} - targets

    def is_stale(item: Item) -> bool:
        if ruled or item.id not in known or before.nodes.get(item.id) != item:
            return True
        return bool(lost) and any(candidate.folder in lost for candidate in known[item.id].candidates)

    stale = {item.id for item in division.pile if is_stale(item)}
    rows = learned.corpus.rows
    moved = [
        rows[i.id] for i in division.filed if i.id in rows and (i.id in known or before.nodes.get(i.id) != i)
    ]
    was_filed = [rows[item_id] for item_id in stale - known.keys() if item_id in rows]
    waiting = [item.id for item in division.pile if item.id in rows]
    if (changed := np.array(moved + was_filed, np.intp)).size and waiting:
        changed = changed[spread_sample(len(changed), _MOST_COMPARED)]
        likeness = (learned.space[[rows[item_id] for item_id in waiting]] @ learned.space[changed].T).max(
            axis=1
        )
        nearest = np.argsort(-likeness, kind="stable")[:_MOST_NEIGHBOURS]
        stale.update(waiting[place] for place in nearest[likeness[nearest] > _LEAST_LIKENESS])
    return [item for item in division.pile if item.id in stale]


def updated_plan(plan: Plan, tree: Tree, division: Division, fresh: Sequence[Suggestion]) -> Plan:
    """The plan for what is now the pile. Proposed folders stay proposed until they are made or abandoned."""
    made, proposed = _settle(plan.new_folders, tree, division)
    old = {suggestion.item: suggestion for suggestion in plan.suggestions}
    ranked = {suggestion.item: suggestion for suggestion in fresh}
    suggestions = []
    for item in division.pile:
        suggestion = ranked.get(item.id) or old[item.id]
        first = old[item.id].candidates[0] if item.id in old and old[item.id].candidates else None
        if first and first.is_new and (item.id in ranked or first.folder not in proposed):
            suggestion = replace(
                suggestion, candidates=tuple(c for c in suggestion.candidates if not c.is_new)
            )
            target = first.folder if first.folder in proposed else made.get(first.folder)
            overruled = suggestion.candidates and suggestion.candidates[0].probability > max(
                first.probability, SURE
            )
            if target is not None and not (overruled or item.rejects_new_folder or target in item.rejected):
                suggestion = led_by(suggestion, Candidate(target, first.probability, first.reasons))
        suggestions.append(suggestion)
    plan = replace(plan, suggestions=suggestions, new_folders=proposed)
    return replace(plan, new_folders=plan.needed_folders())


def _settle(
    new_folders: Mapping[int, NewFolder], tree: Tree, division: Division
) -> tuple[dict[int, int], dict[int, NewFolder]]:
    """The real ids of the proposed folders that now exist, and those that are still only proposed."""
    made: dict[int, int] = {}
    proposed: dict[int, NewFolder] = {}
    living = {division.home, *(folder.id for folder in division.targets)}
    for folder in new_folders.values():
        parent = made.get(folder.parent, folder.parent)
        if real := next((f for f in tree.subfolders(parent) if f.title == folder.title), None):
            made[folder.id] = real.id
        else:
            hangs = parent in proposed or parent in living
            proposed[folder.id] = replace(folder, parent=parent if hangs else division.home)
    return made, proposed
