import json

import pytest

from semcat_core import InputError, RunSpec
from semcat_core.corpus.dataset import TOY
from semcat_core.engine.addresses import from_address, to_address
from semcat_core.engine.presets import PRESETS
from semcat_core.storage import SAMPLES


@pytest.mark.parametrize("preset", PRESETS.values())
@pytest.mark.parametrize("data", [TOY, {"windows": {"window": 2, "stop_words": ["é", "的"]}}])
def test_a_run_on_the_samples_survives_its_address(preset, data):
    spec = RunSpec(data=data, learners=preset.learners, seed=5)
    assert from_address(to_address(spec)) == spec
    assert SAMPLES.name not in to_address(spec)


def test_own_files_and_long_lists_stay_out_of_the_address(spec):
    assert to_address(spec) is None
    assert to_address(RunSpec(data={"windows": {"stop_words": ["word"] * 1000}})) is None


@pytest.mark.parametrize("field", ["corpus", "stimuli", "gold", "targets"])
def test_an_address_cannot_name_other_files(spec, field):
    for path in (str(spec.data.gold), "../pyproject.toml", "", "\x00"):
        with pytest.raises(InputError, match="bundled samples only"):
            from_address(json.dumps({"data": {field: path}}))
