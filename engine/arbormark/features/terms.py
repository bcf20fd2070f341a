"""tf-idf vectors over words, sites or character n-grams."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from arbormark.cluster.arrays import DENSE_SHARE, Floats, Ints, unit_rows, with_values
from arbormark.features.matrices import by_blocks, ones_at

GRAM_LENGTHS = (2, 3, 4)
QUICK_GRAM_LENGTHS = (4,)  # short n-grams are in most texts, and so take most of the time
_GRAM_BITS = 20
_LONGEST_WORD = 30


@dataclass(frozen=True)
class Counts:
    """(n_texts, n_terms) counts, with each column's key: a term, or the hash of an n-gram."""

    matrix: csr_array
    keys: list[str] | list[int]


def count_terms(texts: Iterable[Iterable[str]]) -> Counts:
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns, starts = array("i"), array("i", [0])
    for terms in texts:
        columns.extend(map(numbers.__getitem__, terms))
        starts.append(len(columns))
    entries = (
        np.ones(len(columns), np.float32),
        np.frombuffer(columns, np.int32),
        np.array(starts, np.int32),
    )
    matrix = csr_array(entries, (len(starts) - 1, len(numbers)))
    matrix.sum_duplicates()
    return Counts(matrix, list(numbers))


def count_grams(words: Counts, lengths: Sequence[int] = GRAM_LENGTHS) -> Counts:
    """The character n-grams of the counted words, worked out once for each distinct word."""
    padded = [f" {word:.{_LONGEST_WORD}} " for word in words.keys]
    characters = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.uint64)
    owners = np.repeat(np.arange(len(padded), dtype=np.int32), [len(word) for word in padded])
    rows, hashes = [], []
    running = np.zeros_like(characters)
    for length in range(1, max(lengths) + 1):
        n_grams = max(len(characters) - length + 1, 0)
        running = (running[:n_grams] + characters[length - 1 :]) * np.uint64(0x9E3779B97F4A7C15)
        if length in lengths:
            within_word = owners[:n_grams] == owners[length - 1 :]
            rows.append(owners[:n_grams][within_word])
            hashes.append(running[within_word] >> np.uint64(64 - _GRAM_BITS))
    keys, columns = np.unique(np.concatenate(hashes), return_inverse=True)
    return Counts(
        words.matrix @ ones_at(np.concatenate(rows), columns, (len(padded), len(keys))), keys.tolist()
    )


@dataclass(frozen=True)
class Vocabulary:
    """The terms that at least two texts share. Others link nothing, and only dilute a text's vector."""

    columns: dict[str | int, int]
    idf: Floats
    rarest: float  # the idf of a term outside the vocabulary
    n_common: int  # how many terms are in so many texts that sparse products of them are slow

    @classmethod
    def of(cls, counts: Counts) -> Vocabulary:
        n_texts = counts.matrix.shape[0]
        uses = np.bincount(counts.matrix.indices, minlength=len(counts.keys))
        shared = np.flatnonzero(uses > 1)
        # Commonest first, so that the columns worth multiplying as a dense matrix are the leading ones.
        shared = shared[np.argsort(-uses[shared], kind="stable")]
        idf = np.log((n_texts + 1) / uses[shared]).astype(np.float32)
        columns = {counts.keys[key]: column for column, key in enumerate(shared.tolist())}
        return cls(
            columns, idf, float(np.log(n_texts + 1)), int((uses[shared] > DENSE_SHARE * n_texts).sum())
        )

    def vectors(self, counts: Counts) -> csr_array:
        """(n_texts, n_terms) rows of length one at most: shorter the more of a text is unique to it."""
        columns: Ints = np.array([self.columns.get(key, -1) for key in counts.keys], np.int32)
        idf = np.append(self.idf, np.float32(self.rarest / 2))[columns]
        known = ones_at(np.arange(len(columns)), columns, (len(columns), len(self.idf)))

        def vectors_of(rows: slice) -> csr_array:
            uses = counts.matrix[rows]
            scores = with_values(uses, (1 + np.log(uses.data)) * idf[uses.indices])
            vectors: csr_array = unit_rows(scores) @ known
            return vectors

        return by_blocks(vectors_of, counts.matrix.shape[0])
