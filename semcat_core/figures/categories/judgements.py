"""A reader's judgements of a learner's categories: a rating, a note, and words marked as wrong.

They are entries among a run's names, so they are saved wherever those are. Like a name, each is
keyed by the words that were judged, and shows on the category that clearly matches them. Unlike a
name, it is about one learner of one run.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd
from pydantic import BaseModel, Field, ValidationError

from semcat_core.engine.names import CATEGORY, Anchor, place, place_on_categories
from semcat_core.errors import InputError, excerpt, first_problem
from semcat_core.figures.view import View
from semcat_core.io.tables.roles import LIST_SEPARATOR

RATINGS = range(1, 6)
"""From 1, for words that have nothing in common, to 5, for one clear category."""

LEAST_GOLD_RATING = 3
MAX_NOTE = 2000

_PREFIX = "report:review:"  # Entries under "report:" belong to one run.
_COLUMNS = ["model", "category", "name", "rating", "note", "judged_at", "word", "wrong"]


class Judgement(BaseModel, frozen=True):
    """What a reader thought of one category."""

    rating: int | None = Field(default=None, ge=RATINGS[0], le=RATINGS[-1])
    note: str = Field(default="", max_length=MAX_NOTE)
    wrong: tuple[str, ...] = ()
    position: int = 0  # how many documents had been read
    name: str = ""  # the category's at that time

    @property
    def is_empty(self) -> bool:
        """Whether it says nothing."""
        return not (self.rating or self.note or self.wrong)

    @property
    def is_gold(self) -> bool:
        """Whether the reader took it for a category: by its rating, or else by correcting it."""
        return self.rating >= LEAST_GOLD_RATING if self.rating else bool(self.wrong)


class Judged(NamedTuple):
    """A judgement, with the words that it was about and the category that has them now."""

    key: str  # among the names
    judgement: Judgement
    words: tuple[str, ...]
    number: int | None


@dataclass(frozen=True, eq=False)
class Judgements:
    """The judgements of one learner, placed on its categories at the view's document."""

    view: View
    label: str

    @cached_property
    def all(self) -> list[Judged]:
        """Every judgement, including those whose words are not together here."""
        own = dict(_read(self.view.names, self.label))
        if not own:
            return []
        keys = dict.fromkeys((anchor.key for anchor in own), "judged")
        placed = place_on_categories(keys, self.view.snapshot(self.label), self.label).placed
        numbers = {name.key: number for number, name in placed.items()}
        return [
            Judged(_PREFIX + anchor.key, judgement, anchor.words, numbers.get(anchor.key))
            for anchor, judgement in own.items()
        ]

    def on(self, number: int) -> Judged | None:
        """The judgement that shows on a category, if any."""
        return next((each for each in self.all if each.number == number), None)

    def of(self, number: int) -> Judgement:
        """What was said of a category, which may be nothing."""
        judged = self.on(number)
        return judged.judgement if judged else Judgement()

    def changing(self, number: int, **changes: Any) -> dict[str, str]:
        """The changes to the names that alter a category's judgement. "" stands for a removal.

        From then on, the whole judgement is about the words that the category has here.
        """
        category = self.view.categories(self.label).get(number)
        if category is None or not category.members:
            where = f"at document {self.view.position:,}"
            raise InputError(f"{self.label} has no category {number} with members {where}")
        before = self.on(number)
        known = {*category.members, *self.of(number).wrong}
        if strangers := [word for word in changes.get("wrong", ()) if word not in known]:
            raise InputError(f"{excerpt(strangers[0])} is not a member of {category.title}")
        here = {"position": self.view.position, "name": category.name}
        try:
            after = Judgement(**dict(self.of(number)) | changes | here)
        except ValidationError as error:
            raise InputError(first_problem(error)) from error
        key = _PREFIX + self.view.placement(self.label).anchors[number].key
        replaced = {before.key: ""} if before else {}
        return replaced | {key: "" if after.is_empty else after.model_dump_json()}

    def marking(self, number: int, words: Iterable[str]) -> dict[str, str]:
        """As ``changing``, so that just these members are wrong. Words that left stay marked."""
        category = self.view.categories(self.label).get(number)
        gone = set(self.of(number).wrong).difference(category.members if category else ())
        return self.changing(number, wrong=tuple(sorted({*words, *gone})))

    @cached_property
    def names(self) -> dict[str, str]:
        """By key: the reader's name for each judgement's words, or else the name that they had."""
        given = place(self.view.names, CATEGORY, {each.key: each.words for each in self.all})
        categories = self.view.categories(self.label)
        return {
            each.key: (each.number is not None and categories[each.number].given)
            or given.text(each.key)
            or each.judgement.name
            for each in self.all
        }

    def table(self) -> pd.DataFrame:
        """A row for each word of each judged category. ``category`` is its number here, if any."""
        rows = [
            (
                *(self.label, each.number, self.names[each.key]),
                *(each.judgement.rating, each.judgement.note, each.judgement.position),
                *(word, word in each.judgement.wrong),
            )
            for each in self.all
            for word in sorted({*each.words, *each.judgement.wrong})
        ]
        return pd.DataFrame(rows, columns=_COLUMNS).astype({"category": "Int64", "rating": "Int64"})

    def gold(self) -> pd.DataFrame:
        """A gold standard (word, category) of the accepted categories, less their wrong words.

        It holds the words that were judged, and none that joined later. Categories with the same
        name become one class.
        """
        rows = {
            (word, _class_name(self.names[each.key]))
            for each in self.all
            for word in each.words
            if each.judgement.is_gold and word not in each.judgement.wrong
        }
        return pd.DataFrame(sorted(rows, key=lambda row: row[::-1]), columns=["word", "category"])


def _read(names: Mapping[str, str], label: str) -> Iterable[tuple[Anchor, Judgement]]:
    for key, text in names.items():
        anchor = Anchor.parse(key.removeprefix(_PREFIX)) if key.startswith(_PREFIX) else None
        if text and anchor and anchor.origin.rpartition(" ")[0] == label:
            try:
                yield anchor, Judgement.model_validate_json(text)
            except ValidationError as error:
                raise InputError(f"A judgement is damaged: {first_problem(error)}") from error


def _class_name(name: str) -> str:
    """In a gold standard, commas and the like would stand between several classes."""
    return LIST_SEPARATOR.sub("-", name)
