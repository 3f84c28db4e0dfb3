"""A table of probes: sentences that learners are asked about."""

from pathlib import Path
from typing import NamedTuple

from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError
from semcat_core.io.tables import read_table
from semcat_core.io.text import File

MAX_PROBES = 2000


class Probe(NamedTuple):
    """One question. Its sentences add up."""

    name: str
    word: str
    sentences: tuple[str, ...]
    options: tuple[str, ...] = ()  # the responses on offer: gold classes, or words to go beside


def read_probes(source: File | Path | str) -> list[Probe]:
    """The probes in a table of ``word`` and ``sentence``, and perhaps ``probe`` and ``options``.

    Rows with the same ``probe`` are one question. Without that column, each row is one.
    """
    table = read_table(source, ["word", "text"])
    file, found = table.attrs["file"], dict[str, Probe]()
    for number, (line, row) in enumerate(table.iterrows(), 1):
        for column, called in (("word", "word"), ("text", "sentence"), ("probe", "probe")):
            if not row.get(column, "given"):
                raise InputError(f"{file}, line {line}: the {called} is empty")
        name = row.get("probe", str(number))
        probe = found.get(name, Probe(name, row["word"], ()))
        if word_key(probe.word) != word_key(row["word"]):
            raise InputError(f"{file}, line {line}: its probe is about two different words")
        listed = (each.strip() for each in row.get("options", "").replace(",", ";").split(";"))
        options = tuple(dict.fromkeys([*probe.options, *filter(None, listed)]))
        found[name] = probe._replace(sentences=(*probe.sentences, row["text"]), options=options)
    if len(found) > MAX_PROBES:
        raise InputError(f"{file}: is over the limit of {MAX_PROBES:,} probes")
    return list(found.values())
