"""The fragments that a user has accepted for one grammar, and how they follow it through edits."""

import hashlib
from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict

from semcat_core.errors import InputError
from semcat_core.grammar.growing import grown_jsgf
from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.rules import Fragment, Grammar, fragment_key, written


class Acceptance(BaseModel):
    """One accepted fragment."""

    model_config = ConfigDict(frozen=True)

    fragment: str
    rule: str
    moved_from: tuple[str, ...] = ()  # the other rules that had it when it was accepted


class Accepted(BaseModel):
    """The accepted fragments of one grammar, which is known by its name and its own fragments."""

    model_config = ConfigDict(frozen=True)

    name: str
    fingerprint: tuple[str, ...] = ()  # digests of the grammar's fragments; empty if not yet known
    fragments: tuple[Acceptance, ...] = ()

    def resemblance(self, grammar: Grammar) -> float:
        """The share of its fragments that a grammar has in common with this one, from 0 to 1.

        The accepted fragments are left out on both sides, so a grown grammar is still itself.
        """
        grown = {_digest(each.fragment.casefold()) for each in self.fragments}
        ours, theirs = set(self.fingerprint) - grown, set(_fingerprint(grammar)) - grown
        return len(ours & theirs) / max(len(ours), len(theirs)) if ours or theirs else 1.0

    def resembles(self, grammar: Grammar) -> bool:
        """Whether more than half of the fragments are shared, as they are after an edit."""
        return self.resemblance(grammar) > 0.5

    def tied_to(self, grammar: Grammar) -> Self:
        """A copy that belongs to this grammar."""
        return self.model_copy(update={"name": grammar.name, "fingerprint": _fingerprint(grammar)})

    def rules(self, grammar: Grammar) -> dict[Fragment, str]:
        """The rule of each accepted fragment that still fits the grammar.

        One whose rule or slot is gone is passed over. So is one that has since been written into
        another rule, because that edit is the later correction.
        """
        found = {}
        for each in self.fragments:
            try:
                fragment = grammar.fragment(each.fragment)
            except InputError:
                continue
            rule = grammar.find(each.rule)
            expected = {rule, *map(grammar.find, each.moved_from)}
            if rule in grammar.candidates and expected.issuperset(grammar.rules_with(fragment)):
                found[fragment] = rule
        return found

    def changed(self, grammar: Grammar, changes: Mapping[Fragment, str | None]) -> Self:
        """A copy with these fragments accepted or, where the rule is None, withdrawn.

        Raises:
            InputError: The grown grammar could not be written, or not be read again.
        """
        kept = {each.fragment.casefold(): each for each in self.fragments}
        for fragment, rule in changes.items():
            if rule is None:
                kept.pop(fragment_key(fragment), None)
            else:
                others = tuple(name for name in grammar.rules_with(fragment) if name != rule)
                kept[fragment_key(fragment)] = Acceptance(
                    fragment=written(fragment), rule=rule, moved_from=others
                )
        result = self.tied_to(grammar).model_copy(update={"fragments": tuple(kept.values())})
        if any(changes.values()):
            parse_jsgf(grown_jsgf(grammar, result.rules(grammar)), "The grown grammar")
        return result


def _fingerprint(grammar: Grammar) -> tuple[str, ...]:
    keys = (fragment_key(fragment) for _, fragment in grammar.known)
    return tuple(sorted(set(map(_digest, keys))))


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:8]
