"""Times the real window on bookmarks or files, and prints JSON: python -m tests.benchmarks.window SOURCE

One process imports the source and works in it; a second starts on the library that the first left.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.stage import fresh_home, person_at
from tests.benchmarks.stalls import Stalls, wait_until
from tests.benchmarks.tours import has_suggestions, through_bookmarks, through_files


def work(source):
    with person_at() as person:
        person.settle()
        stalls = Stalls(person.window)
        seconds = (through_files if source.is_dir() else through_bookmarks)(person, stalls, source)
        return {name: round(value, 3) for name, value in seconds.items()} | stalls.figures()


def relaunch(started):
    with person_at() as person:
        wait_until(lambda: has_suggestions(person))
        person.window.repaint()
        return {"launch_s": round(time.time() - started, 3)}


def child(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.window", *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--work", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--started", type=float, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.work:
        figures = work(arguments.source)
    elif arguments.started:
        figures = relaunch(arguments.started)
    else:
        with fresh_home():
            figures = child(arguments.source, "--work")
            figures |= child(arguments.source, "--started", time.time())
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
