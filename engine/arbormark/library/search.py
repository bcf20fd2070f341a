"""Search as you type, over titles, addresses, notes, tags and page text."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from urllib.parse import unquote

from arbormark.progress import Progress
from arbormark.tree import Item

# Scripts written without spaces. Each character becomes a word, and a query's run of them a phrase.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+")
_LONGEST_FIELD = 20_000
_BATCH = 500
_searched = attrgetter("title", "url", "description", "keyword", "tags")

type Texts = Callable[[Sequence[str]], Mapping[str, str]]


class SearchIndex:
    """An FTS5 table in memory, so it leaves no trace of what is deleted. For one thread at a time."""

    def __init__(self, texts: Texts) -> None:
        """`texts` gives the page text, by address, of those addresses that have some."""
        self._texts = texts
        self._indexed: dict[int, Item] = {}
        self._sql = sqlite3.connect(":memory:", check_same_thread=False)
        self._sql.execute(
            "CREATE VIRTUAL TABLE items USING fts5(title, url, notes, page, "
            "tokenize = 'unicode61 remove_diacritics 2')"
        )
        # By default FTS5 keeps merging the pieces of its index, and so takes longer for each further item.
        self._sql.execute("INSERT INTO items (items, rank) VALUES ('automerge', 0), ('crisismerge', 64)")

    def close(self) -> None:
        self._sql.close()

    def update(self, items: Iterable[Item], progress: Progress | None = None) -> None:
        """Hold exactly these items. Only what changed is indexed again, also after a cancel."""
        # FTS5 begins a new piece of its index whenever an id is lower than the one before.
        wanted = {item.id: item for item in sorted(items, key=attrgetter("id"))}
        stale = sorted(
            key for key, item in self._indexed.items() if not _reads_the_same(item, wanted.get(key))
        )
        self._sql.executemany("DELETE FROM items WHERE rowid = ?", ((key,) for key in stale))
        for key in stale:
            del self._indexed[key]
        fresh = [item for key, item in wanted.items() if key not in self._indexed]
        for start in range(0, len(fresh), _BATCH):
            if progress:
                progress.check()
            self._add(fresh[start : start + _BATCH])

    def find(self, query: str) -> list[int]:
        """The ids of the items in which each word of the query begins a word, best first."""
        phrases = [_spaced(word).replace('"', " ") for word in query.replace("\0", " ").split()]
        match = " ".join(f'"{phrase}"*' for phrase in phrases if any(map(str.isalnum, phrase)))
        if not match:
            return []
        ranked = "SELECT rowid FROM items WHERE items MATCH ? ORDER BY bm25(items, 8, 3, 3, 1)"
        return [key for (key,) in self._sql.execute(ranked, (match,))]

    def _add(self, items: Sequence[Item]) -> None:
        pages = self._texts([item.url for item in items])
        rows = []
        for item in items:
            notes = " ".join((item.description, item.keyword, *item.tags))
            fields = (item.title, unquote(item.url[:_LONGEST_FIELD]), notes, pages.get(item.url, ""))
            rows.append((item.id, *map(_spaced, fields)))
        self._sql.executemany(
            "INSERT INTO items (rowid, title, url, notes, page) VALUES (?, ?, ?, ?, ?)", rows
        )
        self._indexed |= {item.id: item for item in items}


def _reads_the_same(item: Item, other: Item | None) -> bool:
    return other is not None and _searched(item) == _searched(other)


def _spaced(text: str) -> str:
    text = text[:_LONGEST_FIELD]
    return text if text.isascii() else _UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", text)
