"""One open library as the panes see it: its tree, its plan, the selection, and the one route for edits."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor

from arbormark import workspace
from arbormark.errors import LibraryError
from arbormark.formats.source import Kind
from arbormark.library.draft import Draft
from arbormark.library.library import Author, Library, Outcome, Step
from arbormark.library.links import Link
from arbormark.pile import Division
from arbormark.progress import Progress
from arbormark.suggest.plan import NewFolder, Plan, Suggestion
from arbormark.tree import Folder, Item, Tree
from arbormark_app.ui.memory import free_later
from arbormark_app.ui.planner import Planner, Showing
from arbormark_app.ui.snapshot import Snapshot, State, forget_plan
from arbormark_app.ui.tasks import Runner
from arbormark_app.ui.text import path_text, tr, trn
from arbormark_app.ui.theme import colours, folder_colour

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis

_WATCH_MS = 1500


class Session(QObject):
    """Lives on the GUI thread. `plan` always fits `tree`, except that its dendrogram may lag behind."""

    tree_changed = Signal()
    plan_changed = Signal()  # also follows every `tree_changed`
    analysis_changed = Signal()  # after learning and clustering afresh, not after the cheap step
    selection_changed = Signal(object)  # with the pane that chose
    noticed = Signal(str)
    edited = Signal(str)  # with the label of a step that can now be undone
    failed = Signal(str)
    delivered = Signal()  # changes have reached a file, the disk or the browser
    texts_changed = Signal()  # page text has arrived or was deleted
    runner_added = Signal(object)
    closed = Signal()

    def __init__(
        self, library: Library, parent: QObject | None = None, opening: Snapshot | None = None
    ) -> None:
        super().__init__(parent)
        self.library = library
        self.selection: tuple[int, ...] = ()
        self.selected_folder: int | None = None  # set when the selection stands for a folder
        self.runners: list[Runner] = []
        self.now = opening or Snapshot.opening(library)
        self._may_keep_plan = True
        self._after_showing: list[Callable[[], object]] = []
        self._writer, self._keeper = self.runner(), self.runner()
        self.reader = self.runner()  # for `queue`, by whatever is too short-lived to have a runner of its own
        self.planner = Planner(self, self.runner(), self.runner(), self._prepare_plan)
        self.planner.analysed.connect(self.analysis_changed)
        self.planner.analysed.connect(self._keep_results)
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look_for_changes)
        self._watch.start()
        self.planner.update(self.tree, self.revision, can_wait=bool(self.plan.suggestions))

    @property
    def plan(self) -> Plan:
        return self.now.plan

    @property
    def suggestions(self) -> dict[int, Suggestion]:
        """By item id."""
        return self.now.suggestions

    @property
    def links(self) -> list[Link]:
        """The profiles, directories and browsers that the library follows."""
        return self.now.state.links

    @property
    def directory(self) -> Link | None:
        """Set for a library of files."""
        return next((link for link in self.links if link.kind is Kind.DIRECTORY), None)

    @property
    def tree(self) -> Tree:
        return self.now.state.tree

    @property
    def revision(self) -> int:
        return self.now.state.revision

    @property
    def division(self) -> Division:
        return self.now.state.division

    @property
    def pile(self) -> frozenset[int]:
        """The ids of the unsorted items."""
        return self.now.state.pile

    @property
    def places(self) -> frozenset[int]:
        """The ids of the folders outside the trash, the root included."""
        return self.now.state.places

    @property
    def history(self) -> list[Step]:
        return self.now.state.history

    @property
    def analysis(self) -> Analysis | None:
        """None until the first run ends. Its tree may be older than ours."""
        return self.planner.analysis

    @property
    def busy(self) -> bool:
        return any(runner.busy for runner in self.runners)

    def runner(self) -> Runner:
        """A worker for a pane's own reading jobs. The window shows its progress and its errors."""
        runner = Runner(self)
        runner.noticed.connect(self.noticed)
        runner.failed.connect(self.failed)
        self.runners.append(runner)
        self.runner_added.emit(runner)
        return runner

    def close(self) -> None:
        self._watch.stop()
        self.planner.stop()
        for runner in self.runners:
            runner.cancel()
        for runner in self.runners:
            runner.close()
        if self._may_keep_plan:
            self.now.keep_plan(self.library)
        self.library.close()
        self.closed.emit()

    def select(self, node_ids: Iterable[int], origin: object = None, folder: int | None = None) -> None:
        """The items among them."""
        nodes = self.tree.nodes
        selection = tuple(key for key in node_ids if isinstance(nodes.get(key), Item))
        if (selection, folder) != (self.selection, self.selected_folder):
            self.selection, self.selected_folder = selection, folder
            self.selection_changed.emit(origin)

    def folders(self) -> list[Folder | NewFolder]:
        """The existing folders and then the proposed ones, parents before their children."""
        return [*self.tree.folders, *self.now.proposed]

    def family(self, folder_id: int) -> set[int]:
        """The folder and all below it, existing or proposed."""
        family = {folder_id}
        for folder in self.folders():
            if folder.parent in family:
                family.add(folder.id)
        return family

    def has_folder(self, folder_id: int | None) -> bool:
        """Whether it still exists or is still proposed."""
        return folder_id in self.tree.nodes or folder_id in self.plan.new_folders

    def colour(self, folder_id: int) -> QColor:
        """Of any folder, proposed ones too."""
        return folder_colour(folder_id, self.now.state.shades, colours())

    def names(self, folder_id: int) -> Sequence[str]:
        """The path of any folder, without a browser's root above the person's own folders."""
        return self.now.names[folder_id]

    def path(self, folder_id: int) -> str:
        return path_text(self.names(folder_id))

    def write[T](self, job: Callable[[Progress], T], done: Callable[[T], object] | None = None) -> None:
        """Run any job that changes the library, after those before it. `done` sees the new tree."""

        def note(result: T) -> None:
            if done:
                self._after_showing.append(partial(done, result))

        self._writer.queue(job, note)
        self._catch_up()  # a job of its own, so that it also follows one that fails half-way

    def after_edits(self, call: Callable[[], object]) -> None:
        """Once the edits that are under way have been shown, or have failed."""
        self.write(lambda _: None, lambda _: call())

    def edit[T](
        self,
        label: str,
        change: Callable[[Draft], T],
        author: Author = Author.PERSON,
        done: Callable[[T], object] | None = None,
    ) -> None:
        """One undo step. `change` runs on the worker thread, so it must not touch a widget."""

        def job(_: Progress) -> tuple[T, Draft]:
            with self.library.edit(label, author) as draft:
                return change(draft), draft

        def report(outcome: tuple[T, Draft]) -> None:
            result, draft = outcome
            if draft.changes:
                self.edited.emit(label)
            self._report_skipped(len(draft.skipped))
            if done:
                done(result)

        self.write(job, report)

    def undo(self, steps: int = 1) -> None:
        def job(_: Progress) -> Outcome | None:
            for _step in range(steps - 1):
                self.library.undo()
            return self.library.undo()

        self.write(job, lambda done: self._replayed(tr("Undone"), done))

    def redo(self) -> None:
        self.write(lambda _: self.library.redo(), lambda done: self._replayed(tr("Redone"), done))

    def reshape(self, plan: Plan) -> None:
        """Show a plan that the person has revised."""
        self._show(self.now.revised(plan))

    def unlearn(self) -> None:
        """After deleting for good. Reasons quote titles, so no plan is kept until one is made afresh."""
        self._may_keep_plan = False
        self._keeper.discard()
        self._keeper.queue(lambda _: forget_plan(self.library))
        self.planner.analyse()

    def _replayed(self, verb: str, outcome: Outcome | None) -> None:
        if outcome:
            self.noticed.emit(f"{verb}: {outcome.label}")
            self._report_skipped(len(outcome.skipped))

    def _report_skipped(self, count: int) -> None:
        if count:
            self.noticed.emit(
                trn(
                    "{n} change was skipped, because its subject had changed meanwhile.",
                    "{n} changes were skipped, because their subjects had changed meanwhile.",
                    count,
                )
            )

    def _look_for_changes(self) -> None:
        def job(_: Progress) -> None:
            # Nobody asked for this, and the person's next edit will report the fault.
            with suppress(LibraryError):
                self.library.refresh()

        if not self._writer.busy:
            self.write(job)

    def _keep_results(self) -> None:
        self._may_keep_plan = True

        def job(_: Progress) -> None:
            self.now.keep_plan(self.library)
            if analysis := self.analysis:
                workspace.keep_words(self.library, analysis)

        self._keeper.start(job)

    def _catch_up(self) -> None:
        self._writer.queue(self._prepare_state, self._caught_up)

    def _caught_up(self, show: Showing) -> None:
        if not show():
            self._catch_up()
            return
        waiting, self._after_showing = self._after_showing, []
        for call in waiting:
            call()

    def _prepare_state(self, _: Progress) -> Showing:
        base = self.now
        if self.library.snapshot.revision == base.state.revision:
            return lambda: True
        return partial(self._advance, base, Snapshot.of(State.of(self.library, base.state), base.plan))

    def _prepare_plan(self, plan: Plan) -> Showing:
        base = self.now
        return partial(self._advance, base, base.succeeded_by(plan))

    def _advance(self, base: Snapshot, successor: Snapshot) -> bool:
        if self.now is not base:
            return False
        self._show(successor)
        return True

    def _show(self, snapshot: Snapshot) -> None:
        free_later(self.now)
        before, self.now = self.now.state, snapshot
        if not self.has_folder(self.selected_folder):
            self.selected_folder = None
        if self.revision != before.revision:
            self.selection = tuple(filter(self.tree.nodes.__contains__, self.selection))
            self.planner.update(self.tree, self.revision)
            self.tree_changed.emit()
        self.plan_changed.emit()
