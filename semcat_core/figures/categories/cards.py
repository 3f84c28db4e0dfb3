"""Categories as cards and tables: members, features and the nearest gold class."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from semcat_core.figures import markup
from semcat_core.figures.markup import plural
from semcat_core.figures.view import Category, View

RELEVANCE = 0.6  # the weight that LDAvis's user study favoured


@dataclass(frozen=True)
class Profile:
    """A category with all that its card shows."""

    category: Category
    features: tuple[str, ...]
    documents: int
    gold_class: str | None  # the class that it overlaps most
    purity: float | None  # that class's share of its members that are in the gold standard

    @property
    def fit(self) -> float:
        """How good an example of a gold class it is: pure above all, and then large."""
        return (self.purity or 0) ** 2 * len(self.category.members)


def profiles(
    view: View,
    label: str,
    numbers: Iterable[int] | None = None,
    relevance: float = RELEVANCE,
    features: int = 10,
) -> list[Profile]:
    """Profiles of some of a learner's categories; by default, of all that have members."""
    snapshot, categories, scorer = view.snapshot(label), view.categories(label), view.run.scorer
    if numbers is None:
        numbers = [number for number, category in categories.items() if category.members]
    overall, overlaps = snapshot.features.sum(axis=0), scorer.overlaps(snapshot)
    sizes = np.bincount(snapshot.assignments, minlength=len(snapshot.identities))
    found = []
    for number in numbers:
        top = relevant_features(snapshot.features[number], overall, relevance)[:features]
        shared = overlaps[number]
        found.append(
            Profile(
                categories[number],
                tuple(view.run.documents.context_words[word] for word in top),
                int(sizes[number]),
                scorer.class_names[shared.argmax()] if shared.any() else None,
                float(shared.max() / shared.sum()) if shared.any() else None,
            )
        )
    return found


def relevant_features(counts: np.ndarray, overall: np.ndarray, relevance: float) -> np.ndarray:
    """Context words by λ·log P(c|k) + (1 − λ)·log(P(c|k) / P(c)) (Sievert & Shirley 2014)."""
    seen = np.flatnonzero(counts > 0)
    scores = np.log(counts[seen]) - (1 - relevance) * np.log(overall[seen])
    return seen[np.lexsort((-counts[seen], -scores.round(9)))]


def typical_documents(view: View, label: str, number: int, count: int = 8) -> np.ndarray:
    """The category's documents whose words are, on average, most particular to it."""
    snapshot, documents = view.snapshot(label), view.run.documents
    counts, overall = snapshot.features[number], snapshot.features.sum(axis=0)
    pull = np.log1p(counts) * counts / np.maximum(overall, 1e-12)
    own = np.flatnonzero(snapshot.assignments == number)
    totals = np.concatenate([[0], np.cumsum(pull[documents.contexts])])
    # The 2 keeps a document of one lucky word from coming first.
    scores = np.diff(totals[documents.starts])[own] / (documents.lengths[own] + 2)
    return own[np.argsort(-scores, kind="stable")[:count]]


def card(
    profile: Profile,
    label: str,
    *,
    members: int = 14,
    marked: Collection[str] = (),
    note: str = "",
    styles: Mapping[str, Markup] | None = None,
    lines: Iterable[object] = (),
    more_facts: Iterable[str] = (),
    **where: object,
) -> Markup:
    """A category as in the paper's Table 2.

    ``styles`` has a template for each member that is to look different, ``lines`` are further
    paragraphs, ``more_facts`` end the last line, and ``where`` is added to the title's address.
    """
    category = profile.category
    shown = [word for n, word in enumerate(category.members) if n < members or word in marked]

    def member(word: str) -> Markup:
        link = markup.marked(markup.word(word)) if word in marked else markup.word(word)
        return (styles or {}).get(word, Markup("{}")).format(link)

    facts = [plural(len(category.members), "word"), plural(profile.documents, "document")]
    if profile.gold_class:
        facts.append(f"{profile.purity:.0%} {profile.gold_class}")
    return Markup(
        '<div class="sc-card"><b>{}</b> {}<p>{}{}</p>{}'
        '<p><span class="sc-muted">Features:</span> <i>{}</i></p><p class="sc-muted">{}</p></div>'
    ).format(
        category.link(label, **where),
        markup.marked(note) if note else "",
        markup.joined(map(member, shown)) if shown else "No word has this as its main category",
        ", …" if len(shown) < len(category.members) else "",
        Markup("").join(Markup("<p>{}</p>").format(line) for line in lines),
        markup.words(profile.features),
        " · ".join([*facts, *more_facts]),
    )


def cards(pieces: Iterable[Markup]) -> Markup:
    """Cards in a grid."""
    return Markup('<div class="sc-cards">{}</div>').format(Markup("").join(pieces))


def changing(view: View, label: str, numbers: Iterable[int]) -> Markup:
    """Short cards that mark the words that have just joined, and who took the latest document."""
    decision = view.snapshot(label).decision
    numbers = [number for number in numbers if number in view.categories(label)]
    moves = view.run.tracks[label].history.moves_at(view.position)
    moved = {view.run.documents.target_words[word] for word in moves[:, 1]}
    notes = {decision.chosen: "took this document"} if decision and len(numbers) > 1 else {}
    return cards(
        card(profile, label, members=9, marked=moved, note=notes.get(profile.category.number, ""))
        for profile in profiles(view, label, numbers, features=6)
    )
