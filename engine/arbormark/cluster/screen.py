"""SCREEN: flat clustering under must-links and cannot-links, in a projection that the links choose.

After Tang, Xiong, Zhong and Wu, "Enhancing Semi-Supervised Clustering: A Feature
Projection Perspective" (2007).
"""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np
from scipy.sparse import csr_array

from arbormark.cluster.arrays import Floats, Ints, Tick, Vectors, averaging, dense, no_tick, unit_rows
from arbormark.cluster.constrained import cluster_apart, cluster_around
from arbormark.cluster.mlb import UNFILED

DIMENSIONS = 30
NEGLIGIBLE = 1e-10  # an eigenvalue below this share of the largest is rounding


class Screening(NamedTuple):
    labels: Ints  # (n_items,)
    points: Floats  # (n_items, n_dimensions): the items projected, at unit length
    centres: Floats  # (n_clusters, n_dimensions)
    projection: Floats  # (n_features, n_dimensions)


class Groups(NamedTuple):
    """The items, with each set that must-links connect taken as one point."""

    of_item: Ints  # (n_items,)
    sizes: Floats  # (n_groups,)
    cannot: Ints  # (n_links, 2): the pairs of groups that must stay apart, each once

    @classmethod
    def of(cls, n_items: int, must: Ints, cannot: Ints) -> Groups:
        from scipy.sparse.csgraph import connected_components

        graph = csr_array((np.ones(len(must)), (must[:, 0], must[:, 1])), shape=(n_items, n_items))
        _, of_item = connected_components(graph, directed=False)
        apart = np.unique(np.sort(of_item[cannot], axis=1), axis=0)
        if (apart[:, 0] == apart[:, 1]).any():
            raise ValueError("a cannot-link joins two items that must-links connect")
        return cls(of_item, np.bincount(of_item).astype(float), apart)

    def means(self, vectors: Vectors) -> Vectors:
        return cast(Vectors, averaging(self.of_item, np.ones(len(self.of_item)), len(self.sizes)) @ vectors)


def screen(
    vectors: Vectors,
    must: Ints,
    cannot: Ints,
    n_clusters: int,
    *,
    dimensions: int = DIMENSIONS,
    beta: float | None = None,
    seed: int = 0,
    tick: Tick = no_tick,
) -> Screening:
    """Cluster `vectors` (n_items, n_features) under the pairs of items in `must` and `cannot` (n_links, 2).

    With `beta`, the projection also draws must-linked items together: see `balanced_projection`.
    """
    groups = Groups.of(vectors.shape[0], must, cannot)
    if beta is None:
        projection = separating_projection(vectors, groups, dimensions, tick)
    else:
        projection = balanced_projection(vectors, must, cannot, beta, dimensions, tick)
    if not projection.size:
        raise ValueError("no direction sets the cannot-linked items apart")
    projected = dense(vectors @ projection)
    points = unit_rows(dense(groups.means(projected)))
    labels, centres = cluster_apart(points, groups.sizes, groups.cannot, n_clusters, seed=seed, tick=tick)
    return Screening(labels[groups.of_item], unit_rows(projected), centres, projection)


def screen_folders(
    vectors: Vectors, labels: Ints, *, dimensions: int = DIMENSIONS, tick: Tick = no_tick
) -> Screening:
    """SCREEN where each folder's items must link and all folders exclude each other, without listing pairs.

    `labels` (n_items,) holds each item's folder or UNFILED. The result's labels are folders too, and it has
    one centre for each folder up to the last, zero for those without items.
    """
    filed = labels != UNFILED
    folders, of_item, sizes = np.unique(labels[filed], return_inverse=True, return_counts=True)
    means = Groups(of_item, sizes.astype(float), np.empty((0, 2), np.intp)).means(
        vectors[np.flatnonzero(filed)]
    )
    squares = sizes.astype(float) ** 2
    projection = _principal_directions(
        means, lambda x: squares * (squares.sum() * x - squares @ x), min(dimensions, len(folders) - 1), tick
    )
    points = unit_rows(dense(vectors @ projection))
    centres = np.zeros((labels.max(initial=UNFILED) + 1, projection.shape[1]), np.float32)
    found = labels.copy()
    if len(folders):
        anchors = unit_rows(dense(means @ projection))
        nearest, centres[folders] = cluster_around(anchors, sizes.astype(float), points[~filed], tick=tick)
        found[~filed] = folders[nearest]
    return Screening(found, points, centres, projection)


def separating_projection(vectors: Vectors, groups: Groups, dimensions: int, tick: Tick = no_tick) -> Floats:
    """The top eigenvectors of CᵀC, where C has a row for each cannot-link: the difference of its two groups'
    means times both their sizes."""
    laplacian = _laplacian(groups.cannot, groups.sizes[groups.cannot].prod(axis=1) ** 2, len(groups.sizes))
    return _principal_directions(groups.means(vectors), laplacian.dot, dimensions, tick)


def balanced_projection(
    vectors: Vectors, must: Ints, cannot: Ints, beta: float, dimensions: int, tick: Tick = no_tick
) -> Floats:
    """The directions that maximize (1 - β) × the cannot-links' squared lengths - β × the must-links'."""
    strengths = np.repeat([1 - beta, -beta], [len(cannot), len(must)])
    laplacian = _laplacian(np.concatenate([cannot, must]), strengths, vectors.shape[0])
    return _principal_directions(vectors, laplacian.dot, dimensions, tick)


def _laplacian(pairs: Ints, strengths: Floats, n_points: int) -> csr_array:
    """The matrix L for which xᵀLx is the sum of strength × (x[a] - x[b])² over the pairs."""
    a, b = pairs.T
    cells = (np.concatenate([a, b, a, b]), np.concatenate([a, b, b, a]))
    return csr_array((np.outer([1, 1, -1, -1], strengths).ravel(), cells), shape=(n_points, n_points))


def _principal_directions(
    points: Vectors, laplacian: Callable[[Floats], Floats], dimensions: int, tick: Tick
) -> Floats:
    """The eigenvectors of XᵀLX with the largest eigenvalues, as columns, without forming that matrix.

    Only positive eigenvalues count, so there may be fewer than `dimensions`.
    """
    from scipy.sparse.linalg import LinearOperator, eigsh

    n_features = points.shape[1]
    if dimensions < 1:
        return np.empty((n_features, 0), np.float32)
    points = points.astype(float)
    transposed = points.T
    size = max(n_features, 2 * dimensions + 2)  # ARPACK needs room beyond the vectors that it returns

    def apply(direction: Floats) -> Floats:
        tick()
        return np.pad(transposed @ laplacian(points @ direction[:n_features]), (0, size - n_features))

    rng = np.random.default_rng(0)
    start = rng.normal(size=size)
    scale = np.linalg.norm(apply(start))
    # What the links would measure between unrelated points of this length.
    unrelated = np.linalg.norm(laplacian((points @ start[:n_features]) * rng.normal(size=points.shape[0])))
    if scale <= NEGLIGIBLE * unrelated:
        return np.empty((n_features, 0), np.float32)
    # Shifted by the identity, since ARPACK's relative tolerance is never met at an eigenvalue of zero.
    shifted = LinearOperator((size, size), matvec=lambda x: apply(x) / scale + x, dtype=float)
    values, directions = eigsh(shifted, dimensions, which="LA", v0=start, rng=rng)
    order = np.argsort(-values)
    positive = values[order] - 1 > NEGLIGIBLE * values.max()
    return np.ascontiguousarray(directions[:n_features, order[positive]], np.float32)
