"""The particle filter on Wikipedia: memory, quality, speed against the plain twin, and scaling.

python -m benchmarks.filter DATA_DIR
"""

import resource
import time
from dataclasses import replace

import numpy as np

from benchmarks.filter_stages import profile
from benchmarks.learning import load_pair, make_parser, mean_scores, shuffled, timed
from semcat_core import Run
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.spec import RunSpec
from semcat_core.engine.track import compile_kernels
from semcat_core.learners.bayescat.settings import FilterSettings
from tests.learners.plain_filter import PlainFilter

TWIN_WORDS, TWIN_WARM_UP, TWIN_STEPS, ROUNDS = 7000, 20, 50, 5
SCALING_DOCUMENTS = 20_000


def whole_corpus(dataset: Dataset) -> None:
    """Every document, as the dashboard runs it: with scores, checkpoints and words' moves."""
    run = Run(RunSpec(learners=(FilterSettings(),), order="shuffled"), dataset=dataset)
    compile_kernels(FilterSettings())
    costs = []
    for stop in np.linspace(0, len(run), 6).astype(int)[1:]:
        start, began = run.position, time.process_time()
        run.seek(stop)
        costs.append(f"{(time.process_time() - began) / (stop - start) * 1e6:.0f}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{len(run):,} documents: peak memory {peak:.2f} GB (target: under 2)")
    print(f"µs a document, by fifths of them: {', '.join(costs)} (target: flat)")


def quality(dataset: Dataset) -> None:
    scores = mean_scores(FilterSettings(), dataset, seeds=5)
    print(f"{len(dataset.documents):,} documents, 5 seeds: {scores['clusters']:.0f} clusters")
    print(f"PC-F1 {scores['pc_f1']:.3f} (target: 0.35), AMI {scores['ami']:.3f} (target: 0.19)")


def against_the_twin(documents: Documents) -> None:
    documents = with_commonest(documents, TWIN_WORDS)
    twin = PlainFilter(documents, FilterSettings(), 0)
    for _ in range(TWIN_WARM_UP):
        twin.step()
    rounds = []
    for _ in range(ROUNDS):  # in turn, so that both meet the same load on the machine
        began = time.process_time()
        for _ in range(TWIN_STEPS):
            twin.step()
        plain = TWIN_STEPS / (time.process_time() - began)
        rounds.append((plain, len(documents) / timed(FilterSettings(), documents)[1]))
    plain, fast = np.median(rounds, axis=0)
    print(f"{len(documents.context_words):,} context words, documents/s: ", end="")
    print(f"filter {fast:,.0f}, plain twin {plain:.1f}: {fast / plain:,.0f} times (target: 1,500)")


def with_commonest(documents: Documents, count: int) -> Documents:
    """The same documents with only the commonest context words."""
    words = np.sort(np.argsort(-np.bincount(documents.contexts), kind="stable")[:count])
    kept = np.isin(documents.contexts, words)
    return replace(
        documents,
        context_words=tuple(documents.context_words[word] for word in words),
        contexts=np.searchsorted(words, documents.contexts[kept]).astype(np.int32),
        starts=np.append(0, np.cumsum(kept))[documents.starts],
    )


def scaling(documents: Documents) -> None:
    for name, values in ("particles", (1, 10, 100, 500, 2000)), ("categories", (10, 40, 100, 400)):
        seconds = {value: timed(FilterSettings(**{name: value}), documents)[1] for value in values}
        costs = (f"{value}: {each / len(documents) * 1e6:.1f}" for value, each in seconds.items())
        print(f"µs a document, by {name}: {', '.join(costs)}")


def main() -> None:
    data = make_parser(__doc__).parse_args().data
    whole_corpus(load_pair(data, "wikipedia", None))  # first, since the twin needs 1.5 GB
    dataset = load_pair(data, "wikipedia")
    quality(dataset)
    against_the_twin(shuffled(dataset))
    first = shuffled(dataset).take(np.arange(SCALING_DOCUMENTS))
    scaling(first)
    for stage, share in profile(first).items():
        print(f"{share:5.0%}  {stage}")


if __name__ == "__main__":
    main()
