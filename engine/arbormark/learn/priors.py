"""What holds for people's trees in general, before we have seen this one.

The weights in priors.json are fitted by `python -m tests.benchmarks.fit_priors`.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np

from arbormark.cluster.arrays import Floats

type Clues = Mapping[str, Floats | float]  # a plain number holds for every case


class Network(msgspec.Struct):
    """One hidden layer of rectified units."""

    ranges: dict[str, tuple[float, float]]  # of each clue in fitting; beyond them it would extrapolate wildly
    hidden: list[list[float]]  # a row for each clue, then the biases
    output: list[float]  # a weight for each unit, then the bias


class Priors(msgspec.Struct):
    weights: dict[str, dict[str, float]]  # by model, then by clue
    branches: Network


PRIORS_FILE = Path(__file__).with_name("priors.json")
PRIORS = msgspec.json.decode(PRIORS_FILE.read_bytes(), type=Priors)


def prior(model: str, clues: Sequence[str]) -> Floats:
    return np.array([PRIORS.weights[model].get(clue, 0) for clue in clues])


def as_columns(clues: Clues) -> Floats:
    """(n_cases, n_clues)"""
    return np.stack(np.broadcast_arrays(*clues.values()), axis=-1, dtype=float)


def weigh(model: str, clues: Clues) -> Floats:
    """(n_cases,) log odds."""
    log_odds: Floats = as_columns(clues) @ prior(model, list(clues))
    return log_odds


def judge_branches(clues: Clues) -> Floats:
    """(n_branches,): each branch's expected F-score with a folder that is missing."""
    network = PRIORS.branches
    inputs = as_columns({name: np.clip(clues[name], *limits) for name, limits in network.ranges.items()})
    hidden, output = np.array(network.hidden), np.array(network.output)
    merits: Floats = np.maximum(inputs @ hidden[:-1] + hidden[-1], 0) @ output[:-1] + output[-1]
    return merits
