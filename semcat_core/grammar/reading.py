"""Read a grammar, and a file of new fragments."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from semcat_core.corpus.language.tokens import normalise
from semcat_core.errors import InputError
from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.rules import (
    NO_RULE,
    Fragment,
    Grammar,
    Rule,
    Slot,
    name_key,
    slots_of,
    split_fragment,
)
from semcat_core.io.tables import TABLE_SUFFIXES, read_table
from semcat_core.io.tables.table import Chosen
from semcat_core.io.text import File
from semcat_core.storage import SAMPLES

SAMPLE_GRAMMAR = SAMPLES / "travel.jsgf"
SAMPLE_FRAGMENTS = SAMPLES / "travel_fragments.csv"

MAX_GRAMMAR_BYTES = 2_000_000
MAX_FRAGMENTS = 20_000

# The required and the optional columns of each table
GRAMMAR_ROLES = ("rule", "fragment"), ()
FRAGMENT_ROLES = ("fragment",), ("rule",)


class NewFragments(NamedTuple):
    """Fragments to match: as typed, as parsed, and with their true rules ("" where not given)."""

    texts: list[str]
    fragments: list[Fragment]
    true_rules: list[str]


def read_grammar(source: File | Path | str | None = None, columns: Chosen | None = None) -> Grammar:
    """The grammar in a JSGF file or a ``rule,fragment`` table, or the bundled travel grammar.

    ``columns`` names the column of any role that a table's header leaves open.
    """
    file = source if isinstance(source, File) else File.at(source or SAMPLE_GRAMMAR)
    if file.size > MAX_GRAMMAR_BYTES:
        raise InputError(f"{file.name}: is over the limit of {MAX_GRAMMAR_BYTES // 10**6} MB")
    if file.suffix in TABLE_SUFFIXES:
        return _table_grammar(file, columns)
    if not (text := file.text()).strip():
        raise InputError(f"{file.name}: is empty")
    return parse_jsgf(text, file.name)


def read_fragments(
    source: File | Path | str, grammar: Grammar, columns: Chosen | None = None
) -> NewFragments:
    """The rows of a table with a ``fragment`` column and, for scoring, perhaps a ``rule`` one."""
    table = read_table(source, *FRAGMENT_ROLES, columns)
    name, texts = table.attrs["file"], table["fragment"]
    if len(table) > MAX_FRAGMENTS:
        raise InputError(f"{name}: is over the limit of {MAX_FRAGMENTS:,} fragments")
    fragments = [grammar.fragment(text, f"{name}, line {line}") for line, text in texts.items()]
    labels = table["rule"] if "rule" in table else [""] * len(table)
    true_rules = [_true_rule(label, grammar) for label in labels]
    return NewFragments(list(texts), fragments, true_rules)


def _true_rule(label: str, grammar: Grammar) -> str:
    key = name_key(label)
    return grammar.find(label) or (NO_RULE if key == name_key(NO_RULE) else key)


def _table_grammar(file: File, columns: Chosen | None) -> Grammar:
    """A rule is a slot, not a candidate, if another uses it or only slots' names are bracketed."""
    table = read_table(file, *GRAMMAR_ROLES, columns)
    names: dict[str, str] = {}
    for line, label in table["rule"].items():
        if not name_key(label):
            raise InputError(f"{file.name}, line {line}: the rule's name is empty")
        names.setdefault(name_key(label), " ".join(normalise(label).strip("<> ").split()))

    rows: defaultdict[str, dict[Fragment, int]] = defaultdict(dict)
    slots, bracketed = set(), set()
    for line, label, text in table[["rule", "fragment"]].itertuples():
        name, place = names[name_key(label)], f"{file.name}, line {line}"
        items = split_fragment(text, place)
        for slot in slots_of(items):
            if name_key(slot) not in names:
                raise InputError(f"{place}: the slot <{slot}> is not defined by a row of its own")
        fragment = tuple(Slot(names[name_key(i.name)]) if isinstance(i, Slot) else i for i in items)
        rows[name].setdefault(fragment, line)
        slots |= set(slots_of(fragment)) - {name}
        if label.startswith("<"):
            bracketed.add(name)
    if bracketed != set(rows):
        slots |= bracketed
    rules = [
        Rule(name, name not in slots, min(lines.values()), tuple(lines))
        for name, lines in rows.items()
    ]
    return Grammar(file.stem, rules, file.name)
