"""What a fork's edits did, beside what another seed does, in words."""

import pandas as pd

from semcat_core.engine.forks import LEVEL, SEEDS


def verdicts(table: pd.DataFrame) -> list[str]:
    """A sentence for each row of ``forks.effect``."""
    return [_verdict(row) for _, row in table.iterrows()]


def _verdict(row: pd.Series) -> str:
    if row["same_seed"] == 1:
        return "The edits changed no final category, under any of the seeds."
    figures = (
        f"The fork agrees with its original at AMI {row['same_seed']:.2f}, and two seeds agree at "
        f"{row['other_seed']:.2f}."
    )
    if pd.isna(row["p"]):
        return f"{figures} It takes {SEEDS} seeds to tell whether the edits did more than chance."
    if row["p"] < LEVEL:
        return (
            f"{figures} The edits did more than chance: across seeds, forks are less like "
            f"originals than each is like its own kind (p = {row['p']:.2f})."
        )
    return (
        f"{figures} The edits did no more than chance, as far as {row['seeds']} seeds can tell: "
        f"forks are as like originals as each is like its own kind (p = {row['p']:.2f})."
    )
