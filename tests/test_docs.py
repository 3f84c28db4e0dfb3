"""The examples in the docs run, and their links lead somewhere."""

import re
import shlex
import shutil

import pytest

from semcat_core.cli.main import main
from semcat_core.storage import DASHBOARD, SAMPLES

PAGES = [DASHBOARD / "README.md", SAMPLES / "README.md", *sorted(DASHBOARD.glob("docs/*.md"))]
each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda path: str(path.relative_to(DASHBOARD))
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples(page, folder):
    names = {"__name__": "example"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands_print_what_is_shown(page, folder, capsys):
    for block in blocks(page, "console"):
        for example in block.replace("\\\n", "").split("$ semcat ")[1:]:
            command, *printed = example.splitlines()
            with pytest.raises(SystemExit) as stopped:
                main(shlex.split(command))
            assert stopped.value.code == 0
            assert set(printed) <= set(capsys.readouterr().out.splitlines())


@each_page
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#|x\))([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme] == []
