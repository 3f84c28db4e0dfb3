"""The Compare page's form for an experiment of one's own."""

import streamlit as st
from pydantic import BaseModel, ConfigDict, Field

from semcat_core.engine.orders import ORDERS
from semcat_core.engine.run import Run
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.experiments import jobs
from semcat_core.experiments.design import MAX_CELLS, Design, parse_values
from semcat_core.figures import markup
from semcat_core.figures.compare.summary import describe
from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.registry import MODELS
from semcat_core.ui.compare import job_list, scores
from semcat_core.ui.widgets import elements, forms, player

_VALUES = "Values to try, with commas between them, such as {}. Empty keeps each learner's own."
_VARIED = ("particles", "categories", "neighbours", "alpha", "beta", "gamma")


class _Plan(BaseModel):
    """What the form holds besides learners and orders."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    particles: str = Field("", title="Particles", description=_VALUES.format("1, 10, 500"))
    categories: str = Field("", title="Categories (K)", description=_VALUES.format("40, 100"))
    neighbours: str = Field("", title="Neighbours", description=_VALUES.format("3, 5, 10"))
    alpha: str = Field("", title="α", description=_VALUES.format("0.1, 0.7"))
    beta: str = Field("", title="β", description=_VALUES.format("0.01, 0.1"))
    gamma: str = Field("", title="γ", description=_VALUES.format("0.03, 0.1"))
    seeds: int = Field(
        10,
        ge=1,
        le=MAX_CELLS,
        title="Seeds",
        description="How many times each combination is run. Seeds count up from the open run's.",
    )
    order_seed: int | None = Field(
        None,
        ge=0,
        lt=2**32,
        title="Seed of the order",
        json_schema_extra={"placeholder": "the open run's"},
        description="Fixes the shuffle and the sequence of blocks, apart from the learners' seeds.",
    )
    reshuffle: bool = Field(
        False,
        title="A new order for each seed",
        description="Off, all seeds read the very same sequence. On, each has its own shuffle.",
    )
    split: bool = Field(
        True,
        title="Development and test parts",
        description="Also score 70% and 30% of each gold category apart, so that settings can be "
        "tuned on one part and reported on the other.",
    )


def form() -> None:
    """Cross learners, settings, orders and seeds, on the open run's data."""
    run = player.load_run()
    learners, has_gold = _learners(run), run.scorer.has_gold
    left, right = st.columns(2)
    with left:
        titles = scores.several(
            "Learners",
            "models",
            list(learners),
            list(learners)[: len(run.labels)],
            help="The open run's learners keep the settings that they have on the Learn page.",
        )
    with right:
        orders = scores.several(
            "Orders",
            "orders",
            ORDERS if has_gold else ORDERS[:2],
            [run.spec.order],
            help=RunSpec.model_fields["order"].description,
        )
    elements.text("Settings to vary. Every value is crossed with all the others.", muted=True)
    for column, name in zip(st.columns(len(_VARIED)), _VARIED, strict=True):
        with column:
            forms.addressed(_Plan(), "plan", [name])
    rest = [["seeds"], ["order_seed"], ["reshuffle", *["split"] * has_gold]]
    for column, names in zip(st.columns(3, vertical_alignment="bottom"), rest, strict=True):
        with column:
            plan = forms.addressed(_Plan(), "plan", names)
    summary = st.container()
    is_wanted = st.button("Run this experiment", icon=":material/science:", type="primary")
    try:
        design = _design(run, [learners[title] for title in titles], orders, plan)
        with summary:
            count = f"{describe(design)}. {len(design.cells()):,} runs of {len(run):,} documents."
            elements.text(markup.joined([count, markup.link("Change the data", "Data")], " "))
        if is_wanted:
            job_list.submit(design, _first_section(design))
        with st.expander("The same as a command", icon=":material/terminal:"):
            st.code(design.as_command(), "bash", wrap_lines=True)
    except InputError as error:
        with summary:
            elements.notice(str(error), "error")
    _open_file()


def _learners(run: Run) -> dict[str, LearnerSettings]:
    """The run's learners and then the other models, by title."""
    own = {run.spec.title(label): settings for label, settings in run.spec.labelled.items()}
    others = {kind.title: kind() for kind in MODELS.values() if kind.title not in own}
    return dict(own | others)


def _design(run: Run, learners: list[LearnerSettings], orders: list[str], plan: _Plan) -> Design:
    if not (learners and orders):
        raise InputError("Choose at least one learner and one order.")
    typed = {name: getattr(plan, name) for name in _VARIED}
    vary = {name: values for name in typed if (values := parse_values(name, typed[name]))}
    order_seed = run.spec.order_seed if plan.order_seed is None else plan.order_seed
    return Design.of(
        run.spec.changed(learners=learners, order_seed=order_seed),
        vary=vary,
        orders=orders,
        seeds=plan.seeds,
        reshuffle=plan.reshuffle,
        split=plan.split and run.scorer.has_gold,
    )


def _first_section(design: Design) -> str:
    if len(design.every_order) > 1:
        return "Order"
    return "Tuning" if design.vary and design.split else "Scores"


def _open_file() -> None:
    with st.expander("Open an experiment that was run elsewhere", icon=":material/upload:"):
        path = elements.upload(
            "experiment.json.xz",
            "experiment-file",
            help="`semcat compare` writes this file, on one computer or on a cluster.",
        )
        if path:
            job_list.show(jobs.add_results(job_list.folder(), path), "Scores")
