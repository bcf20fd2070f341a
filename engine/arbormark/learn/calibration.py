"""From evidence to honest chances: general priors, corrected by this person's own left-out items."""

from dataclasses import dataclass

import numpy as np

from arbormark.cluster.arrays import Floats, Ints
from arbormark.features.matrices import pick, softmax
from arbormark.learn.evidence import CLUES, Evidence
from arbormark.learn.logit import chance, fit_choice, fit_odds, log_odds
from arbormark.learn.priors import prior, weigh

FIRMNESS = 300  # a person's own items outweigh the priors once there are more than this
_FEWEST_TO_TRUST = 20
_USUAL_STRANGER_SHARE = 0.2
_LEAST_STRANGER_SHARE = 0.03


@dataclass(frozen=True)
class Verdict:
    """Evidence, weighed and put in order."""

    evidence: Evidence
    shares: Floats

    @classmethod
    def of(cls, evidence: Evidence, clue_weights: Floats, bonus: Floats | float = 0) -> Verdict:
        scores = np.where(evidence.barred, -1e4, evidence.clues @ clue_weights + bonus)
        order = np.argsort(-scores, axis=1, kind="stable")
        clues = np.take_along_axis(evidence.clues, order[:, :, None], axis=1)
        folders, closest, barred = (
            pick(a, order) for a in (evidence.folders, evidence.closest, evidence.barred)
        )
        ordered = Evidence(folders, clues, closest, barred)
        return cls(ordered, np.where(ordered.barred, 0, softmax(pick(scores, order))))

    def first_clues(self) -> dict[str, Floats | float]:
        clues = self.evidence.clues[:, 0]
        return {"one": 1.0, "share": log_odds(self.shares[:, 0]), **dict(zip(CLUES, clues.T, strict=True))}


@dataclass(frozen=True)
class Calibration:
    clue_weights: Floats
    correction: Floats  # the offset and slope that fit the general log odds of being right to this person
    hit_rate: float  # like `accuracy`, but drawn towards a half where there are few cases
    usual: dict[str, float]  # the mean clues of the first guesses for left-out items
    usual_strangeness: float
    accuracy: float | None
    trusted: bool

    @classmethod
    def of(cls, left_out: Evidence, truth: Ints) -> Calibration:
        chosen = left_out.folders == truth[:, None]
        found = chosen.any(axis=1)
        general = prior("folder", CLUES)
        clue_weights = fit_choice(left_out.clues[found], chosen[found].astype(float), general, FIRMNESS)
        verdict = Verdict.of(left_out, clue_weights)
        right = verdict.evidence.folders[:, 0] == truth
        clues, hit_rate = verdict.first_clues(), _steady_mean(right, 0.5)
        odds = np.column_stack([np.ones(len(truth)), weigh("right", right_clues(verdict, hit_rate))])
        correction = fit_odds(odds, right.astype(float), np.array([0.0, 1.0]), FIRMNESS)
        usual = {name: _steady_mean(clues[name], typical) for name, typical in _TYPICAL.items()}
        strangeness = _steady_mean(chance(weigh("stranger", stranger_clues(verdict, usual))), 0.35)
        peers = np.bincount(truth)
        trusted = peers[peers > 1].sum() >= _FEWEST_TO_TRUST and (peers > 1).sum() > 1
        accuracy = float(right.mean()) if trusted else None
        return cls(clue_weights, correction, hit_rate, usual, strangeness, accuracy, bool(trusted))

    @classmethod
    def general(cls) -> Calibration:
        none = np.empty((0, 1), np.intp)
        return cls.of(Evidence(none, np.empty((0, 1, len(CLUES))), none, none > 0), none[:, 0])

    def chance_right(self, verdict: Verdict) -> Floats:
        """(n_items,), given that the item belongs in some folder."""
        offset, slope = self.correction
        return chance(offset + slope * weigh("right", right_clues(verdict, self.hit_rate)))

    def stranger_odds(self, verdict: Verdict) -> Floats:
        """(n_items,): the log odds of belonging in no folder, were half of all items such strangers."""
        return weigh("stranger", stranger_clues(verdict, self.usual))

    def stranger_share(self, odds: Floats) -> float:
        """How much of a pile is strangers, by how much stranger it looks than the left-out filed items."""
        excess = (chance(odds) - self.usual_strangeness) / max(0.75 - self.usual_strangeness, 0.2)
        return float(np.clip(_steady_mean(excess, _USUAL_STRANGER_SHARE), _LEAST_STRANGER_SHARE, 0.95))

    def blindness(self, n_words: Ints) -> Floats:
        """The chance of a stranger that no clue betrays, as it has few words or words tell little here."""
        chances: Floats = 0.22 * max(0.68 - self.hit_rate, 0) + 0.006 * np.maximum(8 - n_words, 0)
        return chances


_TYPICAL = {"ridge": 0.3, "centroid": 0.3, "nearest": 0.3}


def right_clues(verdict: Verdict, hit_rate: float) -> dict[str, Floats | float]:
    return verdict.first_clues() | {
        "hit_rate": hit_rate,
        "share_by_hit_rate": hit_rate * log_odds(verdict.shares[:, 0]),
    }


def stranger_clues(verdict: Verdict, usual: dict[str, float]) -> dict[str, Floats | float]:
    return verdict.first_clues() | {f"usual_{name}": value for name, value in usual.items()}


def _steady_mean(values: Floats | float, typical: float) -> float:
    """The mean, as if there were ten typical values besides."""
    return float((np.sum(values) + 10 * typical) / (np.size(values) + 10))
