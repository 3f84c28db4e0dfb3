"""The examples in docstrings run and print what they show, and so does the notebook."""

import doctest
import importlib
import os
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import semcat_core
from scripts import write_api
from semcat_core.storage import DASHBOARD, PACKAGE

MODULES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(importlib.import_module(name), optionflags=doctest.ELLIPSIS)
    assert attempted and not failed


def test_every_public_name_is_documented():
    """If a change was meant, run `python -m scripts.write_api`."""
    assert write_api.PATH.read_text("utf-8") == write_api.page()
    for name in semcat_core.__all__:
        assert getattr(semcat_core, name).__doc__, name


def test_the_notebook_runs_in_a_real_kernel(tmp_path):
    notebook = nbformat.read(DASHBOARD / "examples" / "notebook.ipynb", as_version=4)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    client = NotebookClient(notebook, timeout=600, kernel_name="python3")
    client.execute(cwd=str(tmp_path), env=environment)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.get("data", {}) for output in outputs]
    pages = "".join(each.get("text/html", "") for each in shown)
    for expected in ("<progress", "the largest categories", "Snapshot at", "95% interval"):
        assert expected in pages
    assert sum("application/vnd.plotly.v1+json" in each for each in shown) >= 5
    assert not [each for each in shown if " at 0x" in each.get("text/plain", "")]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
