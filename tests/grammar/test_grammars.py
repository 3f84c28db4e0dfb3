import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcat_core.errors import InputError
from semcat_core.grammar.growing import grown_jsgf
from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.reading import read_fragments, read_grammar
from semcat_core.grammar.rules import Slot, written

TRIP = """#JSGF V1.0 ISO8859-1 en;
grammar com.example.trip;
/* Weights, tags
   and comments. */
public <origin> = /2/ [please] (leave | go) from <trip.place> {tag} | /1/ "out of" <place>; // end
public <stop> = via <city> // no more
;
<place> = <city> station | <city>;
<city> = New York | Rome;
"""


def rules_of(grammar):
    return {n: (r.public, [written(f) for f in r.fragments]) for n, r in grammar.rules.items()}


def saved(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


def test_groups_and_optional_parts_are_multiplied_out_and_slots_grounded():
    grammar = parse_jsgf(TRIP)
    assert grammar.candidates == ["origin", "stop"]
    assert rules_of(grammar)["origin"][1] == [
        "please leave from <place>",
        "please go from <place>",
        "leave from <place>",
        "go from <place>",
        "out of <place>",
    ]
    assert grammar.ground(grammar.fragment("near < Place >")) == "near New York station"


def test_repeats_recursion_and_special_rules():
    grammar = parse_jsgf("public <a> = very* <b> <NULL> | <VOID> x; <b> = <b> and <b> | tea;")
    assert rules_of(grammar)["a"][1] == ["very <b>", "very very <b>", "<b>"]
    assert grammar.ground((Slot("a"),)) == "very tea"


def test_a_huge_rule_is_sampled_and_reported():
    grammar = parse_jsgf("public <a> = " + "(a | b | c) " * 40 + ";")
    assert len(grammar.known) == 500
    assert "<a> (line 1) stands for very many" in grammar.notes()[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("public <a> = x;\npublic <b> = (y | z;", r"line 2: syntax error.*\( is not closed"),
        ("public <a> = x\n<b> = y;", "line 2: syntax error.*no ; at its end"),
        ("public <a> = x |\n| y;", "line 2: syntax error.*alternative is empty"),
        ("public <a> = x\n | y\n | to <town>;", "line 3: the slot <town> is not defined"),
        ("public <a> = to <b>;\n\n<b> = <b> x;", "line 3: <b> never grounds"),
        ("public <a> = x;\npublic <b> = <NULL>;", "line 2: <b> never grounds"),
        ("public <a> = x;\n<a> = y;", "line 2: <a> is already defined on line 1"),
        ("import <other.*>;", "line 1: imports are not read"),
        ("<a> = x;", "no public rule"),
        ("", "no public rule"),
        (
            "public <r0> = x;" + "".join(f"<r{n + 1}> = <r{n}> <r{n}>;" for n in range(60)),
            "more than the limit of 200 words",
        ),
    ],
)
def test_a_bad_grammar_gets_its_line(text, message):
    with pytest.raises(InputError, match=f"^g.jsgf.*{message}"):
        parse_jsgf(text, "g.jsgf")


TABLE = "rule,fragment\norigin,from <City>\nfinal stop,to <city>\ncity,Köln\norigin,leaving\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "utf-8"),
        ("My grammar\n\n" + TABLE.replace(",", ";").replace("\n", "\r\n"), "utf-16"),
    ],
)
def test_a_table_is_a_grammar(tmp_path, text, encoding):
    grammar = read_grammar(saved(tmp_path, "g.csv", text, encoding))
    assert rules_of(grammar) == {
        "origin": (True, ["from <city>", "leaving"]),
        "final stop": (True, ["to <city>"]),
        "city": (False, ["Köln"]),
    }
    grown = parse_jsgf(grown_jsgf(grammar, {grammar.fragment("into <city>"): "final stop"}))
    assert rules_of(grown)["final_stop"] == (True, ["to <city>", "into <city>"])
    assert grown.candidates == ["origin", "final_stop"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a,at <time>", "the slot <time> is not defined"),
        ("a,", "the fragment is empty"),
        (",words", "the rule's name is empty"),
        ("a,more <a>", "<a> never grounds"),
    ],
)
def test_a_bad_table_gets_its_line(tmp_path, row, message):
    with pytest.raises(InputError, match=f"^g.csv, line 6: {message}"):
        read_grammar(saved(tmp_path, "g.csv", TABLE + row))


def test_one_rule_may_be_spelled_in_several_ways(tmp_path):
    names = ["café stop", "cafe\u0301 stop", "<CAFÉ_STOP>", "café stop.", "ｃａｆé;stop"]
    text = "rule,fragment\n" + "".join(f"{name},w{n}\n" for n, name in enumerate(names))
    grammar = read_grammar(saved(tmp_path, "g.csv", text))
    assert rules_of(grammar) == {"café stop": (True, ["w0", "w1", "w2", "w3", "w4"])}


def test_fragments_and_their_true_rules(tmp_path):
    text = "Fragment,Rule\nby <CITY>,<Stop>\nhello,No Rule\nnull,\nlate,time\n"
    new = read_fragments(saved(tmp_path, "f.csv", text), parse_jsgf(TRIP))
    assert new.fragments == [("by", Slot("city")), ("hello",), ("null",), ("late",)]
    assert new.true_rules == ["stop", "no rule", "", "time"]
    for row, cause in [("by <town>", "the slot <town> is not defined"), ("by <city", "partner")]:
        with pytest.raises(InputError, match=f"^f.csv, line 6: .*{cause}"):
            read_fragments(saved(tmp_path, "f.csv", text + row), parse_jsgf(TRIP))


words = st.text('ab;=|*+()[]{}"/\\#é猫.', min_size=1, max_size=4) | st.sampled_from(
    ["public", "import", "grammar", "#JSGF", "//", "/*", "/1/", "<city>", "<stop>"]
)
additions = st.dictionaries(
    st.lists(words, min_size=1, max_size=4).map(" ".join), st.sampled_from(["origin", "stop"])
)


@given(additions)
def test_the_grown_grammar_parses_to_the_same_rules_plus_the_accepted(accepted):
    grammar = parse_jsgf(TRIP)
    text = grown_jsgf(grammar, {grammar.fragment(f): rule for f, rule in accepted.items()})
    expected = rules_of(grammar)
    for fragment, rule in accepted.items():
        expected[rule][1].append(fragment)
    assert rules_of(parse_jsgf(text)) == expected
    assert "{tag}" in text and "// no more" in text and text.startswith("#JSGF V1.0 UTF-8 en;")


def test_growing_keeps_weights_legal_and_adds_nothing_twice():
    grammar = parse_jsgf(TRIP)
    text = grown_jsgf(grammar, {("away",): "origin", ("via", Slot("city")): "stop"})
    assert "| /1/ away;" in text and text.count("via") == 1


@pytest.mark.parametrize("encoding", ["ISO-8859-2", "Windows-1250", "KOI8-R"])
def test_the_encoding_that_a_grammar_states_is_believed(tmp_path, encoding):
    city = "Рига" if encoding == "KOI8-R" else "Łódź"
    text = f"#JSGF V1.0 {encoding};\npublic <origin> = from {city};\n"
    grammar = read_grammar(saved(tmp_path, "g.jsgf", text, encoding))
    assert grammar.known == [("origin", ("from", city))]


def test_an_open_tag_does_not_swallow_the_next_rule():
    assert parse_jsgf("public <a> = x {t = 1;\n u = 2};").known == [("a", ("x",))]
    with pytest.raises(InputError, match=r"line 1: .* a \{ is not closed"):
        parse_jsgf("public <a> = x {t;\npublic <b> = y {u};")
