import uuid

import pytest
from streamlit.testing.v1 import AppTest

from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.spec import RunSpec
from semcat_core.storage import SAMPLES
from semcat_core.workspace.grammar_state import GrammarState
from semcat_core.workspace.store import Store
from tests.grammar.articles import ARTICLES, write_articles


def script():
    from semcat_core.ui import shell
    from semcat_core.ui.grammar import comparison

    with shell.page("Grammar", ""):
        comparison.orthonormality()


def shown_with(data):
    """The page's text for a visitor who has chosen the corpus of a run on this data."""
    visitor, spec = uuid.uuid4().hex, RunSpec(data=data)
    store = Store(visitor)
    store.update(spec.key, lambda record: record, spec)
    store.change(GrammarState, lambda state: state.changed(background="corpus"))
    app = AppTest.from_function(script, default_timeout=120)
    app.session_state.visitor = visitor
    assert not app.run().exception
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.fixture(autouse=True)
def no_components(monkeypatch):
    monkeypatch.setattr("semcat_core.ui.widgets.browser.mount", lambda *names, **options: None)


def test_the_loaded_corpus_can_be_the_background(tmp_path):
    articles = {title: f"{text} " * 6 for title, text in ARTICLES.items()}
    corpus = write_articles(tmp_path / "articles.jsonl", articles)
    (tmp_path / "gold.csv").write_text("word,category\ncat,animal\ndog,animal\ntrain,vehicle\n")
    text = shown_with(DataSpec(corpus=corpus, gold=tmp_path / "gold.csv"))
    assert "The topics are 6 of your articles. ONETA is exact for all." in text


def test_stimuli_are_no_background():
    assert "has no corpus" in shown_with(DataSpec(stimuli=SAMPLES / "toy_stimuli.tsv"))
