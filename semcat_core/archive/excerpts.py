"""The titles and sentences behind the documents, which a saved run keeps in place of the corpus."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.corpus import Corpus

SENTENCE_REACH = 40  # tokens on either side of the target
MAX_TOKENS = 30_000_000
"""If the sentences have more tokens than this, only the titles are kept."""


class Excerpt(NamedTuple):
    """Where a document came from. Without the corpus's text there are no forms."""

    title: str
    forms: list[str]
    target: int  # the target's place among the forms


@dataclass(frozen=True, eq=False)
class Excerpts:
    """An excerpt for each of some tokens of a corpus. Sentences that overlap are held once."""

    titles: tuple[str, ...]
    forms: tuple[str, ...]
    tokens: np.ndarray  # numbers into forms
    origins: np.ndarray  # (excerpts,) ascending: the targets' tokens in the corpus
    sources: np.ndarray  # (excerpts,) numbers into titles
    spans: np.ndarray  # (excerpts, 3) offsets into tokens: the start, the target, the stop

    @classmethod
    def of(cls, corpus: Corpus, origins: np.ndarray) -> "Excerpts":
        """The excerpts around these tokens."""
        origins = np.unique(origins[origins >= 0])
        sources = np.searchsorted(corpus.source_starts, origins, "right") - 1
        used, sources = np.unique(sources, return_inverse=True)
        titles = tuple(corpus.titles[source] for source in used)
        sentences = np.searchsorted(corpus.sentence_starts, origins, "right") - 1
        starts = np.maximum(corpus.sentence_starts[sentences], origins - SENTENCE_REACH)
        stops = np.minimum(corpus.sentence_starts[sentences + 1], origins + SENTENCE_REACH)
        # Both ends ascend, so a span overlaps the others only by what the one before it covers.
        lengths = stops - np.maximum(starts, np.append(0, stops[:-1]))
        if not corpus.has_text or lengths.sum() > MAX_TOKENS:
            return cls(titles, (), origins[:0], origins, sources, np.zeros((len(origins), 3), int))
        shifts = stops - np.cumsum(lengths)
        kept = corpus.tokens[np.repeat(shifts, lengths) + np.arange(lengths.sum())]
        types = np.unique(kept)
        spans = np.column_stack([starts, origins, stops]) - shifts[:, None]
        forms = tuple(corpus.forms[number] for number in types)
        return cls(titles, forms, np.searchsorted(types, kept), origins, sources, spans)

    def titles_only(self) -> "Excerpts":
        """The same excerpts without their sentences."""
        return replace(self, forms=(), tokens=self.tokens[:0], spans=np.zeros_like(self.spans))

    def at(self, origin: int) -> Excerpt | None:
        """The excerpt around one token, if it is held."""
        row = int(np.searchsorted(self.origins, origin))
        if row == len(self.origins) or self.origins[row] != origin:
            return None
        start, target, stop = self.spans[row].tolist()
        forms = [self.forms[token] for token in self.tokens[start:stop]]
        return Excerpt(self.titles[self.sources[row]], forms, target - start)
