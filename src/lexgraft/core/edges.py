"""Relation names, their inverses, and the id that an edge shares with its inverse."""

import polars as pl

from lexgraft.core.ids import escaped

RELATED = "related"  # a mined edge of no particular type
SYNONYM = "synonym"  # no edge: what a word is to another of its synset
UPWARD = ("hypernym", "instance_hypernym")
MAIN_LINKS = ("pertainym", "similar", "antonym", "also")  # of words that have no hypernyms

# Global WordNet names. An edge's id reads in the direction of the name on the left.
_FORWARD_TO_BACKWARD = {
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    "mero_part": "holo_part",
    "mero_member": "holo_member",
    "mero_substance": "holo_substance",
    "meronym": "holonym",
    "domain_topic": "has_domain_topic",
    "domain_region": "has_domain_region",
    "exemplifies": "is_exemplified_by",
    "entails": "is_entailed_by",
    "causes": "is_caused_by",
}
_BACKWARD_TO_FORWARD = {back: forth for forth, back in _FORWARD_TO_BACKWARD.items()}
SYMMETRIC = ("also", "antonym", "attribute", "derivation", "eq_synonym", "similar", RELATED)
INVERSE = _FORWARD_TO_BACKWARD | _BACKWARD_TO_FORWARD | {name: name for name in SYMMETRIC}


def _flipped() -> dict[str, pl.Expr]:
    return {
        "source": pl.col("target"),
        "target": pl.col("source"),
        "source_lemma": pl.col("target_lemma"),
        "target_lemma": pl.col("source_lemma"),
        "relation": pl.col("relation").replace(INVERSE),
        "pattern": pl.col("pattern").str.replace_many({"X": "Y", "Y": "X"}),
    }


def is_backward() -> pl.Expr:
    """Whether a row of the edges table reads against the direction of its id."""
    source, target, relation = pl.col("source"), pl.col("target"), pl.col("relation")
    lemmas_descend = (pl.col("source_lemma") > pl.col("target_lemma")).fill_null(False)
    descends = (source > target) | ((source == target) & lemmas_descend)
    return relation.is_in(list(_BACKWARD_TO_FORWARD)) | (relation.is_in(SYMMETRIC) & descends)


def _forward(edges: pl.DataFrame) -> pl.DataFrame:
    return edges.with_columns(
        pl.when(is_backward()).then(flipped).otherwise(pl.col(name)).alias(name)
        for name, flipped in _flipped().items()
    )


def identify(edges: pl.DataFrame) -> pl.DataFrame:
    """Fill the `id` of rows of the edges table. An id is safe as the path of an IRI.

    It is `02084071-n/hypernym/02083346-n` between synsets, and
    `01123148-a/good/antonym/01125429-a/bad` between senses.
    """
    forward = _forward(edges)
    parts = forward.with_columns(escaped(forward["source_lemma"]), escaped(forward["target_lemma"]))
    path = ["source", "source_lemma", "relation", "target", "target_lemma"]
    return edges.with_columns(
        parts.select(id=pl.concat_str(path, separator="/", ignore_nulls=True))
    )


def with_inverses(edges: pl.DataFrame) -> pl.DataFrame:
    """Rows of the edges table, identified, and each of them read backwards too."""
    invertible = edges.filter(pl.col("relation").is_in(list(INVERSE)))
    return identify(pl.concat([edges, invertible.with_columns(**_flipped())]))


def one_per_id(edges: pl.DataFrame) -> pl.DataFrame:
    """Each edge once, in the direction of its id."""
    return _forward(edges).unique("id", keep="first", maintain_order=True)
