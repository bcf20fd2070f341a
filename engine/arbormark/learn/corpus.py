"""A tree's items and folders as arrays: what every method starts from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

import numpy as np

from arbormark.cluster.arrays import Floats, Ints, Mask
from arbormark.cluster.mlb import UNFILED, Constraints
from arbormark.features.stop_words import DOMAIN_ENDINGS, stop_words_of
from arbormark.features.terms import GRAM_LENGTHS, QUICK_GRAM_LENGTHS
from arbormark.features.text import Text, text_of
from arbormark.features.views import Embed, Encoder, Views
from arbormark.learn.hierarchy import Hierarchy
from arbormark.pile import Division
from arbormark.progress import Progress
from arbormark.tree import Item

_content = attrgetter("url", "title", "description", "tags")


@dataclass(frozen=True)
class Corpus:
    """Rows are the filed items, then the pile, then what is left alone."""

    division: Division
    items: list[Item]
    texts: list[Text]
    views: Views
    hierarchy: Hierarchy
    names: Views  # one row for each folder of the hierarchy
    encoder: Encoder
    word_weights: Floats  # (n_terms,): already applied to `views` and `names`

    @classmethod
    def of(
        cls,
        division: Division,
        bodies: Mapping[str, str],
        embed: Embed | None,
        progress: Progress,
        *,
        rough: bool = False,
    ) -> Corpus:
        items = [*division.filed, *division.pile, *division.left_alone]
        texts = [text_of(item, bodies) for item in items]
        hierarchy = Hierarchy(division.targets, division.home)
        names = [Text(""), *map(hierarchy.name_text, division.targets)]
        gram_lengths = QUICK_GRAM_LENGTHS if rough else GRAM_LENGTHS
        encoder, views = Encoder.fit(texts + names, len(items), embed, progress, gram_lengths)
        ones = np.ones(len(encoder.words.idf))
        item_views, name_views = views.split(len(items))
        return cls(division, items, texts, item_views, hierarchy, name_views, encoder, ones)

    def weighted(self, weights: Floats) -> Corpus:
        views, names = self.views.weighted(weights), self.names.weighted(weights)
        return replace(self, views=views, names=names, word_weights=self.word_weights * weights)

    def views_of(self, items: Sequence[Item], part: Callable[[Views], Views] = lambda whole: whole) -> Views:
        """For any items, also ones that were added or edited since. Picking only a `part` is quicker."""
        views, rows = part(self.views), np.array([self._row_of(item) for item in items], np.intp)
        if (rows >= 0).all():
            return views[rows]
        fresh = self.encode([text_of(item, {}) for item, row in zip(items, rows, strict=True) if row < 0])
        return (views[rows[rows >= 0]] + part(fresh))[np.argsort(np.argsort(rows < 0, kind="stable"))]

    def encode(self, texts: list[Text]) -> Views:
        return self.encoder.encode(texts).weighted(self.word_weights) if texts else self.views[:0]

    def _row_of(self, item: Item) -> int:
        if (row := self.rows.get(item.id)) is None:
            return -1
        return row if self.items[row] is item or _content(self.items[row]) == _content(item) else -1

    @property
    def n_filed(self) -> int:
        return len(self.division.filed)

    @property
    def pile_rows(self) -> Ints:
        return np.arange(len(self.division.pile)) + self.n_filed

    @cached_property
    def rows(self) -> dict[int, int]:
        """By item id."""
        return {item.id: row for row, item in enumerate(self.items)}

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return stop_words_of(self.encoder.words)

    @cached_property
    def is_content_word(self) -> Mask:
        """(n_terms,)"""
        return np.array([word not in self.stop_words for word in self.encoder.words.columns], bool)

    @cached_property
    def is_quotable(self) -> Mask:
        """(n_terms,): the content words that would tell a person something."""
        words = map(str, self.encoder.words.columns)
        readable = [len(word) > 1 and not word.isdigit() and word not in DOMAIN_ENDINGS for word in words]
        quotable: Mask = self.is_content_word & np.array(readable, bool)
        return quotable

    @cached_property
    def constraints(self) -> Constraints:
        labels = np.full(len(self.items), UNFILED)
        labels[: self.n_filed] = self.hierarchy.labels(self.division.filed)
        return self.hierarchy.constraints(labels)
