"""Taking a plan's suggestions of one of `options.GRADES` and better."""

from typing import TYPE_CHECKING

from arbormark import workspace
from arbormark.library.draft import Draft
from arbormark.library.library import Author, Library
from arbormark.suggest import decisions
from arbormark.suggest.plan import Grade, Plan
from arbormark.tree import Tree
from arbormark.wording import counted

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis


def accept_in_library(library: Library, analysis: Analysis, grade: str) -> tuple[Draft, str]:
    """One undo step. Gives the draft that was committed, and a sentence that reports it."""
    plan = analysis.plan()
    choices = _choices(plan, grade)
    with library.edit(f"Accept {counted(len(choices), 'suggestion')}", Author.SUGGESTION) as draft:
        decisions.accept(draft, analysis.tree, plan, choices)
    workspace.keep_words(library, analysis)
    return draft, _sentence(len(choices) - len(draft.skipped), plan)


def accept_in_copy(tree: Tree, plan: Plan, grade: str) -> tuple[Tree, str]:
    """Gives the sorted tree, and a sentence that reports it."""
    draft, choices = Draft(tree), _choices(plan, grade)
    decisions.accept(draft, tree, plan, choices)
    return draft.tree(), _sentence(len(choices), plan)


def _choices(plan: Plan, grade: str) -> dict[int, int]:
    return decisions.first_choices(plan.suggestions, Grade.UNSURE if grade == "all" else Grade(grade))


def _sentence(accepted: int, plan: Plan) -> str:
    return f"Accepted {accepted:,} of {counted(len(plan.suggestions), 'suggestion')}."
