import numpy as np
import pytest

from semcat_core.figures import export
from semcat_core.figures.grammar import matches as views
from semcat_core.figures.grammar import topics
from semcat_core.grammar import evaluation
from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.matching import Matcher
from semcat_core.grammar.reading import NewFragments
from semcat_core.grammar.space import fit_space
from tests.grammar.articles import ARTICLES, background_of


@pytest.fixture(scope="module")
def space():
    return fit_space(background_of(ARTICLES | {"<b>Pet</b>": "A cat or a dog is a pet."}))


def test_the_heatmaps_show_what_oneta_buys_and_a_small_n1_costs(space):
    articles = topics.related_articles(space, "cat")
    titles = [space.titles[n] for n in articles]
    assert titles == ["Cat", "Dog", "<b>Pet</b>"]
    overlaps = {
        "ESA": topics.Overlap.of(space, articles, "esa"),
        "exact": topics.Overlap.of(space, articles, "oneta"),
        "small": topics.Overlap.of(space.with_n1(1), articles, "oneta"),
    }
    esa, exact, small = topics.overlap_table(overlaps).iloc[:, 1:].to_numpy()
    assert exact == pytest.approx([0, 0, 1])
    assert esa[0] > small[0] > 0.05
    figure = topics.overlap_heatmaps(titles, overlaps)
    assert "<b>" not in str(figure.to_dict())
    data = export.figure_table(figure).query("method == 'exact'")
    assert list(data["cosine"]) == pytest.approx(np.eye(3).ravel(), abs=1e-6)


def test_a_shared_topic_is_a_part_of_the_cosine(space):
    shared = topics.text_topics(space, "purr bark", "loyal mice", "esa").query("product > 0")
    assert set(shared["article"]) == {"Cat", "Dog"}
    cosine = topics.similarities(space, "purr bark", "loyal mice")["ESA"]
    assert shared["product"].sum() == pytest.approx(cosine)


def test_matches_with_their_notes_and_mistakes(space):
    grammar = parse_jsgf("public <cat> = purr; public <dog> = bark at <pet>; <pet> = cats;")
    texts = ["bark <pet>", "zyzzyva"]
    new = NewFragments(texts, list(map(grammar.fragment, texts)), ["dog", "bird"])
    matches = Matcher(grammar, space, "best").match(new.fragments)
    table = views.match_table(grammar, new, matches, 0.1)
    assert list(table["rule"]) == ["dog", "no rule"]
    assert table["grounding"][0] == str(views.grounding(grammar, new.fragments[0])) == "bark cats"
    assert list(views.mistake_table(table).iloc[0, :4]) == ["bird", "no rule", 1, "zyzzyva"]
    notes = views.match_notes(grammar, space, new, matches)
    assert [note.rpartition(": ")[2] for note in notes] == ["'zyzzyva'.", "'zyzzyva'.", "'bird'."]


def test_a_large_confusion_matrix_shows_the_most_confused_rules():
    rules = [f"r{n}" for n in range(40)]
    figure = views.confusion_heatmap(evaluation.confusion(rules, [*rules[:-1], "r38"], rules))
    assert figure.data[0].y[-2:] == ("r38", "r39")
    assert list(figure.data[0].z[-1][-2:]) == [1, 0]
    assert "25 most confused of 40" in figure.layout.xaxis.title.text
