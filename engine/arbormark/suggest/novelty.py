"""The pile clustered by what is new in it, and the clues that a branch or an item lacks a folder."""

import numpy as np

from arbormark.cluster.arrays import Floats, Ints, Mask, Tick, blocks, row_lengths, scale_rows, unit_rows
from arbormark.cluster.hac import agglomerate
from arbormark.features.matrices import group_sums, spread_sample
from arbormark.learn.learned import Learned
from arbormark.learn.logit import log_odds
from arbormark.learn.mixed import coherence
from arbormark.learn.neighbours import NEIGHBOURS, nearest_neighbours, smoothed
from arbormark.learn.priors import Clues
from arbormark.suggest.branches import Branches
from arbormark.suggest.topic import FEWEST_ITEMS

_LEAST_LIKENESS = 0.15  # to a group, for an item outside its branch
_SMOOTHING_NEIGHBOURS = 15
_MOST_FILED = 4000


class Novelty:
    """Positions are those in the pile."""

    def __init__(self, learned: Learned, tick: Tick) -> None:
        corpus, space = learned.corpus, learned.space
        self._learned, self._content = learned, space[corpus.pile_rows]
        self.filed_share = float(np.clip(corpus.n_filed / len(space), 0.02, 0.9))
        filed = space[spread_sample(corpus.n_filed, _MOST_FILED)]

        # Damp each direction by how much the filed items vary along it. What is left is what is new.
        variances, axes = np.linalg.eigh(filed.T @ filed)
        residue = self._content @ (axes / np.sqrt(1 + variances.clip(min=0)))
        self._newness, self._residue = row_lengths(residue), unit_rows(residue)
        self._smooth = smoothed(self._residue, tick, _SMOOTHING_NEIGHBOURS)
        self._item_clues = clues = self._clues_of_items(tick)
        # Short vectors merge late, so items that a folder explains stay out of the branches of the others.
        homeless = np.exp(-0.6 * clues["filed_around"].clip(max=3)) * np.sqrt(1 - clues["confidence"])
        linkage = agglomerate(scale_rows(self._smooth, homeless), tick=tick)
        self.branches = Branches(linkage, self._smooth)
        self.nodes: Ints = np.flatnonzero(self.branches.sizes >= FEWEST_ITEMS)
        by_content = Branches(linkage, self._content)
        self.seams = by_content.seams(FEWEST_ITEMS)[self.nodes]
        self.branch_clues = self._clues_of_branches(by_content, filed, tick)

    def mean(self, values: Floats) -> Floats:
        """For each of `nodes`, the mean of its items' values."""
        means: Floats = self.branches.total(values)[self.nodes] / self.branches.sizes[self.nodes]
        return means

    def member_clues(self, groups: Ints, merits: Floats) -> tuple[Ints, Mask, Clues]:
        """Each item's closest group, whether that is near at all, and what speaks for belonging there."""
        spaces = (self._residue, self._smooth, self._content)
        sums = [group_sums(space, groups, len(merits)) for space in spaces]
        nearest, likeness = np.empty(len(groups), np.intp), np.empty((len(spaces), len(groups)))
        for block in blocks(len(groups), len(merits)):
            inside = groups[block, None] == np.arange(len(merits))
            cosines = np.stack(
                [_cosines_without(space[block], s, inside) for space, s in zip(spaces, sums, strict=True)]
            )
            nearest[block] = (cosines[0] + cosines[1] + 0.3 * inside).argmax(axis=1)
            likeness[:, block] = cosines[:, np.arange(len(inside)), nearest[block]]
        sizes = np.bincount(groups + 1)[1:]
        typical, typical_content = (np.bincount(groups + 1, likeness[view])[1:] / sizes for view in (0, 2))
        clues: Clues = {
            "one": 1.0,
            "inside": groups == nearest,
            **dict(zip(("residue", "smooth", "content"), likeness, strict=True)),
            "merit": np.log(merits[nearest]),
            "typical": likeness[0] / np.maximum(typical[nearest], 0.1),
            "residue_by_merit": likeness[0] * np.sqrt(merits[nearest]),
            "size": np.log1p(sizes)[nearest],
            "coherence": coherence(self._residue, groups, len(merits))[nearest],
            "filed_share": self.filed_share,
        }
        near = (groups == nearest) | (likeness[1] > _LEAST_LIKENESS)
        near &= likeness[2] > typical_content[nearest] / 4  # smoothing finds a branch for anything
        return nearest, near, {**clues, **self._item_clues}

    def _clues_of_items(self, tick: Tick) -> dict[str, Floats]:
        corpus, ranking = self._learned.corpus, self._learned.ranking
        neighbours, similarities = nearest_neighbours(self._learned.space, NEIGHBOURS, tick)
        weights = similarities[corpus.pile_rows].clip(min=0.01) ** 2
        filed = (neighbours[corpus.pile_rows] < corpus.n_filed) / self.filed_share
        strangeness = log_odds(ranking.strangeness)
        centroids = self._learned.centroids
        rival = [(self._content[b] @ centroids.T).max(axis=1) for b in blocks(len(weights), len(centroids))]
        return {
            "filed_nearest": np.average(filed[:, :3], axis=1, weights=weights[:, :3]),
            "filed_around": np.average(filed, axis=1, weights=weights),
            "rival": np.concatenate(rival),
            "confidence": ranking.confidence,
            "first_share": ranking.shares[:, 0],
            "strangeness": strangeness - strangeness.mean(),
        }

    def _clues_of_branches(self, content: Branches, filed: Floats, tick: Tick) -> Clues:
        """For each of `nodes`. `content` has the same branches in the whole space, as `filed` is."""
        branches, nodes, learned = self.branches, self.nodes, self._learned
        sizes, above, n_waiting = branches.sizes[nodes], branches.parents[nodes], len(self._content)
        labels, folder_sizes = learned.corpus.constraints.labels, learned.corpus.constraints.own_counts
        # How close a member lies to the centroid of the others, and how many filed items lie as close.
        alike = content.coherence[nodes].clip(min=0)
        reach = 0.8 * alike * np.sqrt((sizes - 1) / (1 + (sizes - 2) * alike))
        twin, twin_size, within_reach = np.empty((3, len(nodes)))
        for block in blocks(len(nodes), len(filed) + len(learned.centroids)):
            tick()
            centres = unit_rows(content.sums(nodes[block]))
            to_folders = centres @ learned.centroids.T
            twin[block], twin_size[block] = to_folders.max(axis=1), folder_sizes[to_folders.argmax(axis=1)]
            within_reach[block] = (centres @ filed.T > reach[block, None]).mean(axis=1)

        means = {name: self.mean(values) for name, values in self._item_clues.items()}
        n_filed, around = learned.corpus.n_filed, float(self._item_clues["filed_around"].mean())
        usual = coherence(learned.space, labels, len(folder_sizes))[folder_sizes > 1]
        return {
            **means,
            "size": np.log(sizes),
            "share_of_pile": np.log(sizes / n_waiting),
            "coherence": branches.coherence[nodes],
            "content_coherence": alike,
            "link": branches.link[nodes],
            "link_above": branches.link[above],
            "growth": np.log(branches.sizes[above] / sizes),
            "twin": twin,
            "twin_size": np.log1p(twin_size),
            "filed_within_reach": np.log((within_reach + 0.5 / n_filed) * n_waiting / sizes),
            "novelty": np.log((self.mean(self._newness) + 1e-3) / (self._newness.mean() + 1e-3)),
            "shortfall": np.sqrt(sizes) * (around - means["filed_around"]),
            "filed_share": self.filed_share,
            "pile_filed_around": around,
            "pile_strangeness": float(log_odds(learned.ranking.strangeness).mean()),
            "usual_size": float(np.log1p(np.median(folder_sizes[labels[:n_filed]]) * n_waiting / n_filed)),
            "usual_coherence": float(np.median([*usual, 0.2, 0.3])),
        }


def _cosines_without(vectors: Floats, sums: Floats, inside: Mask) -> Floats:
    """To each group's centroid without the item itself, or every member would seem to belong."""
    totals = vectors @ sums.T - inside
    cosines: Floats = totals / np.sqrt(np.maximum(row_lengths(sums) ** 2 - inside * (2 * totals + 1), 1))
    return cosines
