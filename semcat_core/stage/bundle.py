"""The stage's modules as one script, for a page that cannot fetch them."""

import re
from functools import cache
from pathlib import Path

MODULES = Path(__file__).with_name("js")

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[\w./-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


@cache
def script(entry: str, folder: Path = MODULES) -> str:
    """One module with all that it imports, as a script that defines ``semcat`` as its exports.

    Each module becomes a function, so it may import only by name, and export only declarations.
    """
    numbers: dict[Path, int] = {}
    parts: list[str] = []

    def link(path: Path) -> str:
        """Add a module after those that it imports, and return the name that holds its exports."""
        if path not in numbers:
            source = path.read_text(encoding="utf-8")
            exported = ", ".join(symbol for _, symbol in _EXPORT.findall(source))
            body = _IMPORT.sub(
                lambda found: f"const {found[1]} = {link((path.parent / found[2]).resolve())};",
                _EXPORT.sub(r"\1", source),
            )
            numbers[path] = len(parts)
            parts.append(
                f"const module{len(parts)} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"
            )
        return f"module{numbers[path]}"

    name = link((folder / f"{entry}.js").resolve())
    return f"{''.join(parts)}const semcat = {name};\n"


@cache
def style_sheet() -> str:
    """The stage's CSS."""
    return (MODULES / "stage.css").read_text(encoding="utf-8")
