"""Write a grammar as JSGF, with accepted fragments added to their rules."""

import re
from collections import defaultdict
from collections.abc import Mapping

from semcat_core.errors import InputError
from semcat_core.grammar.jsgf import Alternative, alternatives_of, fragments_in, write_alternative
from semcat_core.grammar.rules import Fragment, Grammar, Rule, fragment_key, jsgf_name, written

_ByRule = defaultdict[str, list[Fragment]]


def grown_jsgf(grammar: Grammar, accepted: Mapping[Fragment, str]) -> str:
    """The grammar as JSGF, with each accepted fragment as another alternative of its rule.

    A fragment that another public rule has is moved, so that it never ends in two rules. A grammar
    that was read from JSGF keeps its own text, with comments, weights and tags.

    Raises:
        InputError: A fragment cannot be moved without changing what else its old rule means.
    """
    added: _ByRule = defaultdict(list)
    removed: _ByRule = defaultdict(list)
    for fragment, name in accepted.items():
        holders = grammar.rules_with(fragment)
        if name not in holders:
            added[name].append(fragment)
        for other in set(holders) - {name}:
            removed[other].append(fragment)
    for name, fragments in removed.items():
        if not (added[name] or _without(grammar.rules[name], fragments)):
            raise _unmovable(grammar, grammar.rules[name], fragments[0], "the last fragment")
    write = _edited_text if grammar.jsgf else _new_text
    return write(grammar, added, removed)


def _edited_text(grammar: Grammar, added: _ByRule, removed: _ByRule) -> str:
    text = grammar.jsgf
    alternatives = alternatives_of(text) if removed else {}
    for rule in reversed(grammar.rules.values()):  # from the end, so that offsets stay valid
        start, parts = rule.end, [""]
        if removed[rule.name]:
            start = alternatives[rule.end][0].start
            parts = _remaining(grammar, rule, alternatives[rule.end], removed[rule.name])
        weight = " /1/" if rule.weighted else ""
        body = ["|".join(parts)] if parts else []
        body += [f"{weight} {write_alternative(fragment)}" for fragment in added[rule.name]]
        text = text[:start] + "\n    |".join(body) + text[rule.end :]
    # The text is saved as UTF-8, whatever it was read as.
    return re.sub(r"(?i)(#JSGF[ \t]+[^\s;]+[ \t]+)[^\s;]+", r"\1UTF-8", text, count=1)


def _remaining(
    grammar: Grammar, rule: Rule, alternatives: list[Alternative], removed: list[Fragment]
) -> list[str]:
    """The texts of a rule's alternatives, less those that stand for removed fragments only."""
    keys, kept = set(map(fragment_key, removed)), []
    for start, stop in alternatives:
        fragments = fragments_in(grammar.jsgf[start:stop], grammar.name)
        leaving = [fragment for fragment in fragments if fragment_key(fragment) in keys]
        if not leaving:
            kept.append(grammar.jsgf[start:stop])
        elif len(leaving) < len(fragments):
            raise _unmovable(grammar, rule, leaving[0], "part of a pattern")
    return kept


def _new_text(grammar: Grammar, added: _ByRule, removed: _ByRule) -> str:
    title = re.sub(r"\W", "_", grammar.name)
    lines = ["#JSGF V1.0 UTF-8;", f"grammar {title};"]
    for rule in grammar.rules.values():
        fragments = [*_without(rule, removed[rule.name]), *added[rule.name]]
        body = "\n    | ".join(write_alternative(fragment, jsgf_name) for fragment in fragments)
        public = "public " if rule.public else ""
        lines.append(f"\n{public}<{jsgf_name(rule.name)}> = {body};")
    return "\n".join(lines) + "\n"


def _without(rule: Rule, removed: list[Fragment]) -> list[Fragment]:
    keys = set(map(fragment_key, removed))
    return [fragment for fragment in rule.fragments if fragment_key(fragment) not in keys]


def _unmovable(grammar: Grammar, rule: Rule, fragment: Fragment, reason: str) -> InputError:
    return InputError(
        f"{grammar.file}, line {rule.line}: “{written(fragment)}” is {reason} of <{rule.name}>, "
        "so edit the grammar to give it another rule"
    )
