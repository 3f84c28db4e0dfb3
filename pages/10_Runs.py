"""Keep runs, and hand them to others."""

from semcat_core.ui import shell
from semcat_core.ui.runs import run_list, sections, sharing
from semcat_core.ui.widgets import elements

METHOD = """
Every change of a setting makes a **recent** run. It remembers its settings and your place, and is
learned again from your files when you open it. The latest 20 are kept, and so is any with a note.

**Saving** also stores the documents and all that has been learned so far. A saved run opens after
its corpus has moved or changed, and shows the same results in later releases of SemCat. A
downloaded run is the same thing as one file. It holds the words around each target, and their
whole sentences only if you tick that.

Your **names** stay with the words that you gave them to, in all your runs. An **upload** is deleted
with the last run or page that uses it, and so is everything that was prepared from it.

The server keeps your runs, and finds them by a cookie in this browser. Whoever starts it also finds
theirs by the link that it prints.
"""

SECTIONS = {
    "Your runs": run_list.listing,
    "Report": sharing.report,
    "Command and Python": sharing.snippets,
}

with shell.page("Runs", "Save what you found, come back to it, and send it to others."):
    sections.open_run()
    SECTIONS[elements.sections(list(SECTIONS))]()
    elements.method(METHOD)
