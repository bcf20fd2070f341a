"""Bookmark files of any size and of awkward shapes, made from the shared collections. Half is unsorted."""

import random
import re
from collections import defaultdict
from itertools import cycle, islice

from arbormark.pages.records import Fetched, Health, Record, Status, store
from tests.benchmarks.scoring import UNSORTED, collections, scorer

DEEP_FOLDERS, DEPTH = 3000, 12
MOST_ALIKE = 10_000
PAGE_SHARE = 0.05
PAGE_SENTENCES = 50


def joined():
    """The collections under one root: about 10,800 links."""
    return [
        row | {"folder": (path.stem, *row["folder"])}
        for path in collections()
        for row in scorer().load(path, 1)
    ]


def by_folder(rows):
    folders = defaultdict(list)
    for row in rows:
        folders[row["folder"]].append(row)
    return folders


def plain(n_items):
    """The real links first. Each further one recombines two of a folder, under a name that is new."""
    real, rng = joined(), random.Random(0)
    folders = by_folder(real)

    def half_of(text):
        return [word for word in text.split() if rng.random() < 0.5]

    def offspring(row):
        mate, stranger = rng.choice(folders[row["folder"]]), rng.choice(real)
        name = "".join(filter(str.isalpha, mate["title"][:4] + stranger["title"][-4:])).lower()
        slug = f"{name}-{rng.getrandbits(24)}"
        site = "/".join(row["url"].split("/")[:3]) if rng.random() < 0.6 else f"https://{name}.example"
        return {
            "url": f"{site}/{slug}",
            "title": " ".join([name.title(), *half_of(row["title"])]),
            "description": " ".join(half_of(row["description"]) + half_of(mate["description"])),
            "folder": row["folder"],
        }

    return real[:n_items] + list(map(offspring, islice(cycle(real), max(n_items - len(real), 0))))


def deep(n_items):
    """3,000 folders, twelve deep: each real folder's links are dealt out over a branch below it."""
    rows, rng = plain(n_items), random.Random(0)
    folders = by_folder(rows)
    branches = {folder: [folder] for folder in folders}
    for number, row in enumerate(rng.choices(rows, k=min(DEEP_FOLDERS, n_items // 3) - len(folders))):
        branch = branches[row["folder"]]
        parent = branch[-1] if len(branch[-1]) < DEPTH else branch[0]
        branch.append((*parent, f"{row['title'][:12]} {number}"))
    return [
        row | {"folder": below, "filed": place < len(branches[folder]) or rng.random() < 0.4}
        for folder, members in folders.items()
        for place, (row, below) in enumerate(zip(members, cycle(branches[folder])))
    ]


def lopsided(n_items):
    """One folder has nineteen links in twenty."""
    return [row | {"folder": ("Projects",)} if n % 20 else row for n, row in enumerate(plain(n_items))]


def alike(n_items):
    """A third of the titles, or 10,000, differ only in a number."""
    rows = plain(n_items)
    for n in range(0, len(rows), max(3, n_items // MOST_ALIKE)):
        rows[n] = {
            "url": f"https://builds.example/job/nightly/{n}",
            "title": f"Nightly build {n} - Console output",
            "description": "",
            "folder": ("Builds",),
        }
    return rows


def pages(n_items):
    """One link in twenty has a page, made of what the others in their folder say."""
    rows, rng = plain(n_items), random.Random(0)
    folders = by_folder(rows)
    for row in rng.sample(rows, round(PAGE_SHARE * n_items)):
        mates = rng.choices(folders[row["folder"]], k=PAGE_SENTENCES)
        row["page"] = " ".join(f"{mate['title']}: {mate['description']}" for mate in (row, *mates))
    return rows


def unfiled(n_items):
    """There is no folder at all."""
    return [row | {"filed": False} for row in plain(n_items)]


SHAPES = {make.__name__: make for make in (plain, deep, lopsided, alike, pages, unfiled)}


def write(shape, n_items, path):
    """Writes the file in the form that the peers read, and puts any pages into the present home's cache."""
    rows, rng = SHAPES[shape](n_items), random.Random(1)
    for row in rows:
        row["at"] = row["folder"] if row.get("filed", rng.random() < 0.5) else UNSORTED
    scorer().write_bookmarks(rows, path)
    alive = Record(Health(Status.ALIVE, "answers"), has_answered=True)
    store({row["url"]: Fetched(alive, row["page"]) for row in rows if "page" in row})


def write_files(n_items, root):
    """The plain links as text files, each named by its title."""
    rng = random.Random(1)
    for number, row in enumerate(plain(n_items)):
        names = (*(row["folder"] if rng.random() < 0.5 else UNSORTED), f"{row['title'][:50]} {number}")
        *folders, name = (re.sub(r"\W+", " ", name).strip() or "Other" for name in names)
        path = root.joinpath(*folders, f"{name}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(row["description"], encoding="utf-8")
