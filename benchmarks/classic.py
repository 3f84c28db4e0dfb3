"""The rational model on two classic experiments, beside the published figures.

python -m benchmarks.classic
"""

import numpy as np

from benchmarks.learning import print_row
from semcat_core.lessons import order, six_types, stored

RUNS = 2000


def main() -> None:
    print_row("Order effect", f"Share of {2 * RUNS:,} runs")
    for name, settings in order.LEARNERS.items():
        print_row(name, f"{order.order_effect(settings, RUNS):.1%}")
    searched = stored.lessons()["six-types"]["data"]["curves"]
    best = six_types.grid()[np.argmin([six_types.misfit(np.array(each)) for each in searched])]
    errors = six_types.curves(
        best, RUNS, seed=1
    )  # Fresh runs, so that the search's luck is left out.
    print(f"Six types, {best.own_settings()}: sum of squares {six_types.misfit(errors):.3f}")
    print_row("Mean error", *six_types.TYPES)
    for name, table in (("People", six_types.people()), ("One particle", errors)):
        print_row(name, *(f"{mean:.3f}" for mean in table.mean(axis=1)))


if __name__ == "__main__":
    main()
