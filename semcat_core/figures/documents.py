"""Documents, shown beside the text that they came from."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from semcat_core.archive.data import excerpt_at
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures import markup
from semcat_core.figures.markup import Rich
from semcat_core.figures.view import View

WHY = "Why this category?"


def window(run: SharedRun, index: int) -> Rich:
    """A document as the learners see it, with its target marked and its words as links."""
    return window_of(run.documents, index, markup.word)


def window_of(documents: Documents, index: int, show: Callable[[str], object]) -> Rich:
    """A document's words, each as ``show`` gives it, with its target marked."""
    target, context = documents.words(index)
    pieces = [show(word) for word in context]
    pieces.insert(documents.before[index], markup.marked(show(target)))
    return markup.joined(pieces, " ")


def source(run: SharedRun, index: int) -> Rich:
    """Where a document came from: the title, and the sentence if the corpus has its text."""
    return sentence_at(run.dataset, int(run.documents.origins[index]))


def sentence_at(dataset: Dataset, origin: int) -> Rich:
    """The title and the sentence around one token of the corpus, which is marked."""
    excerpt = excerpt_at(dataset, origin)
    if excerpt is None:
        return markup.joined([])
    pieces: list[object] = [excerpt.title, ":" if excerpt.forms else ""]
    for place, form in enumerate(excerpt.forms):
        is_attached = form[:1] in ".,;:!?)]'" or form == "n't" or pieces[-1] in ("(", "[")
        pieces += [
            "" if is_attached else " ",
            markup.marked(form) if place == excerpt.target else form,
        ]
    return markup.joined(pieces, "")


def why_link(
    label: str, index: int, text: object = "why?", whose: str = "then", **where: object
) -> Rich:
    """A link to the reasons for a document's category, as shown "then" or as it is "now"."""
    return markup.link(
        text, "Learn", tab=WHY, learner=label, document=index + 1, whose=whose, **where
    )


def what_if_link(text: object = "what if?", **about: object) -> Rich:
    """A link to the form that forks the run at a ``document``, or drops a ``word``."""
    return markup.link(text, "Ask", tab="What if", **about)


def table(view: View, label: str, indices: Iterable[int]) -> pd.DataFrame:
    """The same as ``listing`` without its links, for a download."""
    return listing(view, label, indices).drop(columns=["Reasons", "Fork"], errors="ignore")


def listing(view: View, label: str, indices: Iterable[int], **where: object) -> pd.DataFrame:
    """Documents with the category that each is in now, and a link to the reasons.

    ``where`` is added to the links' addresses.
    """
    assignments, categories = view.snapshot(label).assignments, view.categories(label)
    indices = [int(index) for index in indices]
    filed = [categories.get(assignments[i]) if i < len(assignments) else None for i in indices]
    rows = pd.DataFrame(
        {
            "Document": np.array(indices, int) + 1,
            "Words": [window(view.run, index) for index in indices],
            "Source": [source(view.run, index) for index in indices],
            "Category now": [category.chip if category else "" for category in filed],
            "Reasons": [why_link(label, index, "why?", "now", **where) for index in indices],
            "Fork": [what_if_link(document=index + 1) for index in indices],
        }
    )
    settings = view.run.tracks[label].settings
    if not (settings.explains or settings.recounts):
        rows = rows.drop(columns="Reasons")
    return rows if view.run.documents.is_from_text else rows.drop(columns="Source")
