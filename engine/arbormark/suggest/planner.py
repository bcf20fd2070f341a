"""What a method has learned, made into a Plan: suggestions, named new folders and the dendrogram."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial

import numpy as np

from arbormark.cluster.arrays import Floats, Mask
from arbormark.cluster.hac import agglomerate
from arbormark.learn.hierarchy import Hierarchy
from arbormark.learn.learned import Learned
from arbormark.learn.neighbours import smoothed
from arbormark.learn.ranking import Ranking
from arbormark.progress import Progress
from arbormark.suggest.branches import Branches
from arbormark.suggest.candidates import Suggester, led_by
from arbormark.suggest.dendrogram import dendrogram_of, guided_linkage
from arbormark.suggest.discovery import Discovery
from arbormark.suggest.names import Merits, Namer
from arbormark.suggest.outline import outline
from arbormark.suggest.phrases import gist
from arbormark.suggest.plan import Dendrogram, Grade, NewFolder, Plan, Suggestion
from arbormark.suggest.topic import FEWEST_ITEMS, Topic
from arbormark.tree import Item

_FEWEST_TO_GUIDE = 4  # filed items; with fewer, a branch without any says nothing


class Planner:
    """Keeps what the plans for all levels of detail share, so that another costs no clustering."""

    def __init__(self, learned: Learned, progress: Progress, *, structure: bool = True) -> None:
        """Without `structure`, the plans have neither new folders nor a dendrogram."""
        self.learned, corpus = learned, learned.corpus
        self.suggester, self.namer = Suggester(corpus, learned.mixed), Namer(corpus)
        self._find_topics: Callable[[int], list[Topic]] = lambda _: []
        self._dendrogram = Dendrogram()
        self._doubts = np.zeros(len(corpus.items) + 1)  # by row; the last is for items added since
        if structure and corpus.items:
            progress.step("Looking for new folders")
            look = self._look_by_content if corpus.n_filed < _FEWEST_TO_GUIDE else self._look_beside_filed
            self._dendrogram = dendrogram_of(learned, look(progress))

    def _look_by_content(self, progress: Progress) -> Floats:
        """Prepares an outline of the whole pile. Returns the dendrogram's linkage."""
        learned, corpus = self.learned, self.learned.corpus
        smooth = smoothed(learned.space, progress.check)
        by_content = agglomerate(smooth, tick=progress.check)
        rows = corpus.pile_rows[self._free(Grade.UNSURE)]
        self._find_topics = partial(
            outline, learned.space, smooth, rows, Branches(by_content, smooth), home=corpus.division.home
        )
        return by_content if learned.linkage is None else learned.linkage

    def _look_beside_filed(self, progress: Progress) -> Floats:
        """Prepares the topics that the person's folders lack. Returns the dendrogram's linkage."""
        learned, pile_rows = self.learned, self.learned.corpus.pile_rows
        if len(pile_rows) >= FEWEST_ITEMS:
            discovery = Discovery(learned, progress.check)
            self._doubts[pile_rows] = discovery.doubts()
            # Items with a likely folder go to a new one only on request. The function must not hold on
            # to `self`: the window seldom collects cycles, so every past analysis would stay in memory.
            usual, more = self._free(Grade.UNSURE), self._free(Grade.UNSURE, Grade.LIKELY)
            self._find_topics = cache(lambda detail: discovery.topics(more if detail > 0 else usual, detail))
        if learned.linkage is not None:
            return learned.linkage
        progress.step("Drawing the dendrogram")
        return guided_linkage(learned, self._find_topics(0), progress.check)

    def plan(self, detail: int) -> Plan:
        merits = self._worth_proposing(self._find_topics(detail))
        topics = list(merits)
        ids = {topic: -number for number, topic in enumerate(topics, 1)}
        taken = (folder.title for folder in self.learned.corpus.division.targets)
        names = self.namer.names([topic.rows for topic in topics], list(merits.values()), taken)
        new_folders = [
            NewFolder(
                ids[topic], ids[topic.parent] if isinstance(topic.parent, Topic) else topic.parent, name
            )
            for topic, name in zip(topics, names, strict=True)
        ]
        new = self.suggester.new(topics)
        return Plan(
            suggestions=[led_by(s, new[s.item]) if s.item in new else s for s in self._existing],
            new_folders={folder.id: folder for folder in new_folders},
            dendrogram=self._dendrogram,
        )

    def doubted(self, items: Sequence[Item], ranking: Ranking, hierarchy: Hierarchy) -> Ranking:
        """With less confidence where a folder seems to be missing, unless the first was made since."""
        corpus = self.learned.corpus
        doubts = self._doubts[np.array([corpus.rows.get(item.id, -1) for item in items], np.intp)]
        was_there = np.isin(hierarchy.ids, corpus.hierarchy.ids)[ranking.folders[:, :1]].any(axis=1)
        return replace(ranking, confidence=ranking.confidence * (1 - doubts * was_there))

    def _worth_proposing(self, topics: list[Topic]) -> dict[Topic, Merits]:
        """With the names that each might have."""
        broad = {index for index, topic in enumerate(topics) if topic.chances is None}
        merits = dict(zip(topics, self.namer.merits([topic.rows for topic in topics], broad), strict=True))
        if self.learned.corpus.n_filed < _FEWEST_TO_GUIDE:
            return merits
        return {topic: own for topic, own in merits.items() if self._is_new_topic(topic, own)}

    def _is_new_topic(self, topic: Topic, merits: Merits) -> bool:
        """Not if it is doubtful and no name fits it, nor if it is named like its items' first choice."""
        corpus, ranking = self.learned.corpus, self.learned.ranking
        if not self.namer.has_fitting_name(merits):
            return ranking.trusted and not topic.is_doubtful
        first = int(np.bincount(ranking.folders[topic.rows - corpus.n_filed, 0]).argmax())
        return gist(max(merits, key=merits.__getitem__)) != gist(corpus.hierarchy.targets[first - 1].title)

    @cached_property
    def _existing(self) -> list[Suggestion]:
        corpus = self.learned.corpus
        pile, hierarchy = corpus.division.pile, corpus.hierarchy
        ranking = self.doubted(pile, self.learned.ranking, hierarchy)
        return self.suggester.existing(pile, ranking, hierarchy, corpus.division.filed)

    def _free(self, *grades: Grade) -> Mask:
        """Which items of the pile have one of these grades, and may go to a new folder."""
        pairs = zip(self.learned.corpus.division.pile, self._existing, strict=True)
        return np.array([s.grade in grades and not item.rejects_new_folder for item, s in pairs], bool)
