"""What a visitor has uploaded to the Grammar page, and the fragments that they have accepted."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from semcat_core.grammar.accepted import Accepted
from semcat_core.grammar.rules import Fragment, Grammar
from semcat_core.workspace.record import Item


class GrammarState(Item):
    """It is kept apart from the visitor's runs. Later releases must read it."""

    NAME = "grammar"

    background: str = "sample"
    files: dict[str, Path] = Field(default_factory=dict)  # by purpose, from the visitor's folder
    grammars: tuple[Accepted, ...] = ()  # the one that was changed last comes first

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        """Format 1 had ``accepted``: each grammar's name → fragment → rule."""
        by_name = stored.get("accepted") if isinstance(stored, dict) else None
        if not isinstance(by_name, dict):
            return stored
        grammars = [
            {"name": name, "fragments": [{"fragment": f, "rule": r} for f, r in rules.items()]}
            for name, rules in by_name.items()
            if isinstance(rules, dict) and rules
        ]
        return stored | {"grammars": grammars}

    def accepted_for(self, grammar: Grammar) -> dict[Fragment, str]:
        """The rule of each accepted fragment. They follow a grammar through edits."""
        return self._own(grammar).rules(grammar)

    def accepting(self, grammar: Grammar, changes: Mapping[Fragment, str | None]) -> Self:
        """A copy with these fragments accepted or, where the rule is None, withdrawn."""
        own = self._own(grammar)
        others = tuple(each for each in self.grammars if each is not own)
        changed = own.changed(grammar, changes)
        return self.changed(grammars=(changed, *others) if changed.fragments else others)

    def claimed_by(self, grammar: Grammar) -> Self:
        """A copy in which format 1's fragments, known by name alone, belong to this grammar."""
        return self.changed(
            grammars=tuple(
                each.tied_to(grammar)
                if not each.fingerprint and each.name == grammar.name and each.rules(grammar)
                else each
                for each in self.grammars
            )
        )

    def offers_for(self, grammar: Grammar) -> dict[Fragment, str]:
        """What was accepted for a grammar that may be this one, rewritten or renamed.

        It is offered only until something has been accepted for this grammar itself.
        """
        if self._own(grammar).fragments:
            return {}
        related = (
            each.rules(grammar)
            for each in self.grammars
            if each.name == grammar.name or each.resembles(grammar)
        )
        return next(filter(None, related), {})

    def with_file(self, purpose: str, path: Path | None) -> Self:
        """A copy with another upload for one purpose, or with none."""
        files = {**self.files, purpose: path}
        return self.changed(files={key: value for key, value in files.items() if value})

    def _own(self, grammar: Grammar) -> Accepted:
        named = [each for each in self.grammars if each.name == grammar.name]
        fitting = [each for each in named if each.resembles(grammar)]
        closest = max(fitting, key=lambda each: each.resemblance(grammar), default=None)
        return closest or Accepted(name=grammar.name)
