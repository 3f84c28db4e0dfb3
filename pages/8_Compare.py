"""Experiments over seeds, settings and orders, and the comparison with human data."""

from semcat_core.ui import shell
from semcat_core.ui.compare import (
    contrasts,
    design_form,
    development,
    human_data,
    job_list,
    scores,
    stability,
    write_up,
)
from semcat_core.ui.widgets import elements

METHOD = r"""
**Intervals** are Student's 95% intervals of the mean over seeds. They show how much a learner's
own randomness matters, not how another corpus would turn out. A **paired difference** subtracts
runs with the same seed. A claim *holds* if the whole interval is where the claim wants it, *does
not hold* if none of it is, and is otherwise *unclear*. We read "close" as within 0.05, and "at
least as good" as an interval that reaches 0 and rules out a loss of more than 0.05.

**Parts.** 70% of each gold category's words are for development and 30% for the test, by a seeded
split: the paper's own is not to be had. A learner reads about all the words, once, and each part is
scored on its own words. Smaller parts score higher by chance, so compare learners, not parts.

**Order.** Two runs agree as far as the adjusted mutual information (AMI) of their final categories
says. Runs that differ in their seed alone are the yardstick. If order did not matter, each seed's
runs could swap orders freely; $p$ is the share of such swaps with a difference as large.

**Typicality.** A word's graded membership of a human category $g$ is

$$
\sum_k P(k \mid \text{word}) \, P(g \mid k)
$$

where $P(g \mid k)$ is the share of the *other* words in the learner's category $k$ that are in $g$.

**Age of acquisition.** A word has settled if one category holds it for 80% of the last tenth of the
stream. It settled at the document after which it mostly stays in that category.
Correlations are Spearman's. To control for frequency, the ranks of a word's mentions and of its
documents are first regressed out of both sides.
"""

RESULTS = {
    "Scores": scores.scores,
    "Curves": scores.curves,
    "Differences": scores.differences,
    "Contrasts": contrasts.section,
    "Tuning": scores.tuning,
    "Stability": stability.seeds,
    "Order": stability.orders,
    "Classes": development.class_section,
    "Children": development.children_section,
    "Write-up": write_up.section,
}
ON_DEVELOPMENT = ("Contrasts", "Classes", "Children")
OTHERS = {"Human data": human_data.section, "Design your own": design_form.form}

with shell.page(
    "Compare", "One run is an anecdote: compare learners over seeds, orders and people."
):
    section = elements.sections([*RESULTS, *OTHERS])
    if section in OTHERS:
        OTHERS[section]()
    elif results := job_list.chosen("development" if section in ON_DEVELOPMENT else "stored"):
        RESULTS[section](write_up.asked(results))
        job_list.caveat(results)
    elements.method(METHOD)
