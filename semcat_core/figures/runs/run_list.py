"""Runs in a few words, for the list of them. Files go by their names, never their paths."""

from collections.abc import Sequence

from markupsafe import Markup

from semcat_core.engine.spec import RunSpec
from semcat_core.figures import markup
from semcat_core.figures.markup import plural
from semcat_core.workspace.store import Entry, Upload

_USERS = {
    "draft": "the Data page",
    "grammar": "the Grammar page",
    "experiments": "an experiment on the Compare page",
}


def data_name(spec: RunSpec) -> str:
    """What the run reads."""
    return spec.data.name if spec.data.source else "The sample"


def settings(spec: RunSpec) -> str:
    """The learners, the order and whatever else is not as by default."""
    learners = []
    for learner in spec.learners:
        hidden = {"model", "label", "legacy_stream"}
        changed = _listed(learner.model_dump(exclude_defaults=True, exclude=hidden))
        name = learner.label or learner.title
        learners.append(f"{name} ({', '.join(changed)})" if changed else name)
    rest = spec.model_dump(include={"seed", "order_seed"}, exclude_defaults=True)
    rest |= spec.data.windows.model_dump(exclude_defaults=True, exclude={"stop_words"})
    rest |= spec.data.reading.model_dump(exclude_defaults=True, exclude={"speakers"})
    lists = {"gold": spec.data.gold, "targets": spec.data.targets}
    rest |= {"gold": "none"} if spec.data.no_gold else {}
    rest |= {name: path.name for name, path in lists.items() if path}
    fork = [f"a fork with {plural(len(spec.fork.edits), 'edit')}"] if spec.fork else []
    return " · ".join([*fork, ", ".join(learners), f"{spec.order} order", *_listed(rest)])


def summary(entry: Entry, is_open: bool) -> Markup:
    """A heading and a line of facts."""
    record, facts = entry.record, [f"{entry.used:%Y-%m-%d %H:%M}"]
    if record is None:
        heading, details = "A run that cannot be read", entry.problem
    else:
        heading, details = record.title or data_name(record.spec), settings(record.spec)
        if heading != data_name(record.spec):
            facts.append(data_name(record.spec))
        facts.append(f"document {record.position:,}")
    return _lines(
        markup.joined([heading, markup.marked("open")], " ") if is_open else heading, facts, details
    )


def upload_summary(upload: Upload) -> Markup:
    """An upload's files, and what keeps it."""
    users = [_USERS.get(user, "another page") for user in sorted(upload.others)]
    if upload.runs:
        users.insert(0, plural(len(upload.runs), "run"))
    facts = [plural(len(upload.files), "file")] if len(upload.files) > 1 else []
    details = f"Used by {' and '.join(users)}." if users else "Nothing uses it."
    return _lines(markup.clipped(", ".join(upload.files), 80), facts, details)


def browser_summary(entries: Sequence[Entry]) -> Markup:
    """The runs of one visitor id, the last used first."""
    records = [entry.record for entry in entries if entry.record]
    titles = dict.fromkeys(record.title or data_name(record.spec) for record in records)
    facts = [f"last used {entries[0].used:%Y-%m-%d %H:%M}"]
    return _lines(plural(len(entries), "run"), facts, markup.clipped(", ".join(titles), 300))


def _lines(heading: object, facts: Sequence[str], details: str) -> Markup:
    return Markup(
        '<div style="overflow-wrap:anywhere"><b>{}</b> <span class="sc-muted">{}</span></div>'
        '<div class="sc-muted">{}</div>'
    ).format(heading, " · ".join(facts), details)


def _listed(values: dict[str, object]) -> list[str]:
    return [f"{name.replace('_', ' ')} {value}" for name, value in values.items()]
