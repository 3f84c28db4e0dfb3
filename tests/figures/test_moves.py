"""A word's move is explained by its real cause, and with that word's own evidence."""

import numpy as np
import pytest

from semcat_core import Run, RunSpec
from semcat_core.figures.view import View
from semcat_core.figures.word import history, moves
from semcat_core.learners.base import Cause
from tests.streams import planted

PRIORS = {"categories": 6, "beta": 2.0}
PHRASES = {
    Cause.OWN_DOCUMENT: "its own document",
    Cause.GROWTH: "grow, so",
    Cause.PARTICLE_SWITCH: "Another particle",
    Cause.RECLUSTERING: "a reclustering",
    Cause.REVISION: "changed the category of",
}


def examples(learner):
    """The last move of each cause, leaving out words that are met for the first time."""
    run = Run(RunSpec(learners=[learner]), dataset=planted(250, noise=0.7)).seek()
    view, label = View(run, 250), run.labels[0]
    record, met, last = run.tracks[label].history, set(), {}
    for (position, word, _), cause in zip(record.moves().tolist(), record.causes(), strict=True):
        if word in met:
            last[Cause(cause)] = word, position
        met.add(word)
    return {cause: moves.Move.at(view, label, *place) for cause, place in last.items()}


@pytest.mark.parametrize(
    ("learner", "cause"),
    [
        ({"model": "particle-filter", "particles": 30} | PRIORS, Cause.PARTICLE_SWITCH),
        ({"model": "particle-filter", "particles": 1, "revisits": 5} | PRIORS, Cause.REVISION),
        ({"model": "greedy", "gamma": 1.0} | PRIORS, Cause.GROWTH),
    ],
)
def test_a_learner_of_documents_shows_the_words_own_counts_and_documents(learner, cause):
    found = examples(learner)
    assert PHRASES[cause] in moves.explanation(found[cause]).text
    assert moves.inferred_cause(found[cause]) == cause
    for move in found.values():
        targets = move.after.run.documents.targets
        _, table = moves.own_documents(move)
        assert len(table) and (targets[table["Document"] - 1] == move.word).all()
        strengths = moves.strengths(move)
        best = strengths.loc[strengths.groupby("When")["Strength"].idxmax()].set_index("When")
        assert str(best["Category"]["before"]) == move.old.title
        assert str(best["Category"]["after"]) == move.new.title
        filed = move.snapshots[1].assignments[targets[: move.after.position] == move.word]
        assert best["Of this word"]["after"] == (filed == move.new.number).sum()


@pytest.mark.parametrize(
    "learner",
    [{"model": "whispers"}, {"model": "concepts"}, {"model": "word-mixture", "reconsider": 3}],
)
def test_a_learner_of_words_tells_its_own_document_from_a_reclustering(learner):
    found = examples(learner)
    for cause in (Cause.OWN_DOCUMENT, Cause.RECLUSTERING):
        move = found[cause]
        assert PHRASES[cause] in moves.explanation(move).text
        stream = move.after.run.documents
        own = np.flatnonzero(stream.targets[: move.after.position] == move.word)
        seen = {word for index in own for word in stream.words(index)[1]}
        for shared in moves.contexts(move)["Context words in common"]:
            assert set(str(shared).split(", ")) <= seen | {"none"}


def test_a_past_category_is_named_by_the_words_that_it_had_then():
    run = Run(RunSpec(learners=["whispers"]), dataset=planted(250, noise=0.7)).seek()
    view, named = View(run, 250), 0
    for word in range(6):
        for position, chip in history.changes(view, "whispers", word)["Moved to"].items():
            if chip.text.startswith("then: "):
                labels, numbers = (
                    run.snapshot(position=position).labels,
                    run.documents.target_numbers,
                )
                assert {labels[numbers[w]] for w in chip.text[6:].split(", ")} == {labels[word]}
                named += 1
    assert named


def test_why_leads_to_the_words_move_and_not_to_another_words_document():
    move = examples({"model": "greedy", "gamma": 1.0} | PRIORS)[Cause.GROWTH]
    row = history.changes(move.after, move.label, move.word).iloc[-1]
    assert row["Cause"] == "a category grew"
    link = row["Reasons"].html
    assert f"Word?word={move.text}&" in link and f"move={move.after.position}" in link
