from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arbormark_app.cli.common import options
from arbormark_app.cli.common.terminal import print_json, print_lines, reporting, say

if TYPE_CHECKING:
    from arbormark.suggest.plan import Plan
    from arbormark.tree import Tree

_SMALL_PILE = 20
_SMALL_SHARE = 0.05


@click.command("suggest", short_help="Propose a folder for each unsorted item.")
@options.source
@click.option("--reasons", is_flag=True, help="Say why, and what else would fit.")
@options.as_json
@click.option("--accept", type=options.GRADES, help="Take the suggestions of this grade and better.")
@click.option("--output", type=options.PATH, metavar="FILE", help="With --accept: write bookmarks HTML here.")
@options.force
@options.learning
@options.encoding
def command(
    source: Path,
    reasons: bool,
    as_json: bool,
    accept: str | None,
    output: Path | None,
    force: bool,
    encoding: str | None,
    **choices: Any,
) -> None:
    """Learn how SOURCE is filed, and propose an existing or a new folder for each unsorted item.

    Unsorted is what lies loose at the top or in a catch-all such as "Other bookmarks", unless
    --unsorted says otherwise. SOURCE is only read.
    """
    if bool(accept) != bool(output):
        raise click.UsageError("--accept and --output go together.")

    from arbormark_app.cli.common import accepting, learning, sources

    request = learning.Request(**choices)
    if output:
        sources.check_output(output, [source, *request.paths], force=force)
    with reporting() as progress:
        analysis = request.analyse(sources.read(source, encoding, progress), progress)
    tree, plan = analysis.tree, analysis.plan()
    notices = plan.notices
    if accept and output:  # before the plan is printed, which `| head` may cut short
        sorted_tree, sentence = accepting.accept_in_copy(tree, plan, accept)
        notices += (sentence, *sources.write(sorted_tree, output, force=force))
    _print_plan(tree, plan, as_json=as_json, reasons=reasons)
    for notice in notices:
        say(notice)
    if not request.unsorted and len(plan.suggestions) < max(_SMALL_PILE, _SMALL_SHARE * len(tree.items)):
        learning.point_out_folders(analysis)


def _print_plan(tree: Tree, plan: Plan, *, as_json: bool, reasons: bool) -> None:
    if as_json:
        from arbormark_app.cli.common.plan_json import plan_json

        print_json(plan_json(tree, plan))
    else:
        from arbormark_app.cli.common.plan_text import plan_lines

        print_lines(plan_lines(tree, plan, reasons=reasons))
