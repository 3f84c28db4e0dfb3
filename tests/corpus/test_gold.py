import openpyxl
import pytest

from semcat_core.corpus.audit import typicality_ends
from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.gold.standard import read_gold, read_targets, read_word_list
from semcat_core.errors import InputError
from semcat_core.io.tables import AmbiguousTable
from tests.corpus.texts import FORMATS, write

GOLD = {
    "dog": ("animal",),
    "polar bear": ("animal",),
    "null": ("animal",),
    "nan": ("animal",),
    "chicken": ("animal", "food"),
    "true": ("food",),
    "crêpe": ("food",),
}
PAIRS = [(word, category) for word in GOLD for category in GOLD[word]]
LONG = "".join(f"{word},{category}\n" for word, category in PAIRS)
WIDE = "Animal,Food\ndog,true\npolar bear,crêpe\nNULL,chicken\nnan,\nchicken,\n"
ROWS = "Animal,dog,polar bear,null,nan,chicken\nFood,true,crêpe,chicken\n"
MERGED = "animal,dog\n,polar bear\n,null\n,nan\n,chicken\nfood,true\n,crêpe\n,chicken\n"
LAYOUTS = {
    "rows": ROWS,
    "rows, a title": "My norms\n" + ROWS,
    "rows, a header": "Category,Words\n" + ROWS,
    "rows, numbered headings": "category,word1,word2,word3,word4,word5\n" + ROWS,
    "rows of lists": 'animal,"dog, polar bear, null, nan, chicken"\nfood,"true, crêpe, chicken"',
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
    "a row a category": 'category,words\nanimal,"dog, polar bear, null, nan, chicken"\n'
    'food,"true, crêpe, chicken"\n',
    "a line a category": "Animal: dog, polar bear, null, nan, chicken\nFood: true, crêpe, chicken",
    "marks": "word,Animal,Food\n"
    + "".join(f"{w},{'x' * ('animal' in GOLD[w])},{int('food' in GOLD[w])}\n" for w in GOLD),
    "marks and totals": "Word,Definition,Animal,Food,Total\n"
    + "".join(
        f"{w},it is a {w},{int('animal' in GOLD[w])},{int('food' in GOLD[w])},{len(GOLD[w])}\n"
        for w in GOLD
    )
    + ",,5,3,8\n",
    "a row of totals": "word,category,n\n" + LONG.replace("\n", ",1\n") + "Total,,8\n",
    "a # before the header": "# made in spring\n#word,category\n" + LONG,
    "a # and a space before the header": "# word,category\n" + LONG,
    "full stops": "word,category\n" + LONG.replace("dog,animal", "dog.,animal."),
    "a longer name": "Word,Frequency,Main Category\n" + "".join(f"{w},3,{c}\n" for w, c in PAIRS),
    "codes in the item column": "item,definition,category\n"
    + "".join(f"item_{n},{w},{c}\n" for n, (w, c) in enumerate(PAIRS)),
    "qualifiers": "word,category\n"
    + LONG.replace("chicken,animal", "chicken (bird),animal").replace("chicken,", "chicken.meat,"),
    "R's write.table": '"word" "category"\n'
    + "".join(f'"{n}" "{w}" "{c}"\n' for n, (w, c) in enumerate(PAIRS, 1)),
    "a column a category, from R": WIDE.replace(",\n", ",NA\n"),
    "a column a category": WIDE,
    "a column a category, a title": "My norms,\n,\n" + WIDE,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_in_csv_and_excel(tmp_path, layout):
    path = write(tmp_path, "gold.csv", LAYOUTS[layout])
    assert read_gold(path).categories == GOLD
    as_targets = "rows" if layout in ("rows", "rows, a title") else None  # or lines of words
    assert read_word_list(path, as_targets, is_gold=False).words() == tuple(sorted(GOLD))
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
        [["word category", "dog pet"], ["n Exemplar Class", "1 top toy"]],
        [["Exported today"], ["word pet toy remarks", "dog 1 0 checked", "top 0 1"]],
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


def pairs(gold):
    return ",".join(f"{word} {name}" for word in gold.categories for name in gold.categories[word])


def test_a_sheet_that_is_not_read_is_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Collected by me"])
    for row in (["word", "category"], ["dog", "pet"]):
        (book["Norms"] if "Norms" in book else book.create_sheet("Norms")).append(row)
    book.save(tmp_path / "g.xlsx")
    (note,) = read_word_list(tmp_path / "g.xlsx").notes
    assert note.startswith("g.xlsx, sheet 'About': was skipped")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pet,dog,cat\ntoy,top,car,kite\n", "dog pet,cat pet,top toy,car toy,kite toy"),
        ("pet,fruit,toy\ndog,fig,top\n,,kite\n", "dog pet,fig fruit,top toy,kite toy"),
        ("a,b\ndog,saw\nname,type\nox,\n", "dog a,name a,ox a,saw b,type b"),
        ("category,word\npet,dog\nNA,sofa\ntoy,top\nNA,table\n", "dog pet,top toy"),
        ("word,category\ndog,pet!\nof,-\nto,?\nin,NULL\n", "dog pet"),
        (",pet,toy\ndog,1,0\ntop,0,1\n", "dog pet,top toy"),
        ("word,pet,toy\nWords,2,1\ndog,1,0\ncat,1,0\ntop,0,1\n", "dog pet,cat pet,top toy"),
        ("word,category\ndog,pet\ntotal,sum\nTotal,2 words\n", "dog pet,total sum"),
        ("category,word,n\npet,dog,1\npet,Total,1\ntoy,top,1\ntoy,Total,1\n", "dog pet,top toy"),
        ("concept_id,label,category\nc1,dog,pet\nc2,top,toy\n", "dog pet,top toy"),
        ("dog,animal\nfig,fruit\ncat,animal\n", "dog animal,fig fruit,cat animal"),
        ("word,category\ndog,animal\nof,\nfig,fruit\nthe,NA\n", "dog animal,fig fruit"),
        ("word,category\nNA,element\ndog,pet\n", "na element,dog pet"),
        ("word,category\nNA,toy\ndog,pet\nNA,toy\n", "dog pet"),
        ("thing,category\ndog,pet\n", "dog pet"),
        ("word,category\nsofa/couch*,seat\nkm/h,unit\n", "sofa seat,couch seat,km/h unit"),
        ("word,category\n'-ing,'=suffix\n'tis,verb\n", "-ing =suffix,'tis verb"),
        ("word,cluster\ndog,1\ncat,1\nfig,2\n", "dog 1,cat 1,fig 2"),
    ],
)
def test_where_one_reading_fits_it_is_taken(tmp_path, text, expected):
    assert pairs(read_gold(write(tmp_path, "g.csv", text))) == expected


GRID = "pet,dog,cat\ntoy,top,kite\n"
CODED = "item,category,definition\ndog,pet,dog\nkitty_cat,pet,cat\n"
FOREIGN = "Tier,Gruppe\nHund,Haus\nKatze,Haus\nMaus,Haus\n"


@pytest.mark.parametrize(
    ("text", "question", "answer", "expected"),
    [
        (
            GRID,
            "--gold-layout columns or rows",
            {"gold_layout": "rows"},
            "dog pet,cat pet,top toy,kite toy",
        ),
        (
            GRID,
            r"a row for each \('pet', 'toy'\)",
            {"gold_layout": "columns"},
            "toy pet,top dog,kite cat",
        ),
        (
            CODED,
            "'item' or 'definition'.*--word-column",
            {"word_column": "Definition"},
            "dog pet,cat pet",
        ),
        (CODED, "--word-column", {"word_column": 3}, "dog pet,cat pet"),
        (
            "word,main category,subcategory\ndog,animal,pet\n",
            "'main category' or 'subcategory'.*--category-column",
            {"category_column": "subcategory"},
            "dog pet",
        ),
        (
            "word,colour\nfig,red\nrose,red\n",
            "'colour'.*--category-column",
            {"category_column": "colour"},
            "fig red,rose red",
        ),
        (
            FOREIGN,
            "'Tier' or 'Gruppe'.*--word-column",
            {"word_column": "Tier", "category_column": "Gruppe"},
            "hund haus,katze haus,maus haus",
        ),
        (
            FOREIGN,
            "no known header",
            {"word_column": 1},
            "tier gruppe,hund haus,katze haus,maus haus",
        ),
        (
            "dog,animal\nfig,fruit\ncar,vehicle\nsaw,tool\nhat,clothes\n",
            "--gold-layout",
            {"gold_layout": "long"},
            "dog animal,fig fruit,car vehicle,saw tool,hat clothes",
        ),
        (
            "word,category,typicality mean,typicality sd\nbat,pet,2,9\nbat,toy,6,1\n",
            "--typicality-column",
            {"typicality_column": "typicality mean"},
            "bat toy,bat pet",
        ),
    ],
)
def test_where_several_readings_fit_it_asks(tmp_path, text, question, answer, expected):
    path = write(tmp_path, "g.csv", text)
    with pytest.raises(AmbiguousTable, match=question):
        DataSpec(gold=path).read_gold()
    assert pairs(DataSpec(gold=path, **answer).read_gold()) == expected


@pytest.mark.parametrize(
    "text",
    [
        'ID,Age,Text\nt0,18,"look, lion"\nt1,20,"yes, cat"\n',
        "Anna\tthe dog is here\nBen\twhere is my cat\nAnna\tit is on the sofa\n",
        "The dog barked at the cat.\nThe cat ran up a tree.\n",
        "name,text,label\na,the dog barked,good\nb,a cat ran,good\n",
    ],
)
@pytest.mark.parametrize("read", [read_gold, read_targets])
def test_sentences_are_refused_as_such(tmp_path, text, read):
    with pytest.raises(InputError, match="holds sentences"):
        read(write(tmp_path, "g.csv", text))


def test_column_names_never_become_targets(tmp_path):
    path = write(tmp_path, "t.csv", "thing_id,size_mean\ndog,3.1\ncat,2.2\n")
    assert read_targets(path) == ("cat", "dog")
    path = write(tmp_path, "t.csv", "item,gloss\nchien,dog\nchat,cat\n")
    with pytest.raises(AmbiguousTable, match="--word-column"):
        DataSpec(targets=path).read_list("targets")
    assert DataSpec(targets=path, word_column="gloss").read_list("targets").words() == (
        "cat",
        "dog",
    )
    with pytest.raises(AmbiguousTable, match="--target-column"):
        DataSpec(targets=path, gold=path, word_column="gloss").read_list("targets")


def test_a_scale_on_which_one_is_best(tmp_path):
    path = write(
        tmp_path, "g.csv", "word,category,typicality\nbat,toy,1.2\nbat,bird,6\nowl,bird,2\n"
    )
    gold = DataSpec(gold=path, most_typical="lowest").read_gold()
    assert gold.categories["bat"] == ("toy", "bird")
    assert typicality_ends(gold, "lowest").endswith("'bird': owl (2); least: bat (6).")


def test_a_list_is_folded_by_the_language_of_its_corpus(tmp_path):
    data = DataSpec(
        corpus=["İnek ıspanak yedi."] * 5,
        gold={"İnek": "hayvan", "Ispanak": "sebze"},
        reading={"language": "tr"},
    )
    assert load_dataset(data).audit.mentions == {"inek": 5, "ıspanak": 5}


def test_the_examples_agree():
    golds = [read_gold(path) for path in FORMATS.glob("gold*")]
    assert [gold.categories for gold in golds] == [golds[0].categories] * 3
    assert read_targets(FORMATS / "targets.txt") == golds[0].words
