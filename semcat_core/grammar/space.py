"""The topic space of a background: ESA and ONETA vectors, and the similarity of texts."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field
from scipy import sparse

from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.errors import InputError
from semcat_core.grammar.background import Background
from semcat_core.grammar.solver import BlockSolver, Factor, factorise
from semcat_core.progress import Progress, portion, silent

Projection = Literal["esa", "oneta"]

MAX_N1 = 15_000
PAPER_MIN_WORDS = 100
_FEW_ARTICLES = 20


class SpaceOptions(BaseModel):
    """How a background becomes a topic space.

    The defaults are those of McCrae & Cimiano (2014), except that stop words are kept.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    n1: int = Field(
        default=5000,
        ge=1,
        le=MAX_N1,
        title="N₁",
        description="How many articles, from the first, are made exactly orthonormal. The rest "
        "are approximated. Fitting takes time in proportion to its cube.",
    )
    normalise: bool = Field(
        default=True,
        title="Normalise articles",
        description="Scale each article's counts to length 1, so that long ones count no more.",
    )
    esa_tfidf: bool = Field(
        default=True,
        title="TF-IDF for ESA",
        description="Weight a word by how few articles have it, as the paper defines ESA.",
    )
    tfidf: bool = Field(
        default=False,
        title="TF-IDF for ONETA",
        description="The same for ONETA. The paper gives it plain counts.",
    )
    remove_stop_words: bool = Field(
        default=False,
        title="Remove stop words",
        description="Leave function words out of the topics. To and from then look the same.",
    )
    min_words: int | None = Field(
        default=None,
        ge=0,
        title="Shortest article (words)",
        description="An article must have more words than this. If empty: the paper's 100, or 0 "
        "where most articles are that short, as the sample's leads are.",
    )


class Topic(NamedTuple):
    """An article, and its weight in a text's vector of length 1."""

    title: str
    weight: float


@dataclass(frozen=True)
class LeftOut:
    """The titles of the articles that are no topic, by cause."""

    min_words: int = 0
    empty: list[str] = field(default_factory=list)
    short: list[str] = field(default_factory=list)
    duplicate: list[str] = field(default_factory=list)


class _Weighting(NamedTuple):
    """The weights of a background's terms, and the lengths that they give its articles."""

    terms: np.ndarray  # (terms,)
    lengths: np.ndarray  # (articles,)

    @classmethod
    def of(cls, counts: sparse.csc_array, *, tfidf: bool) -> "_Weighting":
        weights = np.ones(counts.shape[0])
        if tfidf:
            # Counting one article more leaves a term of every article a small weight, not none.
            weights = np.log((counts.shape[1] + 1) / np.bincount(counts.indices))
        return cls(weights, np.sqrt(weights**2 @ counts.power(2)))


class TopicSpace:
    """Maps texts to vectors with one weight for each article. ``fit_space`` makes one."""

    def __init__(
        self,
        background: Background,
        options: SpaceOptions,
        left_out: LeftOut,
        factor: Factor | None = None,
        progress: Progress = silent,
    ) -> None:
        self.background, self.options, self.left_out = background, options, left_out
        self.titles = background.titles
        self.n1 = min(options.n1, len(self.titles))
        self._numbers = {term: number for number, term in enumerate(background.terms)}
        self._stop_words = _removed_terms(background.language, options)

        x = background.counts.astype(np.float64)
        self._esa = _Weighting.of(x, tfidf=options.esa_tfidf)
        self._oneta = _Weighting.of(x, tfidf=options.tfidf)
        # The solver always gets columns of length 1, which keeps AᵀA well scaled.
        x.data *= self._oneta.terms[x.indices]
        x.data /= np.repeat(self._oneta.lengths, np.diff(x.indptr))
        factor = factor or factorise(x[:, : self.n1].tocsr(), progress)
        self.solver = BlockSolver(x, self.n1, factor)

    def terms(self, text: str) -> list[str]:
        """The terms of a text, known or not, without stop words if those are removed."""
        return [term for term in self.background.terms_of(text) if term not in self._stop_words]

    def unknown_words(self, text: str) -> list[str]:
        """The terms of a text that no article has. They add nothing to its vector."""
        return [term for term in dict.fromkeys(self.terms(text)) if term not in self._numbers]

    def count(self, texts: Sequence[str]) -> sparse.csr_array:
        """The counts of the known terms, as (texts, terms)."""
        found = [
            (row, self._numbers[term])
            for row, text in enumerate(texts)
            for term in self.terms(text)
            if term in self._numbers
        ]
        rows, columns = np.array(found, np.int32).reshape(-1, 2).T
        shape = len(texts), len(self._numbers)
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)

    def project(self, counts: sparse.sparray, method: Projection = "oneta") -> np.ndarray:
        """The paper's Φ for each row of term counts, as (texts, articles)."""
        esa, oneta = self._esa, self._oneta
        if method == "esa":
            # The solver holds the one copy of X, so its weighting is exchanged for ESA's.
            d = sparse.csr_array(counts * (esa.terms**2 / oneta.terms))
            products = self.solver.multiply(d) * oneta.lengths
            return products / esa.lengths if self.options.normalise else products
        if method == "oneta":
            mixture = self.solver.solve(sparse.csr_array(counts * oneta.terms))
            return mixture if self.options.normalise else mixture / oneta.lengths
        raise InputError(f"method: {method!r} is neither 'esa' nor 'oneta'")

    def vectors(self, texts: Sequence[str], method: Projection = "oneta") -> np.ndarray:
        """Φ of each text at length 1, or zero for a text with no known word."""
        return unit_rows(self.project(self.count(texts), method))

    def article_vectors(self, articles: Sequence[int], method: Projection = "oneta") -> np.ndarray:
        """Φ of some of the background's own articles, at length 1."""
        return unit_rows(self.project(self.background.counts[:, articles].T, method))

    def similarity(
        self, first: str, second: str, method: Projection | Literal["overlap"] = "oneta"
    ) -> float:
        """The cosine of two texts' topic vectors or, for ``overlap``, of their term counts."""
        if method == "overlap":
            a, b = Counter(self.terms(first)), Counter(self.terms(second))
            pair = unit_rows(np.array([[a[t] for t in a | b], [b[t] for t in a | b]], float))
        else:
            pair = self.vectors([first, second], method)
        return float(np.clip(pair[0] @ pair[1], -1, 1))

    def top_topics(self, text: str, method: Projection = "oneta", count: int = 10) -> list[Topic]:
        """The articles with the largest positive weights in a text."""
        weights = self.vectors([text], method)[0]
        best = np.argsort(-weights, kind="stable")[:count]
        return [Topic(self.titles[j], float(weights[j])) for j in best if weights[j] > 1e-9]

    def with_n1(self, n1: int, progress: Progress = silent) -> "TopicSpace":
        """The same articles, of which another number are made exactly orthonormal."""
        options = self.options.model_copy(update={"n1": n1})
        return TopicSpace(self.background, options, self.left_out, progress=progress)

    def notes(self) -> list[str]:
        """A sentence for each kind of article that was left out or has no ONETA axis."""
        dependent = np.setdiff1d(np.arange(self.n1), self.solver.factor.columns)
        no_new_term = self.n1 + np.flatnonzero(self.solver.jacobi == 0)
        kinds = {
            "Left out as empty": self.left_out.empty,
            f"Left out for having {self.left_out.min_words} words or fewer": self.left_out.short,
            "Left out as a duplicate of an earlier one": self.left_out.duplicate,
            "Without an ONETA axis, as a combination of others": [
                self.titles[j] for j in dependent
            ],
            f"Without an ONETA axis, for using only words of the first {self.n1:,}": [
                self.titles[j] for j in no_new_term
            ],
        }
        if len(self.titles) < _FEW_ARTICLES:
            kinds["Too few topics to tell texts apart well"] = list(self.titles)
        return [f"{kind}: {_listed(titles)}." for kind, titles in kinds.items() if titles]


def fit_space(
    background: Background, options: SpaceOptions | None = None, progress: Progress = silent
) -> TopicSpace:
    """Leave out empty, short and duplicate articles, and make the rest orthonormal."""
    options = options or SpaceOptions()
    progress(0, "Choosing the articles")
    usable, left_out = _usable_articles(background, options)
    return TopicSpace(usable, options, left_out, progress=portion(progress, 0.1, 1))


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def _removed_terms(language: str, options: SpaceOptions) -> frozenset[str]:
    return stop_words(language) if options.remove_stop_words else frozenset()


def _usable_articles(background: Background, options: SpaceOptions) -> tuple[Background, LeftOut]:
    sizes = background.counts.sum(axis=0)
    min_words = options.min_words
    if min_words is None:
        min_words = PAPER_MIN_WORDS if np.median(sizes) > PAPER_MIN_WORDS else 0
    removed = _removed_terms(background.language, options)
    terms = [number for number, term in enumerate(background.terms) if term not in removed]
    counts = background.counts[terms].sorted_indices()

    left_out = LeftOut(min_words)
    kept: dict[bytes, int] = {}
    for article, title in enumerate(background.titles):
        entries = slice(*counts.indptr[article : article + 2])
        rows, times = counts.indices[entries], counts.data[entries]
        if not len(rows):
            left_out.empty.append(title)
        elif sizes[article] <= min_words:
            left_out.short.append(title)
        else:
            # An article that repeats another twice over points the same way, and is one too.
            direction = rows.tobytes() + (times // np.gcd.reduce(times)).tobytes()
            if kept.setdefault(hashlib.sha256(direction).digest(), article) != article:
                left_out.duplicate.append(title)
    if not kept:
        raise InputError(f"The background has no article of more than {min_words} usable words")
    usable = replace(background, counts=counts, terms=tuple(background.terms[t] for t in terms))
    return usable.select(list(kept.values())), left_out


def _listed(titles: list[str], shown: int = 3) -> str:
    examples = ", ".join(titles[:shown]) + (", …" if len(titles) > shown else "")
    noun = "article" if len(titles) == 1 else "articles"
    return f"{len(titles):,} {noun} ({examples})"
