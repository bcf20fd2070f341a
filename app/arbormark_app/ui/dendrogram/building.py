"""From a session's plan to a picture. This is the slow part, which runs on a worker thread."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from arbormark.progress import Progress
from arbormark_app.ui.dendrogram.branches import Branches, arrange
from arbormark_app.ui.dendrogram.contents import Contents
from arbormark_app.ui.dendrogram.labels import Labels
from arbormark_app.ui.dendrogram.layout import Layout
from arbormark_app.ui.snapshot import Snapshot

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis


@dataclass(frozen=True)
class Picture:
    labels: Labels
    layout: Layout
    is_untouched: bool  # the person has opened and closed nothing


def build_picture(
    now: Snapshot, analysis: Analysis | None, n_rows: int, before: Picture | None, progress: Progress
) -> Picture | None:
    """`n_rows` fit the window. The rows of the picture `before` are kept as far as they can be."""
    is_same = before is not None and before.labels.contents.plan.dendrogram is now.plan.dendrogram
    same = before if is_same else None
    if (branches := _branches(now, same.layout.branches if same else None)) is None:
        return None
    progress.check()
    contents = Contents(branches, now)
    progress.check()
    if before and (same or not before.is_untouched):
        layout = before.layout.carried_to(branches)
    else:
        layout = opening(contents, n_rows)
    labels = Labels(contents, dict(same.labels.names) if same else {})
    # The first screen is named before it shows, so that it does not flicker.
    for node in layout.rows[:n_rows].tolist():
        labels.lines(node)
    labels.take_names(labels.asking(analysis, progress).names_for(labels.nameless))
    return Picture(labels, layout, before is None or before.is_untouched)


def _branches(now: Snapshot, earlier: Branches | None) -> Branches | None:
    """`earlier` were made of the same dendrogram, and serve again unless items have come or gone."""
    division, dendrogram = now.state.division, now.plan.dendrogram
    present = {item.id for item in (*division.filed, *division.pile, *division.left_alone)}
    if earlier and present.intersection(dendrogram.leaves) == set(earlier.items.tolist()):
        return earlier
    return arrange(dendrogram, present)


def opening(contents: Contents, n_rows: int) -> Layout:
    return Layout.most_telling(contents.branches, contents.interest, n_rows)
