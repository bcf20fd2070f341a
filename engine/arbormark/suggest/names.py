"""Names for groups of items: what a person would type, from the items' own text or from everyday words."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, pairwise
from math import exp, log
from pathlib import Path

import numpy as np

from arbormark.cluster.arrays import Floats, Ints, unit_rows
from arbormark.features.matrices import spread_sample, top_columns
from arbormark.features.stop_words import is_english
from arbormark.features.text import Text, words_in
from arbormark.learn.corpus import Corpus
from arbormark.suggest.letter_case import LetterCase
from arbormark.suggest.phrases import common_phrases, gist

type Merits = dict[str, float]  # of the names that a group might have

_EVERYDAY_NAMES = Path(__file__).with_name("everyday_names.txt")
_MOST_ITEMS = 40
_LONGEST_EXAMPLE = 16
_COMMON_SITE = 0.3  # a share of all items
_MOST_PHRASES = 7
_MEANING = 3.5  # how much a name's cosine to its group multiplies its merit, as an exponent
_EVERYDAY_MERIT = 0.45  # about that of a telling word in a quarter of the items
_LEAST_EVERYDAY_LIKENESS = 0.32
_LEAST_MERIT = 0.6  # below it, one name covers too little of the group
_FITTING = 1.5  # the merit of a name that says what a group is; the model multiplies one by about five
_FILLER = frozenset(
    """allows app application based best better collection complete create deprecated designed easy easily
    fast file first free full good great guide help helps home homepage introduction library lightweight list
    new official online open open-source package page powerful project provides set simple site small source
    support supports tool top ultimate user website welcome written""".split()  # noqa: SIM905
)


class Namer:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def name(self, rows: Ints) -> str:
        return self.names([rows], self.merits([rows]))[0]

    def merits(self, groups: Sequence[Ints], broad: Container[int] = ()) -> list[Merits]:
        """The groups numbered in `broad` hold others, and need a name that covers them all."""
        merits = [self._phrases(rows, 1.8 if index in broad else 0.7) for index, rows in enumerate(groups)]
        if self._corpus.encoder.embed and groups:
            self._weigh_meaning(groups, merits)
        return merits

    def has_fitting_name(self, merits: Merits) -> bool:
        return max(merits.values(), default=0) > (_FITTING if self._corpus.encoder.embed else _FITTING / 5)

    def names(self, groups: Sequence[Ints], merits: Sequence[Merits], taken: Iterable[str] = ()) -> list[str]:
        """One for each group, different from each other and from those taken."""
        used, names = set(map(gist, taken)), [""] * len(groups)
        # The group that a name fits best has first claim to it.
        for index in sorted(range(len(groups)), key=lambda index: -max(merits[index].values(), default=0)):
            unused = {name: merit for name, merit in merits[index].items() if gist(name) not in used}
            names[index] = next(n for n in self._options(unused, groups[index]) if gist(n) not in used)
            used.add(gist(names[index]))
        return names

    def _options(self, merits: Merits, rows: Ints) -> Iterator[str]:
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        if ranked:
            other = next((name for name in ranked if not _overlap(name, ranked[0])), None)
            if other and merits[ranked[0]] < min(_LEAST_MERIT, 1.5 * merits[other]):
                yield f"{self._cased(ranked[0])} & {self._cased(other)}"
            yield self._cased(ranked[0])
        texts = self._texts(rows)
        for site, uses in Counter(text.sites[0] for text in texts if text.sites).items():
            if uses > len(texts) / 2 and self._is_rare(site):
                yield site.removeprefix("*.")
        # With nothing in common to name, two of the items at least show what is there.
        titles = (text.head for text in texts if 0 < len(text.head) <= _LONGEST_EXAMPLE)
        yield from map(" & ".join, pairwise(dict.fromkeys(titles)))
        yield (other_items := self._cased("other"))
        yield from (f"{other_items} {number}" for number in count(2))

    def _is_rare(self, site: str) -> bool:
        """Whether the site could tell one folder from the others."""
        sites = self._corpus.encoder.sites
        return site not in sites.columns or exp(-sites.idf[sites.columns[site]]) < _COMMON_SITE

    def _phrases(self, rows: Ints, strictness: float) -> Merits:
        """The phrases that many of these items use and few others do, with their merits."""
        corpus, texts, merits = self._corpus, self._texts(rows), {}
        for phrase, uses in common_phrases(texts, corpus.stop_words, corpus.encoder.words.columns, 60):
            words, share = words_in(phrase.lower()), (uses - 0.97) / len(texts)
            elsewhere = min(map(self._use, words), default=1) * 0.5 ** (len(words) - 1)
            merit = share**strictness * log(1 + share / elsewhere) * (1 + 0.35 * min(len(words) - 1, 2))
            is_filler = set(gist(phrase).split()) <= _FILLER or phrase.lower() in _FILLER
            merits[phrase] = merit / 5 if is_filler else merit
        return dict(sorted(merits.items(), key=lambda pair: -pair[1])[:_MOST_PHRASES])

    def _texts(self, rows: Ints) -> list[Text]:
        return [self._corpus.texts[row] for row in rows[spread_sample(len(rows), _MOST_ITEMS)]]

    def _use(self, word: str) -> float:
        """The share of all items that use the word."""
        vocabulary = self._corpus.encoder.words
        column = vocabulary.columns.get(word)
        return exp(-(vocabulary.rarest if column is None else vocabulary.idf[column]))

    def _weigh_meaning(self, groups: Sequence[Ints], merits: list[Merits]) -> None:
        """Favours the phrases that mean what their whole group does, and adds everyday names that do."""
        centroids = unit_rows(np.stack([self._corpus.views.meaning[rows].mean(axis=0) for rows in groups]))
        distinct = list(dict.fromkeys(phrase for own in merits for phrase in own))
        vectors = dict(zip(distinct, self._corpus.encoder.meanings(distinct), strict=True))
        names, meanings = self._everyday
        # All everyday names are foreign to a narrow collection, which must not make them fit its odd groups.
        apart = unit_rows(meanings - meanings.sum(axis=0) / max(len(names), 1))
        likeness = np.minimum(centroids @ meanings.T, centroids @ apart.T + 0.03)
        for own, centroid, cosines, best in zip(
            merits, centroids, likeness, top_columns(likeness, 3), strict=True
        ):
            for phrase in own:
                own[phrase] *= exp(_MEANING * float(vectors[phrase] @ centroid))
            for column in best[cosines[best] > _LEAST_EVERYDAY_LIKENESS]:
                same = next((phrase for phrase in own if _stands_for(phrase, names[column])), "")
                own[names[column]] = own.pop(same, 0) + _EVERYDAY_MERIT * exp(_MEANING * cosines[column])

    @cached_property
    def _everyday(self) -> tuple[list[str], Floats]:
        """They are English, so only a collection in English gets any."""
        names = re.split(r", |\n", _EVERYDAY_NAMES.read_text("utf-8").strip())
        foreign = [not folder.title.isascii() for folder in self._corpus.division.targets]
        names = names if is_english(self._corpus.encoder.words) and sum(foreign) <= len(foreign) / 3 else []
        return names, self._corpus.encoder.meanings(names)

    @cached_property
    def _cased(self) -> LetterCase:
        corpus = self._corpus
        titles = (corpus.texts[row].head for row in spread_sample(len(corpus.texts), 5000))
        return LetterCase((folder.title for folder in corpus.division.targets), titles)


def _overlap(one: str, other: str) -> bool:
    return one in other or other in one or not set(gist(one).split()).isdisjoint(gist(other).split())


def _stands_for(phrase: str, name: str) -> bool:
    """As "password" and "pass" do for "Passwords"."""
    short, full = gist(phrase), gist(name)
    return short == full or (len(short) > 3 and " " not in full and full.startswith(short))
