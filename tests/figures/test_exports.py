import csv
import io

import pandas as pd
import pytest

from semcat_core.corpus.gold.standard import read_gold
from semcat_core.figures import export, markup, theme

AWKWARD = ["![](x)", "<b>", "$x$", "50%_&", "=1+1", "NA", "鄰居"]


def cells(*texts):
    rows = csv.reader(io.StringIO(export.to_csv(pd.DataFrame({"a": texts}))))
    return [text for (text,) in rows][1:]


def test_csv_keeps_text_as_text_and_numbers_unrounded():
    table = pd.DataFrame({"@word": [markup.word(word) for word in AWKWARD], "n": -1 / 3})
    read = pd.read_csv(io.BytesIO(export.csv_file(table)), keep_default_na=False)
    assert read["'@word"].tolist() == [*AWKWARD[:4], "'=1+1", *AWKWARD[5:]]
    assert set(read["n"]) == {-1 / 3}


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "-1 to 2+A1"]
)
def test_csv_disarms_formulas_and_keeps_rows_whole(text):
    assert cells(text) == ["'" + text.replace("\r", "\n")]


def test_numbers_and_intervals_get_no_apostrophe():
    texts = ["-1.5", "-0.12 to 0.30", "+0.012 ± 0.004", "-0.2 [-0.3, -0.1]", "-3%", "'tis"]
    assert cells(*texts) == texts


def test_excel_is_told_the_encoding_where_it_matters():
    assert (
        export.csv_file(pd.DataFrame({"word": ["été"]})) == b"\xef\xbb\xbf" + "word\nété\n".encode()
    )
    assert export.csv_file(pd.DataFrame({"word": ["summer"]})) == b"word\nsummer\n"


def test_a_table_reads_back_as_the_same_words(tmp_path):
    words = ["-ing", "=sum", "@home", "+plus", "wałęsa", "鄰居", "o'clock"]
    table = pd.DataFrame({"word": words, "category": "-affix"})
    (tmp_path / "a.csv").write_bytes(export.csv_file(table))
    assert read_gold(tmp_path / "a.csv").categories == dict.fromkeys(words, ("-affix",))


def test_html_escapes_cells_headers_and_links():
    html = markup.table(pd.DataFrame({"<i>": ["<b>", markup.word('"><script>')]}))
    assert not any(tag in html for tag in ("<i>", "<b>", "<script>"))
    assert 'href="Word?word=%22%3E%3Cscript%3E"' in html


def test_a_figure_keeps_its_tables_and_does_not_send_them_to_the_browser():
    words, edges = pd.DataFrame({"word": ["zebra"]}), pd.DataFrame({"from": ["zebra"]})
    figure = export.with_table(theme.figure(), words, edges=lambda: edges).update_xaxes(type="log")
    assert export.figure_table(figure) is words
    assert export.figure_table(figure, "edges") is edges
    assert "zebra" not in figure.to_json()
