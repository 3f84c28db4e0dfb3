"""A run's figures and its display, as a notebook asks for them."""

import pandas as pd
import plotly.graph_objects as go
import pytest

from semcat_core import DataSpec, InputError, Run, RunSpec, figure_table
from tests.streams import planted

LEARNERS = [
    {"model": "particle-filter", "particles": 9},
    "whispers",
    {"model": "gibbs", "sweeps": 7},
]


@pytest.fixture(scope="module")
def run():
    return Run(RunSpec(learners=LEARNERS), dataset=planted(200)).seek()


@pytest.mark.parametrize("method", [name for name in dir(Run) if name.startswith("plot_")])
def test_every_figure_finds_a_learner_that_can_give_it(run, method):
    word, number = run.categories()[["word", "category"]].iloc[0]
    arguments = {"plot_word": [word], "plot_members": [number], "plot_features": [number]}
    arguments |= {"plot_answer": ["af0 af1", "wug"], "plot_expected": [word]}
    if method == "plot_predictions":
        trials = pd.DataFrame({"item": [*"abab"], "size": [1, 2, 1, 2], "label": [*"xyxy"]})
        run = Run(RunSpec(data=DataSpec(features=trials), learners=["rational"])).seek()
    figure = getattr(run, method)(*arguments.get(method, ()))
    assert isinstance(figure, go.Figure) and figure.data and len(figure_table(figure))


def test_a_figure_shows_the_runs_own_numbers(run):
    assert run.plot_curve("pc_f1").data[0].y[-1] == run.scores()["pc_f1"]
    assert list(run.plot_sweeps().data[0].y) == run.snapshot("gibbs").series["log_joint"].tolist()
    assert sum(run.plot_flow("gibbs", source="whispers").data[0].link.value) == 24
    assert run.plot_reasons(50, "gibbs").data


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda run: run.plot_curve("f2"), "no score 'f2', only clusters"),
        (lambda run: run.plot_graph("gibbs"), "gibbs has no graph"),
        (lambda run: run.plot_map("nobody"), "no learner 'nobody'"),
        (lambda run: run.plot_word("wug"), "not a target"),
        (lambda run: run.plot_choice(201), "1 to 200 have been read"),
        (lambda run: run.plot_flow("gibbs", since=9), "no categories at document 9"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(run, ask, message):
    with pytest.raises(InputError, match=message):
        ask(run)


def test_the_users_words_stay_text_in_a_notebook():
    stimuli = [("<b>dog", ["bark"]), ("cat", ["purr"])]
    run = Run(RunSpec(data=DataSpec(stimuli=stimuli), learners=["greedy"])).seek()
    for shown in (run, run.snapshot()):
        assert "&lt;b&gt;dog" in shown._repr_html_() and "<b>dog" not in shown._repr_html_()
    assert (
        repr(run.snapshot(position=1)) == "<Snapshot at document 1: 1 of 2 targets in 1 categories>"
    )
