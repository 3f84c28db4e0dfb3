"""A grammar as rules of fragments, and how a fragment's slots are grounded."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from semcat_core.corpus.language.tokens import normalise
from semcat_core.errors import InputError, excerpt

NO_RULE = "no rule"

MAX_KNOWN = 5000
"""The most fragments that a grammar's public rules may stand for."""
MAX_WORDS = 200
"""The most words of a fragment, grounded or not."""

_SLOT = re.compile(r"<([^<>]*)>")


class Slot(NamedTuple):
    """A reference to a rule."""

    name: str


Fragment = tuple[str | Slot, ...]


@dataclass(frozen=True)
class Rule:
    """A rule, with its groups and optional parts multiplied out."""

    name: str
    public: bool
    line: int
    fragments: tuple[Fragment, ...]
    sampled: bool = False  # it stands for too many fragments, and these are some of them
    weighted: bool = False
    end: int = 0  # the offset in the JSGF text at which another alternative can go


def written(fragment: Fragment) -> str:
    """A fragment as people type it."""
    return " ".join(f"<{item.name}>" if isinstance(item, Slot) else item for item in fragment)


def fragment_key(fragment: Fragment) -> str:
    """The spelling under which two fragments count as the same: letter case is ignored."""
    return written(fragment).casefold()


def slots_of(fragment: Fragment) -> list[str]:
    """The names of a fragment's slots, in order."""
    return [item.name for item in fragment if isinstance(item, Slot)]


def split_fragment(text: str, place: str) -> Fragment:
    """The words and slots of ``leaving from <city>``. The slots are not looked up."""
    items: list[str | Slot] = []
    for number, piece in enumerate(_SLOT.split(normalise(text))):
        if number % 2:
            items.append(Slot(piece.strip()))
        elif "<" in piece or ">" in piece:
            raise InputError(f"{place}: {excerpt(text)} has a < or > without its partner")
        else:
            items += piece.split()
    if not items:
        raise InputError(f"{place}: the fragment is empty")
    if len(items) > MAX_WORDS:
        raise InputError(f"{place}: the fragment is over the limit of {MAX_WORDS} words")
    return tuple(items)


def name_key(name: str) -> str:
    """The spelling under which a typed rule name is compared: ``<City Name>`` is ``city_name``."""
    plain = unicodedata.normalize("NFKC", normalise(name)).casefold()
    return jsgf_name(plain.strip("<> ").removesuffix("."))


def jsgf_name(name: str) -> str:
    """A rule's name without the characters that JSGF does not allow in one."""
    return re.sub(r"[\s<>;|=]+", "_", name)


class Grammar:
    """Rules that all ground. The public ones are the candidates for a new fragment."""

    def __init__(self, name: str, rules: Iterable[Rule], file: str, jsgf: str = "") -> None:
        self.name, self.file = name, file
        self.jsgf = jsgf  # the text that it was read from, if that was JSGF
        self.rules = {rule.name: rule for rule in rules}
        self.candidates = [rule.name for rule in self.rules.values() if rule.public]
        if not self.candidates:
            raise InputError(f"{file}: has no public rule, so there is none to give a fragment")
        self._by_key = {name_key(name): name for name in reversed(self.rules)}
        self._terminals = self._first_terminals()
        self.known: list[tuple[str, Fragment]] = []
        """Every fragment of a public rule, with that rule."""
        for name in self.candidates:
            self._add_known(self.rules[name])

    def find(self, name: str) -> str | None:
        """The rule that a typed name means, in any letter case."""
        return name if name in self.rules else self._by_key.get(name_key(name))

    def fragment(self, text: str, place: str = "Fragment") -> Fragment:
        """A typed fragment, whose slots must be rules of this grammar."""
        fragment = tuple(
            Slot(self._slot(item.name, place)) if isinstance(item, Slot) else item
            for item in split_fragment(text, place)
        )
        self._check_length(self._grounded(fragment, self._terminals), place)
        return fragment

    def rules_with(self, fragment: Fragment) -> list[str]:
        """The public rules that have a fragment among their own alternatives."""
        return list(self._rules_by_fragment.get(fragment_key(fragment), ()))

    @cached_property
    def _rules_by_fragment(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self.candidates:
            for key in set(map(fragment_key, self.rules[name].fragments)):
                found[key].append(name)
        return found

    def ground(self, fragment: Fragment) -> str:
        """The fragment with the first terminal of each slot in its place."""
        return " ".join(self._grounded(fragment, self._terminals))

    def terminals(self, slot: str) -> list[str]:
        """One ground instance of each of a rule's fragments."""
        return [self.ground(fragment) for fragment in self.rules[slot].fragments]

    def notes(self) -> list[str]:
        """A sentence for each rule of which only some fragments are known."""
        return [
            f"<{rule.name}> (line {rule.line}) stands for very many fragments, "
            f"of which a sample of {len(rule.fragments):,} is used."
            for rule in self.rules.values()
            if rule.sampled
        ]

    def _slot(self, name: str, place: str) -> str:
        if (found := self.find(name)) is None:
            raise InputError(f"{place}: the slot <{name[:40]}> is not defined in {self.file}")
        return found

    def _first_terminals(self) -> dict[str, list[str]]:
        """Ground each rule by its first fragment that can be, from the plainest rules upwards."""
        users = defaultdict(list)
        for rule in self.rules.values():
            for slot in dict.fromkeys(slot for f in rule.fragments for slot in slots_of(f)):
                if slot not in self.rules:
                    raise InputError(f"{self._place(rule)} uses <{slot}>, which is not defined")
                users[slot].append(rule)
        terminals: dict[str, list[str]] = {}
        waiting = list(self.rules.values())
        for rule in waiting:
            if rule.name in terminals:
                continue
            ready = [f for f in rule.fragments if all(s in terminals for s in slots_of(f))]
            if ready:
                words = self._grounded(next(filter(None, ready), ()), terminals)
                terminals[rule.name] = self._check_length(words, self._place(rule))
                waiting += users[rule.name]
        stuck = {name: rule for name, rule in self.rules.items() if name not in terminals}
        if stuck:
            raise InputError(
                f"{self._place(_cause(stuck))} never grounds: "
                "each of its alternatives leads back to itself or to <VOID>"
            )
        return terminals

    def _add_known(self, rule: Rule) -> None:
        fragments = dict.fromkeys(self._with_included(rule))
        if not fragments:
            raise InputError(f"{self._place(rule)} never grounds: it has no words")
        self.known += [(rule.name, fragment) for fragment in fragments]
        if len(self.known) > MAX_KNOWN:
            raise InputError(
                f"{self._place(rule)} takes the public rules over the limit of "
                f"{MAX_KNOWN:,} fragments"
            )

    def _with_included(self, rule: Rule) -> Iterator[Fragment]:
        """A rule's fragments and, where one is just another rule's name, that rule's too."""
        included = [rule.name]
        for name in included:
            for fragment in filter(None, self.rules[name].fragments):
                yield fragment
                if len(fragment) == 1:
                    included += [slot for slot in slots_of(fragment) if slot not in included]

    def _place(self, rule: Rule) -> str:
        return f"{self.file}, line {rule.line}: <{rule.name}>"

    @staticmethod
    def _grounded(fragment: Fragment, terminals: dict[str, list[str]]) -> list[str]:
        parts = (terminals[item.name] if isinstance(item, Slot) else [item] for item in fragment)
        return [word for part in parts for word in part]

    @staticmethod
    def _check_length(words: list[str], place: str) -> list[str]:
        if len(words) > MAX_WORDS:
            raise InputError(f"{place} grounds to more than the limit of {MAX_WORDS} words")
        return words


def _cause(stuck: dict[str, Rule]) -> Rule:
    """Among rules that never ground, one that is at fault itself, not one that only uses it."""
    rule, seen = next(iter(stuck.values())), set()
    while rule.name not in seen and rule.fragments:
        seen.add(rule.name)
        rule = next(stuck[slot] for slot in slots_of(rule.fragments[0]) if slot in stuck)
    return rule
