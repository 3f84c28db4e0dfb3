"""The rational model against enumeration, and the tables of features that it reads."""

from collections import Counter
from math import log

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from semcat_core import DataSpec, Experiment, InputError, Run, RunSpec
from semcat_core.cli.main import main
from semcat_core.corpus.dataset import TOY, load_dataset
from semcat_core.corpus.features import Features, looks_like_features
from semcat_core.io.text import File
from semcat_core.learners.rational.model import one_particle_errors
from semcat_core.learners.rational.settings import RationalFilterSettings, RationalMapSettings
from semcat_core.lessons.order import adjusted_rand
from tests.streams import assert_same_snapshot

TABLE = """item,colour,size,label
a,red,big,x
b,red,small,x
c,blue,small,y
d,green,,y
e,red,big,
f,blue,big,y
"""
ROWS = [[cell or None for cell in line.split(",")[1:]] for line in TABLE.splitlines()[1:]]
VALUES, BETAS, COUPLING = (3, 2, 2), (0.5, 0.5, 0.2), 0.4
SETTINGS = {"coupling": COUPLING, "beta": 0.5, "label_beta": 0.2}


def groupings(count):
    if count == 0:
        return [()]
    return [(*each, k) for each in groupings(count - 1) for k in range(max(each, default=-1) + 2)]


def joint(rows, grouping):
    """p(items, grouping), one item after another."""
    p = 1.0
    for n, (row, k) in enumerate(zip(rows, grouping, strict=True)):
        members = [rows[at] for at in range(n) if grouping[at] == k]
        p *= (COUPLING * len(members) or 1 - COUPLING) / (1 - COUPLING + COUPLING * n)
        for d, value in enumerate(row):
            seen = [member[d] for member in members if member[d]]
            p *= (seen.count(value) + BETAS[d]) / (len(seen) + VALUES[d] * BETAS[d]) if value else 1
    return p


def evidence(rows):
    return sum(joint(rows, each) for each in groupings(len(rows)))


@pytest.fixture
def data(tmp_path):
    (tmp_path / "items.csv").write_text(TABLE)
    return DataSpec(features=tmp_path / "items.csv")


def test_the_particles_converge_to_the_enumeration(data):
    learner = RationalFilterSettings(particles=20_000, **SETTINGS).build(
        load_dataset(data).documents, 1
    )
    learner.advance(6)
    found, total = Counter(map(tuple, learner.hypotheses()[0].tolist())), evidence(ROWS)
    exact = {each: joint(ROWS, each) / total for each in groupings(6)}
    assert len(exact) == 203
    assert sum(abs(found[each] / 20_000 - p) for each, p in exact.items()) / 2 < 0.05
    snapshot = learner.snapshot()
    assert snapshot.diagnostics["log_evidence"] == pytest.approx(log(total), abs=0.03)
    assert tuple(snapshot.assignments) == max(exact, key=exact.get)
    for trial in range(6):
        x, y = (evidence([*ROWS[:trial], [*ROWS[trial][:2], label]]) for label in "xy")
        assert snapshot.series["label=x"][trial] == pytest.approx(x / (x + y), abs=0.01)


def test_local_map_takes_the_likeliest_cluster_and_gives_its_exact_reasons(data):
    learner, grouping = RationalMapSettings(**SETTINGS).build(load_dataset(data).documents, 0), ()
    for trial in range(1, 7):
        joints = np.array(
            [joint(ROWS[:trial], (*grouping, k)) for k in range(len(set(grouping)) + 1)]
        )
        grouping = (*grouping, int(joints.argmax()))
        assert learner.advance(trial).tolist() == [grouping[-1]]
        np.testing.assert_allclose(learner.snapshot().decision.probabilities, joints / joints.sum())


def test_a_prediction_never_sees_its_own_label(data):
    first = Run(RunSpec(data=data, learners=["rational"])).seek().predictions()
    data.features.write_text(TABLE.replace("f,blue,big,y", "f,blue,big,x"))
    second = Run(RunSpec(data=data, learners=["rational"])).seek().predictions()
    assert first["label=x"].tolist() == second["label=x"].tolist()
    assert first["probability"][5] == pytest.approx(1 - second["probability"][5])
    assert first["probability"].isna().tolist() == [False] * 4 + [True, False]


def test_many_runs_at_once_are_the_learner_with_one_particle(data):
    documents = load_dataset(data).documents
    settings, order = (
        RationalFilterSettings(particles=1, **SETTINGS),
        np.array([0, 1, 2, 3, 5, 0, 2]),
    )
    errors = one_particle_errors(
        settings, Features.of(documents), np.tile(order, (20_000, 1)), np.random.default_rng(0)
    )
    xs = []
    for seed in range(400):
        learner = settings.build(documents.take(order), seed)
        learner.advance(7)
        xs.append(learner.predictions[:, 0])
    is_x = np.array([ROWS[at][2] == "x" for at in order])
    np.testing.assert_allclose(errors.mean(axis=0), np.abs(is_x - np.mean(xs, axis=0)), atol=0.015)


def test_it_rewinds_saves_forks_answers_and_is_compared(tmp_path):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.integers(2, size=(1100, 3)), columns=list("pqr"))
    table.insert(0, "item", ["i" + "".join(map(str, row)) for row in table.to_numpy()])
    learners = [{"model": "rational", "particles": 5, "beta": 0.1}, "rational-map"]
    spec = RunSpec(data=DataSpec(features=table.assign(label=table["p"])), learners=learners)
    run = Run(spec).seek()
    assert_same_snapshot(run.snapshot(position=1001), Run(spec).snapshot(position=1001))
    run.save(tmp_path / "r.semcat")
    pd.testing.assert_frame_equal(Run.load(tmp_path / "r.semcat").predictions(), run.predictions())
    assert run.predictions().query("model == 'rational'")["probability"][-100:].mean() > 0.95
    asked = run.ask(" ".join(run.documents.words(50)[1]), "wug", "rational-map", 50)
    decided = run.snapshot("rational-map", 51).decision
    np.testing.assert_allclose(asked.sort_values("category")["probability"], decided.probabilities)
    expected = run.expects("i100").set_index("word")["probability"]
    assert (
        expected["label=1"] == pytest.approx(1 - expected["label=0"]) and expected["label=1"] > 0.9
    )
    forced = run.fork(force={9: None}).snapshot(position=9)
    assert forced.decision.chosen == forced.decision.new
    assert (
        len(
            Experiment(spec.changed(data=DataSpec(features=table[:30])), seeds=2)
            .run(jobs=1)
            .results
        )
        == 4
    )


@pytest.mark.parametrize(
    "text",
    [
        "My "
        "items\n\nItem;Colour;Size;Feedback\na;Red;BIG;x\nb;red;small;X\n;;;\nc;blue;small;y\nd;green;NA;y\ne;red;big;\nf;blue;big;y\n",
        "trial," + "\n1,".join(TABLE.splitlines()),
        "," + "\n1,".join(TABLE.splitlines()),
        TABLE.replace("a,red", "a,red.").replace("\n", ",seen\n").replace("seen", "Notes", 1),
    ],
)
def test_a_table_as_users_save_it(data, tmp_path, text):
    (tmp_path / "other.csv").write_text(text)
    assert looks_like_features(File.at(tmp_path / "other.csv"))
    assert (
        load_dataset(DataSpec(features=tmp_path / "other.csv")).documents.digest
        == load_dataset(data).documents.digest
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,0,1\nb,1,1\n", "first column is called item"),
        ("colour,item,size\nred,a,big\n", "'colour' stands before the items"),
        ("label,item,size\nx,a,big\n", "'label' stands before the items"),
        ("item,label\na,x\n", "needs 1 to 500 features"),
        ("item,size,Size\na,1,2\n", "two columns are read as 'size'"),
        ("item,size,shape\n,1,2\n", "line 2: has no item"),
        ("item,size\n" + "".join(f"a,{n}.5\n" for n in range(60)), "60 different values"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        load_dataset(DataSpec(features=tmp_path / "bad.csv"))


def test_the_command_takes_features_and_text_is_refused(data, tmp_path, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(f"learn --features {data.features} --coupling 0.4 --out {tmp_path}/out".split())
    assert stopped.value.code == 0
    assert "6 trials with 2 features (colour, size), and 2 labels" in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "out/predictions.csv")["model"].unique().tolist() == [
        "rational",
        "rational-map",
    ]
    with pytest.raises(InputError, match="table of items and their features"):
        Run(RunSpec(data=TOY, learners=["rational"]))


def test_the_rand_index_is_the_librarys():
    random = np.random.default_rng(0)
    for first, second in random.integers(3, size=(20, 2, 16)):
        assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))
