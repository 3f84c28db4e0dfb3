import base64
import json
import re
from html.parser import HTMLParser

import pytest

from semcat_core import InputError, Run, RunSpec
from semcat_core.cli.main import main
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.figures.report import methods
from semcat_core.figures.view import View
from semcat_core.stage import packet, standalone
from semcat_core.stage.report import report
from tests.streams import planted_run, planted_stimuli

LEARNERS = [{"model": "particle-filter", "particles": 20, "categories": 8}, "whispers"]
AWKWARD = '</script><img src="x"> ![](x) $x$ 50%_& {{7*7}}'


class Page(HTMLParser):
    """A report's tags, figures and visible text."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)
        self.graphs = [
            json.loads(each["data-graph"]) for _, each in self.tags if "data-graph" in each
        ]
        frames = re.search('id="frames">(.*?)<', source).group(1)
        self.frames = packet.decode(base64.b64decode(frames))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += "" if self.cdata_elem else data


@pytest.fixture(scope="module")
def run():
    return planted_run(learners=LEARNERS, seed=3).seek()


def test_it_has_the_curves_categories_graph_and_methods_of_its_document(run):
    view = View(run.shared, 200)
    page = Page(report(view, "Title"))
    timeline = run.timeline(200).query("model == 'whispers'")
    scores = [each for chunk in page.frames["chunks"] for each in chunk["panels"][1]["scores"]]
    curve = [(at, values["pc_f1"]) for at, values in scores if at < 200]
    assert curve == list(zip(timeline["documents"], timeline["pc_f1"], strict=True))[:-1]
    assert (page.frames["position"], page.frames["header"]["length"]) == (200, 300)
    for label in run.labels:
        for category in view.categories(label).values():
            assert ", ".join(category.members) in page.text
    assert {word for edge in page.graphs[0]["edges"] for word in edge[:2]} == set(range(24))
    assert "SemCat's own additions" in page.text and "thinned" not in page.text
    for fact in ("300 documents of 24 targets", "the first 200", "seed 3", "particles = 20"):
        assert fact in page.text
    assert "legacy" not in page.text  # Only a run from the first release has that setting.


def test_a_thinned_run_says_so(run, monkeypatch):
    monkeypatch.setitem(standalone.pack.__kwdefaults__, "most_frames", 60)
    assert "the stage has one document in 5," in Page(report(run.view(), "Title")).text


def test_sentences_go_in_only_when_asked(tmp_path):
    (tmp_path / "pets.txt").write_text("Whenever the cat chased the dog.\n\nA dog ate it.\n\n" * 6)
    (tmp_path / "kinds.csv").write_text("word,category\ncat,feline\ndog,canine\n")
    arguments = ["learn", "--corpus", tmp_path / "pets.txt", "--gold", tmp_path / "kinds.csv"]
    for flags in (["--report"], ["--report", "--sentences"]):
        with pytest.raises(SystemExit, match="0"):
            main([*map(str, arguments), "--out", str(tmp_path / "out"), *flags])
        page = Page((tmp_path / "out" / "report.html").read_text("utf-8"))
        assert ("Whenever the" in str(page.frames)) == ("--sentences" in flags)


def test_it_refers_to_nothing_outside_itself(run):
    tags = Page(report(View(run.shared, 300), "Title", "a1")).tags
    assert not any("src" in attributes for _, attributes in tags)
    assert all(attributes.get("href", "#").startswith("#") for _, attributes in tags)


def test_a_finding_about_a_word_opens_the_report(run):
    view = View(run.shared, 300)
    text = Page(report(view, "Title", "a1", "It is misplaced.")).text
    story = text[text.index("It is misplaced.") : text.index("The learning curves are")]
    word = run.documents.target_numbers["a1"]
    assert "Its gold standard: a." in story
    for label in run.labels:
        assert view.categories(label)[view.snapshot(label).labels[word]].title in story
    assert "Its nearest neighbours in Chinese Whispers" in story
    assert "its first mention there" in story
    explained = [int(number) for number in re.findall(r"At document (\d+), ", story)]
    assert {run.documents.words(document - 1)[0] for document in explained} == {"a1"}
    with pytest.raises(InputError, match="not a target"):
        report(view, "Title", "unicorn")


def test_users_text_stays_text():
    stimuli = [(AWKWARD + target, [*context, "<i>"]) for target, context in planted_stimuli(80)]
    spec = RunSpec(learners=[LEARNERS[0], {"model": "whispers", "label": "<u>x</u>"}])
    run = Run(spec, dataset=Dataset(Documents.from_words(stimuli))).seek()
    placement = View(run, 80).placement("particle-filter")
    view = View(run.shared, 80, placement.naming(int(run.snapshot().labels[0]), "<s>mine</s>"))
    page = Page(report(view, AWKWARD, stimuli[0][0], "<em>note</em>"))
    assert not {"img", "u", "s", "em"} & {tag for tag, _ in page.tags}
    for text in (f"{AWKWARD} · SemCat", "<u>x</u>", "<s>mine</s>", "<em>note</em>", "not scored"):
        assert text in page.text


@pytest.mark.parametrize("position", [0, 1, 299, 300])
def test_it_can_be_made_at_any_document_with_any_learners(position):
    run = planted_run(learners=[{"model": "gibbs", "sweeps": 2}, "greedy"]).seek(position)
    assert (
        f"After document {position} of 300"
        in Page(report(View(run.shared, position), "T", "a1")).text
    )


def test_a_run_that_cannot_be_replayed_still_gives_a_report(run, tmp_path, monkeypatch):
    run.save(tmp_path / "run.semcat")
    before = Page(report(View(run.shared, 300), "Title"))
    monkeypatch.setattr("semcat_core.learners.whispers.learner.rebuilds", lambda end: [0, end])
    opened = Run.load(tmp_path / "run.semcat")
    after = Page(report(View(opened.shared, 300), "Title", "a1"))
    assert "cannot rebuild" in after.text
    assert after.frames["moments"] == before.frames["moments"]


def test_the_methods_say_how_a_corpus_was_cut_even_without_it(tmp_path):
    (tmp_path / "pets.txt").write_text("The cat chased the dog.\n\nA dog ate a rare bone.\n\n" * 6)
    (tmp_path / "kinds.csv").write_text("word,category\ncat,feline\ndog,canine\nyak,bovine\n")
    windows = {"window": 2, "max_per_target": 7, "stop_words": ["the", "a"]}
    data = {"corpus": tmp_path / "pets.txt", "gold": tmp_path / "kinds.csv", "windows": windows}
    run = Run(RunSpec(data=data, learners=["whispers"], order="shuffled", order_seed=9)).seek()
    run.save(tmp_path / "run.semcat")
    text = methods.paragraph(View(run, 13))
    assert text == methods.paragraph(View(Run.load(tmp_path / "run.semcat"), 13))
    for fact in (
        "pets.txt (66 words; language = en;",
        "a list of 2",
        "the words of kinds.csv, less 1 with fewer than 5 mentions",
        "up to 2 remaining words",
        "random sample of 7",
        "13 documents of 2 targets",
        "shuffled order (seed 9)",
        "(2 of the targets, in 2 classes)",
    ):
        assert fact in text
    assert str(tmp_path) not in report(View(run.shared, 13), "Title")
    assert any(entry.startswith("Biemann") for entry in methods.references(text))
