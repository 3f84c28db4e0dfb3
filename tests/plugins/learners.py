"""The source of a small plug-in."""

FIRST_LETTER = """\
from semcat_core import OnlineLearner, register

@register("first-letter")
class FirstLetter(OnlineLearner):
    letters: int = 1

    def start(self) -> None:
        self.seen: set[str] = set()

    def observe(self, target: str, context: list[str]) -> None:
        self.seen.add(target)

    def categories(self) -> dict[str, object]:
        return {word: word[: self.letters] for word in self.seen}
"""


def write_plugin(folder, *edits, name="mine.py"):
    """The file, with each (old, new) pair replaced."""
    source = FIRST_LETTER
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    (folder / name).write_text(source)
    return folder / name
