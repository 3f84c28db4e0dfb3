import openpyxl
import pytest

from semcat_core.corpus.gold.standard import read_gold, read_targets
from tests.corpus.texts import FORMATS, write

GOLD = {
    "dog": ("animal",),
    "polar bear": ("animal",),
    "null": ("animal",),
    "na": ("animal",),
    "chicken": ("animal", "food"),
    "true": ("food",),
    "crêpe": ("food",),
}
PAIRS = [(word, category) for word in GOLD for category in GOLD[word]]
LONG = "".join(f"{word},{category}\n" for word, category in PAIRS)
WIDE = "Animal,Food\ndog,true\npolar bear,crêpe\nNULL,chicken\nNA,\nchicken,\n"
ROWS = "Animal,dog,polar bear,null,NA,chicken\nFood,true,crêpe,chicken\n"
MERGED = "animal,dog\n,polar bear\n,null\n,NA\n,chicken\nfood,true\n,crêpe\n,chicken\n"
LAYOUTS = {
    "rows": ROWS,
    "rows, a title": "My norms\n" + ROWS,
    "rows, a header": "Category,Words\n" + ROWS,
    "rows, numbered headings": "category,word1,word2,word3,word4,word5\n" + ROWS,
    "rows of lists": 'animal,"dog, polar bear, null, NA, chicken"\nfood,"true, crêpe, chicken"',
    "lines, a title": "My norms\n" + ROWS.replace("l,dog", "l: dog").replace("d,", "d: "),
    "a line a word": "".join(f"{word}: {', '.join(GOLD[word])}\n" for word in GOLD),
    "no header, lists": "".join(f'{word},"{"; ".join(GOLD[word])}"\n' for word in GOLD),
    "merged cells": "category,word\n" + MERGED,
    "merged cells, no header": MERGED,
    "decorated headings": "target_word,Category (mine):\n" + LONG,
    "long": "word,category\n" + LONG,
    "other headings": "n,Class,Exemplar\n" + "".join(f"1,{c},{w}\n" for w, c in PAIRS),
    "no header": LONG,
    "no header, category first": "".join(f"{c}\t{w}\n" for w, c in PAIRS),
    "no header, a title": "My norms\n" + LONG,
    "repeated rows": "word,category\n" + LONG + LONG,
    "a list in a cell": "word,categories\n" + "".join(f"{w},{'; '.join(GOLD[w])}\n" for w in GOLD),
    "numbered columns": "word,category 1,category 2\n"
    + "".join(f"{word},{','.join(GOLD[word])}\n" for word in GOLD),
    "a row a category": 'category,words\nanimal,"dog, polar bear, null, NA, chicken"\n'
    'food,"true, crêpe, chicken"\n',
    "a line a category": "Animal: dog, polar bear, null, NA, chicken\nFood: true, crêpe, chicken",
    "marks": "word,Animal,Food\n"
    + "".join(f"{w},{'x' * ('animal' in GOLD[w])},{int('food' in GOLD[w])}\n" for w in GOLD),
    "a column a category": WIDE,
    "a column a category, a title": "My norms,\n,\n" + WIDE,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_in_csv_and_excel(tmp_path, layout):
    path = write(tmp_path, "gold.csv", LAYOUTS[layout])
    assert read_gold(path).categories == GOLD
    assert read_targets(path) == tuple(sorted(GOLD))
    if '"' not in LAYOUTS[layout]:
        book = openpyxl.Workbook()
        sheet = book.create_sheet("norms")
        for line in LAYOUTS[layout].splitlines():
            cells = line.replace("\t", ",").split(",")
            sheet.append([None, *(True if cell == "true" else cell for cell in cells)])
        book.save(tmp_path / "gold.xlsx")
        assert read_gold(tmp_path / "gold.xlsx").categories == GOLD


@pytest.mark.parametrize(
    "text",
    [
        "word;category;typicality\nbat;animal;3,5\nbat;toy;6\nball;toy;NA\ntop;toy;\n",
        "word,category,Typicality (1-7)\nbat,animal,3.5\nbat,toy,6\nball,toy,\ntop,toy,\n",
        "bat,animal,3.5\nbat,toy,6\nball,toy,\ntop,toy,\n",
        "animal,rating,toy,rating\nbat,3.5,bat,6\n,,ball,\n,,top,\n",
    ],
)
def test_the_most_typical_category_comes_first(tmp_path, text):
    gold = read_gold(write(tmp_path, "gold.csv", text))
    assert gold.categories == {"bat": ("toy", "animal"), "ball": ("toy",), "top": ("toy",)}
    assert gold.typicality == {("bat", "animal"): 3.5, ("bat", "toy"): 6}


@pytest.mark.parametrize(
    "text",
    [
        "Dog\nname\n\n polar  bear \nnull\n",
        "My list of words\nword\ndog\nname\npolar bear\nnull",
        "Things:\n1. dog\n2) name\n- polar bear\n• null\n",
        "dog, name, polar bear, null",
        "dog; name\npolar bear; null\n",
        "word\tcount\ndog\t3\nname\t4\npolar bear\t1\nnull\t0\n",
        "dog\t3\nname\t4\npolar bear\t1\nnull\t0\n",
    ],
)
def test_target_lists(tmp_path, text):
    assert read_targets(write(tmp_path, "words.txt", text)) == ("dog", "name", "null", "polar bear")


def test_a_comma_separates_categories_only_if_one_of_them_stands_alone(tmp_path):
    text = "word;category\ngold;metal, precious\ncat;pet, animal\nfox;animal\n"
    assert list(read_gold(write(tmp_path, "g.csv", text)).categories.values()) == [
        ("metal, precious",),
        ("pet", "animal"),
        ("animal",),
    ]


@pytest.mark.parametrize(
    "sheets",
    [
        [["word category", "dog pet"], ["word category", "top toy"]],
        [["Exported"], ["pet toy remarks", "dog top checked"]],
    ],
)
def test_workbooks_of_several_sheets(tmp_path, sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row.split())
    book.save(tmp_path / "g.xlsx")
    assert read_gold(tmp_path / "g.xlsx").categories == {"dog": ("pet",), "top": ("toy",)}


def test_members_that_look_like_headings(tmp_path):
    gold = read_gold(write(tmp_path, "g.csv", "a,b\ndog,saw\nname,type\n"))
    assert gold.words == ("dog", "name", "saw", "type")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("animal,dog,cat\nfruit,fig,pear\n", "dog animal,cat animal,fig fruit,pear fruit"),
        (
            "Tier\tHund Kuh Reh\nObst\tBirne Feige Kiwi\n",
            "hund tier,kuh tier,reh tier,birne obst,feige obst,kiwi obst",
        ),
        ("animal,fruit,tool\ndog,fig,saw\n", "dog animal,fig fruit,saw tool"),
        (
            "alive,made\ndog,car\ncow,cup\nox,pen\nbird,bed\ntree,top\n",
            "dog alive,cow alive,ox alive,bird alive,tree alive,"
            "car made,cup made,pen made,bed made,"
            "top made",
        ),
        ("toy,fruit,tool\ntoy,fig,saw\ntop\n", "toy toy,top toy,fig fruit,saw tool"),
        ("pet,dog,cat,rat\ntoy,8,top,car\n", "dog pet,cat pet,rat pet,8 toy,top toy,car toy"),
        ("dog,animal\nfig,fruit\n", "dog animal,fig fruit"),
        ("word,category\ndog,animal\nof,\nfig,fruit\nthe,\n", "dog animal,fig fruit"),
    ],
)
def test_small_tables_are_read_the_right_way_round(tmp_path, text, expected):
    gold = read_gold(write(tmp_path, "g.csv", text)).categories
    assert [f"{word} {name}" for word, (name,) in gold.items()] == expected.split(",")


def test_the_examples_agree():
    golds = [read_gold(path) for path in FORMATS.glob("gold*")]
    assert [gold.categories for gold in golds] == [golds[0].categories] * 3
    assert read_targets(FORMATS / "targets.txt") == golds[0].words
