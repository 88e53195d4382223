"""The sentences of definitions and leads, and which of them say what their synset is."""

import polars as pl

from lexgraft.core.schemas import IS_ADDED, LINKS, SENSES, SYNSETS, Origin
from lexgraft.core.tables import Tables
from lexgraft.evidence.glosses import gloss_title

_LEAD_CHARACTERS = 600  # a lead drifts from what its subject is to what happened to it
_BRACKETS = r"\s*[(\[][^()\[\]]*[)\]]"
_SENTENCE_END = r"""([\p{Ll}0-9)"”]{2}[.!?]["”]?(?:\[\w+\])*)\s+(["“]?\p{Lu})"""
_FIELD = r"^(?:In (?<field>[^,]{2,50}), )?"
_DEFINITION = _FIELD + r"(?<subject>.{1,160}?),? (?:is|are|was|were|refers to) (?<body>.+)"
_ENTRY = r"^(?<subject>[^,]{1,80}), (?<body>.+)"  # of a disambiguation page
_GLOSS = r"^(?:\((?<field>[^()]{2,50})\) )?(?<body>.*)"
_OTHER_NAMES = r"(?:,| or | also | \w+ known as ).*"
_PRONOUNS = ("it", "he", "she", "they")
_COLUMNS = ("source", "page", "sentence", "order", "defining", "field", "body", "in_lead", "match")


def clauses(tables: Tables) -> pl.DataFrame:
    """Each `sentence` that describes a noun synset, the `source`, with its `page` and `order`.

    Where a sentence is `defining`, its `body` is what follows "X is", and it may have a `field`.
    `match` is the chance that the page is about the synset.
    """
    senses = tables.read(SENSES)
    worded = senses.filter(pos="n")["synset"].implode()  # WN-LMF allows a synset with no words
    synsets = tables.read(SYNSETS).filter(pl.col("id").is_in(worded), pos="n")
    synsets = synsets.rename({"id": "source"})
    articles = tables.read(LINKS).drop("source").rename({"synset": "source"})
    articles = articles.join(synsets, "source", "semi", maintain_order="left")
    # A new synset's definition was cut from its lead.
    own = (pl.col("origin") != Origin.WIKIPEDIA) & pl.col("definition").is_not_null()
    both = [_of_glosses(synsets.filter(own)), _of_leads(articles, senses)]
    return pl.concat(part.select(_COLUMNS) for part in both).drop_nulls("body")


def _of_glosses(synsets: pl.DataFrame) -> pl.DataFrame:
    parts = pl.col("definition").str.extract_groups(_GLOSS)
    return (
        synsets.select("source", "origin", parts.struct.unnest(), sentence="definition")
        .with_columns(pl.col("body").str.replace_all(_BRACKETS, "").str.split("; "))
        .with_columns(order=pl.int_ranges(pl.col("body").list.len()))
        .explode("body", "order")
        .with_columns(
            field=pl.when(order=0).then("field"),
            page=gloss_title(pl.col("source")),
            defining=True,
            in_lead=IS_ADDED,  # it is all the lead that a new synset without an article has
            match=1.0,
        )
    )


def _of_leads(articles: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    names = senses.group_by(source="synset").agg(names="word")
    lead = pl.col("description").str.head(_LEAD_CHARACTERS).str.replace_all(r"[^\S\n]+", " ")
    plain = pl.col("sentence").str.replace_all(_BRACKETS, "").str.replace_all(_BRACKETS, "")
    rows = (
        articles.drop_nulls("description")
        .join(names, "source", maintain_order="left")
        .select(
            "source",
            "names",
            page="title",
            match=pl.col("confidence").fill_null(1),
            sentence=lead.str.replace_all(_SENTENCE_END, "$1\n$2").str.split("\n"),
        )
        .with_columns(order=pl.int_ranges(pl.col("sentence").list.len()))
        .explode("sentence", "order")
        .with_columns(plain=plain)
        .with_columns(pl.col("plain").str.extract_groups(_DEFINITION).struct.unnest())
    )
    is_entry = (pl.col("order") == 0) & ~pl.col("sentence").str.contains(r"\.$| (?:is|was|are) ")
    entry = pl.col("plain").str.extract_groups(_ENTRY).struct
    rows = rows.with_columns(
        pl.when(is_entry).then(entry[part]).otherwise(part).alias(part)
        for part in ("subject", "body")
    )
    defining = _is_own_subject().fill_null(False)
    return rows.with_columns(
        defining=defining,
        field=pl.when(defining).then("field"),
        body=pl.when(defining).then("body").otherwise("plain"),
        in_lead=True,
    )


def _is_own_subject() -> pl.Expr:
    """Whether a sentence's subject is the synset: "Swine flu", but not "The swine flu virus"."""
    written = pl.col("subject").str.replace(_OTHER_NAMES, "").str.replace(r"^(?i:an?|the) ", "")
    subject = written.str.to_lowercase().str.strip_chars('"“” ')
    title = pl.col("page").str.replace(r" \(.*|,.*", "").str.to_lowercase()
    names = pl.col("names").list.concat(title)
    spelt_alike = pl.any_horizontal(
        names.list.contains(subject.str.strip_suffix(ending)) for ending in ("", "s", "es")
    )
    full_name = written.str.contains(r"^\p{Lu}\S*(?: (?:\p{Lu}\S*|de|van|von|la))+$") & (
        subject.str.contains(title.str.extract(r"(\S+)$"), literal=True)
    )
    first = pl.col("order") == 0
    return spelt_alike | (first & full_name) | (~first & subject.is_in(_PRONOUNS))
