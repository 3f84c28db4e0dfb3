"""Components, senses and grammar matching as a script uses them."""

import doctest

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, f1_score

from semcat_core.api import components, grammar, senses
from semcat_core.errors import InputError
from semcat_core.figures.export import figure_table
from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.reading import SAMPLE_FRAGMENTS
from tests.grammar.articles import ARTICLES
from tests.senses.planted import ENGLISH, write_english


@pytest.mark.parametrize("module", [components, senses, grammar])
def test_the_examples_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_components_and_senses_with_figures_whose_tables_hold_their_data(tmp_path):
    text, _, uses = write_english(tmp_path)
    found = components.IndependentComponents(text)
    first = int(found.profile("Onion")["component"][0])
    poles = figure_table(found.plot_poles(first)).set_index("word")["strength"]
    assert poles.tolist() == found.strengths[first][poles.index].tolist()
    scatter = figure_table(found.plot_scatter(1, 2, ["owl"])).set_index("word")
    assert scatter.loc["owl"].tolist() == found.strengths.loc["owl", [1, 2]].tolist()
    merge = figure_table(found.plot_dendrogram(["owl", "soup", "fox"])).iloc[0]
    cosine = found.nearest("owl", 40).set_index("word")["cosine"]["fox"]
    assert (merge["left"], merge["right"]) == ("owl", "fox")
    assert merge["distance"] == pytest.approx(1 - cosine, abs=1e-6)
    assert set(found.nearest("owl", 5)["word"]) <= set(ENGLISH["animal"].split())
    assert figure_table(found.plot_axes(["owl", "soup"], svd=True)).shape == (2, 6)
    with pytest.raises(InputError, match="no component 0"):
        found.plot_poles(0)

    bat = senses.WordSenses(found, "Bat", pd.read_csv(uses))
    table = figure_table(bat.plot_uses(3))
    assert adjusted_rand_score(table["sense"], table["cluster"]) == bat.evaluate(3).ari < 1
    assert figure_table(bat.plot_tree())["distance"].iloc[-1] == bat.tree.linkage[-1, 2]
    assert figure_table(bat.plot_scores([len(found)]))["ari"].item() == bat.evaluate().ari
    with pytest.raises(InputError, match="two or more true senses"):
        senses.WordSenses(found, "bat").evaluate()


def test_grammar_matching_scores_as_scikit_learn_does():
    topics = grammar.TopicModel(ARTICLES)
    matches = grammar.GrammarMatcher(topics=topics, method="esa").match(SAMPLE_FRAGMENTS)
    table = matches.table()
    expected = f1_score(table["true_rule"], table["rule"], average="weighted")
    assert matches.scores()["f1"] == pytest.approx(expected)
    counts = figure_table(matches.plot_confusion()).set_index("true")
    assert np.trace(counts) == (table["true_rule"] == table["rule"]).sum()
    assert figure_table(matches.plot_rules(5))["score"][0] == table["score"][5]
    assert matches.ranking().query("rank == 1")["rule"].tolist() == table["rule"].tolist()
    grown, best = parse_jsgf(matches.grown_jsgf()), table.loc[table["score"].idxmax()]
    assert grown.rules_with(grown.fragment(best["fragment"])) == [best["rule"]]
    cosines = figure_table(topics.plot_articles("cats and dogs")).set_index(
        ["method", "article", "other_article"]
    )
    similarity = topics.similarity(ARTICLES["Cat"], ARTICLES["Dog"], "esa")
    assert cosines["cosine"]["ESA", "Cat", "Dog"] == pytest.approx(similarity)
