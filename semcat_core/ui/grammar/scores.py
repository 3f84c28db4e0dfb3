"""The Grammar page's section that scores each method against the true rules."""

import pandas as pd
import streamlit as st

from semcat_core.figures.grammar import matches as views
from semcat_core.grammar import evaluation
from semcat_core.grammar.matching import METHODS
from semcat_core.ui.grammar import matching, sources
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart


def scores() -> None:
    """Precision, recall and F1 for each method, and where one of them and ``best`` go wrong."""
    grammar = sources.grammar()
    new = sources.fragments(grammar)
    if new is None or not any(new.true_rules):
        elements.notice("For scores, upload fragments with a rule column of their true rules.")
        return
    left, right = st.columns(2)
    with right, st.container(horizontal=True):
        help = "The method whose mistakes are shown beside those of best."
        others = [method for method in METHODS if method != "best"]
        shown = elements.choice("Compare best with", "versus", others, default="oneta", help=help)
        threshold = matching.settings("threshold").threshold
    matches = {method: matching.matches_of(grammar, new, method) for method in METHODS}
    confusions: dict[str, pd.DataFrame] = {
        method: evaluation.confusion(new.true_rules, found.chosen(threshold), grammar.candidates)
        for method, found in matches.items()
    }
    with left:
        title = f"Weighted scores on {sum(map(bool, new.true_rules)):,} fragments"
        elements.table(views.score_table(confusions), "grammar-scores", title)
    with right:
        elements.text(
            "Red cells are mistakes. Topics say what a fragment is about, so they mix up rules "
            "that differ in a small word, such as to and from, or in the type of a slot. Remove "
            "stop words under Topic settings to see this at its worst."
        )
    pair = {"versus": shown, "best": "best"}
    for column, (key, method) in zip(st.columns(2), pair.items(), strict=True):
        with column:
            figure = views.confusion_heatmap(confusions[method])
            chart(figure, f"confusion-{key}", f"Confusion matrix of {method}")
            by_rule = evaluation.rule_scores(confusions[method]).reset_index()
            elements.table(by_rule, f"rule-scores-{key}", f"Each rule by {method}")
    table = views.match_table(grammar, new, matches[shown], threshold)
    elements.table(views.mistake_table(table), "mistakes", f"The mistakes of {shown}")
    matching.notes(grammar, new, matches[shown])
