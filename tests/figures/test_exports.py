import csv
import io
import shutil
import string
import subprocess

import pandas as pd
import plotly.graph_objects as go
import pytest

from semcat_core.figures import export, markup, theme

AWKWARD = ["![](x)", "<b>", "$x$", "50%_&", "=1+1", "NA", "鄰居"]


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"@word": [markup.word(word) for word in AWKWARD], "n": -0.12345})
    read = pd.read_csv(io.StringIO(export.to_csv(table, 2)), keep_default_na=False)
    assert read["'@word"].tolist() == [*AWKWARD[:4], "'=1+1", *AWKWARD[5:]]
    assert set(read["n"]) == {-0.12}


def test_latex_escapes_its_own_characters():
    lines = export.to_latex(pd.DataFrame({"a_b": AWKWARD, "n": 0.5}), 1).splitlines()
    assert lines[1:4] == [r"\begin{tabular}{lr}", r"\toprule", r"a\_b & n \\"]
    assert lines[5:9] == [
        r"!{[}](x) & 0.5 \\",
        r"\textless{}b\textgreater{} & 0.5 \\",
        r"\$x\$ & 0.5 \\",
        r"50\%\_\& & 0.5 \\",
    ]


def test_html_escapes_cells_headers_and_links():
    html = markup.table(pd.DataFrame({"<i>": ["<b>", markup.word('"><script>')]}))
    assert not any(tag in html for tag in ("<i>", "<b>", "<script>"))
    assert 'href="Word?word=%22%3E%3Cscript%3E"' in html


def test_a_figure_gives_back_its_data():
    bars = go.Bar(x=[theme.literal(word) for word in AWKWARD], y=list(range(7)), name="n")
    assert "<b>" not in bars.x
    data = export.figure_data(theme.figure(bars, x="Word", y="Count"))
    assert data.to_dict("list") == {"series": ["n"] * 7, "Word": AWKWARD, "Count": list(range(7))}
    cells = export.figure_data(theme.figure(go.Heatmap(z=[[1, 2], [3, 4]], x=["a", "b"])))
    assert cells.to_numpy().tolist() == [["a", 0, 1], ["b", 0, 2], ["a", 1, 3], ["b", 1, 4]]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_csv_disarms_formulas_and_keeps_rows_whole(text):
    rows = list(csv.reader(io.StringIO(export.to_csv(pd.DataFrame({"a": [text], "b": "-1.5"})))))
    assert rows == [["a", "b"], ["'" + text.replace("\r", "\n"), "-1.5"]]


def test_downloads_have_the_digits_that_are_shown():
    table = pd.DataFrame({"n": [3, 12000], "share": [-0.0001, None]})
    assert export.to_csv(table, 2) == "n,share\n3,0.00\n12000,\n"
    assert export.to_latex(table, 2).splitlines()[5:7] == [r"3 & 0.00 \\", r"12000 &  \\"]


def test_latex_tells_symbols_from_greek_words_and_says_what_it_needs():
    def lines(*cells):
        return export.to_latex(pd.DataFrame({"word": cells})).splitlines()

    assert lines("α = 1", "é")[0] == r"% Needs \usepackage{booktabs}"
    assert lines("α = 1")[5] == r"$\alpha$ = 1 \\"
    assert lines("γάτα")[5] == r"γάτα \\"
    assert "XeLaTeX" in lines("γάτα")[0]
    assert "ctex" in lines("鄰居")[0]
    assert lines("a--b\n\nc")[5] == r"a-{}-b  c \\"
    assert "longtable" in lines(*"x" * 41)[0]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex on PATH")
@pytest.mark.parametrize("repeats", [0, 1, 5])
def test_latex_compiles(tmp_path, repeats):
    cells = [
        *AWKWARD[:-1],
        string.punctuation * 2,
        r"\input{x}",
        "*",
        "λ ≥ −1 ± 2 × F₁ → “é” …\x00",
    ]
    table = export.to_latex(pd.DataFrame({"[a]": cells * repeats, "#": 0.5}))
    preamble = r"\documentclass{article}" + table.splitlines()[0].removeprefix("% Needs ")
    source = preamble + "\\begin{document}\n" + table + "\\end{document}"
    (tmp_path / "table.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-draftmode", "table.tex"]
    done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=False)
    assert done.returncode == 0, done.stdout.decode(errors="replace")


def test_a_figure_gives_its_error_bars_and_each_panels_titles():
    first = go.Scatter(x=[1], y=[2], error_y={"array": [0.5], "arrayminus": [0.25]}, name="a")
    second = go.Scatter(x=[3], y=[4], yaxis="y2", name="b")
    figure = theme.figure(first, second, x="Step", y="AMI", yaxis2={"title": {"text": "Clusters"}})
    assert export.to_csv(export.figure_data(figure), 2).splitlines() == [
        "series,Step,AMI,y error,y error below,Clusters",
        "a,1,2.00,0.50,0.25,",
        "b,3,,,,4.00",
    ]
    assert export.figure_data(theme.figure(go.Heatmap(), go.Sankey(), go.Bar())).empty
