"""The graph that Chinese Whispers clusters."""

from semcat_core.ui import shell
from semcat_core.ui.graph import sections
from semcat_core.ui.learn import stage
from semcat_core.ui.widgets import elements, player

METHOD = r"""
A word's **vector** has the positive PMI of each context word $c$ that it has been seen with, and an
edge's weight is the **cosine** of two vectors:

$$
v_{wc} = \max\left(0, \ln \frac{n_{wc} \, n}{n_w \, n_c}\right) \qquad
\cos(w, u) = \sum_c \frac{v_{wc} \, v_{uc}}{\lVert v_w \rVert \, \lVert v_u \rVert}
$$

The **shared context words** of an edge are the largest terms of that sum. Each word keeps its
strongest edges, and an edge serves both its ends, so a word can have more than it chose.

In a **vote**, a word takes the class with the greatest total weight among its neighbours. A
neighbour's weight is its cosine, discounted the more words its class has. A target votes
whenever it is mentioned. Every 20 documents, or every 5% of those read if that is more, the
graph is rebuilt and **whispered**: each word starts as a class of its own, and all vote in random
order, sweep after sweep, until none moves. *Replay and rewire* whispers a copy of the present
graph, and leaves the run as it is. Just after a rebuild, with the run's own settings, it repeats
what the run did (unless that never restarts).

Each **island** is one class, and a word travels to another when its class changes. They are the
islands of the Learn page. Distances between them are not a measure of anything.
"""

with shell.page("Graph", "Words with similar contexts are joined, and vote on each other's class."):
    view = player.timeline()
    if label := sections.learner(view):
        scene = sections.controlled_scene(view, label)
        sections.drawing(scene)
        sections.clusters(scene)
    elements.method(METHOD)
    if label:
        stage.feed(view)
