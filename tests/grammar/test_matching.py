import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import precision_recall_fscore_support

from semcat_core.grammar import evaluation
from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.matching import METHODS, Matcher
from semcat_core.grammar.reading import SAMPLE_FRAGMENTS, read_fragments, read_grammar
from semcat_core.grammar.space import SpaceOptions, fit_space
from semcat_core.grammar.structure import Structure
from tests.grammar.articles import background_of

SLOTS = "<city> = Berlin | Rome; <day> = Monday; <surname> = Berlin; <home_city> = Oslo;"


@pytest.fixture(scope="module")
def space():
    return fit_space(background_of())


@pytest.fixture(scope="module")
def travel():
    grammar = read_grammar()
    return grammar, read_fragments(SAMPLE_FRAGMENTS, grammar)


def rules_for(space, rules, texts, method):
    grammar = parse_jsgf(rules + SLOTS)
    return Matcher(grammar, space, method).match(list(map(grammar.fragment, texts))).chosen()


@pytest.mark.parametrize("method", ["esa", "oneta"])
def test_a_rule_scores_as_its_most_similar_known_fragment(space, travel, method):
    grammar, fragment = travel[0], travel[0].fragment("a cheap train from <city>")
    matches = Matcher(grammar, space, method).match([fragment])
    expected = dict.fromkeys(grammar.candidates, -1)
    for rule, known in grammar.known:
        cosine = space.similarity("a cheap train from Berlin", grammar.ground(known), method)
        expected[rule] = max(expected[rule], cosine)
    assert dict(zip(*matches.rules, *matches.scores, strict=True)) == pytest.approx(
        expected, abs=1e-4
    )
    assert list(matches.scores[0]) == sorted(matches.scores[0], reverse=True)
    assert grammar.known[matches.nearest[0, 0]][0] == matches.chosen()[0]


def test_best_is_kernel_ridge_regression_on_cosines(space, travel):
    grammar, new = travel
    rules, known = zip(*grammar.known, strict=True)
    matcher = Matcher(grammar, space, "best")
    kernel = matcher.similarities(known)
    assert kernel.diagonal() == pytest.approx(1, abs=1e-5)
    ridge = KernelRidge(alpha=0.1, kernel="precomputed")
    ridge.fit(kernel, np.equal.outer(rules, grammar.candidates).astype(float))
    expected = ridge.predict(matcher.similarities(new.fragments))
    matches = matcher.match(new.fragments)
    assert matches.scores == pytest.approx(-np.sort(-expected), abs=1e-4)
    assert matches.chosen() == [grammar.candidates[n] for n in expected.argmax(axis=1)]
    assert matcher.match(known).chosen() == list(rules)


def test_the_structure_of_a_case_worked_by_hand(space):
    grammar = parse_jsgf("public <a> = to <city>;" + SLOTS)
    inner_products = Structure(grammar, space.background).inner_products(
        [grammar.fragment("go to <home_city>")]
    )
    # Words: to 1 and go ½. Letters: " to " of two. Pairs: "to <>" of two. Names: city of two.
    wording, slots = 1 / 1.25**0.5 + 0.5**0.5 + 0.25 * 0.5**0.5, 0.5**0.5 / 3
    assert inner_products.between[0, 0] == pytest.approx(wording + slots + wording * slots / 2)
    assert inner_products.own[0] == pytest.approx(2.25 + 1 + 2.25 / 2)


@pytest.mark.parametrize(
    ("rules", "texts"),
    [
        (("from <city>", "to <city>"), ("going from <city>", "going to <city>")),
        (("to go from <city>", "from here go to <city>"), ("to from <city>", "from to <city>")),
        (("see <city>", "see <surname>"), ("visit <city>", "visit <surname>")),
    ],
    ids=["function words", "order", "slot types"],
)
def test_best_keeps_what_topics_lose(rules, texts):
    space = fit_space(background_of(), SpaceOptions(remove_stop_words=True))
    rules = "public <a> = {}; public <b> = {};".format(*rules)
    assert rules_for(space, rules, texts, "oneta") == ["a", "a"]
    assert rules_for(space, rules, texts, "best") == ["a", "b"]


def test_best_knows_a_terminal_and_uses_its_oneta_part(space):
    rules = "public <when> = on <day>; public <where> = on <city>;"
    assert rules_for(space, rules, ["on Rome"], "best without oneta") == ["where"]
    rules = "public <dog> = bark; public <cat> = purr;"
    assert rules_for(space, rules, ["mice"], "best without oneta") == ["dog"]
    assert rules_for(space, rules, ["mice"], "best") == ["cat"]


@pytest.mark.parametrize("method", METHODS)
def test_the_threshold_is_off_until_it_is_set(space, travel, method):
    grammar = travel[0]
    fragments = [grammar.fragment(text) for text in ("from <city>", "zyzzyva", "?")]
    matches = Matcher(grammar, space, method).match(fragments)
    assert "no rule" not in matches.chosen()
    assert matches.chosen(0.3) == ["origin", "no rule", "no rule"]
    assert matches.guessed.tolist() == [False, True, True]


@pytest.mark.parametrize("method", ["oneta", "best"])
def test_a_match_does_not_depend_on_the_other_fragments(space, travel, method):
    grammar, new = travel
    matcher = Matcher(grammar, space, method)
    together = matcher.match(new.fragments * 4)
    alone = [matcher.match([fragment]).scores[0] for fragment in new.fragments]
    assert together.scores[-len(alone) :] == pytest.approx(np.array(alone), abs=2e-5)


@given(st.lists(st.tuples(st.sampled_from("abcx"), st.sampled_from("abcd")), min_size=1))
def test_the_scores_are_scikit_learns(pairs):
    true, given = map(list, zip(*pairs, strict=True))
    counts = evaluation.confusion([*true, ""], [*given, "a"], "dcba")
    expected = precision_recall_fscore_support(true, given, average="weighted", zero_division=0)
    assert list(evaluation.weighted_scores(counts).values()) == pytest.approx(expected[:3])
    assert counts.loc[true[0], given[0]] == pairs.count(pairs[0])
