"""Items, suggestions and plans in the shape that `--json` promises."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from arbormark.suggest.plan import Plan, Suggestion
from arbormark.tree import Tree

type Json = dict[str, Any]
VERSION = 1


def items_json(tree: Tree) -> list[Json]:
    path = cache(tree.path)
    return [
        {
            "id": item.id,
            "url": item.url,
            "title": item.title,
            "folder": path(item.parent),
            "folder_id": item.parent,
            "description": item.description,
            "tags": item.tags,
            "added": item.added,
        }
        for item in tree.items
    ]


def suggestions_json(tree: Tree, suggestions: Iterable[Suggestion], plan: Plan | None = None) -> list[Json]:
    """The plan is needed only for suggestions that name its new folders."""
    path = cache(partial((plan or Plan()).path, tree))
    return [_suggestion_json(tree, suggestion, path) for suggestion in suggestions]


def plan_json(tree: Tree, plan: Plan) -> Json:
    groups = plan.by_target()
    leaves = plan.dendrogram.leaves
    return {
        "version": VERSION,
        "accuracy": plan.accuracy,
        "suggestions": suggestions_json(tree, plan.suggestions, plan),
        "new_folders": [
            {
                "folder": plan.path(tree, folder_id),
                "urls": [tree.item(suggestion.item).url for suggestion in groups.get(folder_id, ())],
                "ids": [suggestion.item for suggestion in groups.get(folder_id, ())],
            }
            for folder_id in plan.new_folders
        ],
        "dendrogram": {
            "leaves": [tree.item(leaf).url for leaf in leaves],
            "leaf_ids": leaves,
            "linkage": plan.dendrogram.linkage,
        },
    }


def _suggestion_json(tree: Tree, suggestion: Suggestion, path: Callable[[int], tuple[str, ...]]) -> Json:
    item = tree.item(suggestion.item)
    return {
        "id": item.id,
        "url": item.url,
        "title": item.title,
        "folder": path(item.parent),
        "grade": suggestion.grade,
        "candidates": [
            {
                "folder": path(candidate.folder),
                "folder_id": None if candidate.is_new else candidate.folder,
                "new": candidate.is_new,
                "probability": round(candidate.probability, 4),
                "reasons": candidate.reasons,
            }
            for candidate in suggestion.candidates
        ],
    }
