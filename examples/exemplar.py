"""An exemplar model: semcat --plugin examples/exemplar.py"""

import math
from collections import Counter, defaultdict, deque

from semcat_core import OnlineLearner, register


@register("exemplar")
class Exemplar(OnlineLearner):
    """Files each document with the remembered documents that are most like it."""

    novelty: float = 0.5  # the score of a new category
    memory: int = 30  # the latest exemplars that each word brings to mind
    most_categories: int = 60

    def start(self) -> None:
        # For each word, the categories of the latest documents in which it occurred.
        self.exemplars: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=self.memory))
        self.sizes: Counter[int] = Counter()
        self.filed: dict[str, Counter[int]] = defaultdict(Counter)
        self.main: dict[str, int] = {}

    def scores(self, target: str, context: list[str]) -> dict[int, dict[str, float]]:
        """Each exemplar that shares a word votes for its category. Large categories count less."""
        votes: dict[int, dict[str, float]] = defaultdict(dict)
        for word in dict.fromkeys([target, *context]):
            recalled = Counter(self.exemplars.get(word, ()))
            for category, count in recalled.items():
                votes[category][word] = count / len(recalled) / math.sqrt(self.sizes[category])
        if len(self.sizes) < self.most_categories:
            votes[len(self.sizes)] = {"prior": self.novelty}
        return votes

    def observe(self, target: str, context: list[str]) -> None:
        votes = self.scores(target, context)
        if votes:
            chosen = max(votes, key=lambda category: sum(votes[category].values()))
        else:
            chosen = int(self.rng.integers(len(self.sizes)))
        for word in dict.fromkeys([target, *context]):
            self.exemplars[word].append(chosen)
        self.sizes[chosen] += 1
        self.filed[target][chosen] += 1
        self.main[target] = self.filed[target].most_common(1)[0][0]

    def categories(self) -> dict[str, int]:
        return self.main

    def memberships(self) -> dict[str, Counter[int]]:
        return self.filed
