"""The Grammar page's section that scores each method against the true rules."""

import pandas as pd
import streamlit as st

from semcat_core.grammar import evaluation
from semcat_core.grammar.matching import METHODS
from semcat_core.ui import grammar_matches, grammar_sources, widgets
from semcat_core.ui.chart import chart
from semcat_core.views import grammar as views


def scores() -> None:
    """Precision, recall and F1 for each method, and where one of them and ``best`` go wrong."""
    grammar, new = grammar_sources.grammar(), grammar_sources.fragments()
    if new is None or not any(new.true_rules):
        widgets.notice("For scores, upload fragments with a rule column of their true rules.")
        return
    left, right = st.columns(2)
    with right, st.container(horizontal=True):
        help = "The method whose mistakes are shown beside those of best."
        others = [method for method in METHODS if method != "best"]
        shown = widgets.choice("Compare best with", "versus", others, default="oneta", help=help)
        threshold = grammar_matches.settings("threshold").threshold
    matches = {method: grammar_matches.matches_of(grammar, new, method) for method in METHODS}
    confusions: dict[str, pd.DataFrame] = {
        method: evaluation.confusion(new.true_rules, found.chosen(threshold), grammar.candidates)
        for method, found in matches.items()
    }
    with left:
        title = f"Weighted scores on {sum(map(bool, new.true_rules)):,} fragments"
        widgets.table(views.score_table(confusions), "grammar-scores", title)
    with right:
        widgets.text(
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
            widgets.table(by_rule, f"rule-scores-{key}", f"Each rule by {method}")
    table = views.match_table(grammar, new, matches[shown], threshold)
    widgets.table(views.mistake_table(table), "mistakes", f"The mistakes of {shown}")
    grammar_matches.notes(grammar, new, matches[shown])
