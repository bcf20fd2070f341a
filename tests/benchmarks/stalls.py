"""Measures stalls: the longest times for which Qt's event loop did not come round."""

import time
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEventLoop, QTimer

_PATIENCE_MS = 900_000


def wait_until(condition):
    """In Qt's own loop, as the application runs."""
    loop, poll = QEventLoop(), QTimer(interval=3)
    poll.timeout.connect(lambda: condition() and loop.quit())
    limit = QTimer(interval=_PATIENCE_MS)
    limit.timeout.connect(lambda: loop.exit(1))
    poll.start()
    limit.start()
    if loop.exec():
        raise TimeoutError("The window never came to the state that the benchmark waits for.")


class Stalls:
    """For each kind of action, the longest turn of the event loop, and the longest time until all is done."""

    def __init__(self, subject):
        """An action lasts as long as `subject`, a window or a session, is busy."""
        self._subject, self._name, self._last = subject, None, time.perf_counter()
        self._stalls, self._seconds = {}, {}
        self._beat = QTimer(interval=2)
        self._beat.timeout.connect(self._note)
        self._beat.start()

    def _note(self):
        now = time.perf_counter()
        if self._name:
            self._stalls[self._name] = max(self._stalls.get(self._name, 0), round(1000 * (now - self._last)))
        self._last = now

    @contextmanager
    def during(self, name):
        self._name = name
        start = self._last = time.perf_counter()
        yield
        wait_until(lambda: not self._subject.busy)
        self._note()
        self._name = None
        self._seconds[name] = max(self._seconds.get(name, 0), round(time.perf_counter() - start, 2))

    def steps(self, name, *steps, seconds_between=0.02):
        with self.during(name):
            for step in steps:
                step()
                self._note()
                until = time.perf_counter() + seconds_between
                wait_until(lambda until=until: time.perf_counter() > until)

    def each(self, name, action, values):
        self.steps(name, *(partial(action, value) for value in values))

    def figures(self):
        return {"stalls_ms": self._stalls, "until_rest_s": self._seconds}
