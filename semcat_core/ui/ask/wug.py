"""The wug test: where would each learner put a word? And the same turned round."""

import streamlit as st
from markupsafe import Markup

from semcat_core.archive.preparing import preparer_for
from semcat_core.corpus.typed import Prepared
from semcat_core.engine import probes
from semcat_core.errors import InputError
from semcat_core.figures.ask import answers, expected
from semcat_core.figures.ask.answers import Answer
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions
from semcat_core.ui import session
from semcat_core.ui.learn import stage
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, learner_choice, player
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.text_box import text_box

_EXAMPLE = "The wug barked and wagged its tail."
_NEW_WORD = "wug"

_answers, _curves = Memo(64), Memo(16)


def test(view: View) -> None:
    """A sentence, its word as a ghost on the stage, and each learner's reasons."""
    with st.container(key="sc-above-stage", gap="xsmall"):
        probe = _question(view)
    stage.stage(view)
    found = {label: _answer(view, label, probe) for label in view.run.labels} if probe else {}
    panels = [each.ghost() if isinstance(each, Answer) else None for each in found.values()]
    ghost = None
    if probe and view.position:
        heard = {"heard": "; ".join(map(str, probe.mentions)), "unknown": probe.unknown}
        ghost = {"word": probe.word, "position": view.position, "panels": panels} | heard
    stage.exact_figures(view, ghost=ghost)
    if probe and view.position:
        _details(view, probe, found)


def _question(view: View) -> Prepared | None:
    """The boxes for the text and its word."""
    prepare, documents = preparer_for(view.run), view.run.documents
    example = _EXAMPLE if view.run.spec.data.source is None else " ".join(documents.words(0)[1])
    if prepare.language and example != _EXAMPLE:
        example = f"{_NEW_WORD} {example}"
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with row:
        help = "It is prepared as the corpus was. Several sentences add up. Nothing is learned."
        text = text_box(
            "Sentence",
            "sentence",
            example,
            help,
            resets=["about"],
            visible=False,
            may_be_empty=True,
        )
    try:
        words = prepare.words(text)
        likely = [word for word in words if not prepare.is_known(word)]
        likely += [word for word in words if word in documents.target_numbers]
        if not prepare.language:
            words, likely = [_NEW_WORD, *documents.target_words], []
        with row:
            word = elements.choice(
                "The word to place",
                "about",
                words,
                default=next(iter(likely), None),
                format_func="Place {}".format,
                label_visibility="collapsed",
                width=190,
            )
        if word is None:
            raise InputError("the sentence has no content word")
        probe = prepare(text, word)
    except InputError as error:
        elements.notice(f"{str(error)[0].upper()}{str(error)[1:]}.", "warning")
        return None
    if not view.position:
        with row:
            end = [len(view.run)]
            st.button("Let them read first", on_click=player.jump, args=end, type="primary")
    return probe


def _answer(view: View, label: str, probe: Prepared) -> Answer | str:
    """A learner's answer, or why it has none."""
    key = player.run_key(view.run), label, view.position, probe
    try:
        decision = _answers.get(
            key, lambda _: probes.ask(view.run, label, view.position, probe.mentions)
        )
    except InputError as error:
        return str(error)
    return Answer(
        probe.word, view.snapshot(label), decisions.Weighing(decision, view.categories(label))
    )


def _details(view: View, probe: Prepared, found: dict[str, Answer | str]) -> None:
    has_curves = elements.controlled(
        st.toggle,
        "Show how the answers change over the run",
        "ask-curves",
        bool(session.param("curves")),
        lambda is_on: session.set_param("curves", 1 if is_on else None),
    )
    for label, answer in found.items():
        with st.container(border=True, gap="xsmall"):
            if isinstance(answer, str):
                elements.notice(answer)
                continue
            elements.text(Markup("<b>{}:</b> {}").format(view.title(label), answer.sentence()))
            left, right = st.columns(2)
            with left:
                chart(
                    decisions.probability_chart(answer.weighing),
                    f"answer-{label}",
                    "The likeliest categories",
                )
                if has_curves:
                    _curve(view, label, probe, answer)
            with right:
                if others := answer.weighing.alternatives:
                    figure = decisions.reasons_chart(answer.weighing, others[0])
                    chart(figure, f"answer-reasons-{label}", "What made the difference")


def _curve(view: View, label: str, probe: Prepared, answer: Answer) -> None:
    key = player.run_key(view.run), label, probe
    table = _curves.get(
        key, lambda progress: answers.over_the_run(view.run, label, probe, progress)
    )
    chart(
        answers.curve(answer, table),
        f"answer-curve-{label}",
        "The same question, earlier and later",
    )


def expectations(view: View) -> None:
    """Given a word or a category, the context words that a learner expects."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        label = learner_choice.learner_choice(view, width=220)
    if not learner_choice.has_learned(view, label):
        return
    categories = view.categories(label)
    words = sorted(word for category in categories.values() for word in category.members)
    with row:
        kind = elements.choice("Given", "given", ["A word", "A category"], width=150)
        if kind == "A word":
            given = elements.choice("Word", "word", words, default="dog", width=220)
        else:
            titles = {number: category.title for number, category in categories.items()}
            given = elements.choice(
                "Category", "category", list(titles), format_func=titles.get, width=300
            )
        order = elements.choice("Show", "sort", ["The likeliest", "The most particular"], width=200)
    table = expected.expected(view, label, given)
    title = (
        f"What {view.title(label)} expects beside {given if kind == 'A word' else titles[given]}"
    )
    chart(expected.bars(table, particular=order != "The likeliest"), "expected", title)
    if not table.attrs["is_model"]:
        elements.text(
            f"{view.title(label)} has no model of context words. These are their relative "
            "frequencies in the documents of its category.",
            muted=True,
        )
