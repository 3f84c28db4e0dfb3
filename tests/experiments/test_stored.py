"""The stored experiments are what their designs give today."""

import pytest

from semcat_core.corpus.dataset import load_dataset
from semcat_core.experiments.cells import run_cell
from semcat_core.experiments.design import development_design, stored_design
from semcat_core.experiments.results import STORED, STORED_DEVELOPMENT, Results

RENEW = "run `python -m scripts.store_experiments`"


def test_they_are_the_whole_of_their_experiments():
    stored = Results.load(STORED)
    assert stored.design == stored_design(), RENEW
    assert len(stored.finished) == 60
    study, design = Results.load(STORED_DEVELOPMENT), development_design()
    assert [cell for cell, _ in study.finished] == design.cells(), RENEW
    cell, outcome = study.finished[0]
    assert run_cell(cell.spec, load_dataset(design.base.data), None).labels == outcome.labels, RENEW


def test_one_of_its_cells_comes_out_the_same_afresh():
    """The filter's, whose draws are from integer hashes and double precision without fastmath.

    Another processor's last bit would have to fall exactly on a draw to change one.
    """
    cell, stored = Results.load(STORED).finished[18]
    assert cell.name == "particle-filter, shuffled order, seed 3"
    fresh = run_cell(cell.spec, load_dataset(cell.spec.data), split_seed=0)
    assert fresh.labels == stored.labels, RENEW
    for part in ("all", "development", "test"):
        assert fresh.scores[part] == pytest.approx(stored.scores[part], rel=1e-6), RENEW
        assert fresh.curves[part]["ami"] == pytest.approx(stored.curves[part]["ami"], abs=2e-4)
