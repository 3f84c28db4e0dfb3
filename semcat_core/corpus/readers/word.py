"""Microsoft Word documents."""

import io
import zipfile

from semcat_core.corpus.readers.parts import Parts, ReadingOptions, Source
from semcat_core.corpus.readers.plain import paragraphs
from semcat_core.errors import InputError
from semcat_core.io.text import MAX_WHOLE, File

# Word stores a text box twice, and keeps what tracked changes have moved or deleted.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom)]/w:r | ./w:sdt/w:sdtContent/w:r"


def read(file: File, options: ReadingOptions) -> Parts:
    """The paragraphs of the body, its tables and its text boxes, with tracked changes accepted."""
    import docx

    with file.open() as binary:
        stored = io.BytesIO(binary.read(MAX_WHOLE + 1))
    file.check_whole(len(stored.getbuffer()))
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(stored).infolist())
        file.check_expansion(unpacked)
        file.check_whole(unpacked)
        body = docx.Document(stored).element.body
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{file.name}: is damaged, or is not a Word document") from error
    yield Source(file.stem)
    texts = ("".join(run.text for run in each.xpath(_RUNS)) for each in body.xpath(_PARAGRAPHS))
    yield from paragraphs((" ".join(text.split("\n")) for text in texts), options.wrapped)
