"""A registered class in a run: what SemCat supplies, and what it puts up with."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import numpy as np
import pytest
from pydantic import Field

from semcat_core import (
    InputError,
    OnlineLearner,
    Run,
    RunSpec,
    check_learner,
    load_plugin,
    register,
)
from semcat_core.learners.base import NEW, UNMET, Cause
from semcat_core.learners.registry import MODELS
from tests.plugins.learners import write_plugin
from tests.streams import assert_same_snapshot, planted, planted_run

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))


class Initial(OnlineLearner):
    def start(self):
        self.seen = []

    def observe(self, target, context):
        self.seen.append(target)

    def categories(self):
        return {word: word[0] for word in self.seen}


def run_of(learner, count=300, **settings):
    register("mine")(learner)
    return planted_run(count, learners=[{"model": "mine", **settings}])


def groups(run):
    return sorted(sorted(words) for _, words in run.categories().groupby("category")["word"])


def test_the_categories_are_the_learners_own_at_every_position(tmp_path):
    assert load_plugin(write_plugin(tmp_path)) == ["first-letter"]
    run = planted_run(1200, learners=["first-letter"])
    for position in (1200, 7, 1001, 1):
        met = {run.documents.words(index)[0] for index in range(position)}
        expected = [sorted(word for word in met if word[0] == kind) for kind in "abcd"]
        assert groups(run.seek(position)) == [group for group in expected if group]
    assert run.scores(position=1200)["ami"] == 1
    assert set(run.tracks["first-letter"].history.causes()) == {Cause.OWN_DOCUMENT}
    narrow = planted_run(learners=[{"model": "first-letter", "letters": 2}]).seek()
    assert narrow.scores()["clusters"] == 24


@pytest.mark.parametrize("can_be_copied", [True, False])
def test_the_state_depends_on_the_position_alone_whatever_the_learner_does(can_be_copied):
    class Awkward(Initial):
        history: ClassVar[list] = []

        def start(self):
            self.vectors = defaultdict(lambda: self.rng.normal(size=3))  # It refers to self.
            self.asked, self.handle = 0, None if can_be_copied else (n for n in ())

        def observe(self, target, context):
            self.history.append(target)
            self.vectors[target] += sum(self.vectors[word] for word in context) + self.rng.random()

        def categories(self):
            self.asked += can_be_copied
            axis = self.rng.normal(size=3) + self.asked % 3 + len(self.history) % 2
            return {word: vector @ axis > 0 for word, vector in self.vectors.items()}

    wandering = run_of(Awkward, 1300)
    for position in (411, 1300, 3, 1107, 1013, 1299):
        wandering.seek(position).snapshot()
    for position in (1013, 1298):
        straight = Run(wandering.spec, dataset=wandering.dataset, follow_words=False)
        assert_same_snapshot(
            wandering.snapshot(position=position), straight.seek(position).snapshot()
        )


def test_identities_follow_the_words_when_the_keys_change():
    class Relabelling(Initial):
        def categories(self):
            return {word: (ord(word[0]) + len(self.seen)) % 4 for word in self.seen}

    run = run_of(Relabelling).seek()
    assert len(run.tracks["mine"].history.moves()) == 24  # Each word moves once, when it is met.


def test_a_forgotten_word_is_not_met_and_the_run_can_be_saved(tmp_path):
    class Brief(Initial):
        def categories(self):
            return {word: word[0] for word in self.seen[-3:]}

    run = run_of(Brief).seek(100)
    run.save(tmp_path / "run.semcat")
    expected = {run.documents.words(index)[0] for index in (97, 98, 99)}
    assert set(Run.load(tmp_path / "run.semcat").categories()["word"]) == expected
    assert UNMET in run.tracks["mine"].history.moves()[:, 2]


def test_memberships_and_scores_reach_the_snapshot_and_the_history():
    class Full(Initial):
        def memberships(self):
            return {word: {word[0]: 3, "rest": 1} for word in self.seen}

        def scores(self, target, context):
            return {target[0]: {target: 2, "prior": 1}, "other": {"prior": 1}}

    run = run_of(Full).seek(50)
    snapshot, steps = run.snapshot(), run.tracks["mine"].history.steps(49, 50)
    word = run.documents.targets[49]
    assert sorted(snapshot.weights[word]) == [0, 0, 0, 1, 3]
    assert snapshot.weights[word].argmax() == snapshot.labels[word] == snapshot.decision.chosen
    assert snapshot.decision.probabilities.tolist() == [0.75, 0.25]
    assert [part.kind for part in snapshot.decision.parts] == ["target", "prior"]
    assert steps.candidates[0].tolist() == [snapshot.word_identities[word], NEW, UNMET]
    assert "scores(self, target, context)" in run_of(Initial).spec.learners[0].hint("explains")


def test_annotated_attributes_with_a_default_are_the_settings():
    @register("mine")
    class Many(Initial):
        rate: Annotated[float, Field(gt=0, description="How fast.")] = 0.5
        size: "int" = Field(3, le=9, title="Capacity")
        mode: Literal["a", "b"] = "a"
        limit: int | None = None
        seen: list[str]
        table: np.ndarray | None = None
        counts: Counter = Counter()  # noqa: RUF012
        constant: ClassVar[int] = 4

    assert MODELS["mine"]().own_settings() == {"rate": 0.5, "size": 3, "mode": "a", "limit": None}
    titles = [MODELS["mine"].model_fields[name].title for name in ("rate", "size", "mode")]
    assert titles == ["Rate", "Capacity", "Mode"]
    for wrong in ({"rate": 0}, {"size": 10}, {"mode": "c"}, {"sise": 1}):
        with pytest.raises(InputError, match=next(iter(wrong))):
            RunSpec.parse({"learners": [{"model": "mine", **wrong}]})


def test_a_class_that_is_defined_again_serves_new_runs_of_an_old_spec():
    old = run_of(Initial)

    @register("mine")
    class Single(Initial):
        def categories(self):
            return dict.fromkeys(self.seen, 0)

    new = Run(old.spec, dataset=old.dataset)
    assert [run.seek().scores()["clusters"] for run in (old, new)] == [4, 1]
    assert old.spec.code_digest != new.spec.code_digest


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_is_short_keeps_the_contract_and_learns(path):
    assert len(path.read_text().splitlines()) < 60
    (name,) = load_plugin(path)
    assert "keeps the contract" in check_learner(name)
    settings = {"model": name} | ({"clusters": 4} if name == "word-vectors" else {})
    run = Run(RunSpec(learners=[settings]), dataset=planted(1000, noise=0.1)).seek()
    assert run.scores()["ami"] > 0.3
