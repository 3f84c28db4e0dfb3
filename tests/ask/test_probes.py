"""Questions to the learners, against the formula and against what the learners themselves do."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcat_core import DataSpec, Experiment, InputError, OnlineLearner, Run, RunSpec, register
from semcat_core.archive.preparing import preparer_for
from semcat_core.cli.main import main
from semcat_core.corpus.dataset import TOY
from semcat_core.corpus.probes import read_probes
from semcat_core.engine import probes
from semcat_core.storage import SAMPLES
from tests.streams import assert_same_snapshot, planted_files, planted_run

ANSWERING = ["particle-filter", "greedy", "whispers", "word-mixture", "concepts"]
TEXT = """The old dog barked at a cat. Dogs wag their tails, and the polar bear does not.
A cat chased the quokka past two dogs. The bear ate fish.
Cats wag tails too. The old cat ate fish, and the dog barked."""


def formula(run, documents, word):
    """P(category), from counts made here of the documents that the shown particle has filed."""
    snapshot, stream = run.snapshot(), run.documents
    scores = []
    for k in range(100):
        filed = [stream.words(at) for at in np.flatnonzero(snapshot.assignments == k)]
        n, p = snapshot.position, 1.0
        for context in documents:
            targets, seen = Counter(t for t, _ in filed), Counter(w for _, c in filed for w in c)
            p *= (len(filed) + 0.7) / (n + 100 * 0.7)
            p *= (targets[word] + 0.1) / (len(filed) + len(stream.target_words) * 0.1)
            for each in context:
                p *= (seen[each] + 0.1) / (seen.total() + len(stream.context_words) * 0.1)
                seen[each] += 1
            filed, n = [*filed, (word, context)], n + 1
        scores.append(p)
    return np.array(scores) / sum(scores)


@pytest.fixture(scope="module")
def filtered():
    return planted_run(learners=[{"model": "particle-filter", "particles": 20}]).seek(150)


@given(
    st.lists(
        st.lists(st.sampled_from(["af0", "af1", "bf2", "any3"]), min_size=1, max_size=4),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(["wug", "a1", "b0"]),
)
def test_the_filters_answer_is_the_formula(filtered, documents, word):
    table = filtered.ask([" ".join(each) for each in documents], word)
    expected, old = formula(filtered, documents, word), table[~table["is_new"]]
    np.testing.assert_allclose(old["probability"], expected[old["category"]], rtol=1e-9)
    assert table["probability"].sum() == pytest.approx(1)
    np.testing.assert_allclose(2.0 ** -table["surprisal"], table["probability"])


@pytest.mark.parametrize("model", ["greedy", "whispers", "word-mixture"])
def test_asking_about_the_next_document_gives_the_learners_own_decision(model):
    run = planted_run(learners=[model])
    for position in (9, 33, 71, 95):  # Whispers is exact up to 100, and rebuilds at none of these.
        asked = probes.ask(run.shared, model, position, (run.documents.mention(position),))
        decided = run.snapshot(position=position + 1).decision
        ours, theirs = (np.sort(d.probabilities[d.probabilities > 0]) for d in (asked, decided))
        np.testing.assert_allclose(ours, theirs, rtol=1e-9)


@pytest.mark.parametrize("model", ANSWERING)
def test_a_new_word_goes_beside_its_kind_and_nothing_is_learned(model):
    run, untouched = (planted_run(600, learners=[model]) for _ in range(2))
    answer = run.seek(500).ask(["cf0 cf1 cf2 zzz", "cf3 cf4 cf5"], "wug")
    assert answer["beside"][0].startswith("c") and answer.attrs["unknown"] == ["zzz"]
    assert answer["category"].is_unique and answer["probability"].is_monotonic_decreasing
    assert not set(answer["category"][answer["is_new"]]) & set(run.snapshot().labels)
    assert_same_snapshot(run.seek().snapshot(), untouched.seek().snapshot())


def test_a_sentence_is_prepared_as_the_corpus_was(tmp_path):
    (tmp_path / "t.txt").write_text(TEXT)
    windows = {"window": 2, "min_mentions": 1, "min_count": 2}
    data = DataSpec(
        corpus=tmp_path / "t.txt", targets=["dog", "cat", "polar bear"], windows=windows
    )
    run = Run(RunSpec(data=data, learners=["greedy"])).seek()
    run.save(tmp_path / "r.semcat")
    documents = [run.documents.mention(at) for at in range(len(run))]
    for each in (run, Run.load(tmp_path / "r.semcat")):
        for typed, word in (("Dogs", "dog"), ("cat", "cat"), ("Polar Bear", "polar bear")):
            found = preparer_for(each.shared)(TEXT, typed)
            assert list(found.mentions) == [one for one in documents if one.target == word]
    assert "quokka" in found.unknown or "quokka" in preparer_for(run.shared)(TEXT, "cat").unknown
    assert [m.context for m in preparer_for(run.shared)("Two wugs barked.", "wug").mentions] == [
        ("bark",)
    ]


@pytest.mark.parametrize(
    ("text", "word", "message"),
    [
        (" ", "wug", "the sentence is empty"),
        ("the wug blicked a dax", "wug", "they do not know 'blick"),
        ("the wug", "wug", "no other content word"),
        ("the dog barked", "wug", "does not mention 'wug'"),
        ("the dog barked", "", "say which word"),
    ],
)
def test_a_probe_that_says_nothing_is_refused(text, word, message):
    data = DataSpec(corpus=SAMPLES / "formats/story.txt", gold=SAMPLES / "formats/gold.csv")
    with pytest.raises(InputError, match=message):
        Run(RunSpec(data=data, learners=["greedy"])).seek(20).ask(text, word)


def test_a_learner_without_the_means_says_so():
    run = planted_run(learners=["ppmi", {"model": "gibbs", "sweeps": 2}, "greedy"])
    for label, position, message in (
        ("ppmi", 300, "no way"),
        ("gibbs", 9, "last document"),
        ("greedy", 0, "nothing yet"),
    ):
        with pytest.raises(InputError, match=message):
            run.ask("af0", "wug", label, position)
    assert run.ask("af0", "wug", "gibbs", 300)["probability"].sum() == pytest.approx(1)


def test_a_plugin_answers_with_its_scores_summed():
    @register("letters")
    class Letters(OnlineLearner):
        def start(self):
            self.seen = set()

        def observe(self, target, context):
            self.seen.add(target)

        def categories(self):
            return {word: word[0] for word in self.seen}

        def scores(self, target, context):
            return {kind: {word: int(word[0] == kind) for word in context} for kind in "ab"}

    table = planted_run(learners=["letters"]).seek(100).ask(["af0 bf1", "bf2 bf3"], "wug")
    assert table["probability"].tolist() == [0.75, 0.25]
    assert [words[0] for words in table["beside"]] == ["b", "a"]


def test_expectations_are_the_smoothed_counts():
    run = Run(RunSpec(data=TOY, learners=[{"model": "greedy", "categories": 3}, "whispers"])).seek()
    table = run.expects("dog").set_index("word")
    assert table.loc["fur", "probability"] == pytest.approx((3 + 0.1) / (12 + 0.1 * len(table)))
    assert table.loc["fur", "overall"] == 3 / 36
    votes = run.expects(
        int(run.snapshot("whispers").labels[run.documents.target_numbers["dog"]]), "whispers"
    )
    assert (votes["probability"][0], votes.attrs["is_model"]) == (3 / 12, False)


def test_a_table_of_probes_over_seeds_by_command_run_and_experiment(tmp_path, capsys):
    data, file = planted_files(tmp_path), tmp_path / "probes.csv"
    file.write_text(
        "My probes\nProbe;Word;Sentence;Options\nx;wug;af0 af1;A, b0\nx;Wug;af2;\ny;dax;zzz;\n"
    )
    options = f"--stimuli {data.stimuli} --gold {data.gold} --model word-mixture --seeds 3"
    with pytest.raises(SystemExit) as stopped:
        main(f"ask {options} --probes {file} --out {tmp_path}/out".split())
    assert stopped.value.code == 0
    assert "Probe y is left out" in capsys.readouterr().out
    written, spec = (
        pd.read_csv(tmp_path / "out/responses.csv"),
        RunSpec(data=data, learners=["word-mixture"]),
    )
    assert written[["seed", "response"]].values.tolist() == [
        [s, r] for s in range(3) for r in ("A", "b0")
    ]
    asked = Experiment(spec, seeds=3).ask(file)
    np.testing.assert_allclose(asked.responses["probability"], written["probability"])
    np.testing.assert_allclose(
        asked.means()["probability"], pd.read_csv(tmp_path / "out/means.csv")["probability"]
    )

    run = Run(spec.changed(seed=2)).seek()
    answer, labels = run.ask(["af0 af1", "af2"], "wug").set_index("category"), run.snapshot().labels
    by_hand = sum(
        answer["probability"][k] * np.mean(np.flatnonzero(labels == k) < 6) for k in set(labels)
    )
    assert written["probability"][4:].tolist() == pytest.approx(
        [by_hand, answer["probability"][labels[6]]]
    )


def test_a_probes_word_may_be_typed_in_several_ways(tmp_path):
    rows = "probe,word,sentence\np,w\u00fcg,one\np,Wu\u0308g,two\n"
    (tmp_path / "probes.csv").write_text(rows, encoding="utf-8")
    assert [each.sentences for each in read_probes(tmp_path / "probes.csv")] == [("one", "two")]
