"""The Word page's profile and senses. The rest of that page should not wait for their libraries."""

from typing import TYPE_CHECKING

from semcat_core.corpus.corpus import Corpus
from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.view import View
from semcat_core.ui import session
from semcat_core.ui.widgets import elements

if TYPE_CHECKING:
    from semcat_core.figures.components.tables import Components


def word_section(view: View, word: str) -> None:
    """What every model makes of a word, its senses, and its components."""
    from semcat_core.senses.vocabulary import lemma_of
    from semcat_core.ui.components import corpus_features, word_profile

    if (corpus := corpus_features.corpus_of(view.run)) is None:
        return
    shown = corpus_features.components(corpus, corpus_features.chosen_settings())
    lemma = lemma_of(corpus, word)
    try:
        _senses(view, corpus, shown, word, lemma)
    except InputError as reason:  # The word was not typed here, so this is no mistake.
        elements.notice(str(reason))
    word_profile.profile_tables(shown, lemma)


def _senses(view: View, corpus: Corpus, shown: "Components", word: str, lemma: str) -> None:
    from semcat_core.figures.senses import ambiguity, tables
    from semcat_core.ui.senses import sources

    uses = sources.corpus_uses(corpus, shown.features.settings.classes, word)
    tree = sources.tree_of(shown, uses, "best")
    names = session.names()
    count = tables.named_cut(tree, names) or tree.suggested
    named = tables.named_senses(tree, count, names)
    verdicts = ambiguity.verdicts(view, shown, lemma, tree, named)
    elements.table(verdicts, "concepts", "One concept, or several?")
    elements.text(
        f"A learner's category counts if it has {ambiguity.LEAST_SHARE:.0%} of the word so far, "
        "and a component if it is half as strong as the first.",
        muted=True,
    )
    link = markup.link("Name them, or move the cut, on the Senses page.", "Senses", word=word)
    elements.text(markup.joined([tables.account(tree), link], " "))
    elements.table(tables.summary(tree, named, shown), "senses", "Its senses")
    if count > 1 and len(filing := ambiguity.filing(view, tree, named)):
        elements.table(filing, "sense-categories", "Do the learners keep them apart?", digits=2)
