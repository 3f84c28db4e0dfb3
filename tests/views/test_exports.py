import io

import pandas as pd
import plotly.graph_objects as go

from semcat_core.views import exports, markup, style

AWKWARD = ["![](x)", "<b>", "$x$", "50%_&", "=1+1", "NA", "鄰居"]


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"@word": [markup.word(word) for word in AWKWARD], "n": -0.12345})
    read = pd.read_csv(io.StringIO(exports.to_csv(table, 2)), keep_default_na=False)
    assert read["'@word"].tolist() == [*AWKWARD[:4], "'=1+1", *AWKWARD[5:]]
    assert set(read["n"]) == {-0.12}


def test_latex_escapes_its_own_characters():
    lines = exports.to_latex(pd.DataFrame({"a_b": AWKWARD, "n": 0.5}), 1).splitlines()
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
    bars = go.Bar(x=[style.literal(word) for word in AWKWARD], y=list(range(7)), name="n")
    assert "<b>" not in bars.x
    data = exports.figure_data(style.figure(bars, x="Word", y="Count"))
    assert data.to_dict("list") == {"series": ["n"] * 7, "Word": AWKWARD, "Count": list(range(7))}
    cells = exports.figure_data(style.figure(go.Heatmap(z=[[1, 2], [3, 4]], x=["a", "b"])))
    assert cells.to_numpy().tolist() == [["a", 0, 1], ["b", 0, 2], ["a", 1, 3], ["b", 1, 4]]
