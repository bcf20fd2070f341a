"""All that is learned from one state of a tree, and the questions that it can answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec
import numpy as np
from threadpoolctl import threadpool_limits

from arbormark.cluster.arrays import Floats, Ints, Tick, no_tick
from arbormark.features.views import Embed
from arbormark.learn.auto_method import learn_auto, learn_roughly
from arbormark.learn.bihac_method import learn_bihac
from arbormark.learn.corpus import Corpus
from arbormark.learn.hierarchy import Hierarchy
from arbormark.learn.learned import Learned
from arbormark.learn.profile import Profile
from arbormark.learn.ranking import Ranking
from arbormark.learn.screen_method import learn_screen
from arbormark.learn.term_weights import words_that_matter
from arbormark.pile import Division, divide, is_catch_all
from arbormark.progress import Progress
from arbormark.suggest.following import affected, updated_plan
from arbormark.suggest.guides import Guides, own_only, without_grafts
from arbormark.suggest.options import Method, Options
from arbormark.suggest.plan import Candidate, Grade, Plan, Suggestion
from arbormark.suggest.planner import Planner
from arbormark.tree import ROOT, Item, Tree

_METHODS: dict[Method, Callable[[Corpus, int, Progress], Learned]] = {
    Method.AUTO: learn_auto,
    Method.BIHAC: learn_bihac,
    Method.SCREEN: learn_screen,
}
_MOST_IN_A_MOMENT = 2500  # items
_FEWEST_FOR_THREADS = 4000
_LARGE_FOLDER = 12


@dataclass(frozen=True)
class _Stage:
    """One state of the tree, with any guides grafted on."""

    tree: Tree
    division: Division

    @classmethod
    def of(cls, tree: Tree, options: Options) -> _Stage:
        return cls(tree, divide(tree, options.unsorted, recursive=options.recursive))

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.division.targets, self.division.home)


@dataclass(frozen=True)
class Analysis:
    tree: Tree
    options: Options
    revision: int
    _guides: Guides
    _stage: _Stage
    _first_stage: _Stage  # the one that was learned from, before any edits were followed
    _planner: Planner
    _profile: Profile | None
    _plans: dict[int, Plan] = field(default_factory=dict)  # by detail, for the tree with its grafts

    @classmethod
    def learn(
        cls,
        tree: Tree,
        options: Options,
        texts_of: Callable[[Tree], Mapping[str, str]],
        embed: Embed | None,
        progress: Progress,
        revision: int = 0,
        like: Sequence[Tree] = (),
        *,
        quick: bool = False,
        structure: bool = True,
    ) -> Analysis:
        """`texts_of` gives the text of a tree's pages and documents, by address.

        Without `structure` there are neither new folders nor a dendrogram. For a large tree, a `quick`
        analysis has no structure either, reads no texts, and is rough.
        """
        guides = Guides(like)
        stage = _Stage.of(guides.grafted_on(tree), options)
        rough = quick and len(stage.tree.items) > _MOST_IN_A_MOMENT
        corpus = Corpus.of(
            stage.division, {} if rough else texts_of(stage.tree), embed, progress, rough=rough
        )
        method = learn_roughly if rough else _METHODS[options.method]
        structure = structure and not rough
        # On small matrices BLAS's threads gain nothing, and on a busy machine they wait long for each other.
        with threadpool_limits(1 if len(corpus.items) < _FEWEST_FOR_THREADS else None):
            learned = method(corpus, options.rounds, progress)
            # Each edit replaces the profile, and the planner must not keep the first one alive.
            planner = Planner(replace(learned, profile=None), progress, structure=structure)
        analysis = cls(tree, options, revision, guides, stage, stage, planner, learned.profile)
        progress.step("Naming new folders" if structure else "Finding the reasons")
        analysis.plan()
        return analysis

    @cached_property
    def division(self) -> Division:
        return (_Stage.of(self.tree, self.options) if self._guides else self._stage).division

    def plan(self, detail: int | None = None) -> Plan:
        plan = self._plan(self.options.detail if detail is None else detail)
        accuracy = self._profile.calibration.accuracy if self._profile else None
        notices = _notices(self._stage.division, plan)
        plan = msgspec.structs.replace(plan, revision=self.revision, accuracy=accuracy, notices=notices)
        return without_grafts(plan, self._stage.tree) if self._guides else plan

    def follow(
        self, tree: Tree, revision: int = 0, detail: int | None = None, progress: Progress | None = None
    ) -> Analysis:
        """The cheap update after decisions or small edits. The dendrogram stays as it was."""
        options = self.options if detail is None else replace(self.options, detail=detail)
        stage, corpus = _Stage.of(self._guides.grafted_on(tree), options), self._learned.corpus
        profile, tick = None, progress.check if progress else no_tick
        if stage.division.targets:
            profile = (self._profile or Profile.blank(corpus)).following(
                stage.hierarchy, stage.division.filed, corpus
            )
        later = replace(
            self, tree=tree, options=options, revision=revision, _stage=stage, _profile=profile, _plans={}
        )
        tick()
        later._plans[options.detail] = later._caught_up(self._plan(options.detail), self._stage, tick)
        return later

    def rank(self, items: Sequence[Item]) -> list[Suggestion]:
        """Existing folders for any items, also ones that are not in the tree."""
        return own_only(self._rank(items))

    def second_opinions(self, progress: Progress | None = None) -> list[Suggestion]:
        """For each filed item, its best folders as if it were not filed. Its own is always among them."""
        if self._profile is None:
            return []
        filed, tick = self.division.filed, (progress or Progress()).check
        ranking = self._profile.rank_left_out(filed, self._learned.corpus.views_of(filed), tick)
        is_own = ranking.folders == self._stage.hierarchy.labels(filed)[:, None]
        chances = (ranking.probabilities * is_own).sum(axis=1).tolist()
        return [
            opinion
            if any(candidate.folder == item.parent for candidate in opinion.candidates)
            else Suggestion(item.id, opinion.grade, (*opinion.candidates, Candidate(item.parent, chance)))
            for item, opinion, chance in zip(
                filed, own_only(self._explained(filed, ranking)), chances, strict=True
            )
        ]

    def similar(self, item_id: int, count: int) -> list[int]:
        """The ids of the items most like this one, closest first."""
        corpus = self._learned.corpus
        likeness = corpus.views.likeness_to(corpus.views_of([self.tree.item(item_id)]))
        found = (
            corpus.items[row].id
            for row in np.argsort(-likeness, kind="stable")[: 2 * count + 1]
            if likeness[row] > 0
        )
        return [other for other in found if other != item_id and other in self.tree.nodes][:count]

    def vectors(self, item_ids: Sequence[int]) -> Floats:
        """Dense unit rows; zeros for an item that was added since the last full analysis."""
        rows = np.array([self._learned.corpus.rows.get(item_id, -1) for item_id in item_ids], np.intp)
        vectors: Floats = self._learned.space[rows] * (rows >= 0)[:, None]
        return vectors

    def name(self, item_ids: Sequence[int]) -> str:
        return self._planner.namer.name(self._rows(item_ids))

    @property
    def without_topic(self) -> frozenset[int]:
        """The ids of the folders, of any size, whose items are no more alike than chance."""
        return self._learned.mixed

    def mixed_folders(self) -> list[tuple[int, int]]:
        """(id, loose items) of the folders worth sorting that are not being sorted, largest first."""
        busy = {folder.id for folder in self.division.being_sorted}
        found = []
        for folder in (self.tree.folder(ROOT), *self.tree.folders):
            if (
                folder.id not in busy
                and not folder.mode
                and (is_catch_all(folder) or folder.id in self._learned.loose)
            ):
                size = len(self.tree.loose_items(folder.id))
                if size >= (1 if is_catch_all(folder) else _LARGE_FOLDER):
                    found.append((folder.id, size))
        return sorted(found, key=lambda pair: -pair[1])

    def words_that_matter(self, count: int) -> list[tuple[str, float]]:
        return words_that_matter(self._learned.corpus, count)

    @property
    def _learned(self) -> Learned:
        return self._planner.learned

    def _rows(self, item_ids: Sequence[int]) -> Ints:
        rows = self._learned.corpus.rows
        return np.array([rows[item_id] for item_id in item_ids if item_id in rows], np.intp)

    def _rank(self, items: Sequence[Item], tick: Tick = no_tick) -> list[Suggestion]:
        if self._profile is None or not items:
            return [Suggestion(item.id, Grade.UNSURE, ()) for item in items]
        ranking = self._profile.rank(items, self._learned.corpus.views_of(items), tick)
        return self._explained(items, self._planner.doubted(items, ranking, self._stage.hierarchy))

    def _explained(self, items: Sequence[Item], ranking: Ranking) -> list[Suggestion]:
        return self._planner.suggester.existing(
            items, ranking, self._stage.hierarchy, self._stage.division.filed
        )

    def _plan(self, detail: int) -> Plan:
        if detail not in self._plans:
            plan, first = self._planner.plan(detail), self._first_stage
            self._plans[detail] = plan if self._stage is first else self._caught_up(plan, first)
        return self._plans[detail]

    def _caught_up(self, plan: Plan, before: _Stage, tick: Tick = no_tick) -> Plan:
        now = self._stage
        stale = affected(self._learned, before.tree, plan, now.division)
        tick()
        fresh = self._rank(stale, tick)
        tick()
        return updated_plan(plan, now.tree, now.division, fresh)


def _notices(division: Division, plan: Plan) -> tuple[str, ...]:
    if not division.pile:
        return ("There is nothing to sort.",)
    if not any(suggestion.candidates for suggestion in plan.suggestions):
        return ("There is no folder to file into yet, and too few items are alike to propose one.",)
    if not division.filed:
        return ("Nothing is filed yet, so these suggestions go by content alone.",)
    return ()
