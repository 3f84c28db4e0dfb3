"""Runs in a few words, for the list of them. Files go by their names, never their paths."""

from markupsafe import Markup

from semcat_core.engine.spec import RunSpec
from semcat_core.figures import markup
from semcat_core.workspace.store import Entry


def data_name(spec: RunSpec) -> str:
    """What the run reads."""
    return spec.data.name if spec.data.stimuli or spec.data.corpus else "The sample"


def settings(spec: RunSpec) -> str:
    """The learners, the order and whatever else is not as by default."""
    learners = []
    for learner in spec.learners:
        changed = _listed(learner.model_dump(exclude_defaults=True, exclude={"label"}))
        learners.append(
            (learner.label or learner.title) + f" ({', '.join(changed)})" * bool(changed)
        )
    rest = spec.model_dump(include={"seed", "order_seed"}, exclude_defaults=True)
    rest |= spec.data.windows.model_dump(exclude_defaults=True, exclude={"stop_words"})
    rest |= spec.data.reading.model_dump(exclude_defaults=True, exclude={"speakers"})
    lists = {"gold": spec.data.gold, "targets": spec.data.targets}
    rest |= {"gold": "none"} if spec.data.no_gold else {}
    rest |= {name: path.name for name, path in lists.items() if path}
    return " · ".join([", ".join(learners), f"{spec.order} order", *_listed(rest)])


def summary(entry: Entry, is_open: bool) -> Markup:
    """A heading and a line of facts."""
    record, facts = entry.record, [f"{entry.used:%Y-%m-%d %H:%M}"]
    if record is None:
        heading, details = "A run that cannot be read", entry.problem
    else:
        heading, details = record.title or data_name(record.spec), settings(record.spec)
        facts += [data_name(record.spec)] * (heading != data_name(record.spec))
        facts.append(f"document {record.position:,}")
        pass
    return Markup(
        '<div style="overflow-wrap:anywhere"><b>{}</b> {} <span class="sc-muted">{}</span></div>'
        '<div class="sc-muted">{}</div>'
    ).format(heading, markup.marked("open") if is_open else "", " · ".join(facts), details)


def _listed(values: dict[str, object]) -> list[str]:
    return [f"{name.replace('_', ' ')} {value}" for name, value in values.items()]
