"""A group of unsorted items that may become a folder."""

from dataclasses import dataclass

from arbormark.cluster.arrays import Floats, Ints

FEWEST_ITEMS = 3


@dataclass(frozen=True, eq=False)
class Topic:
    rows: Ints  # in the corpus; for a topic that only holds other topics, all of theirs
    chances: Floats | None  # that each row belongs; None for a topic that only holds others
    parent: int | Topic  # an existing folder's id, or a broader topic

    @property
    def is_doubtful(self) -> bool:
        """Whether few of its items, in number or as a share, are expected to belong."""
        return self.chances is not None and self.chances.sum() < max(FEWEST_ITEMS, 0.25 * len(self.rows))
