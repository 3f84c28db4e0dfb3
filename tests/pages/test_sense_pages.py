"""The Components and Senses pages, and the Word page's senses, without a browser."""

import pytest

from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.spec import RunSpec
from tests.pages.test_pages import checked, opened, shown
from tests.senses.planted import write_english
from tests.streams import planted_files


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    text, gold, _ = write_english(tmp_path_factory.mktemp("english"))
    return RunSpec(data=DataSpec(corpus=text, gold=gold), learners=[{"model": "whispers"}])


@pytest.mark.parametrize(
    ("name", "parameters", "expected"),
    [
        ("Components", {"labels": "whole"}, "Negative pole"),
        ("Components", {"search": "zzz"}, "No label or name has “zzz”"),
        ("Components", {"tab": "A word's profile"}, "Its least salient components"),
        ("Components", {"tab": "A word's profile", "word": "the"}, "“the” has no features"),
        ("Components", {"tab": "Scatter", "x": "1", "y": "1"}, "8 components of 41 content words"),
        ("Components", {"tab": "Dendrogram", "words": "owl, <b>"}, "content word: &lt;b&gt;."),
        ("Components", {"tab": "ICA and SVD"}, "SVD 1"),
        ("Components", {"tab": "Categories"}, "Best component"),
        ("Components", {"ica": '{"count":30}'}, "30 components are many for 41 words"),
        ("Senses", {"senses": "1"}, "Suggested: 2 senses"),
        ("Senses", {"method": "paper", "senses": "16"}, "16. "),
        ("Senses", {"tab": "Every use", "only": "2"}, "umpire"),
        ("Senses", {"uses": "file"}, "Give a CSV or Excel table"),
        ("Senses", {"uses": "pseudo", "tab": "Evaluation"}, "Induction succeeded"),
        ("Senses", {"uses": "pseudo", "tab": "Evaluation", "senses": "1"}, "Induction failed"),
        ("Word", {"tab": "Profile and senses", "word": "bat"}, "1, by design"),
        ("Word", {"tab": "Profile and senses", "word": "garlic"}, "as a context word"),
        ("Word", {"tab": "Profile and senses", "word": "unicorn"}, "does not occur"),
    ],
    ids=str,
)
def test_every_section_draws(spec, name, parameters, expected):
    assert expected in shown(opened(name, spec, 300, **parameters))


@pytest.mark.parametrize("name", ["Components", "Senses", "Word"])
def test_a_run_with_no_corpus_says_so(tmp_path, name):
    page = opened(name, RunSpec(data=planted_files(tmp_path)), 0, tab="Profile and senses")
    assert "this run has ready-made stimuli" in shown(page)


def test_the_curve_sets_the_number_of_components(spec):
    page = opened("Senses", spec, 0, uses="pseudo", tab="Evaluation", curve="50")
    (button,) = (button for button in page.button if button.label.startswith("Use "))
    checked(button.click().run())
    assert f"Use {page.number_input(key='ica-count').value} components" == button.label
