"""The Senses page's evaluation: labelling uses, scores, and the best number of components."""

from functools import partial
from typing import Literal

import numpy as np
import streamlit as st

from semcat_core.corpus.language.tokens import word_key
from semcat_core.figures import markup
from semcat_core.figures.senses import charts, tables
from semcat_core.senses.evaluation import Outcome, evaluate_senses, score_by_count
from semcat_core.senses.uses import Uses
from semcat_core.ui import session
from semcat_core.ui.components import corpus_features
from semcat_core.ui.senses.sources import Split
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart

_COUNTS = (2, 5, 10, 25, 50, 100, 200, 400, 1000)
_BATCH = 10  # uses to label at a time
_NOTICES: dict[Outcome, Literal["warning", "success"]] = {
    "failed": "warning",
    "poor": "warning",
    "succeeded": "success",
}
_HELPS = {
    "ARI": "Adjusted Rand index: 1 for the true senses and 0 for chance.",
    "V-measure": "The harmonic mean of homogeneity and completeness.",
    "Accuracy": "The share of uses that have their cluster's majority sense.",
    "One-cluster baseline": "The accuracy of one cluster for all. Its ARI and V-measure are 0.",
}


def evaluation(split: Split) -> None:
    """The scores against the true senses, which the visitor gives if nothing else does."""
    uses, scores = split.tree.uses, st.container()
    if uses.sense_count < 2:
        names = session.names()
        uses = uses.labelled(names.get(tables.label_key(uses, u), u.sense) for u in uses.items)
        if split.source == "corpus" and (stray := tables.stray_labels(uses, names)):
            _offer_labels(stray)
        _labelling(uses)
    if uses.sense_count > 1:
        with scores:
            _scores(split, uses)
        _curve(split, uses)
        return
    pseudo = markup.link("try a pseudo-word", "Senses", uses="pseudo", tab="Evaluation")
    needs = "Scores need uses of two or more true senses. Label some below, give a file, or "
    with scores:
        elements.notice(markup.joined([needs, pseudo, ", which needs no labels."], ""))


def _scores(split: Split, uses: Uses) -> None:
    found = evaluate_senses(split.tree.cut(len(split.senses)), uses.senses)
    elements.notice(tables.verdict(found), _NOTICES.get(found.outcome, "info"))
    values = found.ari, found.v_measure, found.accuracy, found.baseline
    figures = {name: markup.shown(value, 2) for name, value in zip(_HELPS, values, strict=True)}
    elements.stats(figures | {"Labelled uses": f"{sum(map(bool, uses.senses)):,}"}, _HELPS)
    elements.table(
        tables.confusion(found, split.senses), "cluster-by-sense", "Clusters by true sense"
    )
    if len(split.senses) != uses.sense_count:
        elements.text(f"The paper would cut at the true number, {uses.sense_count}.", muted=True)


def _offer_labels(stray: dict[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        elements.text(
            f"You gave {markup.plural(len(stray), 'label')} at the places of these uses, in "
            "another text or in this one as an earlier release read it."
        )
        elements.action("Use them here", session.set_names, stray)


def _labelling(uses: Uses) -> None:
    """Uses in a seeded random order, without their clusters, so that the labels are unbiased."""
    order = np.random.default_rng(0).permutation(len(uses))
    first = elements.choice(
        "Uses to label",
        "batch",
        range(1, len(uses) + 1, _BATCH),
        width=200,
        format_func=lambda n: f"{n:,} to {min(n + _BATCH - 1, len(uses)):,}",
        help="They come in random order. Type a new sense, or pick one. Labels stay with the run.",
    )
    known = sorted(set(uses.senses) - {""})
    for use in (uses.items[n] for n in order[first - 1 : first - 1 + _BATCH]):
        key = tables.label_key(uses, use)
        with st.container(horizontal=True, vertical_alignment="center"):
            elements.controlled(
                st.selectbox,
                "True sense",
                f"label-{key}",
                use.sense or None,
                partial(_label, key),
                options=known,
                index=None,
                accept_new_options=True,
                placeholder="Type its sense",
                label_visibility="collapsed",
                width=200,
            )
            elements.text(tables.in_context(use))


def _label(key: str, sense: str | None) -> None:
    session.set_names({key: word_key(sense or "")})


def _curve(split: Split, uses: Uses) -> None:
    features, method = split.shown.features, split.tree.method
    most = elements.choice(
        "How many components are best? Try up to",
        "curve",
        (0, *_COUNTS[4:]),
        width=320,
        format_func=lambda n: f"{n:,} components" if n else "choose…",
        help="Each number is fitted afresh and then cached. 1,000 take a few minutes.",
    )
    if not most:
        return
    counts, settings = [count for count in _COUNTS if count <= most], features.settings
    plain = settings.model_copy(update={"count": None})
    key = ("curve", features.source, plain, hash(uses.items), method, most)
    scores = corpus_features.remembered(
        key, lambda progress: score_by_count(split.corpus, plain, uses, method, counts, progress)
    )
    best = max(scores, key=lambda count: round(scores[count].ari, 2))
    chart(charts.curve(scores), "score-by-components", "At the true number of senses")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            f"Use {best:,} components",
            on_click=corpus_features.set_count,
            args=[best],
            disabled=best == features.count,
        )
        elements.text(
            f"They are the fewest with the best ARI, {scores[best].ari:.2f}. A score that was "
            "chosen on these uses is optimistic: confirm it on others."
        )
