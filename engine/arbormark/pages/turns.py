"""Whose turn it is: many sites at once, and each of them gently."""

import heapq
from collections import defaultdict, deque
from dataclasses import dataclass, field

MOST_PER_SITE = 2
INTERVAL = 0.26  # seconds between the starts of two requests to one site


@dataclass(slots=True)
class _Site[T]:
    waiting: deque[T] = field(default_factory=deque)
    in_flight: int = 0
    not_before: float = 0
    pace: float = 0  # seconds that its requests have taken lately
    is_listed: bool = False  # in one of the two heaps


class Turns[T]:
    """Times are in seconds. The longest queue goes first, since it decides when the run ends."""

    def __init__(self) -> None:
        self._sites: defaultdict[str, _Site[T]] = defaultdict(_Site)
        self._resting: list[tuple[float, str]] = []  # a heap of sites, by when they may be asked again
        self._ready: list[tuple[int, str]] = []  # a heap of those that may, the longest queue first

    def add(self, name: str, job: T, *, first: bool = False) -> None:
        waiting = self._sites[name].waiting
        waiting.insert(0 if first else len(waiting), job)
        self._list(name)

    def take(self, now: float) -> T | None:
        """A job that may start now. Call `release` when it has ended."""
        while self._resting and self._resting[0][0] <= now:
            name = heapq.heappop(self._resting)[1]
            heapq.heappush(self._ready, (-len(self._sites[name].waiting), name))
        while self._ready:
            name = heapq.heappop(self._ready)[1]
            site, job = self._sites[name], None
            site.is_listed = False
            if site.waiting and site.not_before <= now:
                job = site.waiting.popleft()
                site.in_flight += 1
                site.not_before = now + INTERVAL
            self._list(name)
            if job is not None:
                return job
        return None

    def release(self, name: str, seconds: float) -> None:
        site = self._sites[name]
        site.in_flight -= 1
        site.pace += (seconds - site.pace) / 4
        self._list(name)

    def pause(self, name: str, until: float) -> None:
        site = self._sites[name]
        site.not_before = max(site.not_before, until)

    def withdraw(self, name: str) -> list[T]:
        """Take out all of a site's waiting jobs."""
        waiting = self._sites[name].waiting
        jobs = list(waiting)
        waiting.clear()
        return jobs

    def longest_wait(self, now: float) -> float:
        """Seconds until the slowest queue is through."""
        return max(
            (
                max(site.not_before - now, 0) + len(site.waiting) * max(INTERVAL, site.pace / MOST_PER_SITE)
                for site in self._sites.values()
                if site.waiting
            ),
            default=0,
        )

    def _list(self, name: str) -> None:
        site = self._sites[name]
        if site.waiting and site.in_flight < MOST_PER_SITE and not site.is_listed:
            site.is_listed = True
            heapq.heappush(self._resting, (site.not_before, name))
