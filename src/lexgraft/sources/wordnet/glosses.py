"""Splitting a WNDB gloss into its definition and its examples."""

import re

import polars as pl

_ASIDE = r"\([^()]*\)"
_MENTION = r'\b(?:as in|phrase|expression) "[^"]*"'
# A quotation in brackets, or one that the definition talks about, belongs to the definition.
_DEFINITION = re.compile(rf'(?:[^"(ape]+|{_ASIDE}|{_MENTION}|[^"])*+')
_LEAD_IN = re.compile(r"\b(?:as in )?e\.g\.$")
_BETWEEN_EXAMPLES = re.compile(r'" ?; ?"?|; ?"|(?<=\w)"(?=\w\w)')
_NOT_THE_EXAMPLE = re.compile(r"[-A-Z].*|or|\W*")  # a credit, or what joins two examples
_PUNCTUATION = " ;:,"
# Nearly all glosses are a definition and bare quotations, which can be split a column at a time.
_REGULAR = r'^(?:[^"()]|\([^"()]*\))*(?:[^" ;:,.()]|\([^"()]*\))(?:; "[^" ](?:[^"]*[^" ])?")*$'


def split_glosses(glosses: pl.Series) -> pl.DataFrame:
    """The `definition` and `examples` of each gloss, as `split_gloss` gives them."""
    gloss = pl.col("gloss")
    rows = glosses.str.strip_chars().to_frame("gloss").with_row_index()
    rows = rows.with_columns(regular=gloss.str.contains(_REGULAR))
    parts = gloss.str.splitn('; "', 2).struct
    regular = rows.filter("regular").select(
        "index",
        definition=parts[0],
        examples=parts[1].str.strip_suffix('"').str.split('"; "'),
    )
    others = [(index, *split_gloss(text)) for index, text, _ in rows.remove("regular").rows()]
    irregular = pl.DataFrame(others, regular.schema, orient="row")
    return pl.concat([regular, irregular]).sort("index").drop("index")


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition and the examples. Whom an example quotes is part of neither.

    >>> split_gloss('at rest; "the sea lay still; no wind blew" - a sailor')
    ('at rest', ['the sea lay still; no wind blew'])
    >>> split_gloss('a hurry (as in "make haste"); "in haste"; with all haste"')
    ('a hurry (as in "make haste")', ['in haste', 'with all haste'])
    """
    end = match.end() if (match := _DEFINITION.match(gloss)) else 0
    definition, rest = gloss[:end], gloss[end:]
    if rest == '"' and ";" in definition:  # the one example lacks its opening mark
        definition, _, rest = gloss.rpartition(";")
    definition = definition.rstrip(_PUNCTUATION)
    if rest:
        definition = _LEAD_IN.sub("", definition).rstrip(_PUNCTUATION)
    remarks: list[str] = []
    if rest.count('"') % 2:
        examples = [text.strip(' ";') for text in _BETWEEN_EXAMPLES.split(rest)]
    else:
        examples, remarks = _quotations(rest)
    return "; ".join([definition, *remarks]), [text for text in examples if text]


def _quotations(text: str) -> tuple[list[str], list[str]]:
    """The examples, and the remarks among them that go on with the definition."""
    pieces = text.split('"')
    examples, remarks = [], []
    for quotation, after in zip(pieces[1::2], pieces[2::2], strict=True):
        tail, _, remark = (part.strip(_PUNCTUATION) for part in after.partition(";"))
        goes_on = tail and not _NOT_THE_EXAMPLE.fullmatch(tail)  # "No," he said
        examples.append(f'"{quotation}" {tail}' if goes_on else quotation.strip())
        if remark and not _NOT_THE_EXAMPLE.fullmatch(remark):
            remarks.append(remark)
    return examples, remarks
