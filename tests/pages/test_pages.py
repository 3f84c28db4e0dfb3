"""Every page and section that follows the timeline, in the states that tend to break them."""

import uuid

import pytest
from streamlit.testing.v1 import AppTest

from semcat_core import Run
from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.names import NOTE
from semcat_core.engine.spec import RunSpec
from semcat_core.storage import DASHBOARD
from semcat_core.ui.learn import sections
from semcat_core.ui.widgets import elements, glossary
from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store
from tests.streams import planted_files

SECTIONS = {
    "Learn": ["Watch", "Why this category?", "Particles", "Scores"],
    "Categories": ["Cards", "Table", "Against gold", "Map", "Sizes", "Flow"],
    "Word": ["History", "Documents"],
    "Ask": ["Wug test", "Expects", "Probes", "What if", "Side by side"],
}
END = 60
AWKWARD = ["![](x)", "<b>", "$x$", "50%_&", "=1+1"]


def opened(name, spec, at, **parameters):
    visitor = uuid.uuid4().hex
    (script,) = DASHBOARD.glob(f"pages/*_{name}.py")
    page = AppTest.from_file(str(script), default_timeout=120)
    page.session_state["visitor"] = visitor
    page.query_params.update(parameters, run=run_records.start(Store(visitor), spec, at, {}))
    return checked(page.run())


def checked(page):
    assert not page.exception, page.exception[0].stack_trace
    assert 'role="alert"' not in shown(page)
    return page


def shown(page):
    return " ".join(element.proto.body for element in page.get("html"))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return planted_files(tmp_path_factory.mktemp("planted"), END)


@pytest.mark.parametrize("name", SECTIONS)
@pytest.mark.parametrize(
    ("learner", "at"),
    [
        ({"model": "particle-filter"}, 0),
        ({"model": "particle-filter"}, 1),
        ({"model": "particle-filter", "categories": 1}, END),
        ({"model": "particle-filter", "particles": 2, "revisits": 5}, 30),
        ({"model": "whispers"}, 1),
        ({"model": "concepts"}, 30),
        ({"model": "greedy"}, 30),
        ({"model": "gibbs", "sweeps": 3}, 30),
        ({"model": "gibbs", "sweeps": 3}, END),
        ({"model": "lda", "sweeps": 3}, END),
    ],
    ids=str,
)
def test_every_section_draws(data, name, learner, at):
    spec = RunSpec(data=data, learners=[learner])
    for section in SECTIONS[name]:
        page = opened(name, spec, at, tab=section, category="0", document="1")
        assert page.session_state["position"] == at


@pytest.mark.parametrize("name", SECTIONS)
def test_without_a_gold_standard_and_with_awkward_words(tmp_path, name):
    lines = [f"{word}\t{' '.join(AWKWARD[:place])}\n" for place, word in enumerate(AWKWARD)]
    (tmp_path / "odd.tsv").write_text("".join(lines * 3))
    spec = RunSpec(data=DataSpec(stimuli=tmp_path / "odd.tsv"))
    for section in SECTIONS[name]:
        page = opened(name, spec, 15, tab=section, word="<b>")
        assert "><b><" not in shown(page).replace('"><b><span', "").replace('"><b></b>', "")
        assert not any("![](x)" in element.value for element in page.markdown)


def test_a_changed_setting_starts_another_run_at_the_same_document(data):
    page = opened("Learn", RunSpec(data=data), 20)
    before = page.session_state["run_id"]
    checked(page.number_input(key="learner0-particles").set_value(7).run())
    assert page.session_state["run_id"] != before and page.session_state["position"] == 20
    record = Store(page.session_state["visitor"]).read(page.session_state["run_id"])
    assert record.spec.learners[0].particles == 7


def test_a_setting_past_the_limit_is_refused_and_changes_nothing(data):
    page = opened("Learn", RunSpec(data=data), 20)
    before = page.session_state["run_id"]
    page.number_input(key="learner0-particles").set_value(100_000).run()
    assert "particles × categories may be at most" in shown(page)
    assert page.session_state["run_id"] == before


@pytest.mark.parametrize(
    "preset", ["One particle", "A learner that revises", "The best categories"]
)
def test_presets(data, preset):
    page = opened("Learn", RunSpec(data=data), 20)
    checked(page.selectbox(key="preset").set_value(preset).run())
    assert page.selectbox(key="preset").value == preset
    assert ("that just changed category" in shown(page)) == ("revises" in preset)


def test_a_reports_note_stays_with_its_own_run(data):
    page = opened("Learn", RunSpec(data=data), 20)
    store, names = Store(page.session_state["visitor"]), {NOTE: "Found.", "component": "fur"}
    store.set_names(page.session_state["run_id"], names)
    checked(page.number_input(key="learner0-particles").set_value(7).run())
    assert store.names(store.read(page.session_state["run_id"])) == {"component": "fur"}


def test_identical_particles_count_once_in_a_filter_that_revisits(data):
    spec = RunSpec(
        data=data, learners=[{"model": "particle-filter", "particles": 9, "revisits": 1}]
    )
    distinct = Run(spec).seek(2).scores()["distinct_particles"]
    page = opened("Learn", spec, 2, tab="Particles")
    assert distinct < 9 and f"Distinct particles</span><b>{distinct:.0f}</b>" in shown(page)


def test_scores_show_the_evidence_and_gibbss_trace(data, monkeypatch):
    drawn = {}
    monkeypatch.setattr(
        sections, "chart", lambda figure, key, *_, **__: drawn.update({key: figure})
    )
    spec = RunSpec(data=data, learners=["particle-filter", {"model": "gibbs", "sweeps": 3}])
    page, run = opened("Learn", spec, END, tab="Scores"), Run(spec).seek()
    assert f"{run.scores('particle-filter')['log_evidence']:.3f}" in shown(page)
    assert list(drawn["log-joint-gibbs"].data[0].y) == [*run.snapshot("gibbs").series["log_joint"]]


def test_two_long_jobs_of_one_page_each_get_a_cancel_button(monkeypatch):
    def script():
        from semcat_core.ui.memo import Memo

        memo = Memo(2)
        for job in ("first", "second"):
            memo.get(job, lambda progress: progress(0.5, "At work"))

    monkeypatch.setattr(elements, "_PATIENCE", 0)
    assert not AppTest.from_function(script).run().exception


def test_the_samples_gold_is_called_model_labelled_on_any_corpus():
    assert "model-labelled" in glossary.caveat(DataSpec(corpus="mine.txt"))
    assert glossary.caveat(DataSpec(corpus="mine.txt", gold="mine.csv")) == ""
