import pytest

from semcat_core.engine.names import CATEGORY, COMPONENT, NOTE, place, sense_of


def named(kind, **groups):
    names = {}
    for text, words in groups.items():
        names |= place({}, kind, {0: words.split()}).naming(0, text)
    return names


def shown(names, kind, *groups):
    placement = place(names, kind, dict(enumerate(words.split() for words in groups)))
    texts = [placement.text(number) for number in range(len(groups))]
    return texts, [name.text for name in placement.unplaced]


@pytest.mark.parametrize(
    ("words", "is_clear"),
    [
        ("squirrel rat mouse", True),
        ("mouse rat hamster", True),
        ("mouse rat squirrel hamster vole shrew", True),
        ("mouse rat squirrel dog cat cow pig", False),
        ("mouse keyboard", False),
        ("moth beetle butterfly", False),
    ],
)
def test_a_name_shows_only_where_its_words_clearly_are(words, is_clear):
    names = named(CATEGORY, Rodents="mouse rat squirrel")
    assert shown(names, CATEGORY, words) == ((["Rodents"], []) if is_clear else ([""], ["Rodents"]))


def test_after_an_even_split_or_a_merger_no_name_is_guessed_or_lost():
    assert shown(named(CATEGORY, A="a b c d"), CATEGORY, "a b", "c d") == (["", ""], ["A"])
    assert shown(named(CATEGORY, A="a"), CATEGORY, "a b") == ([""], ["A"])
    assert shown(named(CATEGORY, A="a b c d", B="b c d e f"), CATEGORY, "a b c d e f") == (
        ["B"],
        ["A"],
    )


def test_renaming_replaces_the_name_wherever_it_was_given():
    names = named(CATEGORY, Rodnets="mouse rat squirrel")
    names |= place(names, CATEGORY, {7: ["mouse", "rat", "vole"]}).naming(7, "Rodents")
    assert shown(names, CATEGORY, "mouse rat squirrel") == (["Rodents"], [])


def test_a_sense_keeps_its_name_beside_a_sub_sense_with_nearly_its_words():
    bat, words = sense_of("bat"), "cave wing night fruit insect fly"
    child = "wing cave night fruit insect fly"
    assert shown(named(bat, Animal=words), bat, child + " x", words + " x")[0] == ["Animal", ""]
    assert shown(named(bat, Animal=words, Cave=child), bat, words, child)[0] == ["Animal", "Cave"]
    assert shown(named(bat, Animal=words), sense_of("owl"), words) == ([""], [])


def test_a_released_name_whose_words_are_unknown_is_listed():
    names = {"component:0123456789abcdef": "Music", NOTE: "Dear reader", "{": "damaged"}
    assert shown(names, COMPONENT, "violin cello") == ([""], ["Music"])
