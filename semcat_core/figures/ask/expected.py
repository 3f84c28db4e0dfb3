"""The context words that a learner expects beside a word or in a category."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.engine import probes
from semcat_core.errors import InputError, excerpt
from semcat_core.figures import export, theme
from semcat_core.figures.view import View

_BARS = 20


def expected(view: View, label: str, given: str | int) -> pd.DataFrame:
    """A row for each context word, the likeliest first, given a target or a category's number.

    ``overall`` is the word's share of all the context words so far. The table's
    ``attrs["is_model"]`` is False if the probabilities are only relative frequencies.
    """
    snapshot, documents = view.snapshot(label), view.run.documents
    if isinstance(given, str):
        number = documents.target_numbers.get(given)
        if number is None or not snapshot.weights[number].any():
            raise InputError(f"{view.title(label)} has not met {excerpt(given)} as a target")
        shares = snapshot.weights[number] / snapshot.weights[number].sum()
    elif given in view.categories(label):
        shares = 1.0 * (np.arange(len(snapshot.identities)) == given)
    else:
        raise InputError(f"{label} has no category {given} at document {view.position:,}")
    probabilities, is_model = probes.expected_words(view.run, label, view.position, shares)
    overall = probes.overall_shares(documents, view.position)
    table = pd.DataFrame(
        {"word": documents.context_words, "probability": probabilities, "overall": overall}
    )
    table = table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)
    table.attrs["is_model"] = is_model
    return table


def bars(table: pd.DataFrame, *, particular: bool = False) -> go.Figure:
    """The likeliest words or, with ``particular``, those furthest above their overall share."""
    lead = table["probability"] - (table["overall"] if particular else 0)
    shown = table.loc[lead.nlargest(_BARS).index]
    words = [theme.literal(word) for word in shown["word"]]
    figure = theme.figure(
        go.Bar(x=shown["probability"].tolist(), y=words, name="Expected here", orientation="h"),
        go.Scatter(
            x=shown["overall"].tolist(),
            y=words,
            name="In all the documents so far",
            mode="markers",
            marker={"symbol": "diamond", "size": 9, "color": theme.ORANGE},
        ),
        x="Probability",
        height=90 + 20 * len(shown),
        yaxis={"autorange": "reversed", "type": "category"},
    )
    return export.with_table(figure, table)
