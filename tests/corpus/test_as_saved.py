"""The same data gives the same categories, however it was saved."""

import pytest

from semcat_core import DataSpec, Run, RunSpec
from tests.corpus.texts import FORMATS, listed, write

RENAMED = {"pear": "crêpe", "bus": "null", "cat": "NA", "ripe": "true", "road": "café’s"}


def renamed(name):
    text = (FORMATS / name).read_text().lower().replace("buses", "bus").replace("cats", "cat")
    for word, other in RENAMED.items():
        text = text.replace(word, other)
    return text.replace("NAegory", "category")


def separated(text, separator):
    """Only the commas outside quotation marks change."""
    pieces = text.split('"')
    pieces[::2] = [piece.replace(",", separator) for piece in pieces[::2]]
    return '"'.join(pieces)


WAYS = {
    "semicolons": lambda text: separated(text, ";"),
    "tabs": lambda text: separated(text, "\t"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: text.replace("ê", "e\u0302"),
    "capitals": str.upper,
    "stray spaces": lambda text: separated(text, " , ").replace("\n", " \u00a0\n "),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n,\n"),
    "a title row": lambda text: "Collected in spring, by me\n\n" + text,
}


def learned(folder, save, encoding=None):
    files = {"corpus": "story.csv", "gold": "gold.csv"}
    paths = {field: write(folder, name, save(renamed(name))) for field, name in files.items()}
    data = DataSpec(**paths, reading={"encoding": encoding})
    run = Run(RunSpec(data=data, learners=[{"model": "particle-filter", "particles": 5}])).seek()
    return listed(run.documents), data.read_gold(), run.categories().to_dict(), run.scores()


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return learned(tmp_path_factory.mktemp("plain"), str)


def test_null_na_and_true_stay_words(reference):
    documents, gold, _, _ = reference
    assert {target for target, _ in documents} == set(gold.words) >= {"null", "na", "crêpe"}
    assert {"true", "café"} <= {word for _, context in documents for word in context}


@pytest.mark.parametrize("way", WAYS)
def test_the_way_of_saving_changes_nothing(tmp_path, reference, way):
    encoding = way if way == "Windows-1252" else None  # One accent cannot tell the code page.
    assert learned(tmp_path, WAYS[way], encoding) == reference
