"""Rebuild the English lemmatiser's word list from WordNet 3.0.

python -m scripts.build_lexicon WORDNET_FOLDER
"""

import argparse
import json
import lzma
from collections import Counter
from pathlib import Path

from scripts.wordnet import WordNet
from semcat_core.corpus.language.english import LEXICON

_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_SENSE_TYPES = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}


def lexicon(folder: Path) -> dict[str, object]:
    """Words with their counts in SemCor, irregular forms, things in -ing, and the licence."""
    counts: Counter[tuple[str, str]] = Counter()
    for key, _, count in _rows(folder / "cntlist.rev"):
        word, _, sense = key.partition("%")
        counts[word, _SENSE_TYPES[sense[0]]] += int(count)
    words, irregular = {}, {}
    for name, part in _FILES.items():
        listed = [row[0] for row in _rows(folder / f"index.{part}") if row[0].isalpha()]
        words[name] = {word: counts[word, name] for word in listed}
        irregular[name] = {
            form: known
            for form, *lemmas in _rows(folder / f"{part}.exc")
            if form.isalpha() and (known := [lemma for lemma in lemmas if lemma in words[name]])
        }
    concrete = {entry.offset for entry in WordNet(folder).entries if entry.concrete}
    things = [  # A row ends with its senses, the commonest first, and says third how many.
        row[0]
        for row in _rows(folder / "index.noun")
        if row[0].isalpha() and row[0].endswith("ing") and row[-int(row[2])] in concrete
    ]
    lines = (folder / "index.adv").read_text(encoding="utf-8").splitlines()
    licence = "\n".join(line.strip().partition(" ")[2] for line in lines if line.startswith(" "))
    return {"licence": licence, "words": words, "irregular": irregular, "things": things}


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("wordnet", type=Path, help="the folder that holds WordNet's index.noun")
    text = json.dumps(lexicon(parser.parse_args().wordnet), separators=(",", ":"))
    LEXICON.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main()
