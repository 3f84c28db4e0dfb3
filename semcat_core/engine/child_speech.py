"""The preset for speech to children, and the made-up transcripts that it can be tried on."""

from semcat_core.corpus.clock import AGE, OLDEST_CHILD
from semcat_core.corpus.columns import Filter, plain
from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.spec import RunSpec
from semcat_core.storage import SAMPLES

THIN_TO = 100_000

REASONS = (
    "Transcripts come in order of the child's age, since that is the order in which children "
    "hear them.",
    f"Undated transcripts and ages over {OLDEST_CHILD} months are left out, since they have no "
    "place in that order.",
    "Windows stop at the utterance, since the next may be about something else, and the child's "
    "own turns between them are missing.",
    f"Mentions are thinned evenly to about {THIN_TO:,} and not capped, so that frequent words "
    "stay frequent at every age.",
)
"""What the preset sets, and why."""

DEMO = DataSpec(
    corpus=SAMPLES / "child_speech" / "transcripts.jsonl.xz",
    gold=SAMPLES / "child_speech" / "gold.csv",
)
"""Model-written transcripts in which the order of acquisition is planted."""

DEMO_AGES = SAMPLES / "child_speech" / "planted_ages.csv"
"""The age from which each of their words is used in its class's own sentences."""


def child_speech(spec: RunSpec | None = None) -> RunSpec:
    """A spec with the order, filter, boundaries and thinning that suit speech to children.

    A range of ages or an amount of thinning that the spec has already is kept. If it names no
    data, or without a spec, the data is the bundled model-written transcripts.

    >>> spec = child_speech(RunSpec(data={"corpus": "Brown.zip"}))
    >>> spec.order, spec.data.reading.where, spec.data.windows.boundary
    ('chronological', ('age_months=0..216',), 'sentence')
    """
    spec = spec or RunSpec()
    data = spec.data.model_copy(update=DEMO.files) if spec.data.is_sample else spec.data
    reading, windows = data.reading, data.windows
    column, where = reading.time_column or AGE, list(reading.where)
    filters = map(Filter.parse, where)
    if not any(plain(each.column) == plain(column) and each.range for each in filters):
        where.append(f"{AGE}=0..{OLDEST_CHILD}" if plain(column) == AGE else f"{column}=..")
    thinning = {"max_per_target": None, "thin_to": windows.thin_to or THIN_TO}
    changes = {
        "reading": dict(reading) | {"where": where},
        "windows": dict(windows) | thinning | {"boundary": "sentence"},
    }
    return spec.changed(data=dict(data) | changes, order="chronological")


def is_demo(data: DataSpec) -> bool:
    """Whether the corpus is the model-written transcripts, wherever SemCat was installed."""
    return bool(data.corpus and DEMO.corpus and data.corpus.parts[-2:] == DEMO.corpus.parts[-2:])


def is_child_speech(spec: RunSpec) -> bool:
    """Whether the preset would change nothing in a spec's data."""
    return child_speech(spec).data == spec.data
