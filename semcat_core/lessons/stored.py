"""The lessons that ship with SemCat, and each as a file that needs no server."""

import json
import lzma
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from semcat_core.stage import bundle
from semcat_core.storage import SAMPLES

PATH = SAMPLES / "results" / "lessons.json.xz"
"""``python -m scripts.store_lessons`` writes it, and a test holds it to the learners."""

_MODULES = Path(__file__).with_name("js")


@cache
def lessons() -> dict[str, dict[str, Any]]:
    """The fields of each ``Lesson`` with its ``number``, by name and in order."""
    stored = json.loads(lzma.decompress(PATH.read_bytes()))
    return {each["name"]: each | {"number": number} for number, each in enumerate(stored, 1)}


def script() -> str:
    """The JavaScript that draws a lesson. It defines ``semcat``."""
    return bundle.script("lesson", _MODULES)


@cache
def style_sheet() -> str:
    """The lessons' CSS."""
    return (_MODULES / "lesson.css").read_text(encoding="utf-8")


def file_name(name: str) -> str:
    """What a lesson's HTML file is called."""
    return f"lesson-{lessons()[name]['number']}-{name}.html"


def page(name: str) -> str:
    """A lesson as one HTML file."""
    source = Path(__file__).with_name("lesson.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True)
    return template.render(
        lesson=lessons()[name], script=Markup(script()), style=Markup(style_sheet())
    )
