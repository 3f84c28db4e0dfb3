"""Annotation is read or refused. It never becomes words."""

import docx
import pytest

from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.errors import InputError
from tests.corpus.texts import analyses, cut, units, write

TOKENS = [
    ("Our", "PRP$", "DPS", "our"),
    ("geese", "NNS", "NN2", "goose"),
    ("swam", "VBD", "VVD", "swim"),
    (".", ".", "PUN", "."),
]


def rows(layout, separator="\n"):
    return separator.join(layout.format(*token, n=n) for n, token in enumerate(TOKENS, 1)) + "\n"


TAGGED = {
    "penn.pos": "======\n\n[ Our/PRP$ geese/NNS ]\nswam/VBD \n./. \n",
    "claws.txt": rows("{0}_{2}", " "),
    "treetagger.txt": rows("{0}\t{1}\t{3}"),
    "cwb.vrt": '<text id="a">\n<s>\n' + rows("{0}\t{3}\t{2}") + "</s>\n</text>\n",
    "chunks.txt": rows("{0} {1} B-NP"),
    "older.conll": rows("{n}\t{0}\t{3}\t{1}\t_\t0\tdep"),
    "bnc.xml": "<bncDoc><s>" + rows('<w c5="{2}" hw="{3}">{0} </w>') + "</s></bncDoc>",
    "spoken2014.xml": '<text id="S1"><u who="S01"><w pos="APPGE" lemma="our">Our</w>'
    '<w pos="NN2" lemma="goose">geese</w><trunc><w pos="FU">sw</w></trunc>'
    '<w pos="NP1">--ANONnameF</w><w pos="VVD" lemma="swim">swam</w><w pos="YSTP">.</w></u></text>',
}
UNTAGGED = {
    "film.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>Our geese</i>\n[splash]\n\n"
    "2\n00:00:02,500 --> 00:00:03,000\n{\\an8}ANN: swam.\n",
    "film.vtt": "WEBVTT\n\nNOTE by me\n\nfirst\n00:01.000 --> 00:02.000 align:left\n"
    "<v Ann>Our geese\nswam.\n",
    "untagged2014.xml": '<text><u who="S01">Our geese <pause dur="short"/><vocal desc="laugh"/>'
    "<trunc>sw</trunc> <unclear>swam</unclear>.</u></text>",
    "tokens.txt": rows("{0}"),
    "names.txt": "Our O\ngeese B-animal\nswam O\n. O\n",
    "table.txt": 'id,text\n1,"Our geese swam."\n',
    "list.txt": '[\n {"text": "Our geese swam."}\n]',
    "address.txt": "Our geese swam https://example.org/pond.html.",
    "book.txt": "The Project Gutenberg eBook of Geese\n\n*** START OF THE PROJECT GUTENBERG EBOOK "
    "GEESE ***\n\nProduced by a team of\nvolunteers\n\nOur geese swam.\n\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK GEESE ***\n\nDonations are welcome.\n",
    "book_end.txt": "Our geese swam.\n\nEnd of Project Gutenberg's Geese\n\nDonations are welcome.",
}
REFUSED = {
    "a Praat TextGrid": 'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\n',
    "a bracketed treebank": "( (S (NP (NNS Geese)) (VP (VBD swam))) )\n",
    "HTML or other markup": '<doc id="1" title="Geese">\nOur geese swam.\n</doc>\n',
    "markup such as <p>": "Geese\n<p>Our geese swam.</p>\n",
    "several annotations": rows("{0}/{1}/{3}", " ") * 2,
    "a SALT transcript": "$ Child, Examiner\n+ Language: English\nC Goose/s swim/ing.\n",
    "Switchboard's marks": "A: so, {F uh, } geese swam /\n",
    "SBV subtitles": "0:00:01.000,0:00:02.000\nOur geese\n",
    "RTF": r"{\rtf1\ansi Our geese swam.}",
    "LaTeX": "% mine\n\\documentclass{article}\n",
}


def paragraphs(corpus):
    return units(corpus, corpus.paragraph_starts)


@pytest.mark.parametrize("name", TAGGED)
def test_every_tag_set_gives_universal_tags(tmp_path, name):
    corpus = read_corpus(write(tmp_path, name, TAGGED[name]))
    assert paragraphs(corpus) == ["Our geese swam ."]
    assert [lemma for _, lemma, _ in analyses(corpus)] == ["our", "goose", "swim"]
    assert corpus.word_classes[0] in ("DET", "PRON")
    assert corpus.word_classes[1:3] == ("NOUN", "VERB")


@pytest.mark.parametrize("name", UNTAGGED)
def test_only_what_was_said_is_read(tmp_path, name):
    corpus = read_corpus(write(tmp_path, name, UNTAGGED[name]))
    assert paragraphs(corpus) == ["Our geese swam ."]
    assert not any(corpus.word_classes)


@pytest.mark.parametrize("cause", REFUSED)
def test_other_annotation_is_refused_by_name(tmp_path, cause):
    path = write(tmp_path, "a.txt", REFUSED[cause])
    with pytest.raises(InputError, match=f"^a.txt: .*{cause}.* is not read"):
        read_corpus(path)
    assert read_corpus(path, ReadingOptions(format="text")).word_count
    write(tmp_path, "b.txt", "Our geese swam.")
    assert paragraphs(read_corpus(tmp_path)) == ["Our geese swam ."]
    assert read_corpus(tmp_path).notes[0].endswith("not read were skipped: a.txt")


@pytest.mark.parametrize("label", ["{}: ", "{}\t", "[00:01:{n}] {}: ", "{} (0:{n}): "])
def test_speakers_names_are_no_words(tmp_path, label):
    lines = [label.format(name, n=10 + n) + "geese" for n, name in enumerate(["Ann", "Bob"] * 3)]
    assert read_corpus(write(tmp_path, "t.txt", "\n".join(lines))).lemmas == ("goose",)


def test_a_long_pause_in_subtitles_ends_a_paragraph(tmp_path):
    cues = [(1, "one"), (3, "two"), (30, "three")]
    text = "".join(f"{s}\n00:00:{s:02},000 --> 00:00:{s:02},900\n{said}\n\n" for s, said in cues)
    assert paragraphs(read_corpus(write(tmp_path, "t.srt", text))) == ["one two", "three"]


def test_a_word_document_with_a_table(tmp_path):
    document = docx.Document()
    document.add_paragraph("Our ge").add_run("ese swam.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "A pond."
    document.save(tmp_path / "t.docx")
    assert paragraphs(read_corpus(tmp_path / "t.docx")) == ["Our geese swam .", "A pond ."]


def test_tags_decide_the_stop_words(tmp_path):
    text = "Alas/UH the/DT cook/NN can/MD open/VB a/DT can/NN versus/IN me/PRP"
    assert cut(read_corpus(write(tmp_path, "t.txt", text)), ["cook"]) == [("cook", ["open", "can"])]
