import numpy as np
import pytest

from semcat_core.figures.components import charts, tables
from semcat_core.figures.components.tables import Components
from semcat_core.figures.senses import charts as sense_charts
from semcat_core.figures.senses import tables as senses
from semcat_core.senses.features import fit_features
from semcat_core.senses.induction import induce_senses
from semcat_core.senses.settings import FeatureSettings
from semcat_core.senses.uses import find_uses
from tests.senses.planted import ENGLISH, planted_corpus


@pytest.fixture(scope="module")
def tree():
    corpus = planted_corpus()
    return induce_senses(fit_features(corpus, FeatureSettings()), find_uses(corpus, "bat"))


def test_a_name_follows_its_uses_and_passes_to_its_sub_senses(tree):
    names = {sense.key: f"name{sense.number}" for sense in senses.named_senses(tree, 2, {})}
    assert [sense.name for sense in senses.named_senses(tree, 2, names)] == ["name1", "name2"]
    finer, coarse = senses.named_senses(tree, 5, names), tree.cut(2)
    for sense in finer:
        assert sense.name.startswith(f"name{coarse[sense.branch.members[0]] + 1}")
    cuts = [senses.named_cut(tree, given) for given in ({}, names, names | {finer[-1].key: "x"})]
    assert cuts == [0, 2, 5]


@pytest.mark.parametrize("count", [1, 2, 5])
def test_the_dendrograms_line_crosses_as_many_branches_as_there_are_senses(tree, count):
    figure = sense_charts.tree_chart(tree, senses.named_senses(tree, count, {}))
    level = figure.layout.shapes[0].x0
    (forks,) = figure.select_traces({"name": "forks"})
    above = [cut for cut, x in zip(forks.customdata, forks.x, strict=True) if x > level]
    assert sorted(above) == list(range(2, count + 1))
    sizes = [int(text.rpartition("(")[2][:-1]) for text in figure.layout.yaxis.ticktext]
    assert sum(sizes) == len(tree.uses)


def test_a_dendrogram_of_words_keeps_topics_together(tree):
    rows = tree.features.rows(["owl", "soup", "fox", "salt"])
    order = charts.word_tree(tree.features, rows).layout.yaxis.ticktext
    assert set(order[:2]) in ({"owl", "fox"}, {"soup", "salt"})


def test_a_component_is_found_by_its_words_and_by_its_name(tree):
    plain = Components(tree.features)
    named = Components(tree.features, {plain.key(2): "My <axis>"})
    assert tables.search(named, "my <ax") == [2] and tables.search(named, "zzz") == []
    assert "My &lt;axis&gt;" in named.link(2).html and str(named.link(2)) == "IC 3 My <axis>"
    first = tables.search(plain, "onion")[0]
    assert first == np.abs(tree.features.strengths[tree.features.row("onion")]).argmax()


def test_a_group_is_matched_with_the_component_of_its_mean_strength(tree):
    shown, words = Components(tree.features), ENGLISH["food"].split()
    table = tables.matches(shown, [("food", [*words, "unknown"]), ("empty", ["unknown"])])
    means = np.mean([tree.features.strengths[tree.features.row(word)] for word in words], axis=0)
    assert list(table.Words) == [10]
    assert str(table["Best component"][0]) == shown.title(means.argmax())
    assert table["Mean strength"][0] == pytest.approx(means.max())
