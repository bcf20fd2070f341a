"""Times the command line and the window beside the peers, and prints a Markdown table with the targets.

python -m tests.benchmarks.speed [PART ...] [--sizes N ...] [--shapes NAME ...] [--work DIR] [--peers DIR]

The first run installs the peers and embeds 100,000 links, which takes some minutes. Both are kept.
Vectors are cached unless a row says otherwise; plans never are.
"""

import argparse
import compileall
import json
import shutil
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import gettempdir

from tests.benchmarks.costs import Cost, apart, at_least, at_most, print_heading, print_row, run
from tests.benchmarks.peers import Peers
from tests.benchmarks.stage import QUERIES, fresh_home

CHECKOUT = Path(__file__).resolve().parents[2]
SMALL, LARGE, HUGE = 300, 10_000, 100_000
AWKWARD = {
    "deep": "3,000 folders twelve deep",
    "lopsided": "one folder with nearly everything",
    "alike": "near-identical titles",
    "pages": "some with page text",
    "unfiled": "nothing filed",
}
_LARGER_JOBS = {"open the tidy-up", "export", "accept all", "import again", "move the files"}
_FEW_VECTORS = 400_000  # bytes; as many as a run may embed for the names of new folders


class Bench:
    def __init__(self, options):
        self.sizes, self.shapes = sorted(options.sizes), options.shapes
        self._work, self._peers = options.work.absolute(), Peers(options.peers.absolute())
        self._vectors = self._work / "vectors.sqlite"
        self._work.mkdir(parents=True, exist_ok=True)
        self._vectors.touch()

    def source(self, size, shape="plain"):
        folder = self._work / f"{shape}-{size}"
        if not (folder / "texts.sqlite").exists():
            folder.mkdir(exist_ok=True)
            with fresh_home() as home:
                (home / "cache" / "texts.sqlite").touch()
                apart(_write_source, shape, size, folder / "bookmarks.html")
                shutil.move(home / "cache" / "texts.sqlite", folder)
        return folder / "bookmarks.html"

    def directory(self, size):
        """Of text files. Whoever moves them puts them back."""
        folder = self._work / f"files-{size}"
        if not (folder / "texts.sqlite").exists():
            apart(_write_files, size, folder / "files")
            (folder / "texts.sqlite").touch()
        return folder / "files"

    @contextmanager
    def home(self, source, *, cached=True):
        with fresh_home() as home:
            (home / "cache" / "texts.sqlite").symlink_to(source.with_name("texts.sqlite"))
            if cached:
                (home / "cache" / "vectors.sqlite").symlink_to(self._vectors)
            yield home

    def cached(self, measure):
        """Measures again if the first try had to embed its texts."""
        before, result = self._vectors.stat().st_size, measure()
        return measure() if self._vectors.stat().st_size > before + _FEW_VECTORS else result

    def suggest(self, size, shape="plain", *, cached=True):
        with self.home(source := self.source(size, shape), cached=cached):
            return self.cached(lambda: arbormark("suggest", source, "--unsorted", "Unsorted", "--json"))

    def peer(self, name, size):
        cost = self._peers.suggest(name, self.source(size), self.source(SMALL))
        print_row(f"Peer: `{name}`", size, cost)
        return cost


def arbormark(*arguments):
    return run(CHECKOUT / "run", *arguments)


def growth(limit, costs, size):
    """The check of the largest size against the one before it, where both were measured."""
    if size != HUGE or LARGE not in costs:
        return []
    return [at_most(limit, costs[HUGE].seconds / costs[LARGE].seconds, "× the time of 10,000")]


def faster(times, ours, theirs, name):
    return at_least(times, theirs.seconds / ours.seconds, f"× as fast as {name}")


def start(bench):
    with fresh_home():
        cost = sorted(arbormark("--help") for _ in range(11))[5]
    print_row("`--help`", 0, Cost(cost.seconds), at_most(150, 1000 * cost.seconds, "ms"))


def peers(bench):
    if SMALL in bench.sizes:
        theirs, ours = bench.peer("svm", SMALL), bench.suggest(SMALL)
        print_row("`suggest`", SMALL, ours, faster(1, ours, theirs, "`svm`"))
    if LARGE in bench.sizes:
        theirs, ours = bench.peer("minilm", LARGE), bench.suggest(LARGE)
        print_row("`suggest`", LARGE, ours, faster(5, ours, theirs, "`minilm`"))
        theirs, ours = bench.peer("bertopic", LARGE), bench.suggest(LARGE, cached=False)
        memory = at_most(0.5, ours.megabytes / theirs.megabytes, "× its memory")
        print_row("`suggest`, no vectors cached", LARGE, ours, faster(3, ours, theirs, "`bertopic`"), memory)


def agglomeration(bench):
    ours, theirs, same = apart(_agglomerate)
    print_row("Peer: BLAS matrix and fastcluster", LARGE, theirs)
    checks = faster(2, ours, theirs, "that"), at_least(100, 100 * same, "% of its branches")
    print_row("Agglomeration, 256 dimensions", LARGE, ours, *checks)


def suggest(bench):
    for shape in bench.shapes:
        costs = {}
        for size in bench.sizes:
            if shape == "plain" or size >= LARGE:
                costs[size] = cost = bench.suggest(size, shape)
                memory = [at_most(2500, cost.megabytes, "MB")] if size == HUGE else []
                work = f"`suggest`, {AWKWARD[shape]}" if shape in AWKWARD else "`suggest`"
                print_row(work, size, cost, *growth(13, costs, size), *memory)


def methods(bench):
    _at_each_size(bench, bench.source, _each_method, 13)


def verbs(bench):
    _at_each_size(bench, bench.source, _each_verb, 12)


def files(bench):
    _at_each_size(bench, bench.directory, _each_verb_on_files, 12)


def _at_each_size(bench, source_of, each, most_growth):
    costs = {}
    for size in bench.sizes:
        with bench.home(source := source_of(size)) as home:
            for work, cost in each(bench, source, home):
                costs.setdefault(work, {})[size] = cost
                print_row(work, size, cost, *growth(most_growth, costs[work], size))


def _each_method(bench, source, home):
    for name, arguments in {
        "--words-only --reasons": (),
        "--method bihac": (),
        "--method screen": (),
        "--like": (bench.source(LARGE, "deep"),),
        "--accept all --force --output": (home / "sorted.html",),
    }.items():
        yield (
            f"`suggest {name}`",
            bench.cached(partial(arbormark, "suggest", source, *name.split(), *arguments)),
        )


def _each_verb_on_files(bench, directory, home):
    yield "Files: `suggest`", bench.cached(lambda: arbormark("suggest", directory, "--json"))
    yield "Files: `import`", arbormark("import", directory)
    yield "Files: `import` again", arbormark("import", directory)
    yield "Files: `check`", arbormark("check", directory, "--json")
    yield "Files: `accept all`", arbormark("accept", "all", "--library", directory)
    yield "Files: `apply --dry-run`", arbormark("apply", directory, "--dry-run")
    yield "Files: `apply`", arbormark("apply", directory, "--yes")
    yield "Files: `apply --undo`", arbormark("apply", directory, "--undo", "--yes")


def _each_verb(bench, source, home):
    library = home / "library.arbormark"
    yield "`list`", arbormark("list", source, "--json")
    yield "`import`", arbormark("import", source)
    yield "`import` again", arbormark("import", source)
    yield "`export`", arbormark("export", library, home / "exported.html")
    yield "`check`", bench.cached(lambda: arbormark("check", library, "--json"))
    yield from zip(("Search: indexing", "Search: slowest query"), apart(_search, library), strict=True)
    yield "`accept all`", arbormark("accept", "all")
    yield "`undo`", arbormark("undo")
    yield "`redo`", arbormark("redo")
    yield "`history`", arbormark("history")
    yield "`words`", arbormark("words", source)


def window(bench):
    """Up to 10,000 items no vectors are cached, as after a first import. Awkward shapes have 10,000."""
    for shape in bench.shapes:
        for size in bench.sizes:
            if shape == "plain" or size == LARGE:
                place = f"Window, {AWKWARD[shape]}" if shape in AWKWARD else "Window"
                with bench.home(source := bench.source(size, shape), cached=size > LARGE):
                    _time_window(place, size, source)


def window_files(bench):
    for size in bench.sizes:
        with bench.home(directory := bench.directory(size)):
            cost, figures = _script("window", directory, "--work")
        _print_stalls("Window, files", size, figures, cost.megabytes)


def _time_window(place, size, source):
    worked, figures = _script("window", source, "--work")
    launched, launch = _script("window", source, "--started", time.time())
    for work, seconds, megabytes, limit in (
        ("first suggestions after an import", figures["first_suggestions_s"], 0, 3),
        ("refined suggestions", figures["refined_suggestions_s"], worked.megabytes, None),
        ("new suggestions after a decision", figures["new_suggestions_s"], 0, 0.3),
        ("launch, with the last suggestions", launch["launch_s"], launched.megabytes, 1.5),
    ):
        checks = [at_most(limit, seconds, "s")] if limit and size == LARGE else []
        print_row(f"{place}: {work}", size, Cost(seconds, megabytes), *checks)
    _print_stalls(place, size, figures)


def _script(name, *arguments):
    """The cost of another benchmark, and its figures."""
    cost = run(sys.executable, "-m", f"tests.benchmarks.{name}", *arguments, keep_output=True)
    return cost, json.loads(cost.output)


def dendrogram(bench):
    for size in bench.sizes:
        cost, figures = _script("dendrogram", size)
        _print_stalls("Dendrogram", size, figures, cost.megabytes)


def _print_stalls(place, size, figures, megabytes=0):
    """The time of the larger jobs, the worst stall, and every other that is too long."""
    for action, seconds in figures["until_rest_s"].items():
        if action in _LARGER_JOBS:
            print_row(f"{place}: {action}, until all is at rest", size, Cost(seconds))
    stalls, limit = figures["stalls_ms"], 50 if size <= LARGE else 200
    for rank, (action, stall) in enumerate(sorted(stalls.items(), key=lambda pair: -pair[1])):
        if not rank or stall > limit:
            which = "stall" if rank else f"worst stall of {len(stalls)} actions"
            work = f"{place}: {which} ({action})"
            print_row(work, size, Cost(stall / 1000, megabytes), at_most(limit, stall, "ms"))


# These run apart, and so import there.


def _write_source(shape, size, path):
    from tests.benchmarks.corpus import write

    write(shape, size, path)


def _write_files(size, root):
    from tests.benchmarks.corpus import write_files

    write_files(size, root)


def _agglomerate():
    import numpy as np

    from tests.benchmarks.agglomeration import agglomerate, branches, fastest, peer, topics

    vectors = topics(np.random.default_rng(0), LARGE)
    (ours, our_tree), (theirs, their_tree) = (
        fastest(cluster, vectors, time.perf_counter, 2) for cluster in (agglomerate, peer)
    )
    return Cost(ours), Cost(theirs), len(branches(our_tree) & branches(their_tree)) / len(our_tree)


def _search(library):
    from timeit import timeit

    from arbormark import workspace
    from arbormark.library.search import SearchIndex

    items, index = workspace.read(library).tree.items, SearchIndex(lambda _: {})
    indexing = timeit(lambda: index.update(items), number=1)
    return Cost(indexing), Cost(max(timeit(lambda q=q: index.find(q), number=3) / 3 for q in QUERIES))


PARTS = {
    part.__name__: part
    for part in (
        start,
        peers,
        agglomeration,
        suggest,
        methods,
        verbs,
        files,
        window,
        window_files,
        dendrogram,
    )
}


def main():
    kept, shapes = Path(gettempdir()) / "arbormark-speed", ["plain", *AWKWARD]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--sizes", nargs="+", type=int, default=[SMALL, LARGE, HUGE])
    parser.add_argument(
        "--shapes", nargs="+", choices=shapes, default=shapes, help="for `suggest` and `window`"
    )
    parser.add_argument("--work", type=Path, default=kept / "work", help="keeps the files and their vectors")
    parser.add_argument("--peers", type=Path, default=kept / "peers", help="keeps the peers' Pythons")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for package in ("engine", "app"):  # as an installation would
        compileall.compile_dir(CHECKOUT / package, quiet=1)
    bench = Bench(options)
    print_heading()
    for name in options.parts or PARTS:
        started = time.perf_counter()
        PARTS[name](bench)
        print(f"({name} took {time.perf_counter() - started:.0f} s)", file=sys.stderr)


if __name__ == "__main__":
    main()
