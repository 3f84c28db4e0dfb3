"""The Compare page's form for an experiment of one's own."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_args

import streamlit as st
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.fields import FieldInfo

from semcat_core.corpus.columns import columns
from semcat_core.engine.orders import possible_orders
from semcat_core.engine.presets import fixed_learner
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.experiments import jobs
from semcat_core.experiments.design import MAX_CELLS, Design, parse_values
from semcat_core.figures import markup
from semcat_core.figures.compare.summary import describe
from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.registry import MODELS
from semcat_core.ui.compare import job_list
from semcat_core.ui.widgets import elements, forms, player, uploads

_VALUES = "Give the values to try, with commas between them. Empty keeps each learner's own."
_BOXES_IN_A_ROW = 6
_FIXED, _SEEDS = "fixed-learner", "seeds"


class _Plan(BaseModel):
    """What the form holds besides learners, orders and the values of settings."""

    model_config = ConfigDict(frozen=True, extra="forbid")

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
        True,
        title="A new order for each seed",
        description="On, each seed has its own shuffle. Off, all read the very same sequence.",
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
        titles = elements.choices(
            "Learners",
            "models",
            list(learners),
            list(learners)[: len(run.labels)],
            help="The open run's learners keep the settings that they have on the Learn page.",
        )
    with right:
        orders = elements.choices(
            "Orders",
            "orders",
            possible_orders(run.documents, run.dataset.gold),
            [run.spec.order],
            help=RunSpec.model_fields["order"].description,
        )
    chosen, blank = [learners[title] for title in titles], _plan_class(tuple(MODELS.values()))()
    chosen += _fixed_learners(run)
    varied = list(_variable(map(type, chosen)))
    if varied:
        elements.text("Settings to vary. Every value is crossed with all the others.", muted=True)
    for start in range(0, len(varied), _BOXES_IN_A_ROW):
        for column, name in zip(st.columns(_BOXES_IN_A_ROW), varied[start:], strict=False):
            with column:
                forms.addressed(blank, "plan", [name])
    rest = [["seeds"], ["order_seed"], ["reshuffle", "split"] if has_gold else ["reshuffle"]]
    for column, names in zip(st.columns(3, vertical_alignment="bottom"), rest, strict=True):
        with column:
            plan = forms.addressed(blank, "plan", names)
    over = _over(run)
    if run.spec.fork:
        elements.notice("The open run is a fork. The experiment is on its original's documents.")
    summary = st.container()
    is_wanted = st.button("Run this experiment", icon=":material/science:", type="primary")
    try:
        design = _design(run, chosen, orders, plan).changed(over=over).for_data(run.dataset)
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


def _over(run: SharedRun) -> str | None:
    """The column of the corpus whose values take the place of the seeds, if one is chosen."""
    names = list(columns(run.dataset.corpus)) if run.dataset.corpus else []
    if len(names) < 2:  # Every corpus has its titles.
        return None
    chosen = elements.choice(
        "Repeat over",
        "over",
        [_SEEDS, *names],
        format_func=lambda name: name if name == _SEEDS else f"each {name}",
        width=260,
        help="With a column such as child, each child's texts are read by a run of their own.",
    )
    return None if chosen == _SEEDS else chosen


def _learners(run: SharedRun) -> dict[str, LearnerSettings]:
    """The run's learners and then the other models, by title."""
    own = {run.spec.title(label): settings for label, settings in run.spec.labelled.items()}
    others = {
        kind.title: kind(model=model) for model, kind in MODELS.items() if kind.title not in own
    }
    return dict(own | others)


def _fixed_learners(run: SharedRun) -> list[LearnerSettings]:
    """The visitor's own categories as a learner, or else a box in which to give them."""
    path = uploads.kept_file(_FIXED)
    if path is None:
        with st.expander("Add categories of your own", icon=":material/upload:"):
            uploads.ask(
                _FIXED,
                "A table of words and categories",
                lambda path: fixed_learner(path, run.dataset),
                help="They are scored as if a learner had found them.",
            )
        return []
    found: list[LearnerSettings] = []
    try:
        found.append(learner := fixed_learner(path, run.dataset))
        coverage = learner.coverage(run.dataset.documents)
        elements.text(f"Your own categories are in the comparison. {coverage}")
    except InputError as error:  # It was given for other data.
        elements.notice(f"{error}. It is left out.", "warning")
    elements.action("Remove your categories", uploads.keep_file, _FIXED, None)
    return found


def _variable(kinds: Iterable[type[LearnerSettings]]) -> dict[str, FieldInfo]:
    """The numeric settings of these models, by name."""
    found: dict[str, FieldInfo] = {}
    for kind in kinds:
        for name, field in kind.model_fields.items():
            is_number = {int, float} & {field.annotation, *get_args(field.annotation)}
            if is_number and name not in LearnerSettings.model_fields | _Plan.model_fields:
                found.setdefault(name, field)
    return found


@cache
def _plan_class(kinds: tuple[type[LearnerSettings], ...]) -> type[_Plan]:
    """The plan, with a text field for the values of each numeric setting."""
    boxes: dict[str, Any] = {
        name: (
            str,
            Field(
                "", title=field.title or name, description=f"{field.description or ''} {_VALUES}"
            ),
        )
        for name, field in _variable(kinds).items()
    }
    return create_model("Plan", __base__=_Plan, **boxes)


def _design(
    run: SharedRun, learners: list[LearnerSettings], orders: list[str], plan: _Plan
) -> Design:
    if not (learners and orders):
        raise InputError("Choose at least one learner and one order.")
    typed = {name: getattr(plan, name) for name in _variable(map(type, learners))}
    vary = {name: values for name in typed if (values := parse_values(name, typed[name]))}
    order_seed = run.spec.order_seed if plan.order_seed is None else plan.order_seed
    return Design.of(
        run.spec.unforked().changed(learners=learners, order_seed=order_seed),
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
        uploads.box(
            "experiment.json.xz",
            "experiment-file",
            lambda path: job_list.show(jobs.add_results(job_list.folder(), path), "Scores"),
            help="`semcat compare` writes this file, on one computer or on a cluster.",
        )
