import hashlib

import numpy as np
import pytest

from semcat_core.figures.components import charts, format1, tables
from semcat_core.figures.components.tables import Components
from semcat_core.figures.senses import charts as sense_charts
from semcat_core.figures.senses import tables as senses
from semcat_core.senses.evaluation import evaluate_senses
from semcat_core.senses.features import fit_features
from semcat_core.senses.induction import induce_senses
from semcat_core.senses.settings import FeatureSettings
from semcat_core.senses.uses import find_uses
from tests.senses.planted import ENGLISH, corpus_of, planted_corpus, sentences


@pytest.fixture(scope="module")
def tree():
    corpus = planted_corpus()
    return induce_senses(fit_features(corpus, FeatureSettings()), find_uses(corpus, "bat"))


def naming(tree, count, texts):
    placement = senses.place_names(tree, {})
    changes = (
        placement.naming(s.node, text) for s, text in zip(tree.senses(count), texts, strict=True)
    )
    return {key: text for change in changes for key, text in change.items() if text}


def test_a_name_follows_its_sense_and_passes_to_its_sub_senses(tree):
    names = naming(tree, 2, ["name1", "name2"])
    assert [sense.name for sense in senses.named_senses(tree, 2, names)] == ["name1", "name2"]
    finer, coarse = senses.named_senses(tree, 5, names), tree.cut(2)
    for sense in finer:
        assert sense.name.startswith(f"name{coarse[sense.branch.members[0]] + 1}")
    more = names | naming(tree, 5, ["", "", "", "", "x"])
    assert [senses.named_cut(tree, given) for given in ({}, names, more)] == [0, 2, 5]


def test_names_survive_another_number_of_components_and_a_longer_corpus(tree):
    corpus = corpus_of(" ".join(words) for _, words in sentences(count=700))
    other = induce_senses(fit_features(corpus, FeatureSettings(count=5)), find_uses(corpus, "bat"))
    found = senses.named_senses(other, 2, naming(tree, 2, ["animal", "sport"]))
    assert [sense.name for sense in found] == ["animal", "sport"]
    assert all(sense.keywords[0] in ENGLISH[sense.name] for sense in found)

    plain = Components(tree.features)
    food = int(tree.features.strengths[tree.features.rows(ENGLISH["food"].split())].sum(0).argmax())
    names = plain.placement.naming(food, "Food")
    later = Components(fit_features(planted_corpus(), FeatureSettings(count=7)), names)
    (named,) = later.placement.placed
    assert set(later.words(named)[:5]) <= set(ENGLISH["food"].split())


def test_the_names_of_format_1_are_tied_to_their_words(tree):
    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    top = " ".join(sorted(Components(tree.features).words(3)[:5]))
    places = sorted(tree.uses.items[member].place for member in tree.senses(2)[1].members)
    old = {
        f"component:{digest(top)}": "Axis",
        f"sense:{digest(f'{tree.uses.source} {places}')}": "Club",
    }
    new = format1.component_changes(Components(tree.features, old)) | format1.sense_changes(
        tree, old
    )
    assert [new[key] for key in old] == ["", ""]
    assert Components(tree.features, new).given(3) == "Axis"
    assert senses.named_senses(tree, 2, new)[1].name == "Club"


def test_labels_given_under_other_lemmas_are_found(tree):
    use = tree.uses.items[4]
    names = {f"use:{'0' * 16}:{use.place}": "club", f"use:{'0' * 16}:{use.place + 1}": "other"}
    found = senses.stray_labels(tree.uses, names)
    assert found == {senses.label_key(tree.uses, use): "club"}
    assert senses.stray_labels(tree.uses, names | found) == {}


@pytest.mark.parametrize(
    ("counts", "outcome"),
    [
        ([[200, 77], [0, 1]], "poor"),
        ([[200, 77], [1, 0]], "failed"),
        ([[2, 0], [0, 1]], "uncertain"),
        ([[75, 25], [25, 75]], "partial"),
        ([[95, 5], [5, 95]], "succeeded"),
    ],
)
def test_only_a_clear_match_is_called_a_success(counts, outcome):
    pairs = [(c, "ab"[s]) for (c, s), size in np.ndenumerate(counts) for _ in range(size)]
    clusters, truth = zip(*pairs, strict=True)
    found = evaluate_senses(np.array(clusters), truth)
    assert found.outcome == outcome
    assert ("succeeded" in senses.verdict(found)) == (outcome == "succeeded")
    if outcome == "uncertain":
        assert found.p_value == pytest.approx(1 / 3, abs=0.05)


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
    named = Components(tree.features, plain.placement.naming(2, "My <axis>"))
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
