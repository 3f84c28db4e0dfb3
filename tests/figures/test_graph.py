"""What the Graph page draws and says."""

import io
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from semcat_core import Run
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.spec import RunSpec
from semcat_core.figures import export
from semcat_core.figures.graph import groups, overview
from semcat_core.figures.graph import scene as graph_scene
from semcat_core.figures.graph import votes as words
from semcat_core.figures.graph.scene import Filters, Scene, Wiring
from semcat_core.figures.view import View
from semcat_core.stage.graph import describe
from tests.streams import planted, planted_stimuli

CW, END = "whispers", 600
RUN = Run(RunSpec(learners=[CW, "greedy"]), dataset=planted(END, noise=0.5)).shared


def run_on(stimuli):
    return Run(RunSpec(learners=[CW]), dataset=Dataset(Documents.from_words(stimuli))).shared


def scene_at(position, run=RUN, colours=None, **filters):
    view = View(run, position)
    found, classes = graph_scene.graph_at(run, CW, position), groups.learner_groups(view, CW)
    return Scene(view, CW, found, classes, colours or classes, Filters(**filters))


def replayed(position, wiring, sweep=None):
    view, found = View(RUN, position), graph_scene.graph_at(RUN, CW, position, wiring)
    replay = graph_scene.replay(found, sweep)
    classes = groups.sweep_groups(view, replay.keys_after(replay.sweep))
    return Scene(view, CW, found, classes, classes, Filters(), replay)


def dots(scene):
    """The words that the browser is told to draw."""
    shown = describe(scene, "")["shown"]
    return {scene.words[word] for word in (scene.graph.met if shown is None else shown)}


def test_every_edge_is_drawn_and_downloaded_once():
    scene = scene_at(333)
    expected = {
        frozenset([scene.words[word], scene.words[other.word]])
        for word in scene.graph.met
        for other in scene.graph.neighbours(word)
    }
    drawn = [(scene.words[a], scene.words[b]) for a, b, _ in describe(scene, "")["edges"]]
    figure = overview.overview_figure(scene.view, CW)
    saved = export.figure_table(figure, "edges")[["word", "neighbour"]].values
    for edges in (drawn, saved):
        assert len(edges) == len(expected) and set(map(frozenset, edges)) == expected
    assert set(export.figure_table(figure)["word"]) == set(scene.words)


@pytest.mark.parametrize("neighbours", [1, 2, 5, 20])
def test_each_class_has_an_island_and_nothing_overlaps(neighbours):
    scene = replayed(END, Wiring(neighbours, "plain"))
    places, islands, centres, radii = scene.layout
    assert adjusted_rand_score(islands, scene.classes.keys) == 1
    assert (np.hypot(*((places - centres[islands]) / radii[islands]).T) <= 1).all()
    assert pdist(places).min() > 0.5
    for one, other in combinations(range(len(radii)), 2):
        assert np.hypot(*(centres[one] - centres[other]) / (radii[one] + radii[other])) > 1


def test_filters_by_cluster_weight_and_neighbourhood():
    whole = scene_at(333)
    network, key = whole.network, int(whole.classes.keys[0])
    members = set(np.flatnonzero(whole.classes.keys == key))
    assert set(scene_at(333, groups=frozenset([key])).passing) == members != set(network)
    strong = scene_at(333, weakest=0.4)
    assert set(strong.drawn_edges) == {edge for edge in whole.drawn_edges if edge[2] >= 0.4}
    assert f"{len(strong.drawn_edges)} of {len(whole.drawn_edges)} edges" in overview.coverage(
        strong
    )
    inside = scene_at(333, between=False).drawn_edges
    assert inside and all(whole.classes.keys[a] == whole.classes.keys[b] for a, b, _ in inside)
    near = {0, *network[0]}
    for depth, expected in ((1, near), (2, near.union(*(network[word] for word in near)))):
        scene = scene_at(333, word=0, depth=depth)
        assert dots(scene) == {whole.words[word] for word in expected}
        places = np.reshape(describe(scene, "")["rings"], (-1, 2))[list(expected)]
        assert pdist(places).min() > 0.1


def test_other_colourings_have_a_legend_and_filter_too():
    gold = groups.gold_groups(View(RUN, END))
    legend = describe(scene_at(END, colours=gold), "")["colouring"]["titles"]
    assert sorted(title for _, title in legend) == list("abcd")
    only_b = scene_at(END, colours=gold, groups=frozenset([1]))
    assert set(dots(only_b)) == {f"b{n}" for n in range(6)}
    assert overview.group_table(only_b).iloc[:, :2].map(str).values.tolist() == [["b", "6"]]


@pytest.mark.parametrize("position", [37, 333, 340])
def test_the_vote_shown_is_the_one_that_gave_the_class(position):
    scene = scene_at(position)
    for word in scene.graph.met.tolist():
        vote = words.latest_vote(scene, word)
        table = words.vote_table(scene, vote)
        assert vote.winner == scene.classes.keys[word]
        if vote.voters:
            assert str(table["Class"][0]) == scene.classes.title(vote.winner)
            assert table["Votes"][0] == pytest.approx(table["Votes"].max())
        when = int(scene.graph.voted_at[word])
        if RUN.documents.targets[when - 1] == word and vote.voters:
            own = RUN.snapshot(CW, when).decision.terms.sum(axis=1)
            assert sorted(table["Votes"]) == pytest.approx(sorted(own))


def test_a_replay_goes_from_singletons_to_the_runs_own_classes_and_colours():
    own = Wiring(5, "plain")
    assert len(replayed(END, own, 0).classes.titles) == 24
    last = replayed(END, own)
    np.testing.assert_array_equal(last.classes.keys, RUN.snapshot(CW, END).word_identities)
    assert overview.agreement(last.view, last.classes.keys) == pytest.approx(
        RUN.scores(CW, END)["ami"]
    )
    first = replayed(END, own, 1)
    for word in range(24):
        totals = words.vote_table(first, vote := words.latest_vote(first, word))["Votes"]
        assert next(iter(vote.tally())) == first.classes.keys[word]
        assert totals[0] == totals.max()


def test_rewiring_changes_the_clusters_and_leaves_the_run_alone():
    before = scene_at(333).graph.labels.copy()
    assert len(replayed(333, Wiring(1, "log")).classes.titles) > len(set(before))
    np.testing.assert_array_equal(RUN.inspect(CW, 333, lambda cw: cw.graph().labels), before)


def test_gexf_has_the_whole_graph_whatever_the_filters():
    scene = scene_at(333, weakest=0.9, word=0, depth=1)
    read = nx.read_gexf(io.BytesIO(overview.gexf(scene)), node_type=int)
    assert nx.utils.edges_equal(read.edges(data="weight"), scene.network.edges(data="weight"))
    node = read.nodes[0]
    assert (node["label"], node["Gold class"]) == ("a0", "a")
    assert node["Mentions"] == np.sum(RUN.documents.targets[:333] == 0)
    assert node["Chinese Whispers class"] == scene.classes.title(scene.classes.keys[0])
    assert node["BayesCat greedy category"].startswith("#")
    assert set(node["viz"]) == {"color", "position", "size"}


def test_users_words_stay_text():
    odd = ["<b>x</b>", "a&b\x01", "猫"]
    run = run_on([(word, ["<i>fur", word]) for word in odd] + [("car", ["road"] * 9)])
    scene = scene_at(4, run, word=0)
    assert "<b>x" not in str(overview.overview_figure(scene.view, CW).data[1].text)
    cell = words.neighbour_table(scene, 0)["Shared context words"][0]
    assert (cell.text, "<i>" in cell.html) == ("<i>fur", False)
    read = nx.read_gexf(io.BytesIO(overview.gexf(scene)))
    assert set(dict(read.nodes(data="label")).values()) == {"<b>x</b>", "a&b\ufffd", "猫", "car"}


@pytest.mark.parametrize("stimuli", [[("a", [])], [("a", ["x"]), ("b", ["y"])], planted_stimuli(9)])
@pytest.mark.parametrize("depth", [0, 2])
def test_the_smallest_graphs_are_drawn_at_every_document(stimuli, depth):
    run = run_on(stimuli)
    for position in range(len(run) + 1):
        drawn = dots(scene_at(position, run, word=0, depth=depth))
        met = {run.documents.words(index)[0] for index in range(position)}
        assert run.documents.target_words[0] in drawn if depth else drawn == met
        assert overview.overview_figure(View(run, position), CW).data


def test_a_large_graph_says_what_it_leaves_out_and_keeps_the_chosen_words_edges(monkeypatch):
    monkeypatch.setattr(graph_scene, "MOST_EDGES", 14)
    scene = scene_at(END, word=5)
    assert "24 of 24 words and 14 of" in overview.coverage(scene)
    assert "Only the strongest edges fit" in overview.coverage(scene)
    assert sum(5 in edge[:2] for edge in scene.drawn_edges) == scene.network.degree[5]
