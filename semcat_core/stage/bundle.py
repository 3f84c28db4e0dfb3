"""The stage's modules as one script, for a page that cannot fetch them."""

import re
from functools import cache
from pathlib import Path

MODULES = Path(__file__).with_name("js")

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


@cache
def script(entry: str) -> str:
    """One module with all that it imports, as a script that defines ``semcat`` as its exports.

    Each module becomes a function, so it may import only by name, and export only declarations.
    """
    parts: dict[str, str] = {}

    def link(name: str) -> None:
        source = (MODULES / f"{name}.js").read_text(encoding="utf-8")
        for _, needed in _IMPORT.findall(source):
            if needed not in parts:
                link(needed)
        exported = ", ".join(symbol for _, symbol in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        parts[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'

    link(entry)
    return f'const modules = {{}};\n{"".join(parts.values())}const semcat = modules["{entry}"];\n'


@cache
def style_sheet() -> str:
    """The stage's CSS."""
    return (MODULES / "stage.css").read_text(encoding="utf-8")
