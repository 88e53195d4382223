"""From selected mentions to candidate edges: one to a pair, with all that speaks for it."""

import polars as pl

from lexgraft.relations.stated.cues import FIELD, KIND, LISTED
from lexgraft.relations.stated.selector import RATES
from lexgraft.relations.ties import Ties

TYPES = (
    *("hypernym", "instance_hypernym", "holo_part", "mero_part", "holo_member", "mero_member"),
    *("mero_substance", "holo_substance", "domain_topic", "domain_region"),
)

_SHOWN = 3
_SURE_OF_SENSE = 0.6


def typed_candidates(selected: pl.DataFrame, ties: Ties) -> pl.DataFrame:
    """The best mention of each pair that the graph lacks, with its `pattern` and `snippets`."""
    instances = ties.instances()
    is_kind = pl.col("relation") == "hypernym"
    rows = selected.filter(
        ~pl.col("known"),
        pl.col("sure") >= _SURE_OF_SENSE,
        pl.col("target_lexfile") != "noun.Tops",  # true of almost anything
        ~(is_kind & pl.col("target").is_in(instances)),
    ).with_columns(
        relation=pl.when(is_kind & pl.col("source").is_in(instances))
        .then(pl.lit("instance_hypernym"))
        .otherwise("relation"),
        listed=pl.col("cue") == LISTED,
    )
    edge = ("source", "relation", "target")
    rows = (
        rows.sort("listed", -pl.col("margin"), maintain_order=True)
        .unique([*edge, "page"], keep="first", maintain_order=True)
        .unique([*edge, "sentence"], keep="first", maintain_order=True)
    )
    snippets = pl.struct("page", text="sentence").head(_SHOWN)
    pairs = rows.group_by(edge, maintain_order=True).agg(
        pl.all().first(), pages=pl.len(), snippets=snippets
    )
    pairs = pairs.filter(~pl.col("listed") | (pl.col("pages") > 1))  # a lone list is often misread
    return pairs.hstack(ties.kinship(pairs)).with_columns(pattern=_pattern())


def typed_signs(candidates: pl.DataFrame) -> pl.DataFrame:
    """What the confidence of a typed edge is reckoned from."""
    relation, cue = pl.col("relation"), pl.col("cue")
    of_a_class, of_an_instance = relation == "hypernym", relation == "instance_hypernym"
    is_kind, is_whole = of_a_class | of_an_instance, relation == "holo_part"
    same_file = pl.col("source_lexfile") == pl.col("target_lexfile")
    names = pl.col("source_named") & pl.col("target_named")
    sure = pl.col("sure").clip(0, 0.995)
    return candidates.select(
        *((relation == name).alias(name) for name in TYPES),
        *("margin", "closeness", "listed", "alternative", "in_a_list", "later", "in_lead", *RATES),
        pl.col("depth").clip(0, 2),
        sure=(sure / (1 - sure)).log(),
        usage=pl.col("usage").sqrt(),
        pages=pl.col("pages").log(),
        match=pl.col("match").fill_null(1),
        loose_cue=cue.is_in(["of", "with"]),
        plain_cue=cue.is_in(["made of", "member of", "used to make", FIELD]),
        part_then_of=pl.col("then_of") & ~is_kind,
        kind_then_of=pl.col("then_of") & is_kind,
        kind_same_file=same_file & is_kind,
        part_same_file=same_file & ~is_kind,
        kind_kinship=pl.col("kinship").clip(0, 1) * is_kind,
        kind_under_parent=pl.col("under_parent") & is_kind,
        kind_generality=pl.col("generality") * is_kind,
        part_generality=pl.col("generality") * ~is_kind,
        kind_plural=pl.col("plural") & is_kind & (cue == KIND),
        named_class=pl.col("source_named") & of_a_class,
        person=(pl.col("source_lexfile") == "noun.person") & of_an_instance,
        concrete=pl.col("target_lexfile").is_in(_CONCRETE),
        whole_named=names & is_whole,
        whole_nested=pl.col("same_whole") & is_whole,
        kind_usage=pl.col("usage").sqrt() * is_kind,
        kind_closeness=pl.col("closeness") * is_kind,
        kind_word_rate=pl.col("word_rate") * is_kind,
        kind_of_group=pl.col("has_members") & is_kind,
        kind_has_kinds=pl.col("has_kinds") & is_kind,
        kind_of_dish=is_kind & (pl.col("source_lexfile") == "noun.food") & (pl.col("follower").str.contains("with|in|and")),
        class_same_file=same_file & of_a_class,
        class_in_a_list=pl.col("in_a_list") & of_a_class,
        class_then_of=pl.col("then_of") & of_a_class,
        class_abstract=of_a_class & ~pl.col("target_lexfile").is_in(_CONCRETE),
        topic_known=(relation == "domain_topic") * pl.col("topic_of").log1p(),
        topic_like=(relation == "domain_topic") * pl.col("is_topic").log1p(),
        domain_again=relation.str.starts_with("domain") & pl.col("has_domain") & ~pl.col("in_lead"),
        region_field=(relation == "domain_region") & (cue == FIELD),
        is_stuff=((relation == "holo_substance") & pl.col("source_lexfile").is_in(_STUFF))
        | ((relation == "mero_substance") & pl.col("target_lexfile").is_in(_STUFF)),
        member_person=((relation == "holo_member") & (pl.col("source_lexfile") == "noun.person") & (pl.col("target_lexfile") == "noun.group"))
        | ((relation == "mero_member") & (pl.col("target_lexfile") == "noun.person") & (pl.col("source_lexfile") == "noun.group")),
        whole_place=is_whole & (pl.col("source_lexfile") == "noun.location"),
        from_new=pl.col("source_new"),
        to_new=pl.col("target_new"),
    )


_STUFF = ["noun.food", "noun.substance"]
_CONCRETE = [f"noun.{name}" for name in ("animal", "plant", "food", "substance", "body", "person")]


def _pattern() -> pl.Expr:
    cue, wording, governor = pl.col("cue"), pl.col("wording"), pl.col("governor")
    link = wording.str.replace(r"^(?:, )?(?:(?:that|which|and) )?(?:(?:is|are|was|were) )?", "")
    is_verb = link.str.contains(r"^(?:has|lies|occurs|\w+(?:ts|ns|gs|es))\b")
    return (
        pl.when(cue == KIND)
        .then(pl.lit("X is a Y"))
        .when(cue == FIELD)
        .then(pl.lit("in Y, X"))
        .when(wording == "such as")
        .then(pl.lit("Y such as X"))
        .when(cue == LISTED)
        .then(pl.lit("X and other Y"))
        .when(is_verb)
        .then(pl.format("X {} Y", link))
        .when(
            link.is_in(["in", "of", "with", "having"]) & (pl.col("depth") == 0) & (governor != "")
        )
        .then(pl.format("X is a {} {} Y", governor, link).str.replace(r" a ([aeio])", " an $1"))
        .when(link.is_in(["with", "having"]))
        .then(pl.lit("X has Y"))
        .otherwise(pl.format("X is {} Y", link))
    )
