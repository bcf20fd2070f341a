"""How soon a thread that waits for Python's global lock demands it.

Its wait starts over whenever the lock is let go for an instant. So a worker that touches a file every
0.1 ms can shut out a thread that waits 0.2 ms, for most of a second.
"""

import ctypes
import sys

_SET_TIMER_SLACK = 29  # from Linux's prctl.h
_EVEN_SECONDS = 0.0002  # with less, threads that all wait alike spend their time on switching
_GUI_SECONDS, _WORKER_SECONDS = 0.000_02, 0.002


def wait_briefly() -> None:
    """On the GUI thread, once. Qt enters Python dozens of times for one repaint, and waits each time."""
    sys.setswitchinterval(_GUI_SECONDS if _set_slack(1e-6) else _EVEN_SECONDS)


def wait_patiently() -> None:
    """On each worker, once. The threads that it starts inherit this."""
    _set_slack(_WORKER_SECONDS)


def _set_slack(seconds: float) -> bool:
    """Python has one interval for all threads, but Linux lets each say by how much its waits may overrun."""
    nanoseconds, unused = ctypes.c_ulong(round(seconds * 1e9)), [ctypes.c_ulong(0)] * 3
    return sys.platform == "linux" and not ctypes.CDLL(None).prctl(_SET_TIMER_SLACK, nanoseconds, *unused)
