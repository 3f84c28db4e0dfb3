"""The stops of the guided tour. Each finds its example in the run, and says what it found."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from semcat_core.figures import markup
from semcat_core.figures.categories import cards
from semcat_core.figures.components.tables import Components
from semcat_core.figures.learn import genealogy
from semcat_core.figures.markup import plural
from semcat_core.figures.senses.tables import named_senses
from semcat_core.figures.view import View
from semcat_core.figures.word import history
from semcat_core.figures.word.decisions import Weighing
from semcat_core.progress import Progress
from semcat_core.senses.cache import load_features
from semcat_core.senses.induction import induce_senses
from semcat_core.senses.uses import find_uses

_FILTER, _WHISPERS = "particle-filter", "whispers"
_FIRST, _EARLY, _FORMED = 3, 1000, 8000  # documents
_PROFILED, _AMBIGUOUS = "violin", "bass"
_LASTING = 1000  # documents for which a word must stay, for its move to count


class Stop(NamedTuple):
    """A state of the dashboard, and what to look at in it."""

    title: str
    address: str
    text: Markup


def first_documents(start: View, progress: Progress) -> Stop:
    run = start.run
    view = _at(start, _FIRST, progress)
    weighing = Weighing.latest(view, _FILTER)
    assert weighing
    chosen = weighing.decision.chosen
    text = Markup(
        "The learners start with nothing, and read one mention of a word at a time. Document {} "
        "is about <b>{}</b>. BayesCat weighed {} and chose {}, which had {:.0%} of the "
        "probability. Press <b>Step</b> a few times, then <b>Play</b>."
    ).format(
        _FIRST,
        run.documents.words(_FIRST - 1)[0],
        plural(len(weighing.ranked), "option"),
        weighing.chip(chosen),
        weighing.probability(chosen),
    )
    return Stop("The first documents", markup.address("Learn", at=_FIRST), text)


def category_forming(start: View, progress: Progress) -> Stop:
    view = _at(start, _FORMED, progress)
    best = max(cards.profiles(view, _FILTER), key=lambda profile: profile.fit)
    category = best.category
    earlier = {each.identity: each for each in view.at(_EARLY).categories(_FILTER).values()}
    then = earlier[category.identity].members if category.identity in earlier else ()
    text = Markup(
        "After {:,} documents {} has {}, {:.0%} of them in the gold class <i>{}</i>, which no "
        "learner was shown. At document {:,} it had {}. Its features are what drew them together. "
        "Drag the <b>timeline</b> back, and watch it form."
    ).format(
        _FORMED,
        category.chip,
        plural(len(category.members), "member"),
        best.purity,
        best.gold_class,
        _EARLY,
        f"{len(set(then) & set(category.members))} of them",
    )
    address = markup.address("Categories", category=category.number, at=_FORMED)
    return Stop("A category forms", address, text)


def particles_disagreeing(start: View, progress: Progress) -> Stop:
    view = _at(start, _FORMED, progress)
    disputed = genealogy.disagreements(view, _FILTER).documents
    text = Markup(
        "The filter holds {:,} different hypotheses here, and they disagree about {}. Grey lines "
        "have died out. All the living ones agree on the first {:,} documents, so a mistake there "
        "can never be undone."
    ).format(
        int(view.snapshot(_FILTER).diagnostics["distinct_particles"]),
        plural(len(disputed), "document"),
        int(disputed[0]) if len(disputed) else _FORMED,
    )
    return Stop("Particles disagree", markup.address("Learn", tab="Particles", at=_FORMED), text)


def huge_clusters(start: View, progress: Progress) -> Stop:
    run = start.run
    end = _at(start, len(run), progress)
    curve = run.timeline(end.position).query("model == @_WHISPERS")
    view = end.at(int(curve.loc[curve["size_variance"].idxmax(), "documents"]))
    sizes = [len(category.members) for category in view.categories(_WHISPERS).values()]
    text = Markup(
        "In a graph, one class can sweep through nearly all the words. At document {:,} Chinese "
        "Whispers has {}, and the largest holds {:,} of the {:,} words met. It clusters afresh now "
        "and then, and ends with {} and an AMI of {:.2f}, against BayesCat's {:.2f}. Press "
        "<b>To the end</b>."
    ).format(
        view.position,
        plural(len(sizes), "cluster"),
        max(sizes),
        sum(sizes),
        plural(int(run.scores(_WHISPERS, end.position)["clusters"]), "cluster"),
        *(run.scores(label, end.position)["ami"] for label in (_WHISPERS, _FILTER)),
    )
    address = markup.address("Categories", tab="Sizes", at=view.position)
    return Stop("Chinese Whispers' few huge clusters", address, text)


def word_history(start: View, progress: Progress) -> Stop:
    run = start.run
    view = _at(start, len(run), progress)
    category = max(cards.profiles(view, _FILTER), key=lambda profile: profile.fit).category
    numbers = run.documents.target_numbers
    moves = {
        member: history.changes(view, _FILTER, numbers[member], _LASTING)
        for member in category.members
    }
    traveller = max(moves, key=lambda member: len(moves[member]))
    text = Markup(
        "<b>{}</b> made {} that lasted {:,} documents or more, and has been in {} since document "
        "{:,}, brief flickers apart. Click a <b>document's number</b> to go to that moment, or "
        "<b>why?</b> for the reasons."
    ).format(
        traveller,
        plural(len(moves[traveller]), "move"),
        _LASTING,
        category.chip,
        int(str(moves[traveller]["Document"].iloc[-1])),
    )
    address = markup.address("Word", word=traveller, stay=_LASTING, at=view.position)
    return Stop("One word's history", address, text)


def a_component(start: View, progress: Progress) -> Stop:
    shown = _components(start, progress)
    number = int(shown.features.profile(_PROFILED)[0])
    text = Markup(
        "Independent component analysis turns the words' contexts into {} axes, on each of which "
        "a few words stand far out. <b>{}</b> responds most to component {}, as do {}. Nobody "
        "labelled it. Open <b>ICA and SVD</b> to see the same words before the axes were turned."
    ).format(
        shown.features.count,
        _PROFILED,
        number + 1,
        markup.words([each for each in shown.words(number) if each != _PROFILED][:5]),
    )
    return Stop("An axis of meaning", markup.address("Components", component=number + 1), text)


def word_splitting(start: View, progress: Progress) -> Stop:
    run = start.run
    assert run.dataset.corpus
    features = _components(start, progress).features
    uses = find_uses(run.dataset.corpus, _AMBIGUOUS, features.settings.classes)
    first, second = (
        Markup("{} near {}").format(len(sense.branch.members), markup.words(sense.keywords[:3]))
        for sense in named_senses(induce_senses(features, uses, "best", progress), 2, {})
    )
    text = Markup(
        "Each use of <b>{}</b> is described by the components of the words around it. Cut in two, "
        "the tree has {}, and {}. Move the <b>Senses</b> slider for sub-senses. That is the tour: "
        "next, bring your own corpus on the {} page."
    ).format(_AMBIGUOUS, first, second, markup.link("Data", "Data"))
    address = markup.address("Senses", word=_AMBIGUOUS, senses=2)
    return Stop("A word splits into senses", address, text)


def _components(start: View, progress: Progress) -> Components:
    assert start.run.dataset.corpus
    return Components(load_features(start.run.dataset.corpus, None, progress), start.names)


def _at(start: View, position: int, progress: Progress) -> View:
    start.run.reach(position, progress)
    return start.at(position)


STOPS: tuple[Callable[[View, Progress], Stop], ...] = (
    first_documents,
    category_forming,
    particles_disagreeing,
    huge_clusters,
    word_history,
    a_component,
    word_splitting,
)
