"""Tells a name that no longer exists from a computer that is offline."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from threading import Thread

from arbormark.pages import policy
from arbormark.pages.connection import NoSuchName, Unreachable, look_up
from arbormark.progress import Progress

_THREADS = 16
_WITNESSES = 5


def lost_names(suspects: Collection[str], answered: Iterable[str], progress: Progress) -> set[str]:
    """The suspects that fail to resolve once more, while a witness does: a host that has answered before."""
    names = [
        host for host in dict.fromkeys(answered) if policy.is_name(host) and not policy.looks_private(host)
    ]
    witnesses = [name for name in names if name not in suspects]
    # A hosts file resolves even offline, so private addresses count only if witnesses outnumber suspects.
    trust_private = len(witnesses) >= len(suspects)
    waiting = [name for name in suspects if witnesses and not policy.looks_private(name)]
    lost = set()

    def vouches(witness: str) -> bool:
        with suppress(NoSuchName, Unreachable):
            addresses = look_up(witness)
            return trust_private or any(map(policy.is_public, addresses))
        return False

    def examine(share: list[str]) -> None:
        for name in share:
            if progress.cancelled.is_set():
                return
            if _is_missing(name) and any(map(vouches, witnesses[:_WITNESSES])):
                lost.add(name)

    # A look-up cannot be interrupted, and a thread pool would wait for it at exit.
    threads = [Thread(target=examine, args=(waiting[n::_THREADS],), daemon=True) for n in range(_THREADS)]
    for thread in threads:
        thread.start()
    for thread in threads:
        while thread.is_alive():
            progress.check()
            thread.join(0.1)
    return lost


def _is_missing(name: str) -> bool:
    try:
        look_up(name)
    except NoSuchName:
        return True
    except Unreachable, UnicodeError:
        pass
    return False
