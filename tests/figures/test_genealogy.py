import numpy as np

from semcat_core.figures.learn import genealogy
from semcat_core.figures.view import View
from semcat_core.learners.bayescat.reporting import Ancestry
from semcat_core.learners.bayescat.settings import FilterSettings
from tests.streams import planted_run

FILTER = "particle-filter"


def generation(parents, copies):
    return Ancestry(np.array(parents), np.zeros(len(parents)), np.array(copies), 0, sum(copies))


def test_a_family_drawn_by_hand():
    family = [generation([0, 0], [2, 2]), generation([1, 0, 1], [1, 1, 2]), generation([2], [4])]
    tree = genealogy.Genealogy(10, family)
    assert [entries.tolist() for entries in tree.survivors] == [[1], [2], [0]]
    everyone, _, shown, *_ = genealogy.tree_chart(tree).data
    assert list(zip(shown.x, shown.y, strict=True))[:3] == [(10, 3), (11, 3), (12, 2)]
    assert {(11, 0.5), (11, 1.5)} < set(zip(everyone.x, everyone.y, strict=True))


def test_the_tree_holds_the_hypotheses_that_the_filter_holds():
    view = View(planted_run(learners=[FilterSettings(particles=30, categories=8)]), 60)
    tree = genealogy.trace(view, FILTER, 100)
    last = tree.generations[-1]
    shares = np.zeros((60, 8))
    for entry, copies in enumerate(last.copies):
        line = zip(tree.generations, tree.lineage(np.array([entry])), strict=True)
        filed = [int(each.categories[entries[0]]) for each, entries in line]
        shares[np.arange(60), filed] += copies / 30
        if entry == last.reported:
            assert filed == view.snapshot(FILTER).assignments.tolist()
    disputed = np.flatnonzero(np.count_nonzero(shares, axis=1) > 1)
    found = genealogy.disagreements(view, FILTER)
    assert len(disputed) and found.documents.tolist() == disputed.tolist()
    np.testing.assert_allclose(found.shares, shares[disputed])
