"""Several ways of comparing texts. In each view a text is a vector, and similarity a dot product."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from arbormark.cluster.arrays import (
    Floats,
    Ints,
    Rows,
    blocks,
    row_lengths,
    scale_columns,
    scale_rows,
    unit_rows,
)
from arbormark.features.matrices import spread_sample
from arbormark.features.terms import GRAM_LENGTHS, Counts, Vocabulary, count_grams, count_terms
from arbormark.features.text import Text, readability, with_humps_parted, words_in
from arbormark.progress import Progress

type Embed = Callable[[Sequence[str], Progress], Floats]
VIEW_WEIGHTS = (0.28, 0.33, 0.12, 0.35)
VIEW_WEIGHTS_WITHOUT_MODEL = (0.42, 0.53, 0.15, 0.0)
BODY_WEIGHT = 1.5
_SHORT_HEAD = 50  # characters
_SHORT_HEAD_WEIGHT = 0.6
_EMBEDDED_CHARACTERS = 1000  # of a body
_SPELLED_CHARACTERS = (400, 2000)  # of a body, for its n-grams: the fewest and the most
_ALL_SPELLED_CHARACTERS = 3_000_000


@dataclass(frozen=True)
class Views:
    """One row for each text."""

    words: csr_array
    grams: csr_array
    sites: csr_array
    meaning: Floats  # no columns without a model
    n_common: tuple[int, ...]  # for each sparse view, as in `Vocabulary`
    weights: Floats  # of words, n-grams, sites and meaning

    def __len__(self) -> int:
        return len(self.meaning)

    def __getitem__(self, rows: Ints | slice) -> Views:
        return self._with([view[rows] for view in self.sparse], self.meaning[rows])

    def __add__(self, other: Views) -> Views:
        """The rows of both."""
        sparse = [csr_array(vstack(pair)) for pair in zip(self.sparse, other.sparse, strict=True)]
        return self._with(sparse, np.vstack([self.meaning, other.meaning]))

    @property
    def sparse(self) -> tuple[csr_array, csr_array, csr_array]:
        return self.words, self.grams, self.sites

    def split(self, n: int) -> tuple[Views, Views]:
        """The first `n` rows and the rest. The former take over our arrays, which a slice would copy."""
        first = [csr_array((v.data, v.indices, v.indptr[: n + 1]), (n, v.shape[1])) for v in self.sparse]
        return self._with(first, self.meaning[:n]), self[n:]

    def words_and_sites(self) -> Views:
        """Without the columns of the other two, which are most of the bulk."""
        return replace(self, grams=csr_array(self.meaning[:, :0]), meaning=self.meaning[:, :0])

    def mixed(self, shares: csr_array) -> Views:
        """`shares @ self` in every view."""
        return self._with([shares @ view for view in self.sparse], shares @ self.meaning)

    def weighted(self, word_weights: Floats) -> Views:
        return replace(self, words=scale_columns(self.words, np.sqrt(word_weights)))

    def squares(self) -> Floats:
        """(len(self),): each row's similarity to itself."""
        lengths = np.stack([row_lengths(view) for view in (*self.sparse, self.meaning)])
        squares: Floats = self.weights @ lengths**2
        return squares

    def likeness_to(self, one: Views) -> Floats:
        """(len(self),): each row's similarity to the single row of `one`."""
        products = [view @ own.toarray()[0] for view, own in zip(self.sparse, one.sparse, strict=True)]
        likeness: Floats = self.weights @ np.stack([*products, self.meaning @ one.meaning[0]])
        return likeness

    def joined(self) -> Rows:
        """All views side by side: one dot product is the weighted sum of their similarities."""
        *sparse_scales, meaning_scale = np.sqrt(self.weights, dtype=np.float32)
        parts = [
            (view * scale, n)
            for view, scale, n in zip(self.sparse, sparse_scales, self.n_common, strict=True)
        ]
        common = np.hstack([self.meaning * meaning_scale, *(view[:, :n].toarray() for view, n in parts)])
        return Rows(common, csr_array(hstack([view[:, n:] for view, n in parts], format="csr")))

    def _with(self, sparse: list[csr_array], meaning: Floats) -> Views:
        words, grams, sites = sparse
        return replace(self, words=words, grams=grams, sites=sites, meaning=meaning)


@dataclass(frozen=True)
class _Counted:
    """The counts of words and n-grams hold the heads' rows and then the bodies'."""

    words: Counts
    grams: Counts
    sites: Counts

    @classmethod
    def of(
        cls, texts: Sequence[Text], spelled_characters: int, gram_lengths: Sequence[int], progress: Progress
    ) -> _Counted:
        def parts() -> Iterator[list[str]]:
            for text in texts:
                progress.check()
                yield words_in(f"{text.head} {text.address}")
            for length in (None, spelled_characters):
                for text in texts:
                    progress.check()
                    yield words_in(text.body[:length]) if text.body else []

        words, n = count_terms(parts()), len(texts)
        spelled = Counts(words.matrix[np.r_[:n, 2 * n : 3 * n]], words.keys)
        sites = count_terms(text.sites for text in texts)
        return cls(Counts(words.matrix[: 2 * n], words.keys), count_grams(spelled, gram_lengths), sites)


@dataclass(frozen=True)
class Encoder:
    """Turns texts into views, by the statistics of the collection that it was fitted to."""

    words: Vocabulary
    grams: Vocabulary
    sites: Vocabulary
    embed: Embed | None
    weights: Floats
    spelled_characters: int
    gram_lengths: Sequence[int]
    # Heads and bodies are centred apart, or having a page at all would make two items alike.
    head_centre: Floats
    body_centre: Floats

    @classmethod
    def fit(
        cls,
        texts: Sequence[Text],
        n_items: int,
        embed: Embed | None,
        progress: Progress,
        gram_lengths: Sequence[int] = GRAM_LENGTHS,
    ) -> tuple[Encoder, Views]:
        """The first `n_items` texts are items, and the others folder names."""
        progress.step("Reading the words")
        n_bodies = sum(bool(text.body) for text in texts)
        spelled = int(np.clip(_ALL_SPELLED_CHARACTERS / max(n_bodies, 1), *_SPELLED_CHARACTERS))
        counted = _Counted.of(texts, spelled, gram_lengths, progress)
        words, grams, sites = map(
            Vocabulary.of, (_whole(counted.words), _whole(counted.grams), counted.sites)
        )
        heads, bodies = _embedded(texts, embed, progress)
        encoder = cls(
            words,
            grams,
            sites,
            embed,
            _weights(texts, embed),
            spelled,
            gram_lengths,
            _centre(heads[:n_items]),
            _centre(bodies[:n_items]),
        )
        return encoder, encoder._views(counted, heads, bodies)

    def encode(self, texts: Sequence[Text]) -> Views:
        progress = Progress()
        counted = _Counted.of(texts, self.spelled_characters, self.gram_lengths, progress)
        return self._views(counted, *_embedded(texts, self.embed, progress))

    def meanings(self, phrases: Sequence[str]) -> Floats:
        """The meaning view alone."""
        return _centred(_embedded(list(map(Text, phrases)), self.embed, Progress())[0], self.head_centre)

    @cached_property
    def _telling(self) -> Floats:
        """How much each word says, up to 1. The 17 in "Page 17" says nothing."""
        is_word = np.array([not str(word).isdigit() for word in self.words.columns], bool)
        shares: Floats = self.words.idf / self.words.rarest * is_word
        return shares

    def _views(self, counted: _Counted, heads: Floats, bodies: Floats) -> Views:
        n = len(heads)
        words, grams = self.words.vectors(counted.words), self.grams.vectors(counted.grams)
        has_body = np.diff(words.indptr)[n:] > 0
        # Beside a body, a head counts as far as it says anything that other texts say too.
        says = np.minimum((words[:n] > 0) @ self._telling, 1)
        head_share = np.where(has_body, says, 1)
        length = np.where(has_body, np.hypot(head_share, BODY_WEIGHT), 1)
        blend = _adding_up(head_share / length, BODY_WEIGHT / length)

        meaning = np.empty_like(heads)
        for rows in blocks(n, heads.shape[1]):
            head, body = _centred(heads[rows], self.head_centre), _centred(bodies[rows], self.body_centre)
            meaning[rows] = unit_rows(scale_rows(head, head_share[rows]) + BODY_WEIGHT * body)
        n_common = tuple(vocabulary.n_common for vocabulary in (self.words, self.grams, self.sites))
        return Views(
            blend @ words, blend @ grams, self.sites.vectors(counted.sites), meaning, n_common, self.weights
        )


def _weights(texts: Sequence[Text], embed: Embed | None) -> Floats:
    """The less the model can read of a collection, the more the other views count."""
    readable = (
        float(np.mean([readability(texts[row]) for row in spread_sample(len(texts), 1000)])) if embed else 0
    )
    weights: Floats = readable * np.array(VIEW_WEIGHTS) + (1 - readable) * np.array(
        VIEW_WEIGHTS_WITHOUT_MODEL
    )
    return weights


def _whole(counts: Counts) -> Counts:
    """Each text's head and body together."""
    ones = np.ones(counts.matrix.shape[0] // 2)
    return Counts(_adding_up(ones, ones) @ counts.matrix, counts.keys)


def _adding_up(head_shares: Floats, body_shares: Floats) -> csr_array:
    """(n_texts, 2 * n_texts): takes the heads' rows and the bodies' to one row for each text."""
    n = len(head_shares)
    cells = np.tile(np.arange(n, dtype=np.int32), 2), np.arange(2 * n, dtype=np.int32)
    return csr_array((np.concatenate([head_shares, body_shares], dtype=np.float32), cells), (n, 2 * n))


def _embedded(texts: Sequence[Text], embed: Embed | None, progress: Progress) -> tuple[Floats, Floats]:
    """The vectors of the heads, with their addresses, and of the bodies."""
    n = len(texts)
    if embed is None:
        return np.zeros((n, 0), np.float32), np.zeros((n, 0), np.float32)
    # The words of an address would drown a short title, so that is also read alone.
    short = [row for row, text in enumerate(texts) if text.address and len(text.head) <= _SHORT_HEAD]
    texts = list(texts)
    for row in short:
        texts[row] = texts[row]._replace(head=with_humps_parted(texts[row].head))
    bodies = (text.body[:_EMBEDDED_CHARACTERS] for text in texts)
    vectors = embed([*map(_sentence, texts), *bodies, *(texts[row].head for row in short)], progress)
    vectors[short] = unit_rows(vectors[short] + _SHORT_HEAD_WEIGHT * vectors[2 * n :])
    return vectors[:n], vectors[n : 2 * n]


def _sentence(text: Text) -> str:
    head = text.head.lower()
    news = " ".join(word for word in text.address.split() if word.lower() not in head)
    return ". ".join(filter(None, (text.head, news)))


def _centre(vectors: Floats) -> Floats:
    """The mean of the texts that are there, held back where a few alike would cancel each other out."""
    centre: Floats = vectors.sum(axis=0) / np.float32(vectors.any(axis=1).sum() + 10)
    return centre


def _centred(vectors: Floats, centre: Floats) -> Floats:
    centred: Floats = vectors - vectors.any(axis=1, keepdims=True) * centre
    return unit_rows(centred)
