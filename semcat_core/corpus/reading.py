"""Read a corpus from a file or a folder, through a cache keyed by its content."""

import hashlib
import json
import lzma
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from semcat_core.corpus.builder import CorpusBuilder
from semcat_core.corpus.corpus import Corpus
from semcat_core.progress import Progress, silent
from semcat_core.storage import SAMPLES, cache_dir


class ReadingOptions(BaseModel):
    """How files become a corpus."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    language: str = "en"


def read_corpus(
    path: Path | str | None = None,
    options: ReadingOptions | None = None,
    progress: Progress = silent,
) -> Corpus:
    """The corpus in a file or folder, or the bundled sample."""
    if path is None:
        return Corpus.load(SAMPLES / "corpus.npz")
    path, options = Path(path), options or ReadingOptions()
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    digest = hashlib.sha256(options.model_dump_json().encode())
    for file in files:
        digest.update(file.read_bytes())
    cached = cache_dir() / "corpora" / f"{digest.hexdigest()}.npz"
    if cached.exists():
        return Corpus.load(cached)
    builder = CorpusBuilder(options.language)
    for number, file in enumerate(files):
        progress(number / len(files), f"Reading {file.name}")
        with (lzma.open if file.suffix == ".xz" else open)(file, "rt", encoding="utf-8") as lines:
            for line in lines:
                record = json.loads(line) if ".jsonl" in file.suffixes else {"text": line}
                text = record.pop("text")
                builder.start_source(record.pop("title", file.stem), record)
                for paragraph in text.splitlines():
                    builder.add_text(paragraph)
    corpus = builder.build()
    corpus.save(cached)
    return corpus
