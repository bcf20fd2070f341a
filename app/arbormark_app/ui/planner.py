"""Keeps the suggestions up to date: a cheap step after each edit, and a full run when the person pauses."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from arbormark import workspace
from arbormark.progress import Progress
from arbormark.suggest.plan import Plan
from arbormark.tree import Tree
from arbormark_app.ui.memory import free_later
from arbormark_app.ui.tasks import Runner

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis

_PAUSE_MS, _SHORT_PAUSE_MS = 15_000, 500
_LARGE_CHANGE = 0.1  # the share of nodes that may come or go before the cheap step is no longer enough
# Beyond this many nodes a full run takes a gigabyte and many seconds. So no pause starts one, and the
# analysis before it is let go first.
_HUGE = 30_000

# Shows what a worker has prepared. It returns False if the session has moved on, so that it no longer fits.
type Showing = Callable[[], bool]


class Planner(QObject):
    analysed = Signal()
    busy_changed = Signal()

    def __init__(
        self,
        parent: QObject,
        learner: Runner,
        follower: Runner,
        prepare: Callable[[Plan], Showing],
    ) -> None:
        """`prepare` gets each plan on the worker thread, and returns the call that shows it."""
        super().__init__(parent)
        self.analysis: Analysis | None = None
        self.detail = 0
        self.guides: dict[str, Tree] = {}  # other sources whose folders show how to sort, by name
        self._prepare = prepare
        self._tree, self._revision = Tree(), 0
        self._learner, self._follower = learner, follower
        self._is_refresh = False  # the run under way only takes in edits, so the next edit may stop it
        self.is_quick = False  # the analysis is a first look, by words alone
        self._is_new = False  # no plan of this analysis has been shown yet
        self._is_still = False
        self._learned_folders: set[int] = set()  # the ids of those that the last full run knew
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._paused)
        learner.busy_changed.connect(self.busy_changed)
        follower.busy_changed.connect(self.busy_changed)

    @property
    def busy(self) -> bool:
        return self._learner.busy or self._follower.busy

    def update(self, tree: Tree, revision: int, *, can_wait: bool = False) -> None:
        """With `can_wait`, suggestions are on show already, so a quick first answer would be a step back."""
        before, self._tree, self._revision = self._tree, tree, revision
        if abs(len(tree.nodes) - len(before.nodes)) > 20 + _LARGE_CHANGE * len(before.nodes):
            self._forget()
            self._learn(quick=not can_wait)
        elif self.analysis or self._learner.busy:
            if self._is_refresh:
                self._learner.cancel()
            self._follow()
            if len(tree.nodes) <= _HUGE:
                self._pause.start(_SHORT_PAUSE_MS if self._has_lost_folder() else _PAUSE_MS)
        elif len(tree.nodes) <= _HUGE:
            self.analyse()

    def analyse(self) -> None:
        """Learn and cluster afresh, as after new page text or settings."""
        if len(self._tree.nodes) > _HUGE and not self.is_quick:
            self._forget()
        self._learn(quick=False)

    def set_guides(self, guides: dict[str, Tree]) -> None:
        self.guides = guides
        self.analyse()

    def set_detail(self, detail: int) -> None:
        self.detail = detail
        self._follow()

    def keep_still(self, still: bool) -> None:
        """While the person studies what a full run made, no pause starts another."""
        self._is_still = still

    def stop(self) -> None:
        self._pause.stop()

    def _has_lost_folder(self) -> bool:
        """As when accepting a new folder is undone. Only a full run can propose it again."""
        return not self._learned_folders <= self._tree.nodes.keys()

    def _forget(self) -> None:
        self._follower.discard()
        self._learner.discard()
        free_later(self.analysis)
        self.analysis = None

    def _paused(self) -> None:
        if self._is_still or self._learner.busy:
            self._pause.start()
        else:
            self.analyse()
            self._is_refresh = self.analysis is not None and not self.is_quick

    def _learn(self, *, quick: bool) -> None:
        self._pause.stop()
        tree, revision, guides = self._tree, self._revision, list(self.guides.values())

        def job(progress: Progress) -> Analysis:
            return workspace.analyse(tree, None, progress, revision=revision, quick=quick, like=guides)

        if len(tree.nodes) > 1:
            self._is_refresh = False
            self._learner.start(job, partial(self._learned, quick))

    def _learned(self, quick: bool, analysis: Analysis) -> None:
        self.analysis, self.is_quick, self._is_new = analysis, quick, True
        self._learned_folders = {folder.id for folder in analysis.tree.folders}
        self._follow()

    def _follow(self) -> None:
        if not (analysis := self.analysis):
            return
        tree, revision, detail = self._tree, self._revision, self.detail

        def job(progress: Progress) -> tuple[Analysis, Showing]:
            current = analysis if analysis.tree is tree else analysis.follow(tree, revision, detail, progress)
            plan = current.plan(detail)
            progress.check()
            return current, self._prepare(plan)

        self._follower.start(job, self._followed)

    def _followed(self, result: tuple[Analysis, Showing]) -> None:
        free_later(self.analysis)
        self.analysis, show = result
        if not show():
            self._follow()
        elif self._is_new:
            self._is_new = False
            self.analysed.emit()
            if self.is_quick:
                self.analyse()
