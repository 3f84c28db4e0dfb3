"""The settings of a fixed learner, which are its categories."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from semcat_core.corpus.documents import MAX_TARGETS, Documents
from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError, excerpt
from semcat_core.learners.base import LearnerSettings

MOST_CATEGORIES = 2000
"""A snapshot holds a number for each target in each category."""

_Text = Annotated[str, Field(min_length=1, max_length=1000)]


class FixedSettings(LearnerSettings):
    """A list of words with their categories. It holds the words themselves, and never a path.

    >>> FixedSettings(categories={"dog": "pet", "bat": ["wild", "sport"]}).categories
    (('dog', 'pet'), ('bat', 'wild'), ('bat', 'sport'))
    """

    implementation = "semcat_core.learners.fixed.learner:Fixed"
    title = "Fixed categories"
    summary = "Categories from a file of your own, scored as a learner's are."
    methods = "a method outside SemCat, and supplied as a fixed list of words and categories"
    batch = True
    assigns = "words"
    explains = False
    from_file = True

    model: Literal["fixed"] = "fixed"
    # Pairs of a word and a category. A word's first category is its main one.
    categories: tuple[tuple[_Text, _Text], ...] = Field(min_length=1, max_length=10 * MAX_TARGETS)

    @field_validator("categories", mode="before")
    @classmethod
    def _pairs_from_a_mapping(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        return [
            (word, str(name))
            for word, names in given.items()
            for name in (names if isinstance(names, list | tuple) else [names])
        ]

    def own_settings(self) -> dict[str, Any]:
        """Nothing: the list is data, which no form or table of settings should spell out."""
        return {}

    def categories_of(self, documents: Documents) -> list[list[str]]:
        """The categories of each target, in the targets' order. An unlisted one has none."""
        listed: dict[str, dict[str, None]] = {}
        for word, category in self.categories:
            listed.setdefault(word, {})[category] = None
        listed = {word_key(word): names for word, names in listed.items()} | listed
        targets = documents.target_words
        return [list(listed.get(word) or listed.get(word_key(word), {})) for word in targets]

    def coverage(self, documents: Documents) -> str:
        """A sentence on how many of the targets the list has."""
        found = zip(documents.target_words, self.categories_of(documents), strict=True)
        unlisted, count = [word for word, names in found if not names], len(documents.target_words)
        if not unlisted:
            return f"{self.label} has all {count:,} targets."
        return (
            f"{self.label} lacks {len(unlisted):,} of the {count:,} targets "
            f"(such as {excerpt(unlisted[0])}), which are scored as one more category."
        )

    def check(self, documents: Documents) -> None:
        """Refuse a list that is about other words, or has too many categories."""
        count = len({name for names in self.categories_of(documents) for name in names})
        name = self.label or "the fixed categories"
        if count == 0:
            raise InputError(
                f"{name}: none of its words is a target. It starts with "
                f"{excerpt(self.categories[0][0])}, and the targets with "
                f"{excerpt(documents.target_words[0])}"
            )
        if count > MOST_CATEGORIES:
            raise InputError(
                f"{name}: its {count:,} categories are over the limit of {MOST_CATEGORIES:,}"
            )
