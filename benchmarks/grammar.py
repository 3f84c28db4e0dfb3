"""ONETA: its speed on Wikipedia, and each method's weighted F1 on an air-travel grammar.

python -m benchmarks.grammar DATA_DIR

DATA_DIR holds wikipedia/, grammar/air_travel.jsgf and grammar/air_travel_fragments.csv.
"""

import argparse
import resource
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from semcat_core.corpus.reading import read_corpus
from semcat_core.grammar import evaluation, reading
from semcat_core.grammar.background import Background
from semcat_core.grammar.cache import load_space
from semcat_core.grammar.matching import METHODS, Matcher
from semcat_core.grammar.reading import NewFragments
from semcat_core.grammar.rules import Grammar, written
from semcat_core.grammar.space import SpaceOptions, TopicSpace, fit_space

DRAWS, KNOWN_PER_RULE = 5, 10


def timed_fit(background: Background, queries: list[str]) -> TopicSpace:
    """Fit the paper's space, and print its time, its memory and the time of a query."""
    began, cpu = time.perf_counter(), time.process_time()
    space = fit_space(background)
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    print(f"{len(space.titles):,} articles, N₁ = {space.n1:,}", *space.notes(), sep="\n")
    print(f"fit: {seconds:.1f} s, {cpu:.1f} s of CPU")
    space.vectors(["the first query loads the lemmatiser"])
    began, cpu = time.perf_counter(), time.process_time()
    for query in queries:
        space.top_topics(query)
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    print(f"query: {seconds / len(queries):.3f} s, {cpu / len(queries):.3f} of CPU")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"peak memory, reading included: {peak:.1f} GB")
    return space


def regression(grammar: Grammar, new: NewFragments) -> list[str]:
    """The baseline: logistic regression on words, word pairs and slot names."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    words = CountVectorizer(token_pattern=r"\S+", ngram_range=(1, 2))
    model = make_pipeline(words, LogisticRegression(C=10, max_iter=1000))
    rules, known = zip(*grammar.known, strict=True)
    return list(model.fit(list(map(written, known)), rules).predict(new.texts))


def f1s(grammar: Grammar, space: TopicSpace, new: NewFragments) -> pd.Series:
    """Each method's weighted F1."""
    given = {m: Matcher(grammar, space, m).match(new.fragments).chosen() for m in METHODS}
    given["logistic regression"] = regression(grammar, new)
    counts = {name: evaluation.confusion(new.true_rules, given[name], []) for name in given}
    return pd.Series({name: evaluation.weighted_scores(counts[name])["f1"] for name in counts})


def redrawn(grammar: Grammar, new: NewFragments, seed: int) -> tuple[Grammar, NewFragments]:
    """Another grammar, whose known fragments are drawn from the new ones, and the rest."""
    rng, true = np.random.default_rng(seed), np.array(new.true_rules)
    rules, rest = dict(grammar.rules), set(range(len(true)))
    for name in grammar.candidates:
        rows = rng.choice(np.flatnonzero(true == name), KNOWN_PER_RULE, replace=False)
        rules[name] = replace(rules[name], fragments=tuple(new.fragments[row] for row in rows))
        rest -= set(rows)
    columns = ([column[row] for row in sorted(rest)] for column in new)
    return Grammar(grammar.name, rules.values(), grammar.file), NewFragments(*columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    air = reading.read_grammar(data / "grammar/air_travel.jsgf")
    new = reading.read_fragments(data / "grammar/air_travel_fragments.csv", air)
    background = Background.from_corpus(read_corpus(data / "wikipedia"))
    space = timed_fit(background, [air.ground(fragment) for fragment in new.fragments[:20]])

    draws = [redrawn(air, new, seed) for seed in range(DRAWS)]
    travel, leads = reading.read_grammar(), load_space()
    sample = reading.read_fragments(reading.SAMPLE_FRAGMENTS, travel)
    columns = {
        "air travel": f1s(air, space, new),
        "every second": f1s(air, space, NewFragments(*(column[1::2] for column in new))),
        "redrawn": sum(f1s(grammar, space, rest) for grammar, rest in draws) / DRAWS,
        "no stop words": f1s(air, fit_space(background, SpaceOptions(remove_stop_words=True)), new),
        "ESA on counts": f1s(air, fit_space(background, SpaceOptions(esa_tfidf=False)), new),
        "sample's leads": f1s(air, leads, new),
        "travel sample": f1s(travel, leads, sample),
    }
    table = pd.DataFrame(columns).loc[columns["air travel"].index]
    print("\nweighted F1", table.round(3).to_string(na_rep=""), sep="\n")


if __name__ == "__main__":
    main()
