"""LaTeX tables, compiled by a real TeX with nothing but what their first lines name."""

import os
import re
import shutil
import string
import subprocess

import pandas as pd
import pytest

from semcat_core.experiments import analysis
from semcat_core.experiments.results import STORED, Results
from semcat_core.figures.compare import stability, summary
from semcat_core.figures.export_latex import to_latex

AWKWARD = ["![](x)", "<b>", "$x$", "50%_&", "=1+1", string.punctuation * 2, r"\input{x}", "*"]


def lines(*cells):
    return to_latex(pd.DataFrame({"a_b": cells, "n": 0.5}), 1).splitlines()


def compiled(folder, tables, options=""):
    """TeX's log for these tables. Without all that they name, the test is skipped, except in CI."""
    sources = [to_latex(table) for table in tables]
    needs = dict.fromkeys(source.splitlines()[0].removeprefix("% Needs ") for source in sources)
    preamble, body = "".join(needs), "\n\n".join(sources)
    engine = "xelatex" if "% Compile with XeLaTeX" in body else "pdflatex"
    files = [f"{name}.sty" for name in re.findall(r"(?<=[{,])[a-z]+", preamble)]
    files += [*set(re.findall(r"\\fontspec\{(.*?)\}", body)), "ecrm1000.tfm", "tcrm1000.tfm"]
    if engine == "xelatex":
        files.append("lmroman10-regular.otf")
    has_programs = shutil.which(engine) and shutil.which("kpsewhich")
    if not has_programs or subprocess.run(["kpsewhich", *files], check=False).returncode:
        problem = f"needs {engine}, with {', '.join(files)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)
    document = f"\\documentclass[{options}]{{article}}{preamble}\\begin{{document}}\n{body}"
    (folder / "a.tex").write_text(document + "\\end{document}", encoding="utf-8")
    command = [engine, "-halt-on-error", "-no-shell-escape", "a.tex"]
    command.insert(1, "-draftmode" if engine == "pdflatex" else "-no-pdf")
    done = subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=False)
    assert done.returncode == 0, done.stdout.decode(errors="replace")
    return (folder / "a.log").read_text(encoding="utf-8", errors="replace")


def faults(log):
    return re.findall(r"Overfull.*|Missing character.*", log)


def test_its_own_characters_are_escaped():
    assert lines(*AWKWARD[:4])[3:9] == [
        r"a\_b & n \\",
        r"\midrule",
        r"!{[}](x) & 0.5 \\",
        r"\textless{}b\textgreater{} & 0.5 \\",
        r"\$x\$ & 0.5 \\",
        r"50\%\_\& & 0.5 \\",
    ]
    assert r"a-{}-b c & 0.5 \\" in lines("a--b\n\nc")


def test_symbols_are_told_from_greek_words_and_only_other_scripts_need_xelatex():
    assert lines("α = 1")[0] == r"% Needs \usepackage{booktabs}"
    assert r"$\alpha$ = 1 & 0.5 \\" in lines("α = 1")
    assert r"{\fontspec{FreeSerif.otf}γάτα} & 0.5 \\" in lines("γάτα")
    assert lines("γάτα")[1].startswith("% Compile with XeLaTeX")


def test_a_table_in_several_blocks_keeps_every_cell_and_tells_its_rows_apart():
    table = pd.DataFrame([[7, *range(1000 * n, 1000 * n + 40)] for n in (1, 2)])
    rows = [line.removesuffix(r" \\").split(" & ") for line in to_latex(table).splitlines()]
    second = [cell for row in rows if row[0] == "2" for cell in row[1:]]
    assert second == list(map(str, table.iloc[1]))
    assert sum(row[0] == "Row" for row in rows) > 1


@pytest.mark.parametrize("size", ["10pt", "12pt"])
def test_real_tables_and_awkward_text_compile_and_fit_the_page(tmp_path, size):
    results = Results.load(STORED)
    consensus = analysis.consensus(results, analysis.arms(results)[0])
    cells = [
        *AWKWARD,
        "wałęsa İstanbul Łódź știință",
        "λ ≥ −1 ± 2 × F₁ → “é” …\x00",
        "W" * 90,
        "🐈",
    ]
    tables = [
        summary.score_table(results, "test").shown,
        summary.claim_table(results, "test").shown,
        summary.settings_table(results),
        results.scores.head(40),
        stability.group_table(consensus).shown,
        pd.DataFrame({"[a]": cells, "#": 0.5}),
        pd.DataFrame({"Group": [1], "Words": [", ".join(results.words * 3)]}),
        pd.DataFrame({"word": []}),
    ]
    assert not faults(compiled(tmp_path, tables, size))


def test_chinese_and_other_scripts_compile_with_every_character(tmp_path):
    cells = ["鄰居因為說話", "邻居因为说话，好。" * 12, "wałęsa", "γάτα кошка Việt ħobż", "α = 1"]
    assert not faults(compiled(tmp_path, [pd.DataFrame({"詞": cells, "n": 1})]))
