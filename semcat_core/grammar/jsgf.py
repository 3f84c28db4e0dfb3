"""The JSpeech Grammar Format: its syntax, and the rules that a text defines."""

import random
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

from lark import (
    Lark,
    Token,
    Transformer,
    Tree,
    UnexpectedCharacters,
    UnexpectedInput,
    UnexpectedToken,
)

from semcat_core.corpus.language.tokens import normalise
from semcat_core.errors import InputError, excerpt
from semcat_core.grammar.rules import MAX_WORDS, Fragment, Grammar, Rule, Slot, slots_of

MAX_PRODUCT = 500
"""A sequence of groups and optional parts that stands for more fragments is sampled."""

_PLAIN_WORD = r'[^\s;=|*+<>()\[\]{}"\/]+'
_SYNTAX = rf"""
start: HEADER? declaration? (import | rule)*
declaration: "grammar"i WORD ";"
import: "import"i NAME ";"
rule: [PUBLIC] NAME "=" choice END
choice: option ("|" option)*
option: [WEIGHT] sequence
sequence: item+
?item: WORD -> word
    | QUOTED -> quoted
    | NAME -> reference
    | "(" choice ")" -> group
    | "[" choice "]" -> optional
    | item "*" -> any_number
    | item "+" -> at_least_once

HEADER.2: /#JSGF[^;\n]*;/i
PUBLIC: "public"i
END: ";"
NAME: /<[^<>\n;|=]+>/
WORD: /{_PLAIN_WORD}/
QUOTED: /"(\\.|[^"\\\n])*"/
WEIGHT: /\/ *(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[fF]? *\//
%ignore /\s+/ | /\/\/[^\n]*/ | /\/\*[\s\S]*?\*\//
%ignore /\{{(\\.|(?!;\s*(public\s*)?<[^<>]+>\s*=)[^\\}}])*\}}/
"""
_NESTING = {"LPAR": 1, "LSQB": 1, "RPAR": -1, "RSQB": -1}
_CLOSERS = {"RPAR": "a ( is not closed", "RSQB": "a [ is not closed"}


class Alternative(NamedTuple):
    """The offsets in a JSGF text between two of a rule's separators: ``=``, ``|`` or ``;``."""

    start: int
    stop: int


class _Part(NamedTuple):
    """What a piece of a rule stands for."""

    fragments: list[Fragment]
    sampled: bool = False
    weighted: bool = False


class _Expander(Transformer):
    """Multiplies out each piece as it is parsed, so that deep nesting needs no recursion."""

    def word(self, items: list[Token]) -> _Part:
        return _Part([(str(items[0]),)])

    def quoted(self, items: list[Token]) -> _Part:
        return _Part([tuple(re.sub(r"\\(.)", r"\1", items[0][1:-1]).split())])

    def reference(self, items: list[Token]) -> _Part:
        name = items[0][1:-1].strip()
        special: dict[str, list[Fragment]] = {"NULL": [()], "VOID": []}
        return _Part(special.get(name, [(Slot(name),)]))

    def group(self, items: list[_Part]) -> _Part:
        return items[0]

    def optional(self, items: list[_Part]) -> _Part:
        return self.choice([items[0], _Part([()])])

    def at_least_once(self, items: list[_Part]) -> _Part:
        return self.choice([items[0], self.sequence(items * 2)])

    def any_number(self, items: list[_Part]) -> _Part:
        return self.optional([self.at_least_once(items)])

    def sequence(self, items: list[_Part]) -> _Part:
        fragments, sampled = items[0].fragments, any(part.sampled for part in items)
        for part in items[1:]:
            width = len(part.fragments)
            pairs: Iterable[int] = range(size := len(fragments) * width)
            if size > MAX_PRODUCT:
                pairs = [0, *sorted(random.Random(size).sample(range(1, size), MAX_PRODUCT - 1))]
                sampled = True
            joined = (fragments[pair // width] + part.fragments[pair % width] for pair in pairs)
            # One word too many is enough for the rule to be refused.
            fragments = list(dict.fromkeys(fragment[: MAX_WORDS + 1] for fragment in joined))
        return _Part(fragments, sampled)

    def option(self, items: list[Any]) -> _Part:
        return items[1]._replace(weighted=items[0] is not None)

    def choice(self, items: list[_Part]) -> _Part:
        fragments = dict.fromkeys(fragment for part in items for fragment in part.fragments)
        return _Part(list(fragments), any(part.sampled for part in items), items[0].weighted)


@cache
def _parser() -> Lark:
    return Lark(_SYNTAX, parser="lalr", transformer=_Expander())


def parse_jsgf(text: str, file: str = "grammar") -> Grammar:
    """The grammar in a JSGF text. Weights and tags are read past, and repeats go up to two."""
    text = normalise(text)
    try:
        statements = _parser().parse(text).children
    except UnexpectedInput as error:
        raise InputError(f"{file}, {_syntax_error(error, text)}") from error
    title, rules = PurePath(file).stem, dict[str, Rule]()
    for statement in statements:
        if isinstance(statement, Token):
            continue
        if statement.data == "declaration":
            title = str(statement.children[0])
        elif statement.data == "import":
            line = statement.children[0].line  # type: ignore[union-attr]
            raise InputError(f"{file}, line {line}: imports are not read, so copy those rules in")
        else:
            rule = _rule(title, *statement.children)
            place = f"{file}, line {rule.line}: <{rule.name}>"
            if rule.name in rules:
                raise InputError(f"{place} is already defined on line {rules[rule.name].line}")
            if any(len(fragment) > MAX_WORDS for fragment in rule.fragments):
                raise InputError(f"{place} has a fragment over the limit of {MAX_WORDS} words")
            rules[rule.name] = rule
    _check_slots(text, rules, file)
    return Grammar(title, rules.values(), file, text)


def alternatives_of(text: str) -> dict[int, list[Alternative]]:
    """The outermost alternatives of each rule of a valid JSGF text, by the rule's ``end``."""
    found: dict[int, list[Alternative]] = {}
    current: list[Alternative] = []
    start, depth = None, 0
    for token in _parser().parse_interactive(text).iter_parse():
        depth += _NESTING.get(token.type, 0)
        if token.type == "EQUAL":
            start, current = token.end_pos, []
        elif start is not None and depth == 0 and token.type in ("VBAR", "END"):
            stop = token.start_pos or 0
            current.append(Alternative(start, stop))
            start = token.end_pos
            if token.type == "END":
                found[stop], start = current, None
    return found


def fragments_in(text: str, title: str) -> tuple[Fragment, ...]:
    """The fragments that one alternative of the grammar named ``title`` stands for."""
    (statement,) = _parser().parse(f"<rule> = {text};").children
    assert isinstance(statement, Tree)
    return _rule(title, *statement.children).fragments


def write_alternative(fragment: Fragment, rename: Callable[[str], str] = str) -> str:
    """A fragment in JSGF, with quotes where a word needs them."""
    return " ".join(f"<{rename(i.name)}>" if isinstance(i, Slot) else _word(i) for i in fragment)


def _rule(title: str, public: Any, name: Any, body: Any, end: Any) -> Rule:
    def local(slot: Slot) -> Slot:
        """``<travel.city>`` is ``<city>`` inside the grammar ``travel``."""
        owner, _, simple = slot.name.rpartition(".")
        return Slot(simple) if owner in (title, title.rpartition(".")[2]) else slot

    fragments = tuple(
        tuple(local(item) if isinstance(item, Slot) else item for item in fragment)
        for fragment in body.fragments
    )
    own = local(Slot(name[1:-1].strip())).name
    return Rule(own, bool(public), name.line, fragments, body.sampled, body.weighted, end.start_pos)


def _check_slots(text: str, rules: dict[str, Rule], file: str) -> None:
    """Name the line on which an undefined slot stands, which may be far into its rule."""
    for rule in rules.values():
        for slot in (slot for fragment in rule.fragments for slot in slots_of(fragment)):
            if slot not in rules:
                lines = enumerate(text[: rule.end].split("\n")[rule.line - 1 :], rule.line)
                line = next((n for n, words in lines if f"<{slot}>" in words), rule.line)
                raise InputError(f"{file}, line {line}: the slot <{slot}> is not defined")


def _syntax_error(error: UnexpectedInput, text: str) -> str:
    if isinstance(error, UnexpectedCharacters):
        rest = text[error.pos_in_stream :].partition("\n")[0]
        cause = ": a { is not closed" if rest.startswith("{") else ""
        return f"line {error.line}: syntax error at {excerpt(rest)}{cause}"
    assert isinstance(error, UnexpectedToken)
    token, accepts = error.token, error.accepts
    found = "the end of the file" if token.type == "$END" else excerpt(token)
    causes = [cause for closer, cause in _CLOSERS.items() if closer in accepts]
    if "END" in accepts and token.type in ("$END", "EQUAL"):
        causes.append("the rule before this has no ; at its end")
    if "QUOTED" in accepts and "VBAR" not in accepts:
        causes.append("an alternative is empty")
    if "EQUAL" in accepts or "PUBLIC" in accepts:
        causes.append("a rule is written as public <name> = words | more words;")
    return ": ".join([f"line {error.line}", f"syntax error at {found}", *causes[:1]])


def _word(word: str) -> str:
    if re.fullmatch(_PLAIN_WORD, word):
        return word
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'
