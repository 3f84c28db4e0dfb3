"""Tables of ICA components, with the names that a reader gave them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from markupsafe import Markup

from semcat_core.engine.names import COMPONENT, Anchor, Placement, place
from semcat_core.figures import markup
from semcat_core.senses.features import Features, Ranking, label_length

_NAME_WORDS, _BRIEF_WORDS = 3, 8
_PROFILE_ROWS = 5  # as in the paper's tables
_EXAMPLES = (
    "dog",
    "cat",
    "horse",
    "apple",
    "banana",
    "cherry",
    "guitar",
    "piano",
    "violin",
    "car",
    "bus",
    "truck",
)


@dataclass(frozen=True)
class Components:
    """A corpus's features as one reader sees them."""

    features: Features
    names: Mapping[str, str] = field(default_factory=dict)

    def words(self, component: int, sign: int = 1) -> list[str]:
        """The words of a label."""
        return [word for word, _ in self.features.label(component, sign)]

    @cached_property
    def placement(self) -> Placement[int]:
        """Which name is on which component. Names follow the labels' words, not the numbers."""
        return place(self.names, COMPONENT, self._labels)

    def matching(self, words: Sequence[str], likeliest: int) -> int | None:
        """The component whose label clearly matches another fit's, if any does."""
        if self._labels.get(likeliest) == list(words):
            return likeliest
        wanted = {Anchor.of(COMPONENT, words).key: "wanted"}
        return next(iter(place(wanted, COMPONENT, self._labels).placed), None)

    @cached_property
    def _labels(self) -> dict[int, list[str]]:
        return {component: self.words(component) for component in range(self.features.count)}

    def given(self, component: int) -> str:
        """The reader's name for a component, or ""."""
        return self.placement.text(component) if self.names else ""

    def title(self, component: int) -> str:
        """The number, and the reader's name or else the top words."""
        name = self.given(component) or ", ".join(self.words(component)[:_NAME_WORDS])
        return f"IC {component + 1} {name}"

    def link(self, component: int, *, brief: bool = False, **kept: object) -> markup.Rich:
        """A link to a component. A brief one is for a row that shows the label anyway."""
        text = f"IC\xa0{component + 1} {self.given(component)}" if brief else self.title(component)
        link = markup.link(text.strip(), "Components", component=component + 1, **kept)
        return markup.Rich(link.html, link.text.replace("\xa0", " "))


def ordered(shown: Components, by: str) -> list[int]:
    """All the components, by falling "sharpness" or "coherence"."""
    return np.argsort(-getattr(shown.features, by), kind="stable").tolist()


def search(shown: Components, text: str) -> list[int]:
    """A word's most salient components, and then those with the text in a label or a name."""
    features, found = shown.features, []
    if text in features.numbers:
        found = features.profile(text)[:_PROFILE_ROWS].tolist()
    for component in range(features.count):
        words = shown.words(component) + shown.words(component, -1)
        partly = text not in features.numbers and any(text in word for word in words)
        if partly or text in words or text in shown.given(component).lower():
            found.append(component)
    return list(dict.fromkeys(found))


def listing(
    shown: Components, chosen: Iterable[int], *, whole: bool = False, **kept: object
) -> pd.DataFrame:
    """A row for each component: its first few words, or ``whole`` labels with their strengths."""
    features, rows = shown.features, []
    for component in chosen:
        label = features.label(component)
        row: dict[str, object] = {"Component": shown.link(component, brief=True, **kept)}
        if whole:
            row |= {
                "Positive pole": with_strengths(label),
                "Negative pole": with_strengths(features.label(component, -1)),
                "Suggested length": label_length(label),
            }
        else:
            row["Label"] = markup.words(shown.words(component)[:_BRIEF_WORDS])
        row["Sharpness"] = features.sharpness[component]
        rows.append(row | {"Coherence": features.coherence[component]})
    return pd.DataFrame(rows)


def with_strengths(label: Ranking) -> markup.Rich:
    """Words, each a link followed by its strength."""
    small = Markup('<span class="sc-muted">{}</span>')
    sizes = (markup.shown(strength, 1) for _, strength in label)
    return markup.joined(
        markup.joined([markup.word(word), markup.Rich(small.format(size), size)], " ")
        for (word, _), size in zip(label, sizes, strict=True)
    )


def long_table(features: Features, sign: int = 1) -> pd.DataFrame:
    """A row for each word of each label, at one pole."""
    rows = [
        (component + 1, rank, word, strength)
        for component in range(features.count)
        for rank, (word, strength) in enumerate(features.label(component, sign), 1)
    ]
    return pd.DataFrame(rows, columns=["component", "rank", "word", "strength"])


def quality_table(features: Features) -> pd.DataFrame:
    """A row for each component: its sharpness, coherence, suggested length and convergence."""
    return pd.DataFrame(
        {
            "component": range(1, features.count + 1),
            "sharpness": features.sharpness,
            "coherence": features.coherence,
            "label_length": [label_length(features.label(n)) for n in range(features.count)],
            "converged": features.settled,
        }
    )


def pole_table(shown: Components, chosen: Iterable[int]) -> pd.DataFrame:
    """A row for each word at either pole of some components, with the component's own figures."""
    features = shown.features
    poles = [long_table(features).assign(pole="positive")]
    poles.append(long_table(features, -1).assign(pole="negative"))
    names = pd.DataFrame([(n + 1, shown.given(n)) for n in chosen], columns=["component", "name"])
    return names.merge(quality_table(features)).merge(pd.concat(poles))


def profile(shown: Components, word: str, *, least: bool = False) -> pd.DataFrame:
    """A word's most salient components, or its least, with the pole that it is on."""
    features, rows = shown.features, []
    order = features.profile(word)
    for component in (order[-_PROFILE_ROWS:] if least else order[:_PROFILE_ROWS]).tolist():
        strength = float(features.strengths[features.row(word), component])
        sign = -1 if strength < 0 and not least else 1
        words = shown.words(component, sign)[: label_length(features.label(component, sign))]
        label = markup.joined(["negative pole: " if sign < 0 else "", markup.words(words)], "")
        rows.append((shown.link(component, brief=True), strength, label))
    return pd.DataFrame(rows, columns=["Component", "Strength", "Label"])


def nearest(features: Features, word: str) -> pd.DataFrame:
    """The words whose features are most like a word's."""
    rows = [(markup.word(other), cosine) for other, cosine in features.nearest(word, 15)]
    return pd.DataFrame(rows, columns=["Word", "Cosine"])


def strongest_axes(values: np.ndarray, rows: Sequence[int], count: int) -> list[int]:
    """The axes of (words, axes) that hold most of these words' length, in the words' order."""
    squares = np.square(values[rows])
    top = np.argsort(-(squares / squares.sum(axis=1, keepdims=True)).sum(axis=0))[:count]
    return top[np.argsort(squares[:, top].argmax(axis=0), kind="stable")].tolist()


def axis_labels(features: Features, method: str, rows: Sequence[int], count: int) -> pd.DataFrame:
    """The labels of the axes on which some words are strongest, under "IC" or "SVD"."""
    values, table = features.svd if method == "SVD" else features.strengths, []
    for axis in strongest_axes(values, rows, count):
        own = values[rows, axis]
        label = features.pole(values[:, axis], 1 if own.max() >= -own.min() else -1)
        table.append((f"{method} {axis + 1}", markup.words(w for w, _ in label[:_BRIEF_WORDS])))
    return pd.DataFrame(table, columns=["Axis", "The words at that pole"])


def top_share(values: np.ndarray, rows: Sequence[int]) -> float:
    """The mean share of a word's squared length that lies on its one strongest axis."""
    squares = np.square(values[rows])
    return float((squares.max(axis=1) / squares.sum(axis=1)).mean())


def matches(shown: Components, groups: Iterable[tuple[object, Sequence[str]]]) -> pd.DataFrame:
    """For each named group of words, the components on which its mean strength is largest."""
    table = []
    for name, words in groups:
        if rows := shown.features.rows(words):
            means = shown.features.strengths[rows].mean(axis=0).astype(float)
            best, second = np.argsort(-means, kind="stable")[:2].tolist()
            pairs = shown.link(best), means[best], shown.link(second), means[second]
            table.append((name, len(rows), *pairs))
    columns = ["Category", "Words", "Best component", "Mean strength", "Second", "Its strength"]
    return pd.DataFrame(table, columns=columns)


def example_words(shown: Components) -> list[str]:
    """A dozen words to start from: everyday nouns, or else those of four coherent components."""
    features = shown.features
    if len(features.rows(_EXAMPLES)) == len(_EXAMPLES):
        return list(_EXAMPLES)
    labels = (shown.words(component)[:6] for component in ordered(shown, "coherence")[:4])
    frequent = (sorted(words, key=features.row)[:3] for words in labels)
    return list(dict.fromkeys(word for words in frequent for word in words))
