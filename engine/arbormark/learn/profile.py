"""The Profile: how this person files. It ranks folders for any item, without clustering."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from arbormark.cluster.arrays import Floats, Ints, Tick, no_tick
from arbormark.errors import ArbormarkError
from arbormark.features.matrices import ones_at, spread_sample
from arbormark.features.views import Views
from arbormark.learn.calibration import Calibration, Verdict
from arbormark.learn.corpus import Corpus
from arbormark.learn.evidence import Evidence, Witness
from arbormark.learn.examples import MOST_POOLS, Examples
from arbormark.learn.hierarchy import Hierarchy
from arbormark.learn.logit import chance, log_odds
from arbormark.learn.ranking import Ranking
from arbormark.learn.ridge import Ridge, Solution
from arbormark.progress import Progress
from arbormark.tree import Item

MOST_FOLDERS = 10_000
_MOST_LEFT_OUT = 1200
_MOST_LATECOMERS = 400  # further ones wait for the next full analysis
_MOST_AT_ONCE = 100
_MIXED_PENALTY = 3.0  # in log odds
_NEARBY_BONUS = 2.0


@dataclass(frozen=True)
class Lessons:
    """What is filed where, as examples to weigh items against."""

    ridge: Ridge
    hierarchy: Hierarchy
    filed: Sequence[Item]
    earlier: Solution | None = None  # of the lessons that these follow

    def succeeded_by(self, ridge: Ridge, hierarchy: Hierarchy, filed: Sequence[Item]) -> Lessons:
        """`ridge` is ours, perhaps with more latecomers."""
        return Lessons(ridge, hierarchy, filed, self._witness.solution if self.ridge.examples else None)

    @cached_property
    def _witness(self) -> Witness:
        return Witness(self.ridge, self.hierarchy, self.filed, self.earlier)

    def evidence(self, items: Sequence[Item], views: Views, tick: Tick = no_tick) -> Evidence:
        numbers, nothing = self.hierarchy.numbers, np.full(len(items), -1)
        pairs = [(row, numbers.get(folder, -1)) for row, item in enumerate(items) for folder in item.rejected]
        rows, folders = np.array(pairs, np.intp).reshape(-1, 2).T
        barred = ones_at(rows, folders, (len(items), len(self.hierarchy)))
        return self._witness.weigh(views, nothing, barred, nothing, tick)

    def trial(self, views: Views, tick: Tick = no_tick, most: int = _MOST_LEFT_OUT) -> tuple[Evidence, Ints]:
        """The evidence for a sample of the filed items, each left out in turn, and their true folders."""
        rows = spread_sample(len(self.filed), most)
        items = [self.filed[row] for row in rows]
        evidence = self.evidence_left_out(items, views[rows], np.full(len(rows), -1), tick)
        return evidence, self.hierarchy.labels(items)

    def evidence_left_out(self, items: Sequence[Item], views: Views, wanted: Ints, tick: Tick) -> Evidence:
        """For filed items, as if neither they nor their copies were filed."""
        own = np.array([self.ridge.examples.of_address.get(item.url, -1) for item in items], np.intp)
        return self._witness.weigh(views, own, csr_array((len(items), len(self.hierarchy))), wanted, tick)


@dataclass(frozen=True)
class Profile:
    lessons: Lessons
    calibration: Calibration
    mixed: frozenset[int]  # ids of the folders that are no topic
    stranger_share: float  # of the pile that it was learned with

    @classmethod
    def learn(
        cls, corpus: Corpus, mixed: frozenset[int], progress: Progress, *, rough: bool = False
    ) -> tuple[Profile, Ranking]:
        """The profile of a corpus that has folders, and with it the ranking of the pile.

        A `rough` one is learned from fewer examples, and is sure of nothing.
        """
        progress.step("Learning how you file")
        hierarchy, pile = corpus.hierarchy, corpus.division.pile
        if len(hierarchy.targets) > MOST_FOLDERS:
            raise ArbormarkError(
                f"Arbormark learns up to {MOST_FOLDERS:,} folders, and here are {len(hierarchy.targets):,}."
            )
        rows = np.flatnonzero([item.parent not in mixed for item in corpus.division.filed])
        filed, views = [corpus.items[row] for row in rows], corpus.views[rows]
        most_pools = MOST_POOLS // 5 if rough else MOST_POOLS
        examples = Examples.none(views).adding(filed, views, hierarchy.ids[1:], corpus.names[1:], most_pools)
        lessons = Lessons(Ridge.fit(examples, progress.check), hierarchy, filed)

        progress.step("Checking itself on your filed items")
        calibration = Calibration.of(
            *lessons.trial(views, progress.check, _MOST_LEFT_OUT // (4 if rough else 1))
        )
        profile = cls(lessons, replace(calibration, trusted=calibration.trusted and not rough), mixed, 0.0)

        progress.step("Ranking folders")
        waiting = corpus.views[corpus.pile_rows]
        verdict = profile._verdict(pile, lessons.evidence(pile, waiting, progress.check))
        share = profile.calibration.stranger_share(profile.calibration.stranger_odds(verdict))
        profile = replace(profile, stranger_share=share)
        return profile, profile._ranking(verdict, waiting)

    @classmethod
    def blank(cls, corpus: Corpus) -> Profile:
        """Knows the priors only: what a tree without folders grows from."""
        return cls(
            Lessons(Ridge.fit(Examples.none(corpus.views)), corpus.hierarchy, []),
            Calibration.general(),
            frozenset(),
            0.5,
        )

    def rank(self, items: Sequence[Item], views: Views, tick: Tick = no_tick) -> Ranking:
        return self._ranking(self._verdict(items, self.lessons.evidence(items, views, tick)), views)

    def rank_left_out(self, items: Sequence[Item], views: Views, tick: Tick = no_tick) -> Ranking:
        """For filed items, each with its own folder on the shortlist."""
        evidence = self.lessons.evidence_left_out(items, views, self.lessons.hierarchy.labels(items), tick)
        return self._ranking(
            Verdict.of(evidence, self.calibration.clue_weights, self._penalty[evidence.folders]), views
        )

    def following(self, hierarchy: Hierarchy, filed: Sequence[Item], corpus: Corpus) -> Profile:
        """After edits: new folders and newly filed items join the examples, and nothing is refitted."""
        ridge, examples = self.lessons.ridge, self.lessons.ridge.examples
        filed = [item for item in filed if item.parent not in self.mixed]
        items = [item for item in filed if item.url not in examples.of_address]
        room = max(_MOST_LATECOMERS - ridge.n_latecomers, 0)
        items = [items[row] for row in spread_sample(len(items), min(room, _MOST_AT_ONCE))]
        folders = [folder for folder in hierarchy.targets if folder.id not in examples.of_folder]
        if items or folders:
            names = corpus.encode([hierarchy.name_text(folder) for folder in folders])
            examples = examples.adding(items, corpus.views_of(items), [f.id for f in folders], names)
            ridge = ridge.admitting(examples)
        return replace(self, lessons=self.lessons.succeeded_by(ridge, hierarchy, filed))

    @cached_property
    def _penalty(self) -> Floats:
        return -_MIXED_PENALTY * np.isin(self.lessons.hierarchy.ids, list(self.mixed))

    def _verdict(self, items: Sequence[Item], evidence: Evidence) -> Verdict:
        """An item that lies in a folder with a topic probably belongs in it or below it."""
        hierarchy = self.lessons.hierarchy
        lies_in = hierarchy.labels(items)
        topical = np.flatnonzero((lies_in >= 0) & (self._penalty[lies_in] == 0))
        bonus = self._penalty[evidence.folders]
        ancestors = hierarchy.ancestors[evidence.folders[topical]]
        bonus[topical] += _NEARBY_BONUS * (ancestors == lies_in[topical, None, None]).any(axis=2)
        return Verdict.of(evidence, self.calibration.clue_weights, bonus)

    def _ranking(self, verdict: Verdict, views: Views) -> Ranking:
        calibration, evidence = self.calibration, verdict.evidence
        strangeness = chance(calibration.stranger_odds(verdict) + log_odds(np.array(self.stranger_share)))
        confidence = (
            calibration.chance_right(verdict)
            * (1 - strangeness)
            * (1 - calibration.blindness(np.diff(views.words.indptr)))
        )
        return Ranking(
            evidence.folders, verdict.shares, confidence, strangeness, evidence.closest, calibration.trusted
        )
