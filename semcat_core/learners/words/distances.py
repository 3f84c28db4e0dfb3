"""How far a context word stands from its target."""

import numpy as np

from semcat_core.corpus.documents import Documents


def distances(documents: Documents) -> np.ndarray:
    """(context tokens,): 1 beside the target, 2 next, and so on. In ready-made documents, all 1."""
    places = np.arange(len(documents.contexts))
    places -= np.repeat(documents.starts[:-1] + documents.before, documents.lengths)
    return np.abs(places) + (places >= 0) if documents.is_from_text else np.ones_like(places)
