import os
import shlex
import subprocess
import sys

import pandas as pd
import pytest

from semcat_core import Run
from semcat_core.engine import snippets
from tests.streams import planted_files

WITH_OPTIONS = {"seed": 7, "order": "blocked", "order_seed": 3}
WITH_A_FILE = {
    "learners": [
        {"model": "whispers", "neighbours": 2, "label": "it's $HOME `x` \\ 鄰居"},
        {"model": "whispers", "weighting": "log"},
    ]
}


@pytest.fixture(params=[WITH_OPTIONS, WITH_A_FILE], ids=["options", "spec file"])
def wanted(request, spec, tmp_path):
    folder = tmp_path / "Bo's $data; (new)"
    folder.mkdir()
    return spec.changed(data=planted_files(folder), **request.param)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_command_reproduces_the_run(wanted, tmp_path):
    semcat = f'semcat() {{ {shlex.quote(sys.executable)} -m semcat_core "$@"; }}\n'
    command = snippets.as_command(wanted)
    assert ("--spec" in command) == (len(wanted.learners[0].label) > 0)
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run(["sh", "-c", semcat + command], cwd=tmp_path, env=os.environ | paths, check=True)
    written = pd.read_csv(tmp_path / "results" / "categories.csv")
    pd.testing.assert_frame_equal(written, Run(wanted).seek().categories()[list(written)])


@pytest.mark.parametrize("position", [None, 120])
def test_the_python_reproduces_the_run(wanted, position):
    made = {}
    exec(snippets.as_python(wanted, position), made)
    run = Run(wanted).seek(position)
    assert made["spec"] == wanted
    assert made["categories"].equals(run.categories())
    assert made["timeline"].equals(run.timeline())
