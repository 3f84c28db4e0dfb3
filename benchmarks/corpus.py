"""Speed and memory, from text to categories, at one and ten times the usual corpus.

python -m benchmarks.corpus DATA [--paper-size]
"""

import lzma
import os
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

from benchmarks.learning import make_parser
from semcat_core import DataSpec, Run, RunSpec
from semcat_core.corpus.dataset import load_dataset
from semcat_core.engine.track import compile_kernels
from semcat_core.figures.data import timing


def measure(name: str, data: DataSpec, learn: bool) -> None:
    """Prepare a corpus with an empty cache, and learn from it with the default learners."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEMCAT_HOME"] = home
        began = time.process_time()
        dataset = load_dataset(data)
        seconds = time.process_time() - began
    words = dataset.corpus.word_count if dataset.corpus else 0
    print(f"{name}: {words / 1e6:.1f}M words, {len(dataset.documents):,} documents")
    print(f"  prepared in {seconds:.0f} s: {words / seconds / 1e6:.2f}M words/s (target: 1M)")
    print(f"  peak memory {peak_gigabytes():.2f} GB", flush=True)
    if not learn:
        return
    spec = RunSpec(data=data, order="shuffled")
    for learner in spec.learners:
        compile_kernels(learner)
    began = time.process_time()
    Run(spec, dataset=dataset).seek()
    seconds, expected = time.process_time() - began, timing.seconds_to_learn(spec, dataset)
    print(f"  learned in {seconds:.0f} s (the Data page expects {expected:.0f})")
    print(f"  peak memory {peak_gigabytes():.2f} GB (target: under 2)")


def peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def every_tenth(parts: list[Path], path: Path) -> Path:
    with path.open("wb") as tenth:
        for part in parts:
            with lzma.open(part) as articles:
                tenth.writelines(islice(articles, 0, None, 10))
    return path


def repeated(parts: list[Path], folder: Path) -> Path:
    """2.6 times the parts at least. Real text of that size would have more distinct words."""
    for number, part in enumerate(islice(cycle(parts), int(2.6 * len(parts)) + 1)):
        (folder / f"{number}-{part.name}").symlink_to(part.resolve())
    return folder


def main() -> None:
    parser = make_parser(__doc__.splitlines()[0])
    parser.add_argument("--paper-size", action="store_true", help="prepare 100M words instead")
    arguments = parser.parse_args()
    whole, gold = arguments.data / "wikipedia", arguments.data / "norms/fountain2010_single.csv"
    parts = sorted(whole.glob("*.jsonl.xz"))
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.paper_size:
            corpora = {"Wikipedia, repeated": repeated(parts, Path(scratch))}
        else:
            tenth = every_tenth(parts, Path(scratch, "tenth.jsonl"))
            corpora = {"A tenth of Wikipedia": tenth, "Wikipedia": whole}
        for name, corpus in corpora.items():
            # A process for each, so that the peak is its own.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                data = DataSpec(corpus=corpus, gold=gold)
                process.submit(measure, name, data, not arguments.paper_size).result()


if __name__ == "__main__":
    main()
