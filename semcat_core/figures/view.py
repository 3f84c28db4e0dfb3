"""A run as one reader sees it: at their document, with the names that they gave."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from semcat_core.engine.central_words import NAME_WORDS, central_words
from semcat_core.engine.names import Placement, place_on_categories
from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures import markup, theme
from semcat_core.learners.base import Snapshot


@dataclass(frozen=True)
class Category:
    """A category with the one number, name and colour that it has everywhere."""

    number: int
    identity: int
    name: str  # the user's, or else its most central words
    members: tuple[str, ...]  # its hard members, the most central first; there may be none
    given: str = ""  # the user's name, if it has one

    @property
    def title(self) -> str:
        """The number and the name."""
        return f"#{self.number} {self.name}"

    @property
    def colour(self) -> str:
        """The colour, which follows the identity."""
        return theme.colour(self.identity)

    @property
    def chip(self) -> markup.Rich:
        """The title after a dot of its colour."""
        return markup.chip(self.title, self.colour)

    def link(self, label: str, **more: object) -> markup.Rich:
        """The chip, as a link to the category's card. ``label`` is its learner's."""
        title = markup.link(self.title, "Categories", learner=label, category=self.number, **more)
        return markup.chip(title, self.colour)


@dataclass(frozen=True)
class View:
    """What pages and reports draw from."""

    run: SharedRun
    position: int
    names: Mapping[str, str] = field(default_factory=dict)
    _categories: dict[str, dict[int, Category]] = field(default_factory=dict, init=False)
    _placements: dict[str, Placement[int]] = field(default_factory=dict, init=False)

    def at(self, position: int) -> "View":
        """The same run at another document."""
        return self if position == self.position else View(self.run, position, self.names)

    def snapshot(self, label: str) -> Snapshot:
        """What a learner believes here."""
        return self.run.snapshot(label, self.position)

    def title(self, label: str) -> str:
        """A learner's name as users read it."""
        return self.run.spec.title(label)

    def categories(self, label: str) -> dict[int, Category]:
        """A learner's non-empty categories by number, those with the most members first."""
        if label not in self._categories:
            self._categories[label] = self._describe(label)
        return self._categories[label]

    def placement(self, label: str) -> Placement[int]:
        """Which of the user's names are on which of a learner's categories, by number."""
        if label not in self._placements:
            self._placements[label] = place_on_categories(self.names, self.snapshot(label), label)
        return self._placements[label]

    def _describe(self, label: str) -> dict[int, Category]:
        snapshot, documents = self.snapshot(label), self.run.documents
        members = central_words(documents, snapshot.position, snapshot.labels)
        placement, found = self.placement(label), []
        for number, anchor in placement.anchors.items():
            given = placement.text(number)
            words = tuple(documents.target_words[word] for word in members.get(number, ()))
            name = given or ", ".join((words or anchor.words)[:NAME_WORDS])
            found.append(Category(number, int(snapshot.identities[number]), name, words, given))
        found.sort(key=lambda category: -len(category.members))
        return {category.number: category for category in found}
