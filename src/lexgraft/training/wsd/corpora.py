"""Reading sense-tagged and POS-tagged corpora: SemCor, the all-words tests, and CoNLL-2000."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl
from lxml import etree

from lexgraft.core.errors import InputError
from lexgraft.core.spelling import as_word
from lexgraft.sources.corpora.records import numbered_lines
from lexgraft.sources.streams import opened, unwatched

_USES: dict[str, Any] = {
    **dict.fromkeys(("document", "word", "text", "pos", "written"), pl.String),
    **{"start": pl.Int64, "is_name": pl.Boolean, "keys": pl.List(pl.String)},
}
_QUOTES = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "-LCB-": "(", "-RCB-": ")"}
_CLOSES = re.compile(r"[,.;:?!)%]|''$|n't$|'(?:s|re|ve|ll|d|m)?$")
_OPENS = ("``", "`", "(", "$")
_PENN_TAGS = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS NP NPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "ADP": "IN",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "NUM": "CD",
    "PART": "POS RP TO",
    "PRON": "EX PRP PRP$ WP WP$",
    "X": "FW LS SYM UH",
}
_TAG_OF = {penn: tag for tag, listed in _PENN_TAGS.items() for penn in listed.split()}


def universal_tag(penn: str) -> str | None:
    """
    >>> universal_tag("NNS"), universal_tag(","), universal_tag("NN|VB")
    ('NOUN', 'PUNCT', None)
    """
    return _TAG_OF.get(penn, None if penn[:1].isalpha() else "PUNCT")


def as_written(words: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """A corpus's tokens as running text, with the start and end of each.

    >>> as_written(["``", "Do", "n't", "give up", "!", "''"])[0]
    '"Don\\'t give up!"'
    """
    text, spans = "", []
    for before, word in zip(["(", *words], words, strict=False):
        text += "" if before in _OPENS or _CLOSES.match(word) else " "
        spans.append((len(text), len(text := text + _QUOTES.get(word, word))))
    return text, spans


def sense_tagged(path: Path) -> Iterator[dict[str, Any]]:
    """Each sentence's `id`, `tokens` and `targets`. docs/wsd.md has the format."""
    with opened(path, unwatched) as stream:
        for number, line in numbered_lines(stream, path):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
                texts = [record["id"], *record["tokens"]]
                for one in record["targets"]:
                    texts += [
                        record["tokens"][one["token"]],
                        one["lemma"],
                        one["pos"],
                        *one["keys"],
                    ]
                "".join(texts)
            except (ValueError, LookupError, TypeError, RecursionError):
                cause = "a line needs id, tokens, and targets with token, lemma, pos and keys"
                raise InputError(path, cause, number) from None
            yield record


def document_of(record: dict[str, Any]) -> str:
    return str(record["id"]).rpartition(".")[0]


def tagged_uses(path: Path) -> pl.DataFrame:
    """A row to each target, with its sentence as a user would write it."""
    rows = []
    for record in sense_tagged(path):
        text, spans = as_written(record["tokens"])
        for one in record["targets"]:
            start, end = spans[one["token"]]
            use = document_of(record), as_word(one["lemma"]), text, one["pos"], text[start:end]
            rows.append((*use, start, bool(one.get("name")), one["keys"]))
    return pl.DataFrame(rows, _USES, orient="row")


def semcor_tags(folder: Path) -> dict[str, list[str]]:
    """The Penn tags of each sentence in NLTK's copy of SemCor, by the sentence's id."""
    return {
        f"{path.parents[1].name}.{path.stem}.s{sentence.get('snum')}": [
            word.get("pos", ".") for word in sentence
        ]
        for path in sorted(folder.glob("*/tagfiles/*.xml"))
        for sentence in etree.parse(path).iter("s")
    }


def conll_sentences(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """The words and the Penn tags of each sentence."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [line.split() for line in block.splitlines()]
        yield [row[0] for row in rows], [row[1] for row in rows]
