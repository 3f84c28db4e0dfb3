"""One word across the learners and over time."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import documents, markup, theme
from semcat_core.figures.categories.cards import profiles
from semcat_core.figures.markup import plural
from semcat_core.figures.view import Category, View
from semcat_core.learners.base import UNMET

_BANDS, _NEIGHBOURS = 7, 8


def mentions(view: View, word: int) -> np.ndarray:
    """The indices of all the documents whose target is this word, read or not."""
    return np.flatnonzero(view.run.documents.targets == word)


def places(view: View, word: int) -> pd.DataFrame:
    """Where each learner has the word now."""
    rows, text = [], view.run.documents.target_words[word]
    for label in view.run.labels:
        snapshot, row = view.snapshot(label), dict[str, object](Learner=view.title(label))
        if (number := int(snapshot.labels[word])) == UNMET:
            waiting = view.run.tracks[label].settings.batch
            row["Category"] = "learns at the last document" if waiting else "not met yet"
        else:
            (profile,) = profiles(view, label, [number], features=6)
            category = profile.category
            row |= {
                "Category": category.link(label),
                "Share": snapshot.weights[word, number] / snapshot.weights[word].sum(),
                "Beside": markup.words([other for other in category.members if other != text][:6]),
                "Features": markup.words(profile.features),
            }
        rows.append(row)
    return pd.DataFrame(rows)


def account(view: View, label: str, word: int) -> markup.Rich | None:
    """In a sentence, why a learner that files each mention has the word where it is."""
    snapshot, stream = view.snapshot(label), view.run.documents
    own = mentions(view, word)
    own, number = own[own < snapshot.position], int(snapshot.labels[word])
    filed = own[snapshot.assignments[own] == number]
    if not len(filed):
        return None
    # The word's own contexts are taken out, so that it is not its own evidence.
    counts = np.bincount(stream.take(filed).contexts, minlength=len(stream.context_words))
    others = np.maximum(snapshot.features[number] - counts, 0)
    pull = counts * others / np.maximum(snapshot.features.sum(axis=0), 1e-12)
    shared = [stream.context_words[c] for c in np.argsort(-pull, kind="stable")[:6] if pull[c] > 0]
    first = int(filed[0])
    pieces = [
        f"{view.title(label)} has {len(filed):,} of its {plural(len(own), 'mention')} in ",
        view.categories(label)[number].chip,
        *([", with which they share ", markup.words(shared)] if shared else []),
        ". The first of them: ",
        documents.why_link(label, first, f"why did document {first + 1:,} go there?", "now"),
    ]
    return markup.joined(pieces, "")


def neighbours(view: View, label: str, word: int) -> markup.Rich:
    """The word's neighbours in a Chinese Whispers graph, with the cosine of each."""
    words = view.run.documents.target_words
    found = view.run.inspect(label, view.position, lambda cw: cw.graph().neighbours(word))
    listed = [
        markup.joined([markup.word(words[each.word]), f"{each.cosine:.2f}"], " ")
        for each in found[:_NEIGHBOURS]
    ]
    opening = f"Its nearest neighbours in {view.title(label)}: "
    return markup.joined([opening, markup.joined(listed or ["none yet"]), "."], "")


def membership_chart(view: View, label: str, word: int) -> go.Figure:
    """The word's soft membership over time, P(category | word), as stacked bands."""
    recorded, snapshot = view.run.tracks[label].history.memberships, view.snapshot(label)
    rows = {
        mark: _shares(weights[word].toarray(), identities)
        for mark, (weights, identities) in list(recorded.items())
        if mark < view.position
    }
    rows[view.position] = _shares(snapshot.weights[word], snapshot.identities)
    shares = pd.DataFrame(list(rows.values()), index=list(rows)).fillna(0)
    # The bands that matter are those that are wide now, or were for long.
    spans = np.diff(shares.index, prepend=0) / view.position
    importance = shares.iloc[-1] + shares.mul(spans, axis=0).sum()
    top, living = importance.nlargest(_BANDS).index, _by_identity(view, label)
    bands = [(_title(living, key), theme.colour(key), shares[key]) for key in top]
    if len(top) < shares.shape[1]:
        bands.append(("others", theme.GREY, shares.drop(columns=top).sum(axis=1)))
    traces = [
        go.Scatter(
            x=band.index.tolist(),
            y=band.tolist(),
            name=theme.literal(name),
            stackgroup="all",
            mode="lines",
            line={"width": 0.7, "color": colour},
            fillcolor=theme.faded(colour, 0.65),
        )
        for name, colour, band in bands
    ]
    return theme.figure(
        *traces,
        x="Documents read",
        y="Share of the word",
        height=300,
        yaxis_range=[0, 1],
        hovermode="x unified",
        showlegend=True,
        legend_traceorder="normal",
        legend_font_size=11,
    )


def changes(view: View, label: str, word: int, shortest: int = 1) -> pd.DataFrame:
    """Each moment, so far, at which the word's hard category changed.

    Stays of fewer than ``shortest`` documents are passed over, but for the present one.
    """
    moves = view.run.tracks[label].history.moves(word)
    when, identities = moves[moves[:, 0] <= view.position][:, [0, 2]].T
    lasting = np.diff(when, append=view.position + shortest) >= shortest
    when, identities = when[lasting], identities[lasting]
    is_new = np.diff(identities, prepend=UNMET) != 0
    when, identities = when[is_new].tolist(), identities[is_new].tolist()
    living, stream = _by_identity(view, label), view.run.documents
    here = {"word": stream.target_words[word], "learner": label}
    return pd.DataFrame(
        {
            "Document": [markup.link(at, "Word", **here, at=at) for at in when],
            "Moved to": [markup.chip(_title(living, key), theme.colour(key)) for key in identities],
            "On reading": [markup.word(stream.words(at - 1)[0]) for at in when],
            "Reasons": [documents.why_link(label, at - 1) for at in when],
        }
    )


def _shares(weights: np.ndarray, identities: np.ndarray) -> dict[int, float]:
    held = np.flatnonzero(weights)
    return dict(zip(identities[held].tolist(), weights[held] / weights.sum(), strict=True))


def _by_identity(view: View, label: str) -> dict[int, Category]:
    return {category.identity: category for category in view.categories(label).values()}


def _title(living: dict[int, Category], identity: int) -> str:
    return living[identity].title if identity in living else "a category since given up"
