"""ESA and ONETA topics, and grammar induction with them, for scripts and notebooks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go

from semcat_core.api.inputs import Texts, corpus_from, settings_from, table_from
from semcat_core.errors import InputError
from semcat_core.figures.grammar import matches as match_views
from semcat_core.figures.grammar import topics as topic_views
from semcat_core.grammar import evaluation
from semcat_core.grammar.cache import load_space
from semcat_core.grammar.growing import grown_jsgf
from semcat_core.grammar.matching import Matcher, Matches, Method
from semcat_core.grammar.reading import NewFragments, read_fragments, read_grammar
from semcat_core.grammar.rules import NO_RULE
from semcat_core.grammar.space import Projection, SpaceOptions
from semcat_core.progress import Progress, or_notebook_bar


class TopicModel:
    """Maps a text to a weight for each background article (McCrae & Cimiano 2014).

    With X the (terms, articles) matrix and d a text's counts, ESA gives Xᵀd on TF-IDF weights, and
    ONETA gives (XᵀX)⁻¹Xᵀd. The fit is cached on disk.

    Args:
        background: A path, or texts by their titles. The default is the sample's Wikipedia leads.
        progress: Called with a fraction and a message during long work.
        **options: ``n1``, ``normalise``, ``esa_tfidf``, ``tfidf`` (for ONETA),
            ``remove_stop_words`` and ``min_words``, as under Topic settings.

    >>> model = TopicModel({"Cat": "Cats purr and hunt.", "Dog": "Dogs bark and hunt."})
    >>> model.topics("a barking dog", count=1)["article"].tolist()
    ['Dog']
    """

    def __init__(
        self, background: Texts | None = None, *, progress: Progress | None = None, **options: Any
    ) -> None:
        chosen = settings_from(SpaceOptions, options)
        with or_notebook_bar(progress) as report:
            corpus = None if background is None else corpus_from(background, report)
            self.space = load_space(corpus, chosen, report)

    def __repr__(self) -> str:
        return f"<Topics of {len(self.space.titles):,} articles, N₁ = {self.space.n1:,}>"

    def similarity(
        self, first: str, second: str, method: Projection | Literal["overlap"] = "oneta"
    ) -> float:
        """The cosine of two texts' topic vectors or, for ``"overlap"``, of their word counts."""
        return self.space.similarity(first, second, method)

    def topics(self, text: str, method: Projection = "oneta", count: int = 10) -> pd.DataFrame:
        """A text's strongest topics: article, and weight in its vector of length 1."""
        found = self.space.top_topics(text, method, count)
        return pd.DataFrame(found, columns=["article", "weight"])

    def plot_topics(self, text: str, method: Projection = "oneta", count: int = 10) -> go.Figure:
        """The same as bars."""
        return topic_views.topic_bars(self.space.top_topics(text, method, count), method)

    def plot_comparison(self, first: str, second: str, method: Projection = "oneta") -> go.Figure:
        """The strongest topics of two texts side by side, with what each adds to their cosine."""
        return topic_views.comparison_bars(self.space, first, second, method)

    def plot_articles(self, about: str) -> go.Figure:
        """The cosines, under ESA and ONETA, between the articles that are most like a text."""
        articles = topic_views.related_articles(self.space, about)
        overlaps = {
            name: topic_views.Overlap.of(self.space, articles, method)
            for method, name in topic_views.PROJECTIONS.items()
        }
        return topic_views.overlap_heatmaps([self.space.titles[n] for n in articles], overlaps)


class GrammarMatcher:
    """Gives each new fragment the rule of a grammar whose known fragments it is most like.

    Args:
        grammar: A JSGF file or a ``rule,fragment`` table. The default is the travel grammar.
        topics: The topics that compare fragments. The default is ``TopicModel()``.
        method: ``"esa"`` or ``"oneta"``, as in the paper, or ``"best"``, which also weighs function
            words, word order and the types of slots.
        progress: Called with a fraction and a message during long work.

    >>> matcher = GrammarMatcher(topics=TopicModel({"Train": "Trains leave from Berlin."}))
    >>> matcher.match(["setting off from <city>"]).table()["rule"].tolist()
    ['origin']
    """

    def __init__(
        self,
        grammar: Path | str | pd.DataFrame | None = None,
        topics: TopicModel | None = None,
        method: Method = "best",
        progress: Progress | None = None,
    ) -> None:
        self.grammar = read_grammar(None if grammar is None else table_from(grammar, "grammar"))
        self.topics = topics or TopicModel(progress=progress)
        self.method = method
        with or_notebook_bar(progress) as report:
            self._matcher = Matcher(self.grammar, self.topics.space, method, report)

    def __repr__(self) -> str:
        return f"<Matcher for the {len(self.grammar.candidates):,} rules of {self.grammar.name}>"

    def match(
        self,
        fragments: Path | str | Sequence[str] | pd.DataFrame,
        threshold: float | None = None,
        progress: Progress | None = None,
    ) -> "GrammarMatches":
        """Rank the rules for some fragments.

        Args:
            fragments: A list such as ``["leaving from <city>"]``, or a DataFrame or a file with a
                ``fragment`` column and, for scores only, perhaps a ``rule`` column.
            threshold: From 0 to 1. A fragment that scores less gets ``"no rule"``.
            progress: Called with a fraction and a message during long work.
        """
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"threshold: {threshold:g} is not between 0 and 1")
        if not isinstance(fragments, Path | str | pd.DataFrame):
            fragments = pd.DataFrame({"fragment": list(fragments)})
        new = read_fragments(table_from(fragments, "fragments"), self.grammar)
        with or_notebook_bar(progress) as report:
            return GrammarMatches(self, new, self._matcher.match(new.fragments, report), threshold)


@dataclass(frozen=True, eq=False, repr=False)
class GrammarMatches:
    """The rules that ``GrammarMatcher.match`` gave some fragments."""

    matcher: GrammarMatcher
    new: NewFragments
    matches: Matches
    threshold: float | None

    def __repr__(self) -> str:
        return f"<{len(self.new.texts):,} fragments matched by {self.matcher.method}>"

    def table(self) -> pd.DataFrame:
        """A row for each fragment, in order, as in ``matches.csv``."""
        return match_views.match_table(self.matcher.grammar, self.new, self.matches, self.threshold)

    def ranking(self) -> pd.DataFrame:
        """Up to 20 rules for each fragment: fragment, rank, rule and score."""
        return match_views.ranking_table(self.new, self.matches)

    def confusion(self) -> pd.DataFrame:
        """Counts of the fragments by true rule (rows) and given rule (columns)."""
        if not any(self.new.true_rules):
            raise InputError("Scores need the true rules: give the fragments a rule column.")
        given = self.matches.chosen(self.threshold)
        return evaluation.confusion(self.new.true_rules, given, self.matcher.grammar.candidates)

    def scores(self) -> dict[str, float]:
        """Precision, recall and f1, as means over the rules weighted by their true fragments."""
        return evaluation.weighted_scores(self.confusion())

    def grown_jsgf(self) -> str:
        """The grammar with each new fragment added to its rule, unless it got none or a guess."""
        grammar, given = self.matcher.grammar, self.matches.chosen(self.threshold)
        rows = zip(self.new.fragments, given, self.matches.guessed, strict=True)
        accepted = {
            fragment: rule
            for fragment, rule, is_guess in rows
            if not (rule == NO_RULE or is_guess or grammar.rules_with(fragment))
        }
        return grown_jsgf(grammar, accepted)

    def plot_rules(self, row: int = 0) -> go.Figure:
        """The ranked rules of one fragment, by its row in ``table``."""
        return match_views.rule_bars(self.matches, self.threshold, row)

    def plot_confusion(self) -> go.Figure:
        """The confusion matrix, with the mistakes in red."""
        return match_views.confusion_heatmap(self.confusion())
