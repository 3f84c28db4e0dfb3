"""Six short lessons."""

from semcat_core.ui import shell
from semcat_core.ui.lessons import sections

with shell.page("Lessons", "Five minutes each: make a prediction, try it, and see why."):
    sections.show()
