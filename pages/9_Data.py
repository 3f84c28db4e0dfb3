"""Bring your own corpus and word list."""

from semcat_core.ui import shell
from semcat_core.ui.data import sections
from semcat_core.ui.widgets import elements

METHOD = """
Text is split into tokens, lower-cased and **lemmatised**; a corpus's own lemmas and tags are used
where it has them. Punctuation, numbers, **stop words** and words below the **frequency floor** are
dropped, but a target never is. Each **mention** of a target, with the remaining words on either
side of it, is one **document**.

An English target matches as listed and in its plural or singular, so *saw* finds *saws* and not
*see*. In other languages it matches by its lemma too. A phrase matches with spaces, with hyphens
or as one word, and the longest target wins: with both listed, a *polar bear* is no *bear*.

**Ready-made stimuli** skip all this. Each line is a target, a tab and the context words, and they
are taken as they are.

Uploads stay on the computer that runs SemCat, where no other visitor can see them.
"""

with shell.page("Data", "Bring your own corpus and word list, and check them before learning."):
    sections.show()
    elements.method(METHOD)
