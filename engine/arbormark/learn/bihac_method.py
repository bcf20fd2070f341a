"""BiHAC as Bade and Nürnberger published it: words alone, and folders read off the dendrogram."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from arbormark.cluster.arrays import Floats, Ints, blocks, dense, scale_columns, unit_rows
from arbormark.cluster.bihac import branch_folders, learn_weights
from arbormark.cluster.hac import agglomerate
from arbormark.cluster.mlb import UNFILED
from arbormark.features.matrices import group_sums, pick, softmax, spread_sample, top_columns
from arbormark.learn.corpus import Corpus
from arbormark.learn.evidence import SHORTLIST
from arbormark.learn.learned import Learned
from arbormark.learn.ranking import Ranking
from arbormark.learn.space import common_space
from arbormark.learn.term_weights import SAMPLE, learning_rate, seed_weights
from arbormark.progress import Progress

_SHARPNESS = 15  # turns cosines into shares
_MOST_CONFIDENCE = 0.8  # nothing here is checked on left-out items, so nothing is sure


def learn_bihac(corpus: Corpus, rounds: int, progress: Progress) -> Learned:
    corpus = content_words_only(corpus)
    progress.step("Learning which words matter")
    sample, labels = spread_sample(len(corpus.items), SAMPLE), corpus.constraints.labels
    weights = seed_weights(corpus)
    if rounds and len(weights) and corpus.n_filed:
        constraints, rate = corpus.hierarchy.constraints(labels[sample]), learning_rate(corpus)
        words = corpus.views.words[sample]
        weights = learn_weights(words, constraints, rounds, rate=rate, initial=weights, tick=progress.check)
    corpus = corpus.weighted(weights)
    progress.step("Clustering")
    linkage = agglomerate(corpus.views.words, tick=progress.check)
    assigned = branch_folders(linkage, corpus.constraints)[corpus.pile_rows]
    ranking = rank_by_centroids(corpus, corpus.views.words, assigned)
    return Learned(corpus, common_space(corpus, progress.check), linkage, ranking)


def content_words_only(corpus: Corpus) -> Corpus:
    """With unit word vectors that hold no stop words."""
    words = unit_rows(scale_columns(corpus.views.words, corpus.is_content_word))
    words.eliminate_zeros()
    return replace(corpus, views=replace(corpus.views, words=words))


def rank_by_centroids[Matrix: (Floats, csr_array)](
    corpus: Corpus, vectors: Matrix, assigned: Ints
) -> Ranking:
    """Each pile item's `assigned` folder first, unless UNFILED; then those with the closest centroids."""
    pile, numbers, n_folders = corpus.division.pile, corpus.hierarchy.numbers, len(corpus.hierarchy)
    if n_folders == 1 or not pile:
        return Ranking.nowhere(len(pile))
    labels = corpus.constraints.labels
    centroids = unit_rows(group_sums(vectors, labels, n_folders))
    folders, shares = [], []
    for block in blocks(len(pile), n_folders):
        scores = _SHARPNESS * dense(vectors[corpus.pile_rows[block]] @ centroids.T)
        placed = np.flatnonzero((assigned[block] != UNFILED) & scores.any(axis=1))
        scores[placed, assigned[block][placed]] = scores[placed].max(axis=1) + 1
        for row, item in enumerate(pile[block]):
            scores[row, [numbers[folder] for folder in item.rejected if folder in numbers]] = -1e4
        folders.append(top_columns(scores[:, 1:], SHORTLIST) + 1)
        best = pick(scores, folders[-1])
        shares.append(np.where(best < -1e3, 0, softmax(best)))
    ranked, share = np.vstack(folders), np.vstack(shares)
    return Ranking(
        ranked, share, share[:, 0] * _MOST_CONFIDENCE, (1 - share[:, 0]) / 2, np.full_like(ranked, -1)
    )
