"""The stored result is what `semcat compare --paper` gives today."""

import pytest

from semcat_core.corpus.dataset import load_dataset
from semcat_core.experiments.cells import run_cell
from semcat_core.experiments.design import paper_design
from semcat_core.experiments.results import STORED, Results

RENEW = "run `semcat compare --paper --out DIR`, and copy DIR/experiment.json.xz over it"


def test_it_is_the_whole_of_the_papers_experiment():
    stored = Results.load(STORED)
    assert stored.design == paper_design(), RENEW
    assert len(stored.finished) == 40


def test_one_of_its_cells_comes_out_the_same_afresh():
    """The filter's, whose draws are from integer hashes and double precision without fastmath.

    Another processor's last bit would have to fall exactly on a draw to change one.
    """
    cell, stored = Results.load(STORED).finished[12]
    assert cell.name == "particle-filter, shuffled order, seed 3"
    fresh = run_cell(cell.spec, load_dataset(cell.spec.data), split_seed=0)
    assert fresh.labels == stored.labels, RENEW
    for part in ("all", "development", "test"):
        assert fresh.scores[part] == pytest.approx(stored.scores[part], rel=1e-6), RENEW
        assert fresh.curves[part]["ami"] == pytest.approx(stored.curves[part]["ami"], abs=2e-4)
