"""The PPMI baseline's graph, against the one that Chinese Whispers computes in its own way."""

import numpy as np
import pytest

from semcat_core.corpus.documents import Documents
from semcat_core.learners.ppmi.learner import nearest_cosines, ppmi_vectors
from semcat_core.learners.ppmi.settings import PpmiSettings
from semcat_core.learners.whispers.settings import WhispersSettings
from tests.streams import planted


def labels_of(documents, **settings):
    learner = PpmiSettings(**settings).build(documents, 0)
    learner.advance(len(documents))
    return learner.snapshot().labels.tolist()


@pytest.mark.parametrize("neighbours", [2, 15, 100])
def test_its_graph_is_the_final_graph_of_chinese_whispers(neighbours):
    documents = planted(400).documents
    whispers = WhispersSettings(neighbours=neighbours).build(documents, 0)
    whispers.skip_to_end()
    edges, expected = whispers.graph().edges, np.zeros((24, 24))
    expected[edges.owners, edges.words] = edges.cosines
    found = nearest_cosines(ppmi_vectors(documents), neighbours)
    np.testing.assert_allclose(found.toarray(), expected, atol=2e-5)


def test_twins_are_joined_and_words_that_share_nothing_are_not():
    documents = Documents.from_words([("a", "u"), ("b", "xy"), ("c", "xy"), ("d", "")])
    assert labels_of(documents, resolution=1) == [1, 0, 0, 2]


def test_a_higher_resolution_gives_more_clusters():
    documents = planted(400).documents
    assert len(set(labels_of(documents))) == 4 < len(set(labels_of(documents, resolution=20)))
