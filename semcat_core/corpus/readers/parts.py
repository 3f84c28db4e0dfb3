"""What a reader is told, and what it yields."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, field_validator

from semcat_core.corpus.builder import Token
from semcat_core.corpus.columns import Filter
from semcat_core.corpus.language.languages import LANGUAGES, language_code
from semcat_core.errors import InputError
from semcat_core.io.text import encoding_name

Format = Literal[
    "text",
    "table",
    "json",
    "parquet",
    "chat",
    "conllu",
    "tagged",
    "vertical",
    "bnc",
    "subtitles",
    "docx",
]


class ReadingOptions(BaseModel):
    """How files become a corpus. Whatever is None is found from the files."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    language: str | None = Field(
        None,
        title="Language",
        description="Decides the lemmas and the stop list. With und there are none.",
    )
    format: Format | None = Field(
        None, title="Format", description="Normally told from each file's name and first lines."
    )
    encoding: str | None = Field(
        None,
        title="Encoding",
        description="Such as UTF-8 or Windows-1250. Normally stated by the file, or detected.",
    )
    text_column: str | None = Field(
        None,
        title="Text column",
        description="In tables and JSON. Normally the one called text, sentence, content or such.",
    )
    wrapped: bool | None = Field(
        None,
        title="Line breaks",
        description="In hard-wrapped text a paragraph runs on from line to line.",
    )
    speakers: tuple[str, ...] | None = Field(
        None,
        min_length=1,
        title="Speakers",
        description="In CHAT transcripts. Normally everyone but the target child.",
    )
    by_age: bool = Field(
        True,
        title="Order transcripts by the child's age",
        description="Those without an age come last. Otherwise they go by file name.",
    )
    where: tuple[str, ...] = Field(
        (),
        title="Filters",
        description="Keep only the texts with these values in a column, as in child=Adam,Eve or "
        "age_months=12..36 or title=*/Brown/* or corpus!=Wells. Repeat it for more columns.",
        json_schema_extra={"repeated": True},
    )
    time_column: str | None = Field(
        None,
        title="Time column",
        description="The numeric column that dates each text, such as a year. Default: age_months.",
    )

    @field_validator("where", mode="before")
    @classmethod
    def _one_is_a_list(cls, where: Any) -> Any:
        return [where] if isinstance(where, str) else where

    @field_validator("where")
    @classmethod
    def _are_filters(cls, where: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(str(Filter.parse(text)) for text in where))

    @field_validator("language")
    @classmethod
    def _is_known(cls, language: str | None) -> str | None:
        if language is not None and language_code(language) not in LANGUAGES:
            raise ValueError(f"must be one of {', '.join(LANGUAGES)}")
        return language and language_code(language)

    @field_validator("encoding")
    @classmethod
    def _is_encoding(cls, encoding: str | None) -> str | None:
        return encoding_name(encoding.strip()) if encoding else None


class Source(NamedTuple):
    """The start of an article, a transcript or a file."""

    title: str
    metadata: Mapping[str, Any] | None = None


class Note(NamedTuple):
    """Something that was skipped or repaired. Notes with one cause are reported together."""

    cause: str
    place: str


class Unreadable(InputError):
    """A file in a format that is not read. Among several files it is skipped, with a note."""


class Encoding(NamedTuple):
    """The encoding that a file was read in."""

    name: str


class Language(NamedTuple):
    """The language that a file says it is in."""

    code: str
    place: str


NEW_PARAGRAPH = ""

Part = Source | Note | Encoding | Language | str | list[Token]
"""A string is a paragraph of raw text. A list is an analysed sentence of the last paragraph."""

Parts = Iterator[Part]
