"""Chinese Whispers: its settings, whether it collapses, and the paper's claims about it.

python -m benchmarks.whispers DATA_DIR [--collapse | --claims]
"""

from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.learning import PAIRS, load_pair, make_parser, mean_scores, print_row, shuffled
from semcat_core.corpus.documents import Documents
from semcat_core.engine.scoring import Scorer
from semcat_core.engine.spec import RunSpec
from semcat_core.experiments.claims import claims
from semcat_core.experiments.design import Design
from semcat_core.experiments.runner import run_experiment
from semcat_core.learners.base import UNMET, Snapshot
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.learners.whispers.settings import WhispersSettings

SEEDS = 5
VARIANTS: list[dict[str, Any]] = [
    {},
    {"neighbours": 10},
    {"weighting": "linear"},
    {"weighting": "log"},
    {"restart": False},
    {"crowding": 0, "restart": False},
]
COMPARED = {"default": WhispersSettings(), "plain": WhispersSettings(crowding=0, recall=False)}
WATCHED_FROM, NAMED_AT, LARGE = 300, 20_000, 8
_CHUNK = 2000  # documents traced at a time; NAMED_AT is a multiple of it


def variants(data: Path) -> None:
    dataset = load_pair(data, "sample")
    print_row("Settings", "AMI", "PC-F1", "Clusters")
    for variant in VARIANTS:
        scores = mean_scores(WhispersSettings(**variant), dataset, SEEDS)
        figures = "{ami:.3f} {pc_f1:.3f} {clusters:.0f}".format(**scores).split()
        print_row(variant or "Default", *figures)


def watch(
    settings: WhispersSettings, documents: Documents, seed: int
) -> tuple[float, np.ndarray, Snapshot]:
    """The largest share that a class ever has, the identities at NAMED_AT, and the end."""
    learner, largest, named = settings.build(documents, seed), 0.0, np.zeros(0)
    for start in range(0, len(documents), _CHUNK):
        stop = min(start + _CHUNK, len(documents))
        trace = np.empty((stop - start, len(documents.target_words)), np.int64)
        learner.advance(stop, trace)
        watched = trace[max(WATCHED_FROM - start, 0) :]
        has_changed = np.append(True, (watched[1:] != watched[:-1]).any(axis=1))
        for row in watched[has_changed]:
            met = row[row != UNMET]
            largest = max(largest, np.bincount(met).max() / len(met))
        if stop == NAMED_AT:
            named = trace[-1]
    return largest, named, learner.snapshot()


def identities_kept(early: np.ndarray, late: np.ndarray) -> list[bool]:
    """For each large class whose words mostly stayed together: whether they kept its identity."""
    kept = []
    for identity in np.flatnonzero(np.bincount(early[early != UNMET]) >= LARGE):
        successors = np.bincount(late[early == identity])
        if successors.max() > successors.sum() / 2:
            kept.append(successors.argmax() == identity)
    return kept


def collapse(data: Path) -> None:
    print_row("Corpus", "Settings", "Largest class", "AMI", "Identities kept")
    for name in PAIRS:
        dataset = load_pair(data, name)
        scorer = Scorer(dataset.documents.target_words, dataset.gold)
        for label, settings in COMPARED.items():
            runs = [watch(settings, shuffled(dataset, seed), seed) for seed in range(SEEDS)]
            largest = max(share for share, _, _ in runs)
            ami = np.mean([scorer(end)["ami"] for _, _, end in runs])
            kept = np.concatenate(
                [identities_kept(old, end.word_identities) for _, old, end in runs]
            )
            print_row(name, label, f"{largest:.0%}", f"{ami:.3f}", f"{kept.mean():.0%}")
    print(
        "Targets for the default: no class over 50%, and an AMI at most .01 below the plain one's"
    )


def paper_claims(data: Path) -> None:
    for name in PAIRS:
        dataset = load_pair(data, name)
        for label, settings in COMPARED.items():
            base = RunSpec(learners=(FilterSettings(), settings), order="shuffled")
            design = Design(base=base, seeds=SEEDS, reshuffle=True)
            table = claims(run_experiment(design, dataset=dataset, jobs=1))
            print(f"{name}, {label}")
            print(table.drop(columns=["order", "part"]).round(3).to_string(index=False), flush=True)


def main() -> None:
    parser = make_parser(__doc__)
    parts = parser.add_mutually_exclusive_group()
    for flag, part in (("--collapse", collapse), ("--claims", paper_claims)):
        parts.add_argument(flag, dest="part", action="store_const", const=part, default=variants)
    arguments = parser.parse_args()
    arguments.part(arguments.data)


if __name__ == "__main__":
    main()
