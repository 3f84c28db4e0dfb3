"""CHAT transcripts are read as TalkBank's manual describes them."""

import zipfile

import pytest

from semcat_core.corpus.readers.chat_words import spoken_words
from semcat_core.corpus.reading import ReadingOptions, read_corpus
from tests.corpus.texts import analyses, mentions, units, write


def transcript(*lines, language="eng", child="CHI"):
    head = ["@UTF8", "@Begin", f"@Languages:\t{language}"]
    head += [f"@Participants:\t{child} Nina Target_Child, MOT Mother"]
    head += [f"@ID:\t{language}|Demo|{child}|1;09.15||||Target_Child|||"]
    return "\n".join([*head, *lines, "@End\n"])


def utterances(corpus):
    return units(corpus, corpus.sentence_starts)


@pytest.mark.parametrize(
    ("tier", "words"),
    [
        (
            "sho:e ele^phant ˈtiger gi↑raffe °mouse° ∆fast∆",
            "shoe elephant tiger giraffe mouse fast",
        ),
        ("ti⌈ger⌉ ⌊2 owl ⌋2 \x02\x01un\x02\x02der ↫b-b↫bus", "tiger owl under bus"),
        ("(a)bout sit(ting) fire+truck Mickey_Mouse", "about sitting fire_truck Mickey_Mouse"),
        ("woof@o gato@s:spa goobar@c$n", "woof gato goobar"),
        ("&-um &+ba &~gaga &=laughs &*CHI:yes 0is xxx yyy www cow", "cow"),
        ("the [/] the <red hat> [//] cap [!] [= a hat] [* m] [+ bch]", "the cap"),
        ("goed [: went] dat [:: that] <no no> [e] home", "went dat home"),
        ("+< well (.) so (1.5) then +... \x15100_200\x15", "well so then ."),
        ('[- spa] +" “sí” ‡ ya +/?', "sí ya ?"),
    ],
)
def test_word_syntax(tier, words):
    assert spoken_words(tier) == words.split()


def test_the_stated_language_decides_the_tokens(tmp_path):
    text = transcript("*MOT:\tl'éléphant boit de l'eau .", language="fra, eng")
    corpus = read_corpus(write(tmp_path, "t.cha", text))
    assert corpus.language == "fr"
    assert mentions(corpus, ["eau", "éléphant"]) == {"eau": 1, "éléphant": 1}


def test_japanese_is_read_where_the_transcript_has_cut_it(tmp_path):
    text = transcript("*MOT:\tうさぎ が にんじん を 食べる .", language="jpn")
    corpus = read_corpus(write(tmp_path, "t.cha", text))
    assert (corpus.language, mentions(corpus, ["にんじん"])) == ("ja", {"にんじん": 1})


def test_the_target_child_is_known_by_role(tmp_path):
    path = write(tmp_path, "t.cha", transcript("*NIN:\tmine .", "*MOT:\tyours .", child="NIN"))
    corpus = read_corpus(path)
    assert utterances(corpus) == ["yours ."]
    assert (corpus.metadata["age_months"], corpus.metadata["child"]) == ([21.5], ["Nina"])
    assert utterances(read_corpus(path, ReadingOptions(speakers=["NIN"]))) == ["mine ."]


def test_a_zip_with_notes_and_an_untranscribed_recording(tmp_path):
    with zipfile.ZipFile(tmp_path / "Demo.zip", "w") as archive:
        archive.writestr("Demo/0types.txt", "@Types:\tlong, toyplay, TD")
        archive.writestr("Demo/0metadata.cdc", "Title: Demo")
        archive.writestr("Demo/1.cha", transcript("*MOT:\ta duck ."))
        archive.writestr("Demo/2.cha", transcript("@Media:\t2, audio, notrans"))
    corpus = read_corpus(tmp_path / "Demo.zip")
    assert utterances(corpus) == ["a duck ."]
    assert [note.rpartition(": ")[2] for note in corpus.notes] == [
        "Demo/0metadata.cdc and 1 more",
        "Demo/2.cha",
    ]


def test_joined_transcripts_without_headers(tmp_path):
    text = "= = = a.cha = = =\n*FAT:\tone pig.\n%act:\tpoints\n[claps]\n*CHI:\tpig.\n"
    corpus = read_corpus(write(tmp_path, "t.train", text + "= = = b.cha = = =\n*MOT:\ta hen.\n"))
    assert (corpus.titles, utterances(corpus)) == (("a", "b"), ["one pig .", "a hen ."])


@pytest.mark.parametrize(
    "mor",
    [
        "det:poss|our n|hen-PL aux|be&PRES part|lay-PRESP .",
        "det|our noun|hen-Plur aux|be-Fin-Ind-Pres verb|lay-Part-Pres .",
    ],
)
def test_older_and_newer_mor_tiers_give_the_same_word_classes(tmp_path, mor):
    text = transcript("*MOT:\tour hens are laying .", f"%mor:\t{mor}")
    corpus = read_corpus(write(tmp_path, "t.cha", text))
    assert [lemma for _, lemma, _ in analyses(corpus)] == ["our", "hen", "be", "lay"]
    assert corpus.word_classes[:4] == ("DET", "NOUN", "AUX", "VERB")
