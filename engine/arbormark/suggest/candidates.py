"""Rankings and topics as suggestions: candidates with their reasons, and a grade."""

from collections.abc import Container, Mapping, Sequence
from functools import cached_property

import numpy as np

from arbormark.features.text import host_and_path
from arbormark.features.views import Views
from arbormark.learn.corpus import Corpus
from arbormark.learn.hierarchy import Hierarchy
from arbormark.learn.ranking import Ranking
from arbormark.suggest.plan import Candidate, Grade, Suggestion
from arbormark.suggest.reasons import Reasons, closest_sentence
from arbormark.suggest.topic import Topic
from arbormark.tree import Folder, Item

N_CANDIDATES = 3
SURE = 0.84  # the least confidence; the mean of all above it is well over 0.9
LIKELY = 0.5


def grade(confidence: float, *, trusted: bool = False) -> Grade:
    if confidence >= SURE and trusted:
        return Grade.SURE
    return Grade.LIKELY if confidence >= LIKELY else Grade.UNSURE


class Suggester:
    def __init__(self, corpus: Corpus, mixed: Container[int]) -> None:
        """`mixed` holds the ids of the folders that are no topic."""
        self._corpus, self._mixed = corpus, mixed

    def existing(
        self, items: Sequence[Item], ranking: Ranking, hierarchy: Hierarchy, filed: Sequence[Item]
    ) -> list[Suggestion]:
        """Each item's best existing folders. A site rule of the person's comes before them all."""
        rows, places = np.nonzero(ranking.shares[:, :N_CANDIDATES] > 0)
        folders = ranking.folders[rows, places]
        shared = self._reasons.words_and_site(
            self._corpus.views_of(items, Views.words_and_sites),
            self._corpus.views_of(filed, Views.words_and_sites),
            hierarchy.labels(filed),
            (rows, folders),
        )
        titles = {item.id: item.title or item.url for item in filed}
        candidates: list[list[Candidate]] = [[] for _ in items]
        for row, folder, probability, closest, (words, site) in zip(
            rows.tolist(),
            folders.tolist(),
            ranking.probabilities[rows, places].round(3).tolist(),
            ranking.closest[rows, places].tolist(),
            shared,
            strict=True,
        ):
            like = closest_sentence(titles[closest]) if closest in titles else ""
            reasons = tuple(filter(None, (words, like, site))) or ("No clear match, but among the nearest",)
            candidates[row].append(Candidate(hierarchy.ids[folder], probability, reasons))
        rules, folder_of = SiteRules(hierarchy.targets), {item.url: item.parent for item in filed}
        topical = {folder.id for folder in hierarchy.targets if folder.id not in self._mixed}
        suggestions = []
        for item, confidence, own in zip(items, ranking.confidence.tolist(), candidates, strict=True):
            suggestion = Suggestion(item.id, grade(confidence, trusted=ranking.trusted), tuple(own))
            decided = None if item.id in titles else _decided_before(item, folder_of, topical)
            if decided and decided.probability > confidence and decided.folder not in item.rejected:
                suggestion = led_by(suggestion, decided, grade(decided.probability, trusted=ranking.trusted))
            suggestions.append(rules.overrule(item, suggestion))
        return suggestions

    def new(self, topics: Sequence[Topic]) -> dict[int, Candidate]:
        """By item id. The first topic is folder -1, the second -2, and so on."""
        held = [
            (-number, topic.rows, topic.chances)
            for number, topic in enumerate(topics, 1)
            if topic.chances is not None
        ]
        if not held:
            return {}
        rows = np.concatenate([rows for _, rows, _ in held])
        groups = np.concatenate([np.full(len(rows), -folder) for folder, rows, _ in held])
        chances = np.concatenate([chances for *_, chances in held]).round(3)
        views, sizes = self._corpus.views[rows], np.bincount(groups).tolist()
        words = self._reasons.words_among(views, groups)
        return {
            self._corpus.items[row].id: Candidate(
                -group,
                chance,
                tuple(filter(None, (f"One of {sizes[group]:,} similar items that fit no folder", shared))),
            )
            for row, group, chance, shared in zip(
                rows.tolist(), groups.tolist(), chances.tolist(), words, strict=True
            )
        }

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self._corpus)


def _decided_before(item: Item, folder_of: Mapping[str, int], topical: Container[int]) -> Candidate | None:
    """Where the person once put this unsorted item or a copy of it. It takes a better chance to beat that."""
    if item.url in folder_of:
        return Candidate(folder_of[item.url], 0.95, ("The same address is filed there",))
    return Candidate(item.parent, 0.4, ("No other folder fits better",)) if item.parent in topical else None


def led_by(suggestion: Suggestion, first: Candidate, first_grade: Grade | None = None) -> Suggestion:
    """The suggestion with another candidate in front, and the rest sharing the chance that it leaves."""
    others = [other for other in suggestion.candidates if other.folder != first.folder]
    rest = tuple(
        Candidate(
            other.folder,
            round(min(other.probability * (1 - first.probability), first.probability), 3),
            other.reasons,
        )
        for other in others
    )
    return Suggestion(suggestion.item, first_grade or grade(first.probability), (first, *rest))


class SiteRules:
    """A rule names a host, which covers its subdomains, and perhaps a path. The narrowest rule wins."""

    def __init__(self, folders: Sequence[Folder]) -> None:
        self._by_host: dict[str, list[tuple[str, str, int]]] = {}
        for folder in folders:
            for rule in folder.sites:
                host, path = host_and_path(rule.strip() if "://" in rule else f"http://{rule.strip()}")
                self._by_host.setdefault(host.removeprefix("*."), []).append(
                    (path.rstrip("/").lower(), rule, folder.id)
                )

    def overrule(self, item: Item, suggestion: Suggestion) -> Suggestion:
        host, path = host_and_path(item.url) if self._by_host else ("", "")
        while host:
            for prefix, rule, folder_id in sorted(self._by_host.get(host, ()), reverse=True):
                if f"{path.lower()}/".startswith(f"{prefix}/") and folder_id not in item.rejected:
                    return led_by(suggestion, Candidate(folder_id, 1.0, (f"Your rule: {rule}",)), Grade.SURE)
            host = host.partition(".")[2]
        return suggestion
