"""The Compare page's section in which the visitor chooses contrasts."""

import json
from contextlib import suppress
from itertools import combinations, islice, permutations

import streamlit as st

from semcat_core.errors import InputError
from semcat_core.experiments import contrasts
from semcat_core.experiments.contrasts import Difference
from semcat_core.experiments.design import Design
from semcat_core.experiments.parts import TEST
from semcat_core.experiments.results import Results
from semcat_core.figures import markup
from semcat_core.figures.compare import contrasts as views
from semcat_core.ui import session
from semcat_core.ui.compare import scores
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart

_PARAMETER = "contrasts"
_MOST_OFFERED = 200  # of each kind


def section(results: Results) -> None:
    """Differences of the visitor's choice, with one correction for them all."""
    design = results.design
    if not (offered := _offered(design)):
        elements.notice("A contrast needs two learners, settings or orders. This has only one.")
        return
    elements.controlled(
        st.multiselect,
        "Contrasts",
        _PARAMETER,
        [contrasts.written(contrasts.parse(text)) for text in design.contrasts],
        lambda texts: session.set_sticky_param(_name(design), json.dumps(texts)),
        options=offered,
        format_func=lambda text: views.difference_title(design, contrasts.parse(text)),
        help="Each is taken at every level of the other factors, such as for each learner. Two "
        "with × between them are an interaction: does the first difference depend on the second?",
    )
    if not (count := len(design.every_contrast())):
        elements.notice("Choose the contrasts that your question is about, and only those.")
        return
    with st.container(horizontal=True):
        part = scores.part_choice(results, TEST)
        score = scores.measure_choice(results.measures, "ami")
    title = f"Paired by {design.unit}, and corrected for {markup.plural(count, 'contrast')}"
    chart(views.contrast_figure(results, part, score), f"contrasts-{score}-{part}", title)
    table = views.contrast_table(results, part, score)
    scores.show_table(table, f"contrasts-{score}", "Bonferroni's correction (* leaves out 0)")


def asked(results: Results) -> Results:
    """The results with the contrasts that the visitor chose for such a design, if any."""
    with suppress(InputError, ValueError):  # There are none, or the address is mistyped.
        return results.asking(contrasts=json.loads(session.sticky_param(_name(results.design))))
    return results


def _name(design: Design) -> str:
    """The choice is kept for designs with these arms."""
    return f"{_PARAMETER}-{elements.key_of(*design.arm_levels())[:6]}"


def _offered(design: Design) -> list[str]:
    """The design's own contrasts, then each level less another, then the interactions."""
    arms = design.arm_levels()
    factors = sorted(contrasts.factors(arms).items(), key=lambda item: item[0] != "order")
    simple, forward = (
        [Difference(name, *pair) for name, levels in factors for pair in pairs(levels, 2)]
        for pairs in (permutations, combinations)
    )
    pairs = (pair for pair in combinations(forward, 2) if pair[0].factor != pair[1].factor)
    found = [contrasts.parse(text) for text in design.contrasts]
    for differences in [*zip(simple[:_MOST_OFFERED]), *islice(pairs, _MOST_OFFERED)]:
        with suppress(InputError):  # A learner lacks the setting.
            contrasts.expand(contrasts.written(differences), arms)
            found.append(differences)
    return list(dict.fromkeys(map(contrasts.written, found)))
