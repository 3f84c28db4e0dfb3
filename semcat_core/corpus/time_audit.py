"""How much text a dated corpus has at each time, and which of its dates to doubt."""

import numpy as np
import pandas as pd

from semcat_core.corpus import columns
from semcat_core.corpus.clock import AGE, OLDEST_CHILD, text_times, time_column, time_text
from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.errors import excerpt

DATED, UNDATED, IMPLAUSIBLE = "dated", "undated", "implausible"


def text_table(spec: DataSpec, dataset: Dataset) -> pd.DataFrame | None:
    """A row for each text of a dated corpus: title, time, words, documents and status."""
    corpus, documents = dataset.corpus, dataset.documents
    name = time_column(corpus, spec.reading.time_column) if corpus else None
    if not (corpus and name and documents.time_column):
        return None
    times = text_times(corpus, name)
    is_implausible = (documents.time_column == AGE) & ((times < 0) | (times > OLDEST_CHILD))
    sources = corpus.sources_of(documents.origins)
    return pd.DataFrame(
        {
            "title": corpus.titles,
            "time": times,
            "words": _words(corpus),
            "documents": np.bincount(sources, minlength=len(times)),
            "status": np.select([np.isnan(times), is_implausible], [UNDATED, IMPLAUSIBLE], DATED),
        }
    )


def time_readings(spec: DataSpec, dataset: Dataset) -> list[str]:
    """What the filters kept, and the times that the texts cover."""
    lines, corpus = [], dataset.corpus
    if corpus and spec.reading.where:
        count = len(corpus.titles)
        texts = "1 text passes" if count == 1 else f"{count:,} texts pass"
        lines.append(f"{texts} {' and '.join(spec.reading.where)}.")
    if (times := dataset.documents.times) is not None:
        first, middle, last = (
            time_text(dataset.documents.time_column, time)
            for time in np.nanpercentile(times, [0, 50, 100], method="lower")
        )
        lines.append(f"The documents date from {first} to {last}, half of them up to {middle}.")
    return lines


def time_warnings(spec: DataSpec, dataset: Dataset) -> list[str]:
    """What would mislead a study of development."""
    corpus, column = dataset.corpus, dataset.documents.time_column
    found = _unread_times(corpus, spec.reading.time_column or AGE) if corpus else []
    if (texts := text_table(spec, dataset)) is None:
        return found
    if len(undated := texts[texts["status"] == UNDATED]):
        share = undated["documents"].sum() / len(dataset.documents)
        found.append(
            f"Undated texts: {len(undated):,}, with {share:.0%} of the documents. They get no "
            "time, and in chronological order they come last."
        )
    if len(odd := texts[texts["status"] == IMPLAUSIBLE]):
        title, time = odd.loc[odd["time"].abs().idxmax(), ["title", "time"]]
        found.append(
            f"Texts whose age is no child's: {len(odd):,}, such as {excerpt(title)} at "
            f"{time_text(column, time)}. The filter {AGE}=0..{OLDEST_CHILD} leaves them out."
        )
    if (cap := spec.windows.max_per_target) and dataset.audit:
        capped = sum(count > cap for count in dataset.audit.mentions.values())
        if capped:
            found.append(
                f"The cap makes {capped:,} targets equally frequent, so that the commonest words "
                "are seldom heard early on. Thinning keeps their frequencies."
            )
    return found


def _unread_times(corpus: Corpus, name: str) -> list[str]:
    if not columns.column_name(corpus, name):
        return []
    cells = zip(columns.column(corpus, name), text_times(corpus, name), strict=True)
    unread = [cell for cell, time in cells if cell is not None and np.isnan(time)]
    if not unread:
        return []
    example = excerpt(str(unread[0]))
    return [f"Texts whose {name} is no number count as undated: {len(unread):,}, as in {example}."]


def _words(corpus: Corpus) -> np.ndarray:
    """(texts,) the number of words in each."""
    is_word, counts = corpus.type_lemmas != NOT_A_WORD, np.zeros(len(corpus.titles), np.int64)
    for start, stop in corpus.blocks():
        before = np.append(0, np.cumsum(is_word[corpus.tokens[start:stop]]))
        counts += np.diff(before[corpus.source_starts.clip(start, stop) - start])
    return counts
