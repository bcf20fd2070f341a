"""Reasons that a person can check: the words that decided it, the closest filed item, the same site."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np
from scipy.sparse import csr_array

from arbormark.cluster.arrays import Floats, Ints, scale_columns, with_values
from arbormark.features.matrices import group_sums
from arbormark.features.views import Views
from arbormark.learn.corpus import Corpus
from arbormark.wording import counted

type Pairs = tuple[Ints, Ints]  # the items' rows, and the groups that are suggested for them

_MOST_WORDS = 3
_LEAST_SITE_SHARE = 0.25  # of a site's filed links; below it, the site says little about the folder
_LONGEST_TITLE = 60


class Reasons:
    """Explains pairs of an item and a group, be that an existing folder or a new one."""

    def __init__(self, corpus: Corpus) -> None:
        encoder = corpus.encoder
        self._words = list(map(str, encoder.words.columns))
        self._sites = list(map(str, encoder.sites.columns))
        self._word_idf, self._site_idf = encoder.words.idf, encoder.sites.idf
        self._quotable = corpus.is_quotable

    def words_and_site(
        self, items: Views, members: Views, groups: Ints, pairs: Pairs
    ) -> Iterator[tuple[str, str]]:
        """Two sentences for each pair, either of which may be empty. `groups` gives each member's."""
        counts = _sums(_present(members.sites), groups, pairs)
        everywhere = counts.sum(axis=0)[counts.indices]
        counts.data[(counts.data < _LEAST_SITE_SHARE * everywhere) | (everywhere == len(members))] = 0
        profiles = _sums(scale_columns(members.words, self._quotable), groups, pairs)
        for words, sites in zip(
            _strongest_shared(items.words, profiles, pairs, _MOST_WORDS + 2),
            _strongest_shared(items.sites, counts, pairs, 1),
            strict=True,
        ):
            site_sentence = ""
            for site, count in sites:
                site_sentence = _site_sentence(self._sites[site], int(count))
                words = [pair for pair in words if not self._only_names(pair[0], site)]
            yield self._words_sentence(words), site_sentence

    def words_among(self, members: Views, groups: Ints) -> list[str]:
        """For each member, a sentence on the words that it shares with others of its group, or nothing."""
        words, pairs = scale_columns(members.words, self._quotable), (np.arange(len(groups)), groups)
        profiles = _sums(words, groups, pairs) * (_sums(_present(words), groups, pairs) > 1)
        return list(map(self._words_sentence, _strongest_shared(words, profiles, pairs, _MOST_WORDS + 2)))

    def _only_names(self, word: int, site: int) -> bool:
        """Whether the word is in the site's name, and hardly used beyond it."""
        in_host = self._words[word] in self._sites[site].partition("/")[0].split(".")
        return in_host and bool(self._word_idf[word] > self._site_idf[site] - 0.2)

    def _words_sentence(self, shared: list[tuple[int, float]]) -> str:
        """Without plurals of what is said already."""
        words: dict[str, str] = {}
        for column, _ in shared:
            words.setdefault(self._words[column].removesuffix("s"), self._words[column])
        return f"Shared words: {', '.join(islice(words.values(), _MOST_WORDS))}" if words else ""


def closest_sentence(title: str) -> str:
    return f"Close to “{title[:_LONGEST_TITLE]}{'…' * (len(title) > _LONGEST_TITLE)}”"


def _site_sentence(site: str, count: int) -> str:
    if site.startswith("*."):
        return f"Same type as {counted(count, 'file')} there: {site[1:]}"
    return f"Same site as {counted(count, 'link')} there: {site}"


def _present(vectors: csr_array) -> csr_array:
    return with_values(vectors, (vectors.data > 0).astype(np.float32))


def _sums(vectors: csr_array, groups: Ints, pairs: Pairs) -> csr_array:
    n_groups = int(max(groups.max(initial=0), pairs[1].max(initial=0))) + 1
    return group_sums(vectors, groups, n_groups)


def _strongest_shared(
    items: csr_array, profiles: csr_array, pairs: Pairs, most: int
) -> Iterator[list[tuple[int, float]]]:
    """For each pair, the columns where item and group have the largest products, and the group's values."""
    vectors, groups = items[pairs[0]], pairs[1]
    if not vectors.nnz or not profiles.nnz:
        return ([] for _ in groups)
    profiles.sum_duplicates()
    rows = np.repeat(np.arange(len(groups)), np.diff(vectors.indptr))
    values: Floats = profiles[groups[rows], vectors.indices]
    products = values * vectors.data
    shared = np.flatnonzero(products > 0)
    shared = shared[np.lexsort((-products[shared], rows[shared]))]
    shared = shared[np.arange(len(shared)) - rows[shared].searchsorted(rows[shared]) < most]
    columns, strengths = vectors.indices[shared].tolist(), values[shared].tolist()
    starts = rows[shared].searchsorted(np.arange(len(groups) + 1)).tolist()
    # One at a time: the window stalls while Python's collector looks through masses of small lists.
    return (list(zip(columns[a:b], strengths[a:b], strict=True)) for a, b in pairwise(starts))
