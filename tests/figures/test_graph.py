"""What the Graph page draws and says."""

import io
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from semcat_core import Run
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.spec import RunSpec
from semcat_core.figures.graph import drawing, groups, overview
from semcat_core.figures.graph import labels as graph_labels
from semcat_core.figures.graph import scene as graph_scene
from semcat_core.figures.graph import votes as words
from semcat_core.figures.graph.scene import Anchor, Filters, Scene, Wiring
from semcat_core.figures.view import View
from tests.streams import planted, planted_stimuli

CW, END = "whispers", 600
RUN = Run(RunSpec(learners=[CW, "greedy"]), dataset=planted(END, noise=0.5))


def run_on(stimuli):
    return Run(RunSpec(learners=[CW]), dataset=Dataset(Documents.from_words(stimuli)))


def scene_at(position, run=RUN, colours=None, **filters):
    view = View(run, position)
    found, classes = graph_scene.graph_at(run, CW, position), groups.learner_groups(view, CW)
    return Scene(view, CW, found, Anchor(len(run)), classes, colours or classes, Filters(**filters))


def replayed(position, wiring, sweep=None):
    view, found = View(RUN, position), graph_scene.graph_at(RUN, CW, position, wiring)
    replay = graph_scene.replay(found, sweep)
    classes = groups.sweep_groups(view, replay.keys_after(replay.sweep))
    return Scene(view, CW, found, Anchor(position, wiring), classes, classes, Filters(), replay)


def dots(scene):
    """Each word of the figure, with its place and its colour."""
    return {
        word: ((x, y), trace.marker.colorscale[colour][1])
        for trace in drawing.draw(scene).data[:3]
        for word, x, y, colour in zip(
            trace.customdata, trace.x, trace.y, trace.marker.color, strict=True
        )
    }


def test_places_hold_still_and_colours_are_those_of_every_other_page():
    last = dots(scene_at(END))
    for position in (0, 1, 25, 333):
        scene = scene_at(position)
        drawn = dots(scene)
        assert {word: drawn[word][0] for word in drawn} == {word: last[word][0] for word in last}
        for category in scene.view.categories(CW).values():
            assert {drawn[word][1] for word in category.members} == {category.colour}


def test_the_figure_has_a_line_for_every_edge():
    scene = scene_at(333)
    places = {word: place for word, (place, _) in dots(scene).items()}
    paths = [shape.path for shape in drawing.draw(scene).layout.shapes if not shape.fillcolor]
    lines = [
        frozenset(tuple(map(float, end.split(","))) for end in line.split("L"))
        for line in "".join(paths).split("M")[1:]
    ]
    expected = {
        frozenset([places[scene.words[word]], places[scene.words[other.word]]])
        for word in scene.graph.met
        for other in scene.graph.neighbours(word)
    }
    assert len(lines) == len(expected)
    assert set(lines) == expected


@pytest.mark.parametrize("neighbours", [1, 2, 5, 20])
def test_each_class_has_an_island_and_nothing_overlaps(neighbours):
    scene = replayed(END, Wiring(neighbours, "plain"))
    places, islands, centres, radii = scene.layout
    assert adjusted_rand_score(islands, scene.classes.keys) == 1
    assert (np.hypot(*((places - centres[islands]) / radii[islands]).T) <= 1).all()
    assert pdist(places).min() > 0.5
    for one, other in combinations(range(len(radii)), 2):
        assert np.hypot(*(centres[one] - centres[other]) / (radii[one] + radii[other])) > 1


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99)), max_size=30, unique=True))
def test_labels_never_overlap_and_all_show_in_the_end(points):
    places, texts = np.array(points, float).reshape(-1, 2) / 20, ["violin"] * len(points)
    scales = graph_labels.least_scales(places, texts)
    for scale in (5, 30, 100, 1000):
        shown = places[np.flatnonzero(graph_labels.revealed(texts, scales, scale)["text"])] * scale
        assert all((abs(a - b) > (34, 12)).any() for a, b in combinations(shown, 2))
    assert len(shown) == len(points)


def test_filters_by_cluster_weight_and_neighbourhood():
    whole = scene_at(333)
    network, key = whole.network, int(whole.classes.keys[0])
    members = set(np.flatnonzero(whole.classes.keys == key))
    assert set(scene_at(333, groups=frozenset([key])).drawn) == members != set(network)
    strong = scene_at(333, weakest=0.4)
    assert set(strong.drawn_edges) == {edge for edge in whole.drawn_edges if edge[2] >= 0.4}
    assert f"{len(strong.drawn_edges)} of {len(whole.drawn_edges)} edges" in overview.coverage(
        strong
    )
    inside = scene_at(333, between=False).drawn_edges
    assert inside and all(whole.classes.keys[a] == whole.classes.keys[b] for a, b, _ in inside)
    near = {0, *network[0]}
    for depth, expected in ((1, near), (2, near.union(*(network[word] for word in near)))):
        drawn = dots(scene_at(333, word=0, depth=depth))
        assert set(drawn) == {whole.words[word] for word in expected}
        assert len({place for place, _ in drawn.values()}) == len(drawn)


def test_other_colourings_have_a_legend_and_filter_too():
    gold = groups.gold_groups(View(RUN, END))
    legend = [t.name for t in drawing.draw(scene_at(END, colours=gold)).data if t.showlegend]
    assert sorted(legend) == list("abcd")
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
    assert "<b>x" not in str([(t.text, t.hovertext, t.meta) for t in drawing.draw(scene).data])
    cell = words.neighbour_table(scene, 0)["Shared context words"][0]
    assert (cell.text, "<i>" in cell.html) == ("<i>fur", False)
    read = nx.read_gexf(io.BytesIO(overview.gexf(scene)))
    assert set(dict(read.nodes(data="label")).values()) == {"<b>x</b>", "a&b\ufffd", "猫", "car"}


@pytest.mark.parametrize("stimuli", [[("a", [])], [("a", ["x"]), ("b", ["y"])], planted_stimuli(9)])
@pytest.mark.parametrize("depth", [0, 2])
def test_the_smallest_graphs_are_drawn_at_every_document(stimuli, depth):
    run = run_on(stimuli)
    for position in range(len(run) + 1):
        assert run.documents.target_words[0] in dots(scene_at(position, run, word=0, depth=depth))
        assert overview.overview_figure(View(run, position), CW).data


def test_a_large_graph_says_what_it_leaves_out_and_any_word_can_still_be_found(monkeypatch):
    monkeypatch.setattr(graph_scene, "MOST_WORDS", 14)
    scene = scene_at(END)
    left_out = np.setdiff1d(range(24), scene.drawn)
    assert len(dots(scene)) == 12  # two whole islands
    assert scene.layout.islands[left_out].min() >= scene.layout.islands[scene.drawn].max()
    assert overview.coverage(scene).startswith("12 of 24 words")
    assert "Only the largest islands fit" in overview.coverage(scene)
    found = scene_at(END, word=int(left_out[0]))
    assert {left_out[0], *scene.network[left_out[0]]} <= set(found.drawn)


def test_a_learner_that_never_restarts_ends_on_its_own_islands():
    spec = RunSpec(learners=[{"model": CW, "restart": False}])
    run = Run(spec, dataset=planted(END, noise=0.5)).seek()
    labels = run.snapshot().labels
    assert adjusted_rand_score(labels, RUN.snapshot(CW, END).labels) < 1
    assert adjusted_rand_score(labels, scene_at(END, run).layout.islands) == 1
