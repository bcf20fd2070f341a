"""Measures stalls: the longest times for which Qt's event loop did not come round."""

import time
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEventLoop, QTimer


def wait_until(condition):
    """In Qt's own loop, as the application runs."""
    loop, poll = QEventLoop(), QTimer(interval=3)
    poll.timeout.connect(lambda: condition() and loop.quit())
    poll.start()
    loop.exec()


def _clocks():
    return time.perf_counter(), time.thread_time()


class Stalls:
    """For each kind of action, the longest turn of the event loop in ms: by the clock, and in own work."""

    def __init__(self, subject):
        """An action lasts as long as `subject`, a window or a session, is busy."""
        self.worst, self._subject, self._name, self._last = {}, subject, None, _clocks()
        self._seconds = {}
        self._beat = QTimer(interval=2)
        self._beat.timeout.connect(self._note)
        self._beat.start()

    def _note(self):
        now = _clocks()
        if self._name:
            gaps = (round(1000 * (end - start)) for start, end in zip(self._last, now, strict=True))
            self.worst[self._name] = list(map(max, self.worst.get(self._name, (0, 0)), gaps))
        self._last = now

    @contextmanager
    def during(self, name):
        self._name, self._last = name, _clocks()
        start = time.perf_counter()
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
        """Own work is the GUI thread's processor time, which a busy machine inflates far less."""
        return {
            "until_rest_s": self._seconds,
            "stalls_ms": {name: wall for name, (wall, _) in self.worst.items()},
            "own_work_ms": {name: own for name, (_, own) in self.worst.items()},
        }
