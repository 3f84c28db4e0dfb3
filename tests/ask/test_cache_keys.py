"""What the pages cache for one run is never shown for another."""

import gc

from semcat_core import RunSpec
from semcat_core.corpus.dataset import TOY, load_dataset
from semcat_core.engine.shared_run import SharedRun
from semcat_core.ui.widgets import player


def test_a_run_does_not_take_the_key_of_one_that_was_freed(monkeypatch):
    monkeypatch.setattr(player.session, "run_id", lambda: "open")
    spec, dataset, keys = RunSpec(data=TOY), load_dataset(TOY), set()
    for seed in range(20):
        keys.add(player.run_key(SharedRun(spec.changed(seed=seed), dataset)))
        gc.collect(1)
    assert len(keys) == 20
