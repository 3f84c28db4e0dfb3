"""One word across the learners and over time."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.engine.central_words import central_words, name_from
from semcat_core.figures import export, markup, theme
from semcat_core.figures.categories.cards import profiles
from semcat_core.figures.markup import plural
from semcat_core.figures.view import Category, View
from semcat_core.figures.word.evidence import filed_in, graph_neighbours, mentions, shared_contexts
from semcat_core.figures.word.moves import cause_name, files_documents
from semcat_core.learners.base import UNMET

_BANDS, _NEIGHBOURS = 7, 8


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
    """In a sentence, what the word has in common with its category. None if it has none yet."""
    number = int(view.snapshot(label).labels[word])
    filed = filed_in(view, label, word, number)
    if not len(filed):
        return None
    read = plural(int((mentions(view, word) < view.position).sum()), "mention")
    shared = shared_contexts(view, label, word, number)
    held, verb = "it", "it shares"
    if files_documents(view.run.tracks[label].settings):
        held, verb = f"{len(filed):,} of its {read}", "they share"
    pieces = [f"{view.title(label)} has {held} in ", view.categories(label)[number].chip]
    if shared:
        pieces += [f", with which {verb} the context words ", markup.words(shared)]
    return markup.joined([*pieces, "."], "")


def first_document(view: View, label: str, word: int) -> int | None:
    """The index of the first of the word's documents that is now in its hard category."""
    filed = filed_in(view, label, word, int(view.snapshot(label).labels[word]))
    return int(filed[0]) if len(filed) else None


def neighbours(view: View, label: str, word: int) -> markup.Rich:
    """For a learner with a graph, the word's neighbours with the cosine of each."""
    words = view.run.documents.target_words
    listed = [
        markup.joined([markup.word(words[other]), f"{cosine:.2f}"], " ")
        for other, cosine in graph_neighbours(view, label, word)[:_NEIGHBOURS]
    ]
    opening = f"Its nearest neighbours in {view.title(label)}: "
    return markup.joined([opening, markup.joined(listed or ["none yet"]), "."], "")


def membership_chart(view: View, label: str, word: int) -> go.Figure:
    """The word's soft membership over time, P(category | word), as stacked bands."""
    recorded, snapshot = view.run.tracks[label].history.memberships, view.snapshot(label)
    rows = {
        position: _shares(weights[word].toarray(), identities)
        for position, (weights, identities) in list(recorded.items())
        if position < view.position
    }
    rows[view.position] = _shares(snapshot.weights[word], snapshot.identities)
    shares = pd.DataFrame(list(rows.values()), index=list(rows)).fillna(0)
    # The bands that matter are those that are wide now, or were for long.
    spans = np.diff(shares.index, prepend=0) / view.position
    importance = shares.iloc[-1] + shares.mul(spans, axis=0).sum()
    top, titles = importance.nlargest(_BANDS).index, _band_titles(view, label, shares)
    colours = _distinct_colours(top)
    bands = [(titles[key], colour, shares[key]) for key, colour in zip(top, colours, strict=True)]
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
    figure = theme.figure(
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
    cells = [
        (position, identity, titles[identity], share)
        for position, held in rows.items()
        for identity, share in held.items()
    ]
    table = pd.DataFrame(cells, columns=["documents", "identity", "category", "share"])
    return export.with_table(figure, table)


def changes(view: View, label: str, word: int, shortest: int = 1) -> pd.DataFrame:
    """Each moment, so far, at which the word's hard category changed, with the cause.

    Stays of fewer than ``shortest`` documents are passed over, but for the present one. The index
    holds the positions.
    """
    track = view.run.tracks[label]
    moves = np.column_stack([track.history.moves(word)[:, [0, 2]], track.history.causes(word)])
    moves = moves[moves[:, 0] <= view.position]
    moves = moves[np.diff(moves[:, 0], append=view.position + shortest) >= shortest]
    when, identities, causes = moves[np.diff(moves[:, 1], prepend=UNMET) != 0].T.tolist()
    here = {"word": view.run.documents.target_words[word], "learner": label}
    return pd.DataFrame(
        {
            "Document": [markup.link(at, "Word", **here, at=at) for at in when],
            "Moved to": _titles_then(view, label, list(zip(when, identities, strict=True))),
            "Cause": [cause_name(track.settings, cause) for cause in causes],
            "Reasons": [markup.link("why?", "Word", **here, stay=shortest, move=at) for at in when],
        },
        index=when,
    )


def _shares(weights: np.ndarray, identities: np.ndarray) -> dict[int, float]:
    held = np.flatnonzero(weights)
    return dict(zip(identities[held].tolist(), weights[held] / weights.sum(), strict=True))


def _by_identity(view: View, label: str) -> dict[int, Category]:
    return {category.identity: category for category in view.categories(label).values()}


def _titles_then(view: View, label: str, moments: list[tuple[int, int]]) -> list[markup.Rich]:
    """A chip for the category of each (position, identity), which come in order of position.

    A category keeps its present title if it still has most of the members that it had then. Any
    other is named by those members.
    """
    stream, history = view.run.documents, view.run.tracks[label].history
    living, now = _by_identity(view, label), view.snapshot(label).word_identities
    held, reached, chips = np.full(len(now), UNMET), 0, []
    for position, identity in moments:
        latest_first = history.moves_between(reached, position)[::-1]
        words, rows = np.unique(latest_first[:, 1], return_index=True)
        held[words], reached = latest_first[rows, 2], position
        members = held == identity
        if identity in living and (now[members] == identity).mean() > 0.5:
            title = living[identity].title
        else:
            ranked = central_words(stream, view.position, np.where(members, 0, UNMET))[0]
            title = f"then: {name_from(stream, ranked)}"
        chips.append(markup.chip(title, theme.colour(identity)))
    return chips


def _band_titles(view: View, label: str, shares: pd.DataFrame) -> dict[int, str]:
    """A title for each identity. One that is gone is named as it was when it last had the word."""
    titles = {identity: category.title for identity, category in _by_identity(view, label).items()}
    stream, recorded = view.run.documents, view.run.tracks[label].history.memberships
    for identity in shares.columns.difference(list(titles)):
        weights, identities = recorded[shares.index[shares[identity] > 0][-1]]
        members = weights[:, [int(np.argmax(identities == identity))]].toarray().ravel() > 0
        ranked = central_words(stream, view.position, np.where(members, 0, UNMET))[0]
        titles[identity] = f"gone: {name_from(stream, ranked)}"
    return titles


def _distinct_colours(identities: Iterable[int]) -> list[str]:
    """Each category's own colour, or a spare one where an earlier category has the same."""
    own = [theme.colour(identity) for identity in identities]
    spare = (colour for colour in theme.PALETTE if colour not in own)
    return [next(spare) if colour in own[:n] else colour for n, colour in enumerate(own)]
