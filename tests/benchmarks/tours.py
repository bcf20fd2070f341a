"""Tours of the real window that use each of its features, while `Stalls` measures."""

import statistics
import sys
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent

from arbormark.tree import Mode, Role
from arbormark_app.ui import filing
from arbormark_app.ui.dialogs.export import export_to
from arbormark_app.ui.dialogs.history import History
from arbormark_app.ui.dialogs.words import show_words
from arbormark_app.ui.dragging import Dragged, pack
from arbormark_app.ui.folders.commands import FolderCommands
from arbormark_app.ui.frame.workbench import Tab
from tests.benchmarks.stage import QUERIES
from tests.benchmarks.stalls import wait_until
from tests.ui.driver import send_drag

_DECISIONS = 7


def through_bookmarks(person, stalls, source):
    """Returns the seconds that have targets."""
    seconds = first_import(person, stalls, source) | review(person, stalls)
    other_tabs(person, stalls)
    person.session.planner.analyse()
    scroll("scroll while learning", person, stalls, 100)
    for part in (proposed_folders, dendrogram, tidy_up, dialogs, bulk_edits, real_folders):
        part(person, stalls)
    stalls.steps("import again", partial(person.window.sources.open, source, may_ask=False))
    deleting(person, stalls)
    return seconds


def through_files(person, stalls, directory):
    seconds = first_import(person, stalls, directory) | review(person, stalls)
    stalls.steps("scan again", person.window.sources.refresh)
    stalls.steps("accept all", person.list.selectAll, person.bench.commands.accept.trigger)
    apply_to_disk(person, stalls)
    stalls.steps("undo", person.session.undo)
    apply_to_disk(person, stalls)
    return seconds


def has_suggestions(person):
    return bool(person.bench and person.bench.review.list.isVisible() and person.bench.review.list.rows)


def first_import(person, stalls, source):
    start = time.perf_counter()
    with stalls.during("import and learning"):
        person.window.sources.open(source)
        wait_until(lambda: has_suggestions(person))
        first = time.perf_counter() - start
    return {"first_suggestions_s": first, "refined_suggestions_s": time.perf_counter() - start}


def decide(person, stalls):
    """Seconds from the key to the row's leaving, and to the suggestions that follow from it."""
    session = person.session
    with stalls.during("decision"):
        (item,) = session.selection
        start = time.perf_counter()
        person.bench.commands.accept.trigger()
        wait_until(lambda: item not in session.pile)
        gone = time.perf_counter() - start
        wait_until(lambda: not session.planner.busy)
        return gone, time.perf_counter() - start


def review(person, stalls):
    view, pane = person.list, person.bench.review
    groups = [heading for heading in person.headings() if heading.folder is not None]
    view.is_engaged = True
    stalls.each("select", view.choose, [view.number_of(groups[len(groups) // 2].items[0])])
    gone, followed = zip(*(decide(person, stalls) for _ in range(_DECISIONS)), strict=True)
    stalls.steps("quick decisions", *[person.bench.commands.accept.trigger] * _DECISIONS, seconds_between=0.1)
    scroll("scroll", person, stalls, 40)
    stalls.each("select", view.choose, range(1, 30))
    pick_folder(person, stalls)
    drag("one", person, stalls)
    stalls.steps("select all", view.selectAll)
    drag("all", person, stalls)
    stalls.steps("undo", person.session.undo)
    stalls.each("slider", pane.detail.setValue, [2, -2, 0])
    if person.session.now.sure:
        stalls.steps("accept all sure", pane.accept_all_sure)
        stalls.steps("undo", person.session.undo)
    return {"row_gone_s": statistics.median(gone), "new_suggestions_s": statistics.median(followed)}


def scroll(name, person, stalls, n_steps):
    bar = person.list.verticalScrollBar()
    stalls.each(name, bar.setValue, range(0, bar.maximum(), bar.maximum() // n_steps + 1))


def pick_folder(person, stalls):
    stalls.steps("pick a folder", person.bench.commands.move.trigger)
    stalls.each("pick a folder", person.dialog().field.setText, QUERIES)
    person.dialog().reject()


def drag(what, person, stalls):
    """The selection, from the press on its row, down over the folder tree, to the drop on a folder.

    Without a display, Qt ends a drag as soon as it has begun, so we send the events that would follow.
    """
    session, folders = person.session, person.bench.folders
    before, data = len(session.pile), pack(person.list.dragged())
    send = partial(send_drag, folders.viewport(), data=data)
    path = [QPoint(100, y) for y in range(40, folders.height() - 40, 10)]
    stalls.steps(
        f"drag {what}",
        partial(person.pick_up, person.list.current),
        partial(send, QDragEnterEvent, path[0]),
        *(partial(send, QDragMoveEvent, point) for point in path),
    )
    target = person.folder_point(session.division.targets[0].id)
    stalls.steps(f"drop {what}", partial(send, QDropEvent, target))
    if len(session.pile) == before:
        sys.exit(f"Dropping {what} filed nothing.")


def other_tabs(person, stalls):
    bench = person.bench
    stalls.each("search", bench.search.setText, QUERIES)
    bench.search.clear()
    bench.browse.show_folder(person.session.division.pile[0].parent)
    stalls.each("browse", bench.show_tab, [Tab.BROWSE])
    stalls.each("sort", bench.browse.order.setCurrentIndex, [1, 2, 3, 0])
    stalls.each("select half", person.session.select, [person.list.rows[: len(person.list.rows) // 2]])
    stalls.each("sort a selection", bench.browse.order.setCurrentIndex, [1, 2])
    stalls.each("open the dendrogram", bench.show_tab, [Tab.DENDROGRAM])
    stalls.each("open the tidy-up", bench.show_tab, [Tab.TIDY])
    stalls.each("back to review", bench.show_tab, [Tab.REVIEW])


def proposed_folders(person, stalls):
    """The one with the most items."""
    session = person.session
    if not session.now.proposed:
        return
    key = max((folder.id for folder in session.now.proposed), key=session.now.waiting_below.get)
    commands = FolderCommands(session, person.bench, key)
    stalls.steps("show a folder", partial(person.bench.folders.chosen.emit, key))
    stalls.steps("rename a proposal", commands.rename, lambda: person.dialog().accept())
    stalls.steps("move a proposal", commands.move, lambda: person.dialog().accept())
    stalls.steps("dissolve a proposal", commands.delete)
    stalls.steps("undo", session.undo)


def dendrogram(person, stalls):
    """As the engine drew it. The benchmark of that name tries the worst shapes."""
    stalls.each("open the dendrogram", person.bench.show_tab, [Tab.DENDROGRAM])
    pane = person.bench.panes[Tab.DENDROGRAM]
    stalls.steps("cut the dendrogram", pane.tools.cut.click, partial(pane.cut_bar.slider.setValue, 150))
    if pane.cut_bar.make.isEnabled():
        stalls.steps("make the cut's folders", pane.cut_bar.make.click)
        stalls.steps("undo", person.session.undo)
    stalls.steps("expand the dendrogram", pane.tools.cut.click, pane.expand_all)
    for name in ("dendrogram.png", "dendrogram.svg"):
        stalls.steps("save the dendrogram", partial(pane.save, Path.home() / name))


def tidy_up(person, stalls):
    stalls.each("open the tidy-up", person.bench.show_tab, [Tab.TIDY])
    pane = person.bench.panes[Tab.TIDY]
    stalls.each("turn to other findings", pane.kinds.setCurrentRow, range(pane.kinds.count())[::-1])
    if pane.list.findings:
        stalls.steps("accept a finding", pane.list.accepted.emit)
    if pane.list.findings:
        stalls.steps("dismiss all findings", pane.list.selectAll, pane.list.dismissed.emit)


def dialogs(person, stalls):
    bench, session = person.bench, person.session
    stalls.each("back to review", bench.show_tab, [Tab.REVIEW])
    for name, opening in {
        "history": partial(History, bench, session),
        "words that matter": partial(show_words, bench, session),
        "export": partial(export_to, bench, session, Path.home() / "exported.html"),
    }.items():
        stalls.steps(name, opening)
        person.dialog().reject()
    stalls.steps("more like this", partial(bench.commands.similar_wanted.emit, min(session.pile)))
    pasted = QMimeData()
    pasted.setText("https://pasted.example/sourdough-starter")
    stalls.steps("paste a link", partial(person.window.sources.receive, pasted))


def bulk_edits(person, stalls):
    for name in ("accept", "reject"):
        stalls.steps("select all", person.list.selectAll)
        stalls.steps(f"{name} all", getattr(person.bench.commands, name).trigger)
        stalls.steps("undo", person.session.undo)


def real_folders(person, stalls):
    """The top-level folder with the most below it."""
    session, tree, pane = person.session, person.session.tree, person.bench.review
    tops = [folder for folder in session.division.targets if folder.parent == session.division.home]
    if len(tops) < 2:
        return
    *_, other, largest = sorted(tops, key=lambda folder: sum(1 for _ in tree.walk(folder.id)))
    stalls.steps("open all folders", person.bench.folders.expandAll)
    for name, edit in {
        "move a folder": partial(filing.drop, session, Dragged(nodes=(largest.id,)), other.id),
        "delete a folder": partial(filing.delete, session, [largest.id]),
        "sort a folder": partial(filing.set_modes, session, {largest: Mode.SORT_RECURSIVELY}),
    }.items():
        stalls.steps(name, edit)
        stalls.steps("choose what to sort", pane.choose_folders, pane.chooser.finished.emit)
        stalls.steps("undo", session.undo)


def deleting(person, stalls):
    """Only a tenth of the pile goes for good, so that the next launch has suggestions to show."""
    session = person.session
    stalls.steps("select all", person.list.selectAll)
    stalls.steps("delete all", person.bench.commands.delete.trigger)
    stalls.steps("undo", session.undo)
    stalls.steps("delete some", partial(filing.delete, session, sorted(session.pile)[::10]))
    trash = next(folder for folder in session.tree.folders if folder.role is Role.TRASH)
    commands = FolderCommands(session, person.bench, trash.id)
    stalls.steps("empty the trash", commands.delete, lambda: person.button("Delete", person.dialog()).click())
    if session.tree.children(trash.id):
        sys.exit("The trash was not emptied.")


def apply_to_disk(person, stalls):
    stalls.steps("preview the moves", person.bench.outbox.deliver)
    stalls.steps("move the files", person.dialog().accept)
