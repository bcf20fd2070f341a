"""Each cluster's likeliest neighbours, which spare most searches through all the others."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from arbormark.cluster.arrays import ROUNDING, Floats, Ints, Rows, Tick, blocks

UNKNOWN = -1
# A floor is a row's similarity to the RANK-th closest of a sample, so about RANK / SHARE rows lie above it.
SAMPLE_SHARE = 1 / 16
SAMPLE_RANK = 3


@dataclass(frozen=True)
class Shortlists:
    """Upper bounds: the similarity of rows i and j is at most `floors[i] + excess[i, j]`.

    Both sides of that are linear in the rows, so it stays true when rows are averaged.
    """

    floors: Floats  # (n_rows,)
    excess: csr_array  # (n_rows, n_rows), positive; no row is empty
    fresh: bool = False  # every row's nearest is on its list, whatever rounding may suggest

    @classmethod
    def blank(cls, n_rows: int) -> Shortlists:
        """Bounds that say nothing."""
        return cls(np.full(n_rows, np.inf, np.float32), eye_array(n_rows, dtype=np.float32, format="csr"))

    @classmethod
    def of(cls, rows: Rows, tick: Tick) -> Shortlists:
        """Computes each pair's similarity once."""
        floors, sampled = _sample(rows, tick)
        # In order of their floors, a pair that is on either row's list is on the first one's.
        order = np.argsort(floors, kind="stable")
        ordered = rows[order]
        found = [(np.arange(len(rows)), sampled, np.full(len(rows), np.finfo(np.float32).eps, np.float32))]
        for block in blocks(len(rows), len(rows)):
            tick()
            similarity = ordered[block].products(ordered[block.start :])
            cells = np.flatnonzero(similarity > floors[order[block], None])
            a, b = np.divmod(cells, similarity.shape[1])
            once = a < b
            values = similarity.ravel()[cells[once]]
            a, b = order[block.start + a[once]], order[block.start + b[once]]
            for one, other in ((a, b), (b, a)):
                listed = values > floors[one]
                found.append((one[listed], other[listed], (values - floors[one])[listed]))
        one, other, excess = map(np.concatenate, zip(*found, strict=True))
        return cls(floors, csr_array((excess, (one, other)), shape=(len(rows), len(rows))), fresh=True)

    def mixed(self, shares: csr_array) -> Shortlists:
        """The bounds for `rows.mixed(shares)`."""
        return Shortlists(shares @ self.floors, shares @ self.excess @ shares.T)

    def nearest(self, rows: Rows) -> tuple[Ints, Floats]:
        """Each row's nearest and their similarity; where the list cannot tell, UNKNOWN and an upper bound."""
        starts, others = self.excess.indptr[:-1], self.excess.indices
        owners = np.repeat(np.arange(len(rows)), np.diff(self.excess.indptr))
        bounds = np.where(owners == others, -np.inf, self.floors[owners] + self.excess.data)

        def greatest(values: Floats) -> Ints:
            cells = np.flatnonzero(values == np.maximum.reduceat(values, starts)[owners])
            return cells[owners[cells].searchsorted(np.arange(len(rows)))]

        # Measure the most promising entry of each list, then only those that might still beat it.
        first = greatest(bounds)
        bounds[first] = np.minimum(bounds[first], rows.pair_products(owners[first], others[first]))
        known = self.fresh | (bounds[first] >= self.floors - 2 * ROUNDING * np.abs(self.floors))
        contending = bounds >= np.where(known, bounds[first], np.inf)[owners]
        contending[first] = False
        rivals = np.flatnonzero(contending)
        bounds[rivals] = rows.pair_products(owners[rivals], others[rivals])
        cells = greatest(bounds)
        best = np.where(known, bounds[cells], np.maximum(bounds[cells], self.floors))
        return np.where(known, others[cells], UNKNOWN), best


def _sample(rows: Rows, tick: Tick) -> tuple[Floats, Ints]:
    """Each row's floor, and a row at that floor: all its list holds when nothing is closer."""
    size = max(SAMPLE_RANK + 1, int(len(rows) * SAMPLE_SHARE))
    chosen = np.random.default_rng(0).permutation(len(rows))[:size]
    sample = rows[chosen]
    floors, sampled = np.empty(len(rows), np.float32), np.empty(len(rows), np.intp)
    for block in blocks(len(rows), size):
        tick()
        similarity = rows[block].products(sample)
        each = np.arange(len(similarity))
        similarity[each[:, None] + block.start == chosen] = -np.inf
        for _ in range(SAMPLE_RANK):
            closest = similarity.argmax(axis=1)
            floors[block], sampled[block] = similarity[each, closest], chosen[closest]
            similarity[each, closest] = -np.inf
    return floors + ROUNDING * np.abs(floors), sampled  # thousands of ties must not get on a list
