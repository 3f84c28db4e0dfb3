"""An installed copy works away from the checkout, with its samples and its theme."""

import os
import subprocess
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from semcat_core.storage import DASHBOARD
from tests.browser import driver
from tests.browser.stage_page import STAGE

OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, *OFFLINE], check=True)


def wheel(folder):
    pip("wheel", str(DASHBOARD), "--wheel-dir", str(folder))
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    if not (DASHBOARD / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{DASHBOARD.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy(source, browser, tmp_path):
    site = tmp_path / "site"
    pip("install", source(tmp_path), "--target", str(site))
    command, elsewhere = [sys.executable, str(site / "bin" / "semcat")], {"PYTHONPATH": str(site)}

    def run(*arguments):
        options = {"cwd": tmp_path, "env": os.environ | elsewhere, "text": True}
        return subprocess.check_output(arguments, **options)

    where = run(sys.executable, "-c", "from semcat_core.storage import SAMPLES; print(SAMPLES)")
    assert where.startswith(str(site))
    run(*command, "learn", "--model", "whispers", "--max-per-target", "5", "--out", "out")
    assert len(pd.read_csv(tmp_path / "out" / "categories.csv")) >= 450

    with driver.serve(tmp_path / "home", command=command, cwd=tmp_path, **elsewhere) as address:
        page = driver.new_visitor(browser, address)
        driver.visit(page, "/")
        page.wait_for_function(f"{STAGE}?.store.position > 0")
        start = page.get_by_role("button", name="Start learning")
        expect(start).to_have_css("background-color", "rgb(0, 114, 178)")
        start.click()
        expect(page.locator(".sc-head h1")).to_have_text("Learn")
        driver.press(page, "Step")
        assert driver.position(page) == 1
        page.context.close()
