"""Experiments: the gain from a second worker, and from cells that are already in the cache.

python -m benchmarks.experiments

It runs the paper's experiment on the bundled sample, and needs two idle cores.
"""

import argparse
import os
import tempfile
import time

from semcat_core.corpus.dataset import load_dataset
from semcat_core.engine.track import compile_kernels
from semcat_core.experiments.design import paper_design
from semcat_core.experiments.runner import run_experiment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    design = paper_design().model_copy(update={"seeds": parser.parse_args().seeds})
    dataset = load_dataset(design.base.data)
    for settings in design.base.learners:
        compile_kernels(settings)
    print(f"{len(design.cells())} runs of {len(dataset.documents):,} documents")
    seconds, results = {}, []
    with tempfile.TemporaryDirectory() as folder:
        for name, jobs in (("one worker", 1), ("two workers", 2), ("from the cache", 2)):
            os.environ["SEMCAT_HOME"] = f"{folder}/{jobs}"
            began = time.perf_counter()
            results.append(run_experiment(design, dataset=dataset, jobs=jobs))
            seconds[name] = time.perf_counter() - began
            print(f"{name:16}{seconds[name]:8.2f} s")
    gain = seconds["one worker"] / seconds["two workers"]
    print(f"Gain from a second worker: {gain:.2f} times (the most possible is 2)")
    same = results[0] == results[1] == results[2] and not results[0].failures
    print(f"The same results each time: {same} (target: True)")


if __name__ == "__main__":
    main()
