"""The Compare page's sections on stability: across seeds, and across orders."""

import streamlit as st

from semcat_core.errors import InputError
from semcat_core.experiments import analysis
from semcat_core.experiments.design import order_design
from semcat_core.experiments.parts import ALL
from semcat_core.experiments.results import Results
from semcat_core.figures.compare import charts, stability
from semcat_core.figures.compare.summary import condition_titles
from semcat_core.metrics.stability import FEWEST_SEEDS
from semcat_core.ui import session
from semcat_core.ui.compare import job_list, scores
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, player
from semcat_core.ui.widgets.chart import chart

_agreements = Memo(4)


def seeds(results: Results) -> None:
    """Which words stay together from one seed to the next."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        arm = scores.arm_choice(results, "Learner", "The runs that are compared with each other.")
    try:
        runs, consensus = len(results.labels(*arm)), analysis.consensus(results, arm)
    except InputError as error:
        elements.notice(str(error))
        return
    groups = stability.real_groups(consensus)
    names = [f"{n}: {', '.join(consensus.words[each[:3]])}" for n, each in enumerate(groups, 1)]
    with row:
        group = elements.choice(
            "Words",
            "group",
            range(len(groups) + 1),
            format_func=["All", *names].__getitem__,
            width=260,
            help="All of them, or one group with the words that most often join it.",
        )
        grouped = f"{sum(map(len, groups)):,} of {len(consensus.words):,}"
        elements.stats({"Seeds": runs, "Groups": len(groups), "Words in a group": grouped})
    if len(consensus.words) < len(results.words):
        elements.text(f"These are the most mentioned of {len(results.words):,} words.", muted=True)
    left, right = st.columns([3, 2])
    with left:
        figure = stability.consensus_figure(consensus, group)
        chart(figure, "consensus", "How often two words share a category", revision=(arm, group))
    with right:
        table = stability.group_table(consensus)
        scores.show_table(table, "stable-groups", f"Together in most of {runs} seeds", height=480)


def orders(results: Results) -> None:
    """Whether runs agree less across orders than across seeds."""
    design = results.design
    if len(design.every_order) < 2:
        _offer()
        return
    if design.over:
        elements.notice(f"Each {design.over} has its own texts. Contrasts compares the orders.")
        return
    # The results are held with their tables, so that their id cannot pass to others.
    _, tables = _agreements.get(
        id(results), lambda progress: (results, analysis.agreements(results, progress))
    )
    if not tables:
        elements.notice(
            f"Comparing orders needs {FEWEST_SEEDS} seeds that finished in every order."
        )
        return
    scores.show_table(stability.order_table(design, tables), "order-effect", "The answer")
    if names := stability.order_free(design):
        elements.text(
            f"Expect no effect for {', '.join(names)}: a batch learner looks at all the "
            "documents at once.",
            muted=True,
        )
    if design.reshuffle:
        elements.notice(
            "Each seed had a shuffle of its own, so “same order” means the same kind of order here."
        )
    title = "Does order change the categories? If so, different orders agree less."
    chart(stability.order_figure(design, tables), "order-agreement", title)
    left, right = st.columns(2)
    with left:
        name = elements.choice(
            "Learner",
            "condition",
            list(tables),
            format_func=condition_titles(design).get,
            help="The learner whose orders are compared two by two.",
        )
        chart(stability.order_matrix(design, tables[name]), "order-pairs", "Which differ")
    with right:
        score = scores.measure_choice(results.measures)
        figure = charts.score_figure(results, ALL, score)
        chart(figure, f"order-{score}", "Which order is best")


def _offer() -> None:
    elements.text(
        "This experiment has one order. To see whether order changes the categories, run the open "
        f"run's learners on {session.spec().data.name} in every order, over 10 seeds."
    )
    if st.button("Test whether order matters", icon=":material/shuffle:", type="primary"):
        run = player.load_run()
        job_list.submit(order_design(run.spec, run.dataset), "Order")
