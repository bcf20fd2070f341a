"""Results go to standard output, progress and notices to standard error, and people's text stays text."""

import os
import re
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import batched

import click

from arbormark.progress import Progress

# Control codes, line separators, and the overrides that make text read backwards.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# JSON may hold these control codes as they are, and a terminal would obey them.
_C1_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")
_LINES_PER_WRITE = 2000


def plain(text: str) -> str:
    """The text on one line, with anything that a terminal would obey spelled out."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], text)


def folder_label(path: Iterable[str]) -> str:
    """A folder's path, written as `--unsorted` takes it."""
    return plain(" / ".join(path)) or "/"


def say(sentence: str) -> None:
    click.echo(plain(sentence), file=sys.stderr)


def print_lines(lines: Iterable[str]) -> None:
    """Lines may be styled with `click.style`; what they hold of people's text has been through `plain`."""
    for batch in batched(lines, _LINES_PER_WRITE, strict=False):
        click.echo("\n".join(batch), color=None if _wants_colour() else False)


def print_json(value: object) -> None:
    """Always in UTF-8, whatever the terminal speaks."""
    import msgspec

    click.echo(_C1_CONTROL.sub(lambda found: b"\\u%04x" % found[1][0], msgspec.json.encode(value)))


@contextmanager
def reporting() -> Iterator[Progress]:
    """A job's line to the person: a bar on a terminal, notices anywhere, and Ctrl-C to cancel."""
    with _progress_bar() as on_step:
        progress = Progress(on_step, say)

        def interrupt(*_: object) -> None:
            progress.cancel()  # the job's other threads stop too
            raise KeyboardInterrupt

        previous = signal.signal(signal.SIGINT, interrupt)
        try:
            yield progress
        finally:
            signal.signal(signal.SIGINT, previous)


def _wants_colour() -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    stage = progress.TextColumn("{task.description}", markup=False)
    columns = (stage, progress.BarColumn(), progress.TaskProgressColumn())
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        known, unknown = bar.add_task("", visible=False), bar.add_task("", total=None, visible=False)

        def show(stage: str, done: int, total: int) -> None:
            bar.update(known, description=plain(stage), completed=done, total=total, visible=total > 0)
            bar.update(unknown, description=plain(stage), visible=total == 0)

        yield show
