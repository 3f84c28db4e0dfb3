"""The stage in a notebook."""

import anywidget
import traitlets

from semcat_core.figures.view import View
from semcat_core.progress import Progress, silent
from semcat_core.stage import bundle
from semcat_core.stage.standalone import pack


class StageWidget(anywidget.AnyWidget):
    """A run that plays in a notebook. It holds all its frames, so it never waits for the kernel.

    ``position`` is the document at which the stage last came to rest. Setting it moves the stage.
    """

    _esm = bundle.script("notebook") + "export default { render: semcat.render };"
    _css = bundle.style_sheet()

    position = traitlets.CInt(0, min=0).tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)
    _packet = traitlets.Bytes().tag(sync=True)

    def __init__(
        self, view: View, title: str, *, sentences: bool = False, progress: Progress = silent
    ) -> None:
        packed = pack(view, sentences=sentences, progress=progress)
        position = min(view.position, packed.length)
        super().__init__(position=position, title=title, _packet=packed.content)

    def __repr__(self) -> str:
        return f"<Stage at document {self.position:,}>"
