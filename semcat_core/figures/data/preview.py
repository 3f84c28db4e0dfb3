"""Documents beside the sentences that they were cut from."""

import numpy as np
import pandas as pd

from semcat_core.corpus.dataset import Dataset
from semcat_core.figures import markup
from semcat_core.figures.documents import sentence_at, window_of

_SHOWN = 40


def preview(dataset: Dataset, target: str | None = None, *, linked: bool = False) -> pd.DataFrame:
    """Some documents from all over the corpus, or some of one target's."""
    documents = dataset.documents
    indices = np.arange(len(documents))
    if target is not None:
        indices = np.flatnonzero(documents.targets == documents.target_numbers[target])
    indices = indices[np.linspace(0, len(indices) - 1, min(_SHOWN, len(indices))).astype(int)]
    show = markup.word if linked else str  # Words are links only once the run has them.
    table = pd.DataFrame({"Document": [window_of(documents, i, show) for i in indices]})
    if documents.origins[0] >= 0:
        table["Source"] = [sentence_at(dataset, int(documents.origins[i])) for i in indices]
    return table
