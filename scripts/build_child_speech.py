"""Write sample_data/child_speech: made-up transcripts with a planted order of acquisition.

Run it as `python -m scripts.build_child_speech`. The sentences are model-written. Every class is
mentioned equally often at every age. Until its planted age, a class's words come only in sentences
that suit any noun, so nothing but that age can tell a learner when to acquire it.
"""

import json
import lzma
import random
from typing import NamedTuple

from semcat_core.engine.child_speech import DEMO_AGES

FOLDER = DEMO_AGES.parent
CHILDREN, MONTHS, UTTERANCES = "ABCDEF", range(12, 48), 40
OWN_SHARE = 0.85  # of a class's mentions, from its planted age on


class Kind(NamedTuple):
    """A gold class: the age from which it has sentences of its own, its words, and those."""

    age: int | None
    words: str
    sentences: str = ""


ANYTHING = "look, a nice {} | show mummy the {} | find the big {} | point to the little {}"
KINDS = {
    "animals": Kind(
        15,
        "dog cat cow horse duck sheep rabbit pig",
        "stroke the furry {} gently | the sleepy {} wags its tail | feed the hungry {} some hay | "
        "the noisy {} runs around the farm",
    ),
    "food": Kind(
        20,
        "apple banana bread cheese biscuit carrot egg soup",
        "eat your yummy {} for lunch | chew the {} and swallow | a tasty {} on your plate | "
        "we cook the {} for dinner",
    ),
    "body": Kind(
        25,
        "nose ear knee elbow chin toe thumb tummy",
        "tickle your {} and giggle | you bumped your {} and it hurts | kiss the sore {} better | "
        "scrub your muddy {} with soap",
    ),
    "clothes": Kind(
        30,
        "sock shirt coat hat dress scarf jumper glove",
        "wear your warm {} outside | fold the clean {} neatly | button the woolly {} tight | "
        "hang the damp {} to dry",
    ),
    "vehicles": Kind(
        35,
        "car bus truck train tractor van bike taxi",
        "drive the fast {} down the road | park the {} in the garage | ride the {} to town | "
        "the speedy {} honks its horn",
    ),
    "furniture": Kind(
        40,
        "chair table bed sofa stool desk shelf cupboard",
        "dust the wooden {} upstairs | push the heavy {} against the wall | "
        "polish the {} in the corner | the wobbly {} stands on the carpet",
    ),
    "tools": Kind(None, "hammer spade ladder bucket broom nail rope torch"),
    "nature": Kind(None, "cloud moon star tree flower stone puddle leaf"),
}


def transcript(age: int, draw: random.Random) -> str:
    """What is said to a child of some age, as one paragraph."""
    lines = []
    for kind in draw.choices(list(KINDS.values()), k=UTTERANCES):
        words = kind.words.split()
        (word,) = draw.choices(words, [1 / (3 + rank) for rank in range(len(words))])
        is_own = kind.age is not None and age >= kind.age and draw.random() < OWN_SHARE
        sentence = draw.choice((kind.sentences if is_own else ANYTHING).split(" | "))
        lines.append(sentence.format(word) + " .")
    return " ".join(lines)


def main() -> None:
    """Write the transcripts, the gold standard and the planted ages."""
    draw = random.Random(0)
    visits = [(child, age, age + draw.randrange(10) / 10) for child in CHILDREN for age in MONTHS]
    slips = [("A", 30, None), ("B", 36, None), ("C", 28, 336)]  # for the audit to find
    records = [
        {
            "title": f"model-written {number}",
            "child": child,
            "age_months": stated,
            "text": transcript(age, draw),
        }
        for number, (child, age, stated) in enumerate([*visits, *slips], 1)
    ]
    FOLDER.mkdir(exist_ok=True)
    lines = "".join(json.dumps(record) + "\n" for record in records)
    (FOLDER / "transcripts.jsonl.xz").write_bytes(lzma.compress(lines.encode()))
    words = [(word, name, kind.age) for name, kind in KINDS.items() for word in kind.words.split()]
    gold = [f"{word},{name}\n" for word, name, _ in words]
    ages = [f"{word},{age}\n" for word, _, age in words if age]
    (FOLDER / "gold.csv").write_text("".join(["word,category\n", *gold]), newline="\n")
    DEMO_AGES.write_text("".join(["word,planted_age\n", *ages]), newline="\n")


if __name__ == "__main__":
    main()
