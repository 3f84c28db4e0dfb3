"""The Compare page, without a browser."""

import uuid

import pytest
from streamlit.testing.v1 import AppTest

from semcat_core import RunSpec
from semcat_core.experiments import jobs
from semcat_core.experiments.design import Design
from semcat_core.experiments.runner import run_experiment
from semcat_core.storage import DASHBOARD
from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store
from tests.experiments.test_formats import FILE
from tests.streams import planted_files

SECTIONS = ["Scores", "Curves", "Differences", "Tuning", "Stability", "Order"]


@pytest.fixture
def visitor():
    return uuid.uuid4().hex


@pytest.fixture
def spec(tmp_path):
    return RunSpec(data=planted_files(tmp_path, 40), learners=["greedy"])


def opened(visitor, spec, **parameters):
    page = AppTest.from_file(str(DASHBOARD / "pages/8_Compare.py"), default_timeout=120)
    page.session_state["visitor"] = visitor
    page.query_params.update(parameters, run=run_records.start(Store(visitor), spec, 0, {}))
    return page.run()


def text(page):
    assert not page.exception, page.exception[0].stack_trace
    shown = " ".join(element.proto.body for element in page.get("html"))
    assert 'role="alert"' not in shown, shown
    return shown


def add(visitor, design, folder):
    run_experiment(design, jobs=1).save(folder / "e.json.xz")
    return jobs.add_results(Store(visitor).jobs_folder, folder / "e.json.xz")


@pytest.mark.parametrize("section", SECTIONS)
def test_an_experiment_of_format_1_shows_with_its_settings_and_command(visitor, spec, section):
    jobs.add_results(Store(visitor).jobs_folder, FILE)
    page = opened(visitor, spec, tab=section)
    assert "particles 1/5" in text(page)
    assert "--vary particles=1,5" in page.code[0].value


@pytest.mark.parametrize("section", SECTIONS)
def test_one_seed_without_a_gold_standard_claims_no_stability(visitor, spec, tmp_path, section):
    base = RunSpec(data={"stimuli": spec.data.stimuli}, learners=["greedy", "gibbs"])
    add(visitor, Design(base=base, seeds=1), tmp_path)
    shown = text(opened(visitor, spec, tab=section))
    assert "<td>100%" not in shown
    assert ("finished only one" in shown) == (section == "Stability")


def test_a_link_to_a_missing_experiment_says_so_and_shows_no_other(visitor, spec):
    shown = text(opened(visitor, spec, experiment="0123456789ab"))
    assert "not among yours" in shown
    assert "Table 1" not in shown


def test_the_form_varies_whichever_settings_its_learners_have(visitor, spec):
    plan = '{"strength": "1, 2", "seeds": 3}'
    page = opened(
        visitor, spec.changed(learners=["word-mixture"]), tab="Design your own", plan=plan
    )
    assert "6 runs of 40 documents" in text(page)
    assert "Particles" not in [box.label for box in page.text_input]
