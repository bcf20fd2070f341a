"""Runs engine work off the GUI thread, with progress and cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal, Slot
from shiboken6 import isValid

from arbormark.progress import Cancelled, Progress
from arbormark_app.ui.faults import explain
from arbormark_app.ui.precedence import precedence
from arbormark_app.ui.switching import wait_patiently


class _Postbox(QObject):
    """Carries calls to the GUI thread. It outlives every runner, so a late worker never finds it gone."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @Slot(object)
    def _deliver(self, call: Callable[[], None]) -> None:
        call()


_postbox = cache(_Postbox)


class _PoliteProgress(Progress):
    """Wherever a job can be cancelled, it also waits for the GUI thread."""

    def check(self) -> None:
        super().check()
        precedence().give_way()
        super().check()


class Runner(QObject):
    """One worker thread. Its signals and every `done` callback arrive on the GUI thread."""

    stepped = Signal(str, int, int)  # stage, done, total (0 when unknown)
    noticed = Signal(str)
    failed = Signal(str)  # one sentence for the person
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._post = _postbox().posted.emit
        self._worker = ThreadPoolExecutor(max_workers=1, initializer=wait_patiently)
        self._jobs: list[Progress] = []
        self._dropped: set[Progress] = set()
        self._closed = False

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start[T](
        self, job: Callable[[Progress], T], done: Callable[[T], object] | None = None, *, delay: float = 0
    ) -> None:
        """Run a job in place of the earlier ones, whose results then never land.

        A `delay`, in seconds, lets more urgent jobs go first.
        """

        def unless_replaced(progress: Progress) -> T:
            progress.cancelled.wait(delay)
            progress.check()
            return job(progress)

        self.discard()
        self.queue(unless_replaced, done)

    def queue[T](self, job: Callable[[Progress], T], done: Callable[[T], object] | None = None) -> None:
        """Run a job after the earlier ones. `done` gets its result, unless it fails or stops on cancel."""
        if self._closed:
            return
        precedence().claim()
        progress: Progress = _PoliteProgress(
            lambda *step: self._send(progress, partial(self._report, progress, *step)),
            lambda sentence: self._send(progress, lambda: self.noticed.emit(sentence)),
        )
        self._jobs.append(progress)
        self._worker.submit(self._work, job, progress, done)
        if len(self._jobs) == 1:
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        for progress in self._jobs:
            progress.cancel()

    def discard(self) -> None:
        """Cancel, and drop the result of a job that ends all the same."""
        self._dropped.update(self._jobs)
        self.cancel()

    def close(self) -> None:
        """Stop for good. Jobs that never look at their `Progress`, such as edits, still run to their end."""
        self._closed = True
        self.cancel()
        self._worker.shutdown()

    def _work(
        self, job: Callable[[Progress], Any], progress: Progress, done: Callable[[Any], object] | None
    ) -> None:
        precedence().give_way()
        try:
            result = job(progress)
        except Cancelled:
            pass
        except Exception as error:
            message = explain(error)
            self._send(progress, lambda: self.failed.emit(message))
        else:
            if done:
                self._send(progress, partial(_with_precedence, done, result))
        self._post(partial(self._finish, progress))

    def _send(self, progress: Progress, call: Callable[[], object]) -> None:
        def if_still_wanted() -> None:
            if isValid(self) and not self._closed and progress not in self._dropped:
                call()

        self._post(if_still_wanted)

    def _report(self, progress: Progress, stage: str, done: int, total: int) -> None:
        if not progress.cancelled.is_set():
            self.stepped.emit(stage, done, total)

    def _finish(self, progress: Progress) -> None:
        self._jobs.remove(progress)
        self._dropped.discard(progress)
        if not self._jobs and isValid(self):
            self.busy_changed.emit(False)


def _with_precedence[T](done: Callable[[T], object], result: T) -> None:
    precedence().claim()
    done(result)
