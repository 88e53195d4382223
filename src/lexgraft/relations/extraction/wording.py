"""A mention's cue as a pattern that reads as English."""

import polars as pl

from lexgraft.relations.extraction.cues import FIELD, KIND, LISTED, RELATIVE

_AS_VERBS = {  # the words that open a link, and what X then does
    **{f"{verb}{end}": f"{verb}s" for verb in ("consist", "contain") for end in ("", "s", "ing")},
    **dict.fromkeys(("belong", "belongs", "belonging"), "belongs"),
    **dict.fromkeys(("comprises", "comprising"), "comprises"),
    **dict.fromkeys(("lies", "lying"), "lies"),
    **dict.fromkeys(("occurs", "occurring"), "occurs"),
    **dict.fromkeys(("has", "having", "with"), "has"),
}


def stated_pattern() -> pl.Expr:
    """X is the synset described, and Y the one mentioned.

    >>> mentions = {"wording": ["consisting of", "in", "of"], "governor": ["kit", "one", "tongues"]}
    >>> mentions |= {"cue": "in", "depth": 0, "sentence": ""}
    >>> pl.DataFrame(mentions).select(stated_pattern()).to_series().to_list()
    ['X consists of Y', 'X is in Y', 'X is one of the tongues of Y']
    """
    cue, wording, governor = pl.col("cue"), pl.col("wording"), pl.col("governor")
    link = wording.str.replace(RELATIVE, "")
    verb = link.str.extract(r"^(\w+)").replace_strict(_AS_VERBS, default=None)
    # In "100 cents equal 1 dollar in Fiji" the noun before the link is not what X is.
    after_its_kind = (
        (pl.col("depth") == 0)
        & ~governor.is_in(["", "one"])
        & ~pl.col("sentence").str.contains("^[0-9]")
    )
    article = (
        pl.when(governor.str.contains("[^sui]s$"))
        .then(pl.lit("one of the"))
        .when(governor.str.contains("^[aeio]"))
        .then(pl.lit("an"))
        .otherwise(pl.lit("a"))
    )
    return (
        pl.when(cue == KIND)
        .then(pl.lit("X is a Y"))
        .when(cue == FIELD)
        .then(pl.lit("in Y, X"))
        .when(wording == "such as")
        .then(pl.lit("Y such as X"))
        .when(cue == LISTED)
        .then(pl.lit("X and other Y"))
        .when(verb.is_not_null())
        .then(pl.format("X {}{} Y", verb, link.str.replace(r"^\w+", "")))
        .when(link.is_in(["in", "of"]) & after_its_kind)
        .then(pl.format("X is {} {} {} Y", article, governor, link))
        .otherwise(pl.format("X is {} Y", link))
    )
