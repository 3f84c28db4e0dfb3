"""Lesson 6: how Chinese Whispers votes, on a dozen words of the sample."""

import numpy as np

from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.figures.markup import address, plural
from semcat_core.learners.whispers.learner import Whispers
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.learners.whispers.voting import singletons, whisper
from semcat_core.lessons.lesson import Lesson

WORDS = "dog cat fox wolf apple pear peach plum violin cello guitar flute".split()  # noqa: SIM905
SETTINGS = WhispersSettings(neighbours=4, crowding=0)
"""The plain rule, which can be followed by hand."""


def lesson() -> Lesson:
    """Every vote of one clustering from singletons."""
    sample = load_dataset(DataSpec()).documents
    own = np.isin(sample.targets, [sample.target_numbers[word] for word in WORDS])
    documents = Documents.from_words(map(sample.words, np.flatnonzero(own).tolist()))
    learner = Whispers(documents, SETTINGS, seed=0)
    learner.skip_to_end()
    graph = learner.graph()
    edges = graph.edges
    sweeps = whisper(
        edges, SETTINGS.weighting, SETTINGS.crowding, singletons(graph.labels), graph.sweep_key
    )
    turns = [
        {
            "sweep": sweep,
            "word": word,
            "before": sweeps.heard(sweep, word).tolist(),
            "chosen": int(sweeps.labels[sweep, word]),
        }
        for sweep, order in enumerate(sweeps.orders, 1)
        for word in order.tolist()
    ]
    classes = len(set(sweeps.labels[-1]))
    options = sorted({1, classes, 6, len(WORDS)})
    is_once = edges.owners < edges.words
    return Lesson(
        name="voting",
        title="How Chinese Whispers votes",
        setting=f"Each of these words is linked to the {SETTINGS.neighbours} whose contexts in the "
        "sample are most like its own. A thicker line is a higher cosine. Each word starts in a "
        "class of its own. Then they take turns, and each joins the class that has the most weight "
        "among its neighbours.",
        question="Nobody says how many classes to find. How many are left when no word wants to "
        "move?",
        options=list(map(str, options)),
        answer=options.index(classes),
        result=f"There are {classes}, after {plural(len(sweeps.orders), 'round')} in which some "
        "word moved.",
        task="Take one vote at a time. Add up the weights for each class yourself before you go "
        "on.",
        reason=[
            "A class spreads quickly inside a group of words that are linked to each other. It "
            "stops at the group's edge, because there the weak links across are outvoted. So the "
            "number of classes comes from the graph, and is no setting.",
            "If every word were linked to every other, there would be no edge to stop at, and one "
            "class would take them all. That is why each word keeps only its strongest links. On "
            "real text, SemCat also discounts the votes for a very large class.",
        ],
        link=(
            "Replay the votes of 485 words",
            address("Graph", tab="Replay and rewire", at=20_000),
        ),
        data={
            "words": documents.target_words,
            "ring": [documents.target_numbers[word] for word in WORDS],
            "edges": list(
                zip(
                    *(
                        each[is_once].tolist()
                        for each in (edges.owners, edges.words, edges.cosines)
                    ),
                    strict=True,
                )
            ),
            "turns": turns,
        },
    )
