"""Human data: what the Compare page finds for typicality and age of acquisition, over seeds.

python -m benchmarks.human DATA_DIR

DATA_DIR holds wikipedia/, childes.jsonl.xz and norms/. No figure here has a target.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from semcat_core import Run
from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.gold.norms import AGES, TYPICALITY, read_norms
from semcat_core.corpus.windows import WindowOptions
from semcat_core.engine.spec import RunSpec
from semcat_core.experiments import human_norms

MODELS = ("particle-filter", "whispers", "concepts")
Measure = Callable[[Run, str, pd.DataFrame], human_norms.Comparison]


def report(spec: RunSpec, seeds: int, measure: Measure, norms: dict[str, pd.DataFrame]) -> None:
    """Print each learner's mean correlations with each set of norms, and their range."""
    dataset, rows = load_dataset(spec.data), []
    for seed in range(seeds):
        run = Run(
            spec.changed(seed=seed),
            dataset=dataset,
            follow_words=measure is human_norms.acquisition,
        ).seek()
        for name, values in norms.items():
            for label in run.labels:
                words, correlations, _ = measure(run, label, values)
                rho, never = correlations["rho"], words["status"].isin(human_norms.NEVER).sum()
                compared = f"{correlations['n'][0]} of {len(words)}"
                rows.append((name, compared, label, never, rho[0], rho[1], rho.iloc[-1]))
    keys = ["norms", "compared", "learner"]
    table = pd.DataFrame(rows, columns=[*keys, "never", "rho", "controlled", "frequency"])
    spread = ["mean", "min", "max"]
    wanted = {"never": "mean", "rho": spread, "controlled": spread, "frequency": "mean"}
    print(table.groupby(keys, sort=False).agg(wanted).round(2).to_string(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    folder, cap = arguments.data / "norms", WindowOptions(max_per_target=200)

    data = DataSpec(
        corpus=arguments.data / "wikipedia", gold=folder / "fountain2010.csv", windows=cap
    )
    ratings = {
        name: read_norms(folder / f"{name}.csv", TYPICALITY).values()
        for name in ("fountain2010", "rosch1975")
    }
    spec = RunSpec.parse({"data": data, "learners": MODELS, "order": "shuffled"})
    report(spec, arguments.seeds, human_norms.typicality, ratings)

    speech = arguments.data / "childes.jsonl.xz"
    data = DataSpec(corpus=speech, gold=folder / "huebner_childes.csv", windows=cap)
    ages = {"CDI": read_norms(folder / "cdi_age_of_acquisition.csv", AGES).values()}
    report(spec.changed(data=data, order="corpus"), arguments.seeds, human_norms.acquisition, ages)


if __name__ == "__main__":
    main()
