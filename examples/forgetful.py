"""A learner that forgets: semcat --plugin examples/forgetful.py"""

from collections import Counter, deque

from semcat_core import OnlineLearner, register


@register("forgetful")
class Forgetful(OnlineLearner):
    """Groups words by their most telling context word in the documents that it still remembers."""

    span: int = 10_000  # how many of the latest documents it remembers

    def start(self) -> None:
        self.remembered: deque[tuple[str, list[str]]] = deque()
        self.contexts: dict[str, Counter[str]] = {}
        self.totals: Counter[str] = Counter()
        self.cue: dict[str, str] = {}

    def observe(self, target: str, context: list[str]) -> None:
        if context:
            self.remembered.append((target, context))
            self.count(target, context, +1)
        if len(self.remembered) > self.span:
            self.count(*self.remembered.popleft(), -1)

    def count(self, target: str, context: list[str], change: int) -> None:
        """Add a document to the counts or take it out, and choose its target's cue again."""
        own = self.contexts.setdefault(target, Counter())
        for word in context:
            own[word] += change
            self.totals[word] += change
            if own[word] == 0:
                del own[word]
        if own:
            # A good cue is frequent with this word, and is met with other words too.
            self.cue[target] = max(
                own, key=lambda word: own[word] * (1 - own[word] / self.totals[word])
            )
        else:
            del self.cue[target]  # A word that is left out counts as not met.

    def categories(self) -> dict[str, str]:
        return self.cue
