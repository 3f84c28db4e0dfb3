"""The shared widgets, each in a script of its own."""

from streamlit.testing.v1 import AppTest


def settings_form():
    from typing import Literal

    import streamlit as st

    from semcat_core.learners.base import LearnerSettings
    from semcat_core.ui.widgets import forms

    class Plain(LearnerSettings):
        model: str = "plain"
        memory_span: int = 7
        rate: float = 1
        greedy: bool = False
        prefix: str = "a"
        rule: Literal["sum", "max"] = "sum"
        size: Literal[1, 2] = 1
        only: Literal["one"] = "one"
        limit: int | None = None
        layers: tuple[int, ...] = (1, 2)

    def keep(new):
        st.session_state.values_ = new.own_settings()

    forms.edit(Plain(**st.session_state.get("values_", {})), "form", keep)


def test_a_plug_ins_settings_need_no_titles_and_an_emptied_box_means_the_default():
    page = AppTest.from_function(settings_form, default_timeout=60).run()
    assert page.number_input(key="form-memory_span").label == "Memory span"
    changes = {"memory_span": -3, "rate": 0.25, "greedy": True, "prefix": "b", "rule": "max"}
    for name, value in (changes | {"size": 2, "limit": 4}).items():
        widgets = [*page.number_input, *page.toggle, *page.text_input, *page.selectbox]
        next(each for each in widgets if each.key == f"form-{name}").set_value(value).run()
        assert not page.exception and page.session_state["values_"][name] == value
    for name, default in (("memory_span", 7), ("limit", None)):
        page.number_input(key=f"form-{name}").set_value(None).run()
        assert page.session_state["values_"][name] == default
        assert page.number_input(key=f"form-{name}").value == default


def relabelled_choice():
    import streamlit as st

    from semcat_core.ui.widgets import elements

    labels = st.session_state.get("labels", "ab")
    elements.choice("Component", "component", [0, 1], format_func=lambda n: labels[n])


def test_a_select_box_is_a_new_one_when_its_labels_change():
    page = AppTest.from_function(relabelled_choice, default_timeout=60).run()
    before = page.selectbox[0].select_index(1).run().selectbox[0].id
    page.session_state["labels"] = "xy"
    box = page.run().selectbox[0]
    assert box.id != before and box.value == 1
