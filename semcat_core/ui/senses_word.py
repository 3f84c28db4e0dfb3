"""The Word page's profile and senses. The rest of that page should not wait for their libraries."""

from typing import TYPE_CHECKING

from semcat_core.corpus.corpus import Corpus
from semcat_core.errors import InputError
from semcat_core.ui import widgets
from semcat_core.views import markup
from semcat_core.views.view import View

if TYPE_CHECKING:
    from semcat_core.views.components import Components


def word_section(view: View, word: str) -> None:
    """What every model makes of a word, its senses, and its components."""
    from semcat_core.senses.vocabulary import lemma_of
    from semcat_core.ui import component_features, component_word

    if (corpus := component_features.corpus_of(view.run)) is None:
        return
    shown = component_features.components(corpus, component_features.chosen_settings())
    lemma = lemma_of(corpus, word)
    try:
        _senses(view, corpus, shown, word, lemma)
    except InputError as reason:  # The word was not typed here, so this is no mistake.
        widgets.notice(str(reason))
    component_word.profile_tables(shown, lemma)


def _senses(view: View, corpus: Corpus, shown: "Components", word: str, lemma: str) -> None:
    from semcat_core.ui import sense_sources
    from semcat_core.views import senses, senses_word

    uses = sense_sources.corpus_uses(corpus, shown.features.settings.classes, word)
    tree = sense_sources.tree_of(shown, uses, "best")
    count = senses.named_cut(tree, view.names) or tree.suggested
    named = senses.named_senses(tree, count, view.names)
    verdicts = senses_word.verdicts(view, shown, lemma, tree, named)
    widgets.table(verdicts, "concepts", "One concept, or several?")
    widgets.text(
        f"A learner's category counts if it has {senses_word.LEAST_SHARE:.0%} of the word so far, "
        "and a component if it is half as strong as the first.",
        muted=True,
    )
    link = markup.link("Name them, or move the cut, on the Senses page.", "Senses", word=word)
    widgets.text(markup.joined([senses.account(tree), link], " "))
    widgets.table(senses.summary(tree, named, shown), "senses", "Its senses")
    if count > 1 and len(filing := senses_word.filing(view, tree, named)):
        widgets.table(filing, "sense-categories", "Do the learners keep them apart?", digits=2)
