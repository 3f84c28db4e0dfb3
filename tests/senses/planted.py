"""Small corpora whose topics, and whose ambiguous word, are known."""

import numpy as np

from semcat_core.corpus.builder import CorpusBuilder, Token
from semcat_core.corpus.language.tags import word_class

ENGLISH = {
    "animal": "owl moth fox cave wing fur insect nocturnal mammal colony",
    "sport": "racket helmet glove ball wicket umpire pitcher stadium league player",
    "food": "potato onion carrot soup salt kitchen butter bread oven garlic",
    "music": "guitar piano violin song melody concert choir rhythm opera chord",
}
CHINESE = {
    "plant": "玫瑰 葉子 春天 花園 種子 蜜蜂 香味 泥土 陽光 樹枝",
    "money": "金錢 費用 預算 銀行 薪水 價格 商店 經費 帳單 鈔票",
    "school": "學校 老師 學生 課程 考試 教室 作業 英文 數學 黑板",
    "sport": "比賽 選手 冠軍 教練 球場 金牌 裁判 觀眾 運動 球隊",
}


def sentences(topics=ENGLISH, ambiguous="bat", count=600, seed=0):
    """Pairs of a topic and six of its words. Some sentences of the first two have ``ambiguous``."""
    random, names = np.random.default_rng(seed), list(topics)
    for _ in range(count):
        topic = names[random.integers(len(names))]
        words = random.choice(topics[topic].split(), 6, replace=False).tolist()
        if random.random() < {names[0]: 0.5, names[1]: 0.25}.get(topic, 0):
            words.insert(random.integers(7), ambiguous)
        yield topic, words


def corpus_of(lines, language="en"):
    """A corpus with a paragraph for each line. A token is its own lemma, and may have a /TAG."""
    builder = CorpusBuilder(language)
    builder.start_source("planted")
    for line in lines:
        parts = (token.partition("/") for token in line.split())
        tokens = [Token(word, word, tag, word_class(tag, "Sinica")) for word, _, tag in parts]
        builder.add_sentences([tokens])
    return builder.build()


def planted_corpus():
    return corpus_of(" ".join(words) for _, words in sentences())


def write_english(folder):
    """Write text.txt, gold.csv with three words a topic and bat, and uses.csv of new sentences."""
    (folder / "text.txt").write_text("".join(f"The {' '.join(w)}.\n" for _, w in sentences()))
    gold = [f"{word},{topic}\n" for topic in ENGLISH for word in ENGLISH[topic].split()[:3]]
    (folder / "gold.csv").write_text("word,category\nbat,animal\nbat,sport\n" + "".join(gold))
    uses = [
        f"bat,{words.index('bat')},{topic},{' '.join(words)} .\n"
        for topic, words in sentences(count=200, seed=1)
        if "bat" in words
    ]
    (folder / "uses.csv").write_text("word,position,sense,text\n" + "".join(uses))
    return folder / "text.txt", folder / "gold.csv", folder / "uses.csv"


def write_chinese(path):
    """Text with the Sinica corpus's tags, in which 花 is both "flower" and "to spend"."""
    lines = (
        "在/P21 " + " ".join(f"{word}/Nab" for word in words) + " 了/T 。/PERIODCATEGORY\n"
        for _, words in sentences(CHINESE, "花", 200)
    )
    path.write_text("".join(lines), "utf-8")
    return path
