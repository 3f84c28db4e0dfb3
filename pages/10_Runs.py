"""Keep runs, and hand them to others."""

from semcat_core.ui import shell
from semcat_core.ui.runs import sections, sharing
from semcat_core.ui.widgets import elements

METHOD = """
Every change of a setting makes a **recent** run. It remembers its settings, your place and your
names, and is learned again from your files when you open it. The latest 20 are kept, and so is
any in which you named something.

**Saving** also stores the documents and all that has been learned so far. A saved run opens after
its corpus has moved or changed, and shows the same results in later releases of SemCat. A
downloaded run is the same thing as one file. It holds the sentences that its documents came from,
so share it only with those who may read them.

Your runs are kept by the server, and found by a cookie in this browser. Download those that matter.
"""

SECTIONS = {
    "Your runs": sections.listing,
    "Report": sharing.report,
    "Command and Python": sharing.recipes,
}

with shell.page("Runs", "Save what you found, come back to it, and send it to others."):
    sections.open_run()
    SECTIONS[elements.sections(list(SECTIONS))]()
    elements.method(METHOD)
