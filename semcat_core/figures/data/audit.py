"""What became of a corpus and its targets, before anything is learned."""

import unicodedata

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from rapidfuzz import process
from rapidfuzz.distance import OSA

from semcat_core.corpus.audit import mention_table
from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.windows import Audit, TokenStatus, WindowOptions, commonest_lemmas
from semcat_core.figures import export, markup, theme

_EXAMPLES = 6
_SEARCHED_TYPES = 100_000  # the most frequent, among which near spellings are looked for
_MOST_SEARCHES = 300


def token_stages(audit: Audit) -> pd.DataFrame:
    """Where the tokens went. The rows after the first add up to it."""
    corpus, total = audit.corpus, len(audit.corpus.tokens)

    def stage(name: str, status: TokenStatus, why: str) -> tuple[str, int, str, str]:
        counts = audit.outside * (audit.statuses == status)
        if status == TokenStatus.NOT_A_WORD:
            commonest = np.argsort(-counts, kind="stable")[:_EXAMPLES]
            examples = "  ".join(corpus.forms[number] for number in commonest if counts[number])
        else:
            examples = ", ".join(commonest_lemmas(corpus, counts, _EXAMPLES))
        return name, int(counts.sum()), why, examples

    targets = sorted(filter(audit.mentions.get, audit.mentions), key=lambda w: -audit.mentions[w])
    rows = [
        ("Read", total, "Every word, number and mark", ""),
        stage("Dropped: not words", TokenStatus.NOT_A_WORD, "Punctuation and numbers"),
        stage(
            "Dropped: stop words",
            TokenStatus.STOP_WORD,
            "The word or its lemma is in the stop list",
        ),
        stage(
            "Dropped: rare words", TokenStatus.RARE, f"The lemma occurs under {audit.floor:,} times"
        ),
        stage("Kept: other words", TokenStatus.KEPT, "They can be context"),
        (
            "Kept: targets",
            total - int(audit.outside.sum()),
            "A target is never dropped",
            ", ".join(targets[:_EXAMPLES]),
        ),
    ]
    table = pd.DataFrame(rows, columns=["Stage", "Tokens", "Why", "Most frequent"])
    table.insert(2, "%", 100 * table["Tokens"] / total)
    return table


def mention_stages(audit: Audit, options: WindowOptions) -> pd.DataFrame:
    """How the listed targets and their mentions became documents."""
    counts = np.array(list(audit.mentions.values()))
    enough = counts[counts >= options.min_mentions]
    few = counts[(counts > 0) & (counts < options.min_mentions)]
    rows = [
        ("Listed", len(counts), counts.sum()),
        ("Never found", (counts == 0).sum(), 0),
        (f"Left out: fewer than {options.min_mentions:,} mentions", len(few), few.sum()),
    ]
    kept = enough
    if cap := options.max_per_target:
        kept = np.minimum(enough, cap)
        rows.append(
            (f"Over the cap of {cap:,} a target", (enough > cap).sum(), (enough - kept).sum())
        )
    rows.append(("Documents", len(kept), kept.sum()))
    return pd.DataFrame(rows, columns=["Stage", "Targets", "Mentions"])


def left_out(audit: Audit) -> pd.DataFrame:
    """The targets with too few mentions, and what the corpus has that is spelled nearly so."""
    words = sorted(audit.left_out, key=lambda word: (audit.mentions[word], word))
    near = near_spellings(audit.corpus, words[:_MOST_SEARCHES])
    shown = {word: ", ".join(f"{form} ({n:,})" for form, n in near[word]) for word in near}
    rows = [(word, audit.mentions[word], shown.get(word, "not searched")) for word in words]
    return pd.DataFrame(rows, columns=["Target", "Mentions", "Near spellings, with their counts"])


def near_spellings(corpus: Corpus, words: list[str]) -> dict[str, list[tuple[str, int]]]:
    """For each word, up to three of the corpus's within an edit or two, whatever their accents."""
    counts: dict[str, int] = {}
    word_counts = corpus.type_counts * (corpus.type_lemmas != NOT_A_WORD)
    for number in np.argsort(-word_counts, kind="stable")[: _SEARCHED_TYPES if words else 0]:
        if word_counts[number]:
            form = corpus.forms[number].lower()
            counts[form] = counts.get(form, 0) + int(word_counts[number])
    forms, bare = list(counts), list(map(_unaccented, counts))
    found = {}
    for word in words:
        reach = (len(word) > 1) + (len(word) > 6)
        matches = process.extract(
            _unaccented(word), bare, scorer=OSA.distance, score_cutoff=reach, limit=4
        )
        others = [forms[number] for _, _, number in matches if forms[number] != word]
        found[word] = [(form, counts[form]) for form in others[:3]]
    return found


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def mentions(dataset: Dataset, *, linked: bool) -> pd.DataFrame:
    """Each target's mentions, documents, matched forms and gold categories."""
    table = mention_table(dataset).query("documents > 0")
    if linked:
        table = table.assign(target=list(map(markup.word, table["target"])))
    return table.rename(columns=lambda name: name.replace("_", " ").capitalize())


def mentions_chart(table: pd.DataFrame) -> go.Figure:
    """The table of ``mentions``, by rank."""
    ranks, words = np.arange(1, len(table) + 1), [theme.literal(word) for word in table["Target"]]
    capped = not table["Mentions"].equals(table["Documents"])
    traces = [
        go.Scatter(
            x=ranks,
            y=table[name],
            text=words,
            name=name,
            mode="markers",
            marker={"size": 6, "color": colour, "symbol": symbol},
            hovertemplate="%{text}: %{y:,}<extra></extra>",
        )
        for name, colour, symbol in zip(
            ["Mentions", "Documents"] if capped else ["Mentions"],
            theme.PALETTE,
            theme.SYMBOLS,
            strict=False,
        )
    ]
    axes = {"x": "Targets, the most frequent first", "y": "Mentions (log scale)"}
    figure = theme.figure(
        *traces, **axes, height=300, yaxis_type="log", yaxis_minorloglabels="complete"
    )
    figure.update_yaxes(dtick="D2").update_xaxes(dtick=1 if len(table) < 12 else None)
    return export.with_table(figure, table.assign(Rank=ranks))


def gold_categories(dataset: Dataset, *, linked: bool) -> pd.DataFrame:
    """The gold standard as it was read: each category's words, with and without documents."""
    members: dict[str, list[str]] = {}
    for word, categories in sorted(dataset.gold.categories.items()) if dataset.gold else ():
        for category in categories:
            members.setdefault(category, []).append(word)
    met, rows = dataset.documents.target_numbers, []
    for category, words in sorted(members.items()):
        found = [word for word in words if word in met]
        shown = markup.words(found) if linked else ", ".join(found)
        rows.append((category, len(found), shown, ", ".join(w for w in words if w not in met)))
    return pd.DataFrame(rows, columns=["Category", "Targets", "Words", "Without documents"])
