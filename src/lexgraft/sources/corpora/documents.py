"""Reading a file that is one document: plain text, Markdown or HTML."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from w3lib.encoding import html_to_unicode

from lexgraft.core.errors import InputError
from lexgraft.sources.corpora.office import UnreadableDocumentError, pdf_prose, word_prose
from lexgraft.sources.corpora.records import MAX_RECORD_BYTES, Record, one_text
from lexgraft.sources.corpora.web_pages import TOO_DEEP, html_prose
from lexgraft.sources.listing import shown_name, unpacked
from lexgraft.sources.streams import Progress, opened, unwatched

_PAGED = {".pdf": pdf_prose, ".docx": word_prose}
_MARKDOWN_DEPTH = 100
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": _MARKDOWN_DEPTH}).enable("table")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(?!\n).*?\n(\1|\.\.\.) *(\n|\Z)", re.DOTALL)


def read_document(path: Path, root: Path, progress: Progress) -> Record:
    """The file's prose, a paragraph to a line, titled by its path below `root`."""
    name = unpacked(Path(shown_name(path, root)))
    if prose_of := _PAGED.get(name.suffix.lower()):
        return Record(name.with_suffix("").as_posix(), prose_of(_whole(path, progress), path))
    text = document_text(path, progress)
    match name.suffix.lower():
        case ".txt":
            prose = _unwrapped(text)
        case ".md" | ".markdown":
            prose = _markdown_prose(text, path)
        case _:
            prose = html_prose(text, path)
    return Record(name.with_suffix("").as_posix(), prose)


def document_text(path: Path, progress: Progress = unwatched) -> str:
    return "\n".join(text_as_saved(path, progress).splitlines())


def _whole(path: Path, progress: Progress) -> bytes:
    with opened(path, progress) as stream:
        content = stream.read(MAX_RECORD_BYTES + 1)
    if len(content) > MAX_RECORD_BYTES:
        raise UnreadableDocumentError(path, f"it is larger than {MAX_RECORD_BYTES // 10**6} MB")
    return content


def is_plain_text(path: Path) -> bool:
    return not is_html(path) and unpacked(path).suffix.lower() not in _PAGED


def is_html(path: Path) -> bool:
    return unpacked(path).suffix.lower().startswith(".htm")


def text_as_saved(path: Path, progress: Progress = unwatched) -> str:
    with opened(path, progress) as stream:
        content = stream.read(MAX_RECORD_BYTES + 1)
    if is_html(path) and len(content) <= MAX_RECORD_BYTES:
        content = html_to_unicode(None, content)[1].encode()
    return one_text(content, path)


def _unwrapped(text: str) -> str:
    """Where blank lines part the paragraphs, other line ends are spaces."""
    paragraphs = re.split(r"\n[ \t]*\n", text.strip())
    if len(paragraphs) == 1:
        return re.sub(r"\n(?=[a-z])", " ", text)
    return "\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)


def _markdown_prose(text: str, path: Path) -> str:
    paragraphs = []
    tokens = _MARKDOWN.parse(_FRONT_MATTER.sub("", text))
    for place, token in enumerate(tokens):
        if token.nesting > 0 and token.level + 1 >= _MARKDOWN_DEPTH:  # the parser drops the rest
            raise InputError(path, TOO_DEEP, token.map[0] + 1 if token.map else None)
        if token.type == "html_block":
            paragraphs.append(html_prose(token.content, path))
        elif token.type == "paragraph_open":
            paragraphs.append("".join(map(_words, tokens[place + 1].children or ())))
    return "\n".join(paragraphs)


def _words(token: Token) -> str:
    if token.type == "html_inline":
        return " " if token.content.lower().startswith("<br") else ""
    return " " if token.type.endswith("break") else "" if token.type == "image" else token.content
