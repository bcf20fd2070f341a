"""Average linkage within one small similarity matrix, by following chains of nearest neighbours."""

import numpy as np

from arbormark.cluster.arrays import Floats, Tick

type Merge = tuple[int, int, float]  # the row that now stands for the union, the other, their similarity


def chain_merges(similarity: Floats, sizes: Floats, floor: float, tick: Tick) -> list[Merge]:
    """Every merge at `floor` or above, each after those that made its sides. Overwrites `similarity`."""
    np.fill_diagonal(similarity, -np.inf)
    weights = sizes.tolist()
    # Added to a row, this hides merged clusters: far cheaper than clearing their columns.
    hidden = np.zeros(len(weights), similarity.dtype)
    waiting = dict.fromkeys(np.flatnonzero(similarity.max(axis=1) >= floor).tolist())
    merges: list[Merge] = []
    chain: dict[int, None] = {}  # a stack with fast membership
    while (chain or waiting) and len(merges) < len(weights) - 1:
        tip = (chain or waiting).popitem()[0]
        row = similarity[tip]
        row += hidden
        nearest = int(row.argmax())
        if not chain and row[nearest] < floor:
            continue
        previous = next(reversed(chain), None)
        if previous is None or (nearest not in chain and row[nearest] > row[previous]):
            chain[tip] = chain[nearest] = None
            waiting.pop(nearest, None)
            continue
        del chain[previous]
        merges.append((tip, previous, float(row[previous])))
        total = weights[tip] + weights[previous]
        row *= weights[tip] / total
        row += similarity[previous] * (weights[previous] / total)
        similarity[:, tip] = row
        weights[tip], hidden[previous], waiting[tip] = total, -np.inf, None
        if len(merges) % 256 == 0:
            tick()
    return merges
