"""English lemmatisers, against gold lemmas and on the commonest forms of speech to children.

pip install lemminflect
python -m benchmarks.lemmas DATA WORDNET_FOLDER

DATA holds formats/en_ewt_sample.conllu (Universal Dependencies' English Web Treebank) and
childes.jsonl.xz. A lemma is invented if it differs from its form and is neither in WordNet nor a
function word.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import conllu
import lemminflect
import simplemma

from scripts.wordnet import WordNet
from semcat_core.corpus.language import english
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tokens import is_word
from semcat_core.corpus.reading import read_corpus

Lemmatiser = Callable[[str, str], str]  # from a form and its Universal tag, or ""

_CLASSES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_DETACHMENTS = {  # from WordNet's morphy(7)
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}


def with_lemminflect(form: str, tag: str) -> str:
    """Without a tag it gives a lemma for each class. The shortest is taken."""
    if tag:
        return next(iter(lemminflect.getLemma(form, tag)), form).lower()
    found = [lemmas[0].lower() for lemmas in lemminflect.getAllLemmas(form).values()]
    return min(found, key=len, default=form)


def morphy(folder: Path) -> Lemmatiser:
    """WordNet's exception lists and suffix rules, taking the shortest word that they give."""

    def rows(name: str) -> list[list[str]]:
        return [line.split() for line in (folder / name).read_text().splitlines() if line[0] != " "]

    words = {part: {row[0] for row in rows(f"index.{part}")} for part in _DETACHMENTS}
    irregular = {part: {row[0]: row[1:] for row in rows(f"{part}.exc")} for part in _DETACHMENTS}

    def lemmatise(form: str, tag: str) -> str:
        found = []
        for part in [_CLASSES[tag]] if tag else _DETACHMENTS:
            rules = (rule.split(":") for rule in _DETACHMENTS[part].split())
            regular = [form.removesuffix(old) + new for old, new in rules if form.endswith(old)]
            found += [w for w in [form, *irregular[part].get(form, regular)] if w in words[part]]
        return min(found, key=len, default=form)

    return lemmatise


def gold_lemmas(path: Path) -> list[tuple[str, str, str]]:
    """The form, tag and lemma of each common noun, verb, adjective and adverb."""
    return [
        (token["form"].lower(), token["upos"], token["lemma"].lower())
        for sentence in conllu.parse(path.read_text(encoding="utf-8"))
        for token in sentence
        if token["upos"] in _CLASSES and token["form"].isalpha() and token["lemma"] != "_"
    ]


def commonest_forms(path: Path, most: int) -> list[str]:
    corpus, counts = read_corpus(path), Counter[str]()
    for form, count in zip(corpus.forms, corpus.type_counts.tolist(), strict=True):
        if is_word(form):
            counts[form.lower()] += count
    return [form for form, _ in counts.most_common(most)]


def accuracy(lemmatise: Lemmatiser, gold: list[tuple[str, str, str]], tagged: bool) -> float:
    right = [lemmatise(form, tag if tagged else "") == lemma for form, tag, lemma in gold]
    return sum(right) / len(right)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("wordnet", type=Path)
    arguments = parser.parse_args()
    gold = gold_lemmas(arguments.data / "formats/en_ewt_sample.conllu")
    forms = commonest_forms(arguments.data / "childes.jsonl.xz", 2000)
    real = WordNet(arguments.wordnet).words | stop_words("en")
    simple = partial(simplemma.lemmatize, lang="en")
    lemmatisers: dict[str, Lemmatiser] = {
        "None": lambda form, tag: form,
        "simplemma": lambda form, tag: simple(form).lower(),
        "LemmInflect": with_lemminflect,
        "WordNet's rules": morphy(arguments.wordnet),
        "SemCat": english.lemma,
    }
    print(f"{len(gold):,} gold lemmas\nLemmatiser\tUntagged\tTagged\tInvented")
    for name, lemmatise in lemmatisers.items():
        invented = [w for form in forms if (w := lemmatise(form, "")) != form and w not in real]
        scores = (f"{accuracy(lemmatise, gold, tagged):.1%}" for tagged in (False, True))
        print(name, *scores, len(invented), " ".join(invented[:12]), sep="\t")


if __name__ == "__main__":
    main()
