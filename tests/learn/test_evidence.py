"""The fast evidence against obvious slow versions."""

import numpy as np
import pytest
from msgspec.structs import replace

from arbormark.learn.corpus import Corpus
from arbormark.learn.evidence import CLUES
from arbormark.learn.examples import LOOSE_MEANING, Examples
from arbormark.learn.logit import chance, fit_odds
from arbormark.learn.profile import Lessons
from arbormark.learn.ridge import PENALTY, Ridge
from arbormark.pile import divide
from arbormark.progress import Progress
from arbormark.workspace import read
from arbormark_resources import SAMPLE
from tests.benchmarks.scoring import embedder


@pytest.fixture(scope="module")
def corpus():
    return Corpus.of(divide(read(SAMPLE).tree), {}, embedder(), Progress())


def lessons_from(corpus, filed, late=(), most=4000):
    examples = Examples.none(corpus.views)
    examples = examples.adding(
        filed, corpus.views_of(filed), corpus.hierarchy.ids[1:], corpus.names[1:], most
    )
    ridge = Ridge.fit(examples)
    for start in range(0, len(late), 7):
        batch = late[start : start + 7]
        ridge = ridge.admitting(ridge.examples.adding(batch, corpus.views_of(batch), [], corpus.names[:0]))
    return Lessons(ridge, corpus.hierarchy, [*filed, *late])


@pytest.mark.parametrize("rough", [False, True])
def test_a_text_that_comes_later_is_spelled_as_it_would_have_been_at_first(rough):
    corpus = Corpus.of(divide(read(SAMPLE).tree), {}, None, Progress(), rough=rough)
    assert corpus.encode(corpus.texts[:5]).grams.toarray() == pytest.approx(corpus.views.grams[:5].toarray())


def by_folder(evidence, row=0):
    return {
        folder: pytest.approx(clues, abs=2e-4)
        for folder, clues in zip(
            evidence.folders[row, :3].tolist(), evidence.clues[row].tolist(), strict=False
        )
    }


def plain(evidence, row=0):
    return dict(zip(evidence.folders[row, :3].tolist(), evidence.clues[row].tolist(), strict=False))


def kernel(one, other):
    cosines = one.meaning @ other.meaning.T
    return one.joined().products(other.joined()) + one.weights[-1] * cosines * (cosines - LOOSE_MEANING)


def distinct(items):
    return list({item.url: item for item in items}.values())


def test_scores_are_those_of_kernel_ridge_regression(corpus, monkeypatch):
    monkeypatch.setattr("arbormark.learn.ridge._BLOCK", 16)
    filed, pile = distinct(corpus.division.filed), corpus.division.pile
    taught, asked = corpus.views_of(filed) + corpus.names[1:], corpus.views_of(pile)
    targets = np.eye(len(corpus.hierarchy))[
        [*corpus.hierarchy.labels(filed), *range(1, len(corpus.hierarchy))]
    ]
    expected = kernel(asked, taught) @ np.linalg.solve(
        kernel(taught, taught) + PENALTY * np.eye(len(taught)), targets
    )
    evidence = lessons_from(corpus, filed).evidence(pile, asked)
    scores = evidence.clues[:, :, CLUES.index("ridge")]
    assert scores == pytest.approx(
        np.take_along_axis(expected, evidence.folders, axis=1).clip(max=0.9), abs=1e-4
    )


@pytest.mark.parametrize("row", [0, 17, 60, 101])
def test_leaving_an_item_out_equals_never_having_filed_it_or_its_copy(corpus, row):
    filed = distinct(corpus.division.filed)
    item, others = filed[row], filed[:row] + filed[row + 1 :]
    copy, views = replace(item, id=10**6, parent=filed[row - 30].parent), corpus.views_of([item])
    left_out = lessons_from(corpus, [*filed, copy]).evidence_left_out(
        [item], views, np.array([-1]), lambda: None
    )
    assert plain(left_out) == by_folder(lessons_from(corpus, others).evidence([item], views))


def test_latecomers_teach_as_if_they_had_been_there(corpus):
    filed, pile = distinct(corpus.division.filed), corpus.division.pile
    late = lessons_from(corpus, filed[::2], filed[1::2]).evidence(pile, corpus.views_of(pile))
    early = lessons_from(corpus, filed).evidence(pile, corpus.views_of(pile))
    for row in range(8):
        assert plain(late, row) == by_folder(early, row)


@pytest.mark.parametrize("row", [0, 17, 60, 101])
def test_among_latecomers_an_item_is_left_out_as_among_the_fitted(corpus, row):
    filed = distinct(corpus.division.filed)
    asked = [filed[row]], corpus.views_of([filed[row]]), np.array([-1]), lambda: None
    late = lessons_from(corpus, filed[::2], filed[1::2]).evidence_left_out(*asked)
    assert plain(late) == by_folder(lessons_from(corpus, filed).evidence_left_out(*asked))


@pytest.mark.parametrize("moves_a_filed_item", [False, True])
def test_lessons_that_follow_others_equal_those_made_afresh(corpus, moves_a_filed_item):
    filed, pile = distinct(corpus.division.filed), corpus.division.pile
    before, late = lessons_from(corpus, filed), [replace(pile[0], parent=filed[0].parent)]
    ridge = lessons_from(corpus, filed, late).ridge
    if moves_a_filed_item:
        filed[0] = replace(filed[0], parent=filed[-1].parent)
    state, asked = (ridge, corpus.hierarchy, filed + late), (pile, corpus.views_of(pile))
    following, afresh = before.succeeded_by(*state).evidence(*asked), Lessons(*state).evidence(*asked)
    assert following.clues == pytest.approx(afresh.clues, abs=1e-5)
    assert following.clues != pytest.approx(before.evidence(*asked).clues, abs=1e-5)


def test_pooled_examples_still_know_their_left_out_items(corpus):
    def accuracy(most):
        lessons = lessons_from(corpus, corpus.division.filed, most=most)
        evidence, truth = lessons.trial(corpus.views_of(lessons.filed))
        return len(lessons.ridge.examples), (evidence.folders[:, 0] == truth).mean()

    (n_exact, exact), (n_pooled, pooled) = accuracy(4000), accuracy(1)
    assert n_pooled < n_exact / 3
    assert pooled == pytest.approx(exact, abs=0.1)


def test_logistic_regression_finds_its_weights_and_keeps_to_its_prior():
    rng = np.random.default_rng(0)
    clues, weights = rng.normal(size=(20_000, 3)), np.array([2.0, -1.0, 0.0])
    happened = (rng.random(len(clues)) < chance(clues @ weights)).astype(float)
    assert fit_odds(clues, happened, np.zeros(3), 1) == pytest.approx(weights, abs=0.08)
    assert fit_odds(clues[:5], happened[:5], np.ones(3), 300) == pytest.approx(np.ones(3), abs=0.3)
