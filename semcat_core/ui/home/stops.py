"""The stops of the guided tour. Each finds its example in the run, and says what it found.

The first three are on the stage and read its stored frames, so they wait for no learner.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from semcat_core.engine.central_words import NAME_WORDS
from semcat_core.figures import markup
from semcat_core.figures.categories import cards
from semcat_core.figures.components.tables import Components
from semcat_core.figures.learn import genealogy
from semcat_core.figures.markup import plural
from semcat_core.figures.senses.tables import named_senses
from semcat_core.figures.view import View
from semcat_core.figures.word import history
from semcat_core.progress import Progress
from semcat_core.senses.cache import load_features
from semcat_core.senses.induction import induce_senses
from semcat_core.senses.uses import find_uses
from semcat_core.stage.recording import given_names
from semcat_core.stage.stored import stored_frames
from semcat_core.ui.widgets import player

_FIRST, _FORMED = 60, 8000  # documents
_PROFILED, _AMBIGUOUS = "violin", "bass"
_LASTING = 1000  # documents for which a word must stay, for its move to count


class Stop(NamedTuple):
    """A state of the dashboard, and what to look at in it."""

    title: str
    address: str
    text: Markup


class _Island(NamedTuple):
    """One of a learner's categories at the end of the stored run."""

    label: str
    learner: str  # its title
    name: str
    words: list[str]  # the most central first
    classes: np.ndarray  # how many of its words each gold class has


def one_document(start: View, progress: Progress) -> Stop:
    text = Markup(
        "The learners start with nothing. They read one <i>document</i> at a time: a word, here "
        "<b>{}</b>, with the words around it. Each weighs its categories, which are the islands, "
        "and chooses one. Press <b>→</b> a few times, and then <b>Play</b>."
    ).format(start.run.documents.words(_FIRST - 1)[0])
    return Stop("One document", markup.address("Learn", at=_FIRST, scene=1), text)


def a_success(start: View, progress: Progress) -> Stop:
    header = stored_frames().header
    sizes = np.bincount(header["wordClasses"][header["wordClasses"] >= 0])

    def fit(island: _Island) -> float:
        """Its F1 with its main gold class above all, and then its size."""
        shared = island.classes.max()
        return float(
            (2 * shared / (len(island.words) + sizes[island.classes.argmax()])) ** 4 * shared
        )

    island = max(_islands(start), key=fit)
    number = int(island.classes.argmax())
    name = header["classes"][number]["name"]
    text = Markup(
        "A dot's colour is its <i>gold class</i>, the right answer, which no learner sees. From "
        "context alone, {} has put {} of the {} words of <b>{}</b> in “{}”, an island of {}. Drag "
        "the <b>timeline</b> back, and watch them gather."
    ).format(
        island.learner, island.classes[number], sizes[number], name, island.name, len(island.words)
    )
    return Stop("A success", markup.address("Learn", at=header["length"], **{"class": name}), text)


def a_failure(start: View, progress: Progress) -> Stop:
    island = max(_islands(start), key=lambda each: each.classes.sum() - each.classes.max())
    text = Markup(
        "This is no category. {} has heaped {} words of {} gold classes into “{}”, and the "
        "commonest class is only {:.0%} of it. The other map shows where its rival put the same "
        "words. Click <b>any island</b> to compare."
    ).format(
        island.learner,
        len(island.words),
        np.count_nonzero(island.classes),
        island.name,
        island.classes.max() / len(island.words),
    )
    where = {"at": len(start.run), "island": island.words[0], "learner": island.label}
    return Stop("A failure", markup.address("Learn", **where), text)


def particles_disagreeing(start: View, progress: Progress) -> Stop:
    view = _at(start, _FORMED, progress)
    label = _filter(view)
    disputed = genealogy.disagreements(view, label).documents
    text = Markup(
        "BayesCat holds {:,} hypotheses here, called <i>particles</i>, and they disagree about {}. "
        "Grey lines have died out. All the living ones agree on the first {:,} documents, so a "
        "mistake there can never be undone."
    ).format(
        int(view.snapshot(label).diagnostics["distinct_particles"]),
        plural(len(disputed), "document"),
        int(disputed[0]) if len(disputed) else _FORMED,
    )
    address = markup.address("Learn", tab="Particles", learner=label, at=_FORMED)
    return Stop("Why mistakes last", address, text)


def word_history(start: View, progress: Progress) -> Stop:
    run = start.run
    view = _at(start, len(run), progress)
    label = _filter(view)
    category = max(cards.profiles(view, label), key=lambda profile: profile.fit).category
    numbers = run.documents.target_numbers
    moves = {
        member: history.changes(view, label, numbers[member], _LASTING)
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
    address = markup.address("Word", word=traveller, learner=label, stay=_LASTING, at=view.position)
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
    player.prepare(start.run)
    start.run.reach(position, progress)
    return start.at(position)


def _filter(view: View) -> str:
    return next(label for label in view.run.labels if genealogy.has_particles(view, label))


def _islands(start: View) -> Iterator[_Island]:
    stored = stored_frames()
    header, last = stored.header, stored.content["chunks"][-1]["panels"]
    for panel, frames, identities in zip(
        header["panels"], last, stored.key_frames[-1], strict=True
    ):
        given = given_names(start.names, header["words"], identities)
        for identity in np.unique(identities).tolist():
            members = np.flatnonzero(identities == identity)
            words = [header["words"][word] for word in members[frames["ranks"][members].argsort()]]
            gold = header["wordClasses"][members]
            classes = np.bincount(gold[gold >= 0], minlength=len(header["classes"]))
            name = given.get(identity, ", ".join(words[:NAME_WORDS]))
            yield _Island(panel["label"], panel["title"], name, words, classes)


STOPS: tuple[Callable[[View, Progress], Stop], ...] = (
    one_document,
    a_success,
    a_failure,
    particles_disagreeing,
    word_history,
    a_component,
    word_splitting,
)
