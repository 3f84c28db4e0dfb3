import numpy as np
import pytest

from semcat_core import Run
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold
from semcat_core.engine.spec import RunSpec
from semcat_core.figures import export
from semcat_core.figures.categories import cards, category_map, charts
from semcat_core.figures.learn import curves
from semcat_core.figures.view import View
from semcat_core.figures.word import history
from tests.streams import planted_run

FILTER = "particle-filter"


@pytest.fixture(scope="module")
def view():
    return View(planted_run().seek(), 300)


@pytest.fixture(scope="module")
def pets():
    furry, wheeled = ["fur", "tail", "pet"], ["road", "wheel", "fast"]
    stream = [("dog", furry), ("bus", wheeled), ("cat", furry), ("dog", furry), ("<b>", furry)] * 8
    gold = Gold({"dog": ("animal",), "cat": ("animal",), "<b>": ("tag",), "bus": ("vehicle",)})
    return Run(
        RunSpec(learners=[{"model": "greedy", "categories": 2}]),
        dataset=Dataset(Documents.from_words(stream), gold),
    )


def test_a_profile_worked_by_hand(pets):
    first, second = cards.profiles(View(pets, 40), "greedy")
    assert first.category.members[0] == "dog" and second.category.members == ("bus",)
    assert (first.documents, first.gold_class, first.purity) == (32, "animal", pytest.approx(2 / 3))
    assert set(first.features) == {"fur", "tail", "pet"}
    assert "<b>," not in cards.card(first, "greedy") and "&lt;b&gt;" in first.category.chip.html


def test_a_users_name_shows_everywhere(pets):
    plain = View(pets, 40)
    named = View(pets, 30, plain.placement("greedy").naming(0, "furry"))
    assert named.categories("greedy")[0].title == "#0 furry"
    assert "#0 furry" in charts.gold_heatmap(named, "greedy").data[0].y
    assert (
        str(history.places(named, pets.documents.target_numbers["cat"])["Category"][0])
        == "#0 furry"
    )


def test_the_map_shows_a_name_with_a_comma_whole(pets):
    names = View(pets, 40).placement("greedy").naming(0, "Pets, furry")
    figure = category_map.similarity_map(View(pets, 40, names), "greedy")
    assert figure.data[1].text == ("#0 Pets, furry", "#1 bus")


def test_the_map_writes_the_chosen_name_where_two_would_collide():
    places, names = np.array([[100.0, 100], [110, 105], [300, 100]]), [["#1 dog, cat"]] * 3
    assert category_map._with_room(places, names, [1, 0, 2]) == [1, 2]


def test_the_figures_downloads_hold_their_data(view):
    labels = {label: view.snapshot(label).labels for label in (FILTER, "whispers")}
    flow = export.figure_table(charts.flow(view, FILTER, view, "whispers"))
    assert tuple(flow["word"]) == view.run.documents.target_words
    assert [int(title.split()[0][1:]) for title in flow["to"]] == labels["whispers"].tolist()
    cells = export.figure_table(charts.gold_heatmap(view, FILTER))
    purity = cells.groupby("category")["words"].max() / cells.groupby("category")["words"].sum()
    assert purity.to_dict() == {p.category.number: p.purity for p in cards.profiles(view, FILTER)}
    sizes = export.figure_table(charts.size_spread(view)).groupby("model", sort=False)["words"]
    assert sizes.var(ddof=0).iloc[0] == pytest.approx(view.run.scores(FILTER, 300)["size_variance"])
    shares = export.figure_table(history.membership_chart(view, FILTER, 3)).query(
        "documents == 300"
    )
    weights = view.snapshot(FILTER).weights[3]
    assert shares["share"].tolist() == (weights[weights > 0] / weights.sum()).tolist()


def test_relevance_trades_frequent_features_for_distinctive_ones():
    counts, overall = np.array([50, 5, 0]), np.array([1000, 5, 9])
    assert cards.relevant_features(counts, overall, 1).tolist() == [0, 1]
    assert cards.relevant_features(counts, overall, 0).tolist() == [1, 0]


def test_the_heatmap_and_the_flow_hold_every_word_once(view):
    assert np.nansum(charts.gold_heatmap(view, FILTER).data[0].z) == 24
    for figure in (
        charts.flow(view, FILTER, view, "whispers"),
        charts.flow(view.at(5), FILTER, view, FILTER),
    ):
        assert sum(figure.data[0].link.value) == 24


def test_a_words_changes_are_those_of_the_snapshots(view):
    held = np.array([view.at(d).snapshot(FILTER).word_identities for d in range(81)])
    for number in range(24):
        listed = [int(str(at)) for at in history.changes(view.at(80), FILTER, number)["Document"]]
        assert listed == (np.flatnonzero(np.diff(held[:, number])) + 1).tolist()


def test_the_curves_end_at_the_scores_of_the_table(view):
    there = view.at(123)
    figure = curves.curve(there, there.run.timeline(123), "pc_f1")
    table = curves.score_table(there).set_index("Score")
    for trace in figure.data:
        assert (trace.x[-1], trace.y[-1]) == (123, table.loc["PC-F1", trace.name])
    assert table.loc["Number of clusters", "Gold"] == 4
