"""Errors are found as a plain twin finds them, and judgements stay with their words."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcat_core import DataSpec, InputError, Review, Run, RunSpec
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold, read_gold
from semcat_core.engine.central_words import count_vectors
from semcat_core.figures import export
from semcat_core.figures.categories import reviewed
from semcat_core.figures.categories.cards import profiles
from semcat_core.figures.categories.fit import Fit, worst_listing, worst_table
from semcat_core.figures.categories.judgements import Judgements
from semcat_core.learners.base import UNMET
from tests.streams import planted, planted_files

FURRY, WHEELED = ["fur", "tail", "pet"], ["road", "wheel", "fast"]
EARLY = [(word, FURRY) for word in ("dog", "cat", "van", "fox")]
EARLY += [(word, WHEELED) for word in ("bus", "car", "tram")]
CLASSES = {"animal": "dog cat fox owl", "vehicle": "van bus car tram"}
GOLD = Gold({word: (name,) for name, words in CLASSES.items() for word in words.split()})
GREEDY = {"model": "greedy", "categories": 2}


def pets(gold=GOLD, learners=(GREEDY,)):
    """Van keeps the company of animals. Owl joins them after document 56."""
    dataset = Dataset(Documents.from_words(EARLY * 8 + [("owl", FURRY)] * 4), gold)
    return Run(RunSpec(learners=list(learners)), dataset=dataset).seek(56)


def test_errors_worked_by_hand():
    review = Review(pets())
    table = review.categories()
    assert table["coherence"].tolist() == [0.5, 1]  # three of the six pairs, and all three
    assert table["intruders"].tolist() == ["van", ""] and table["missing"].tolist() == ["", "van"]
    (worst,) = review.worst_words().to_dict("records")
    wanted = {"word": "van", "category": 0, "fit": 0, "better_category": 1, "better_fit": 1}
    assert wanted.items() <= worst.items()
    assert (worst["moved_at"], worst["cause"]) == (3, "its own document")
    assert review.why("van").startswith("At document 3, “van” was first met, and went to #0")
    assert Review(pets(), measure="contexts").worst_words().empty
    assert Review(pets(None)).categories()["coherence"].tolist() == pytest.approx([1, 1])
    assert "gold_class" not in Review(pets(None)).categories()


NOISY = planted(120, noise=0.8).documents


@given(
    st.dictionaries(
        st.sampled_from(NOISY.target_words),
        st.lists(st.sampled_from("xyz"), min_size=1, max_size=2, unique=True).map(tuple),
        min_size=1,
    ),
    st.sampled_from(["gold", "contexts"]),
    st.sampled_from([0, 1, 9, 120]),
)
def test_fit_and_coherence_are_means_over_pairs(classes, measure, position):
    spec = RunSpec(learners=[{"model": "greedy", "categories": 7}])
    view = Run(spec, dataset=Dataset(NOISY, Gold(classes))).seek(position).view()
    fit, labels, texts = (
        Fit.of(view, "greedy", measure),
        view.snapshot("greedy").labels,
        NOISY.target_words,
    )
    vectors = count_vectors(NOISY, position).toarray()

    def alike(a, b):
        if measure == "gold":
            return bool(set(classes[texts[a]]) & set(classes[texts[b]]))
        return vectors[a] @ vectors[b]

    def members(number):
        found = np.flatnonzero(labels == number)
        return [
            w for w in found if (texts[w] in classes if measure == "gold" else vectors[w].any())
        ]

    for number in set(labels.tolist()) - {UNMET}:
        pairs = [alike(*pair) for pair in combinations(members(number), 2)]
        assert fit.coherence(number) == (pytest.approx(np.mean(pairs)) if pairs else None)
        assert not set(fit.missing(number)) & {texts[word] for word in members(number)}
    table = worst_table(fit)
    assert table["gain"].round(9).is_monotonic_decreasing
    for row in table.dropna(subset="better_category").itertuples():
        word = NOISY.target_numbers[row.word]
        there = np.mean([alike(word, other) for other in members(row.better_category)])
        assert row.better_fit == pytest.approx(there) and row.gain > 0
    assert len(worst_listing(fit, table)) == len(table)


def test_one_heap_of_equal_classes_is_not_free_of_errors():
    run = pets(learners=[GREEDY | {"categories": 1}]).seek()
    assert sorted(Review(run).worst_words()["word"]) == sorted(CLASSES["vehicle"].split())


def test_a_word_with_two_classes_is_at_home_in_either():
    gold = Gold(dict(GOLD.categories) | {"van": ("vehicle", "animal")})
    table = Review(pets(gold)).categories()
    assert not table["intruders"].any() and not table["missing"].any()


@pytest.mark.parametrize("model", ["particle-filter", "whispers"])
def test_each_bad_word_leads_to_the_move_that_put_it_there(model):
    run = Run(RunSpec(learners=[model]), dataset=planted(200, noise=0.97)).seek().seek(150)
    fit = Fit.of(run.view(), model)
    table = worst_table(fit)
    assert len(table) > 2
    held = np.array([run.snapshot(position=at).word_identities for at in range(151)])
    for row, link in zip(
        table.itertuples(), worst_listing(fit, table)["Why it is here"], strict=True
    ):
        changes = np.flatnonzero(np.diff(held[:, run.documents.target_numbers[row.word]])) + 1
        assert row.moved_at == changes[-1]
        assert f"word={row.word}&" in link.html and f'move={changes[-1]}"' in link.html


def test_a_batch_learners_words_have_evidence_but_no_move():
    run = Run(RunSpec(learners=[{"model": "gibbs", "sweeps": 2}]), dataset=planted(80)).seek()
    table = Review(run).worst_words()
    assert len(table) and table["moved_at"].isna().all()
    assert "mention" in Review(run).why(table["word"][0])


def judged(run):
    review = Review(run)
    review.mark_wrong("van")
    review.rate(0, 4)
    review.note(0, "=<b>mostly</b> pets")
    review.rate(1, 2)
    return review


def test_judgements_follow_the_words_and_belong_to_one_learner():
    run = pets(learners=[GREEDY, GREEDY | {"label": "twin"}])
    review = judged(run)
    Review(run, "twin").rate(0, 1)
    run.seek()
    first = review.categories().iloc[0]
    assert "owl" in first["members"] and first["rating"] == 4
    assert review.gold()["word"].tolist() == ["cat", "dog", "fox"]  # Owl was never judged.
    assert Review(run, "twin").judgements()["rating"].unique().tolist() == [1]
    card = reviewed.card(
        profiles(view := run.view(), "greedy")[0],
        Fit.of(view, "greedy"),
        Judgements(view, "greedy"),
    )
    assert "<s><a" in card and "4 of 5. =&lt;b&gt;mostly" in card

    run.seek(1)
    assert review.judgements()["category"].isna().all() and len(review.gold()) == 3
    run.seek()
    review.mark_wrong("van", False)
    assert review.gold()["word"].tolist() == ["cat", "dog", "fox", "owl", "van"]
    review.rate(0, None)
    review.note(0, "")
    assert review.judgements()["category"].unique().tolist() == [1]


@pytest.mark.parametrize("name", ["", "Pets, furry; café", "=pets"])
def test_the_gold_standard_reads_back(tmp_path, name):
    review = judged(pets())
    review.run.name_category(0, name)
    review.rate(1, 3)
    path = tmp_path / "gold.csv"
    path.write_bytes(export.csv_file(gold := review.gold()))
    assert read_gold(path).categories == {w: (c.lower(),) for w, c in gold.itertuples(index=False)}
    assert gold["category"].nunique() == 2 and len(gold) == 6
    assert not name or gold["category"].str.contains(name[:4]).sum() == 3


def test_judgements_are_saved_with_the_run_and_score_another(tmp_path):
    data = planted_files(tmp_path)
    run = Run(RunSpec(data=data, learners=["whispers"])).seek()
    review = Review(run)
    for number in review.categories()["category"]:
        review.rate(number, 5)
    review.note(number, "naïve")
    run.save(tmp_path / "run.semcat")
    again = Review(Run.load(tmp_path / "run.semcat"))
    pd.testing.assert_frame_equal(again.judgements(), review.judgements())
    run.report(tmp_path / "report.html")
    assert "<td>naïve</td>" in (tmp_path / "report.html").read_text("utf-8")
    scored = run.spec.changed(data=DataSpec(stimuli=data.stimuli, gold=again.gold()))
    assert Run(scored).seek().scores()["ami"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda review: review.rate(0, 6), "rating"),
        (lambda review: review.rate(9, 3), "no category 9"),
        (lambda review: review.mark_wrong("yak"), "not a target"),
        (lambda review: review.mark_wrong("owl"), "no category for"),
        (lambda review: Review(review.run, "lda"), "not one of greedy"),
        (lambda review: Review(review.run, measure="gold").categories(), "no gold standard"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(act, message):
    run = pets(None)
    with pytest.raises(InputError, match=message):
        act(Review(run))
    assert not run.names


def test_the_bars_hold_the_categorys_counts():
    run = Run(RunSpec(learners=[GREEDY]), dataset=planted(200)).seek()
    review, stream, filed = Review(run), run.documents, run.snapshot().assignments
    documents = [stream.words(index) for index in range(200)]
    for figure, count in (
        (review.plot_members(1), lambda word, document: document[0] == word),
        (review.plot_features(1), lambda word, document: list(document[1]).count(word)),
    ):
        table = export.figure_table(figure)
        assert list(figure.data[1].x) == table["in_category"].head(20).tolist()
        for word, inside, in_all in table.itertuples(index=False):
            counts = np.array([count(word, document) for document in documents])
            assert (inside, in_all) == pytest.approx((counts[filed == 1].sum(), counts.sum()))
