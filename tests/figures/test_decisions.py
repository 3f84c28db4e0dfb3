import math

import numpy as np
import pytest

from semcat_core import Run
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.spec import RunSpec
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions
from semcat_core.figures.word.decisions import Weighing
from semcat_core.learners.bayescat.hindsight import recount
from semcat_core.learners.bayescat.settings import FilterSettings
from tests.streams import planted_run

FILTER = "particle-filter"


@pytest.fixture(scope="module")
def view():
    return View(planted_run(learners=[FilterSettings(particles=40, categories=12)]), 300)


@pytest.mark.parametrize("document", [2, 17, 150, 300])
def test_the_parts_add_up_to_the_filters_own_log_odds(view, document):
    weighing = Weighing.at_the_time(view, FILTER, document)
    ours = weighing.probability(weighing.decision.chosen)
    for alternative in weighing.alternatives:
        lead = decisions.reasons(weighing, alternative)["Difference"].sum()
        assert lead == pytest.approx(math.log(ours / weighing.probability(alternative)), abs=1e-9)
        assert decisions.reasons_chart(weighing, alternative).data[0].x[-1] == pytest.approx(lead)


@pytest.mark.parametrize("document", [1, 2, 17, 150, 300])
def test_counting_afresh_gives_what_the_filter_computed(view, document):
    own = Weighing.latest(view.at(document), FILTER).decision
    fresh = Weighing.in_hindsight(view.at(document), FILTER, document).decision
    assert (fresh.chosen, fresh.new) == (own.chosen, own.new)
    np.testing.assert_array_equal(fresh.candidates, own.candidates)
    np.testing.assert_allclose(fresh.probabilities, own.probabilities, rtol=1e-9)


def test_the_choice_at_the_time_and_the_survivors_are_told_apart(view):
    shown, kept = view.run.tracks[FILTER].history.choices, view.snapshot(FILTER).assignments
    index = int(np.flatnonzero(shown != kept)[0])
    assert Weighing.at_the_time(view, FILTER, index + 1).decision.chosen == shown[index]
    assert Weighing.in_hindsight(view, FILTER, index + 1).decision.chosen == kept[index]


def test_a_case_worked_by_hand():
    documents = Documents.from_words([("dog", ["fur"]), ("bus", ["road"]), ("dog", ["fur"])])
    settings = FilterSettings(categories=2, alpha=1, beta=1, gamma=1)
    decision, counts = recount(documents, settings, np.array([0, 1, 0]), 2)
    # Category 0: 2/4 · 2/3 · 2/3. Category 1: 2/4 · 1/3 · 1/3.
    np.testing.assert_allclose(decision.probabilities, [0.8, 0.2])
    assert counts.tolist() == [[1, 1, 1], [1, 0, 0]]


def test_a_document_alone_in_its_category_counts_as_having_opened_it():
    documents = Documents.from_words([("dog", ["fur"]), ("bus", ["road"])])
    decision, _ = recount(documents, FilterSettings(categories=5), np.array([0, 3]), 1)
    assert (decision.chosen, decision.new, decision.candidates.tolist()) == (3, 3, [0, 3])


def test_the_verdict_names_the_word_that_decided():
    stream = [("dog", ["fur", "tail"]), ("bus", ["road", "wheel"])] * 20 + [("cat", ["fur"] * 2)]
    run = Run(
        RunSpec(learners=[{"model": "greedy", "categories": 2}]),
        dataset=Dataset(Documents.from_words(stream)),
    )
    weighing = Weighing.at_the_time(View(run, 41), "greedy", 41)
    assert weighing.decision.chosen == 0
    assert "Most for #0: fur." in decisions.verdict(weighing, 1).text


def test_a_word_that_neither_category_has_seen_is_called_smoothing():
    stream = [("dog", ["fur", "tail"])] * 30 + [("bus", ["road"])] * 2 + [("dog", ["fur", "zinc"])]
    run = Run(
        RunSpec(learners=[{"model": "greedy", "categories": 2}]),
        dataset=Dataset(Documents.from_words(stream)),
    )
    weighing = Weighing.at_the_time(View(run, 33), "greedy", 33)
    table = decisions.reasons(weighing, 1)
    assert table.iloc[-1][["Part", "Count, #0", "Count, #1"]].tolist() == ["Smoothing", 0, 0]
    said = decisions.verdict(weighing, 1).text
    assert "Most for #1" not in said
    assert f"adds {-table['Difference'].iloc[-1]:.2f} for #1: it had never seen zinc" in said
