"""Runs the checks: the quick ones on a tree, and those that need its analysis."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from arbormark.progress import Progress
from arbormark.tidy.duplicates import find_duplicates
from arbormark.tidy.empty import find_empty_folders
from arbormark.tidy.findings import Finding, Kind
from arbormark.tidy.joins import find_joins
from arbormark.tidy.moves import find_moves
from arbormark.tidy.splits import find_split
from arbormark.tree import ROOT, Folder, Tree

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis


def inspect_tree(tree: Tree) -> list[Finding]:
    return [*find_duplicates(tree), *find_empty_folders(tree)]


def inspect_content(analysis: Analysis, progress: Progress | None = None) -> list[Finding]:
    """What the person has dismissed is among these: `open_findings` sifts it out."""
    progress = progress or Progress()
    progress.step("Looking for misfiled items")
    opinions = analysis.second_opinions(progress)
    joins = find_joins(analysis, opinions)
    # Between two folders that should be joined, single items are not worth reporting.
    joined = {frozenset((join.subject.id, join.into.id)) for join in joins}
    moves = [m for m in find_moves(analysis, opinions) if {m.subject.parent, m.target} not in joined]
    findings: list[Finding] = [*moves, *joins]
    filed = defaultdict(list)
    for item in analysis.division.filed:
        filed[item.parent].append(item)
    for done, (folder_id, items) in enumerate(filed.items()):
        progress.step("Looking for folders to split", done, len(filed))
        if split := find_split(analysis, analysis.tree.folder(folder_id), items):
            findings.append(split)
    return findings


def open_findings(tree: Tree, findings: Iterable[Finding]) -> dict[Kind, list[Finding]]:
    """Those that are neither dealt with nor dismissed in this tree, for each kind that has any."""
    places = {ROOT, *(node.id for node in tree.walk(trash=False) if isinstance(node, Folder))}
    by_kind: dict[Kind, list[Finding]] = {kind: [] for kind in Kind}
    for finding in findings:
        if finding.is_open(tree, places):
            by_kind[finding.kind].append(finding)
    return {kind: held for kind, held in by_kind.items() if held}
