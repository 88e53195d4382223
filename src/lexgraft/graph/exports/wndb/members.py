"""Each synset's words as the files spell them, with their sense keys."""

import polars as pl

from lexgraft.core.edges import UPWARD
from lexgraft.core.schemas import FORMS, IS_ADDED, WORD_CLASS, Origin
from lexgraft.core.tables import Tables
from lexgraft.graph.exports.wndb.morphology import Entry, Exceptions, as_entry, as_spelling
from lexgraft.graph.views.content import Content
from lexgraft.sources.wordnet.wndb_senses import with_keys


def members_of(
    content: Content,
    synsets: pl.DataFrame,
    stated: pl.DataFrame,
    exceptions: Exceptions,
    tables: Tables,
) -> pl.DataFrame:
    """A row to each word of the `synsets`. `stated` has those of the wordnet's own files.

    The `exceptions` gain the forms that a reader needs to find them.
    """
    wordless = content.synsets.join(content.senses, left_on="id", right_on="synset", how="anti")
    stand_ins = wordless.select("origin", synset="id", lemma="id", word="id")
    members = (
        pl.concat([content.senses.drop("pos"), stand_ins], how="diagonal")
        .join(synsets.select("pos", "lexfile", synset="id"), "synset", maintain_order="left")
        .join(stated, ["synset", "lemma"], "left", maintain_order="left")
        .with_columns(pl.col("spelling").fill_null(as_spelling(pl.col("lemma"))), part=WORD_CLASS)
        .with_columns(entry=pl.col("spelling").str.to_lowercase())
    )
    has_own_lists, old = bool(exceptions.lists), _entries(members.filter(~IS_ADDED))
    if not has_own_lists:
        exceptions.add(_forms(tables, members.filter(~IS_ADDED)), old)
    members = _without_shadows(members, content, exceptions, old)
    new = members.filter(IS_ADDED)
    renamed = new.select("was", "part", "entry").drop_nulls().iter_rows()
    exceptions.add([*renamed, *_forms(tables, new)], old | _entries(new))
    members = members.with_columns(position=pl.int_range(1, pl.len() + 1).over("synset"))
    return with_keys(_with_lex_ids(members), content.directions)


def _entries(members: pl.DataFrame) -> set[Entry]:
    return set(members.select("entry", "part").iter_rows())


def _forms(tables: Tables, members: pl.DataFrame) -> list[tuple[str, str, str]]:
    """Each inflected form, with its part of speech and its word."""
    words = members.select("word", "entry", pos="part").unique()
    forms = tables.read(FORMS).join(words, ["word", "pos"]).filter(pl.col("form") != pl.col("word"))
    return forms.select(as_entry(pl.col("form")), "pos", "entry").sort(pl.all()).rows()


def _without_shadows(
    members: pl.DataFrame, content: Content, exceptions: Exceptions, old: set[Entry]
) -> pl.DataFrame:
    """A reader would no longer take *cars* for a plural, once the film had an entry of that name.

    So the film is `Cars_movie`, after its hypernym, and has the name that it `was` for a form.
    """
    fresh = _entries(members.filter(IS_ADDED)) - old
    shadows = [f"{form} {pos}" for form, pos in fresh if exceptions.words_of(form, pos, old)]
    is_shadow = pl.concat_str("entry", "part", separator=" ").is_in(shadows)
    parents = (
        content.edges.filter(pl.col("relation").is_in(UPWARD), pl.col("origin") != Origin.MINED)
        .join(content.synsets.select(target="id", kind="label"), "target", maintain_order="left")
        .unique("source", keep="first")
        .select("kind", synset="source")
    )
    qualified = pl.col("spelling") + "_" + as_spelling(pl.col("kind").fill_null("new"))
    return (
        members.join(parents, "synset", "left", maintain_order="left")
        .with_columns(
            spelling=pl.when(is_shadow).then(qualified).otherwise("spelling"),
            was=pl.when(is_shadow).then("entry"),
        )
        .with_columns(entry=pl.col("spelling").str.to_lowercase())
    )


def _with_lex_ids(members: pl.DataFrame) -> pl.DataFrame:
    """A sense keeps the number in its key. A new one takes the next that is free in its file."""
    in_key = pl.col("key").str.extract(r"%[1-5]:[0-9]+:([0-9]+):").cast(pl.Int64)
    members = members.with_columns(pl.col("lex_id").fill_null(in_key))
    lex_id, alike = pl.col("lex_id"), ("entry", "part", "lexfile")
    is_another = (lex_id.is_null() & pl.struct("entry", "synset").is_first_distinct()).alias(
        "is_another"
    )
    free = lex_id.max().over(alike).fill_null(-1) + pl.col("is_another").cum_sum().over(
        alike, order_by="rank"
    )
    return members.with_columns(is_another).with_columns(lex_id.fill_null(free))
