"""How well the words' contexts alone find the errors that a gold standard finds.

python -m benchmarks.review
"""

import pandas as pd

from semcat_core import Run, RunSpec
from semcat_core.figures.categories.fit import Fit

SEEDS, TOP = range(3), 20
LEARNERS = ["particle-filter", "whispers", "word-mixture"]


def agreement(run: Run, label: str) -> dict[str, float]:
    """The shares of words that are intruders by the gold standard, and how the coherences agree."""
    gold, contexts = (Fit.of(run.view(), label, measure) for measure in ("gold", "contexts"))
    numbers = run.view().categories(label)
    coherences = pd.DataFrame([(gold.coherence(n), contexts.coherence(n)) for n in numbers])
    return {
        "all words": gold.is_intruder.mean(),
        "intruders by contexts": gold.is_intruder[contexts.is_intruder].mean(),
        f"the worst {TOP}": gold.is_intruder[contexts.worst[:TOP]].mean(),
        "Spearman of coherences": coherences.corr("spearman").iloc[0, 1],
    }


def main() -> None:
    rows = []
    for seed in SEEDS:
        spec = RunSpec(learners=LEARNERS, order="shuffled", seed=seed)
        run = Run(spec, follow_words=False).seek()
        rows += [{"learner": label} | agreement(run, label) for label in run.labels]
    print(pd.DataFrame(rows).groupby("learner").mean().round(2).to_string())


if __name__ == "__main__":
    main()
