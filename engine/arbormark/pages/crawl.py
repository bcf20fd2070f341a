"""Sends the requests for many visits. One thread decides everything; each request runs on its own."""

import time
from collections import Counter
from collections.abc import Generator, Iterable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple
from urllib.request import getproxies

from arbormark.pages.answers import TIMED_OUT, Answer, Failure, ask
from arbormark.pages.connection import Line
from arbormark.pages.policy import refusal, site_of
from arbormark.pages.records import Fetched, Health, Status
from arbormark.pages.turns import Turns
from arbormark.pages.visit import Visit

MOST_IN_FLIGHT = 64
MAX_REDIRECTS = 8
MAX_SECONDS = 15.0  # for one link, with all its redirects
MAX_PAUSE = 60.0  # a site that asks for a longer one is left to a later run
_DEFAULT_PAUSE = 2.0
_MAX_RETRIES = 2
_MOST_FAILURES_IN_A_ROW = 8
_TICK = 0.02
_TOLD_TO_WAIT = Health(Status.UNKNOWN, "was not asked, because its site wants a pause")


class _Flight(NamedTuple):
    visit: Visit
    started: float


class Crawl:
    def __init__(
        self, visits: Iterable[Visit], quiet_for: Mapping[str, float], *, allow_private: bool
    ) -> None:
        """`quiet_for` holds the seconds that are left of the pauses that sites asked of earlier runs."""
        self.unresolved: list[Visit] = []  # ended as unknown, at a name that did not resolve
        self._allow_private = allow_private
        self._proxies = getproxies()
        self._turns: Turns[Visit] = Turns()
        self._flights: dict[Line, _Flight] = {}
        self._landings: SimpleQueue[tuple[Line, Answer]] = SimpleQueue()
        self._failures: Counter[str] = Counter()
        self._closed: set[str] = set()  # the sites that want a pause too long for this run
        self._ended: dict[str, Fetched] = {}
        self._open = 0  # saved addresses without a result
        for site, seconds in quiet_for.items():
            self._pause(site, seconds)
        for visit in visits:
            self._open += len(visit.saved_as)
            self._queue(visit)

    def run(self) -> Generator[dict[str, Fetched]]:
        """What has ended since the last time, many times a second. Closing it cuts every connection."""
        try:
            while self._open:
                self._launch()
                with suppress(Empty):
                    self._land(*self._landings.get(timeout=_TICK))
                if self._landings.empty():
                    self._give_up_overdue()
                ended, self._ended = self._ended, {}
                self._open -= len(ended)
                yield ended
        finally:
            for line in self._flights:
                line.cut()

    def longest_wait(self) -> float:
        return self._turns.longest_wait(time.monotonic())

    def _queue(self, visit: Visit, *, first: bool = False) -> None:
        if (site := site_of(visit.url)) in self._closed:
            self._ended |= visit.end_as(_TOLD_TO_WAIT)
        else:
            self._turns.add(site, visit, first=first)

    def _launch(self) -> None:
        while len(self._flights) < MOST_IN_FLIGHT and (visit := self._turns.take(time.monotonic())):
            line = Line(self._proxies, allow_private=self._allow_private)
            self._flights[line] = _Flight(visit, time.monotonic())
            # A look-up cannot be interrupted, so nothing ever waits for these threads.
            Thread(target=self._request, args=(line, visit.url), daemon=True).start()

    def _request(self, line: Line, url: str) -> None:
        self._landings.put((line, ask(line, url)))

    def _give_up_overdue(self) -> None:
        now = time.monotonic()
        for line, (visit, started) in list(self._flights.items()):
            if visit.seconds + now - started > MAX_SECONDS:
                line.cut()
                self._land(line, TIMED_OUT)

    def _land(self, line: Line, answer: Answer) -> None:
        if line not in self._flights:
            return
        visit, started = self._flights.pop(line)
        site, seconds = site_of(visit.url), time.monotonic() - started
        visit.seconds += seconds
        self._turns.release(site, seconds)
        pause = _DEFAULT_PAUSE if answer.code == 429 and answer.retry_after is None else answer.retry_after
        if pause is not None:
            self._pause(site, pause)
        if answer.location:
            self._redirect(visit, answer)
        elif pause is not None and self._may_retry(visit, answer):
            visit.retries += 1
            self._queue(visit)
        else:
            self._end(visit, answer)
        self._count_failure(site, answer)

    def _may_retry(self, visit: Visit, answer: Answer) -> bool:
        is_open = site_of(visit.url) not in self._closed
        return answer.code in (429, 503) and visit.retries < _MAX_RETRIES and is_open

    def _redirect(self, visit: Visit, answer: Answer) -> None:
        if reason := refusal(answer.location, allow_private=self._allow_private):
            self._ended |= visit.end_as(Health(Status.SKIPPED, f"leads to an address that {reason}"))
        elif visit.redirects == MAX_REDIRECTS:
            self._ended |= visit.end_as(Health(Status.UNKNOWN, "redirects without end"))
        else:
            visit.follow(answer)
            self._queue(visit, first=True)

    def _end(self, visit: Visit, answer: Answer) -> None:
        self._ended |= visit.end(answer)
        if answer.failure is Failure.NO_NAME:
            self.unresolved.append(visit)

    def _pause(self, site: str, seconds: float) -> None:
        if seconds <= MAX_PAUSE:
            self._turns.pause(site, time.monotonic() + seconds)
            return
        self._closed.add(site)
        for visit in self._turns.withdraw(site):
            self._ended |= visit.end_as(_TOLD_TO_WAIT)

    def _count_failure(self, site: str, answer: Answer) -> None:
        """A site that fails again and again is spared its other links, and the run their time-outs."""
        has_failed = answer.failure or answer.code == 429 or (answer.code == 503 and answer.retry_after)
        self._failures[site] = self._failures[site] + 1 if has_failed else 0
        if self._failures[site] >= _MOST_FAILURES_IN_A_ROW:
            for visit in self._turns.withdraw(site):
                self._end(visit, answer)
