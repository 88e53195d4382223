"""From the roles that sentences state to candidate edges: one to a pair, with its evidence."""

import polars as pl

from lexgraft.core.edges import RELATED
from lexgraft.core.roles import CONVERSE, MINED_ROLES
from lexgraft.relations.knowledge.known import Knowledge
from lexgraft.relations.knowledge.meanings import filed
from lexgraft.relations.measures import count_measures, pair_counts
from lexgraft.relations.roles.extractor import RoleExtractor
from lexgraft.text.function_words import DETERMINERS

_SHOWN, _PATTERN_WORDS = 3, 4
_CLAUSE_OPENERS = ["which", "who", "when", "where", "but", "because", "as"]
_DENIED = r"(?i)\b(?:not|never|no|nor|neither|without|unlike|instead|except|cannot|\w+n['’]t)\b"
_DOUBTED = (
    r"(?i)\b(?:may|might|possibl[ey]|perhaps|probably|alleged\w*|supposed\w*|claimed|believed|would"
    r"|rumou?red|thought|said to|fictional|myth\w*|legend\w*)"
)


def role_candidates(
    mentions: pl.DataFrame, extract: RoleExtractor, known: Knowledge
) -> pl.DataFrame:
    """Each pair with the `role` that its sentences give most weight to, from the best of them.

    `mentions` has the columns of MENTIONS, the ends and their words, and `page` and `sentence`.
    """
    between = pl.col("tokens").list.slice(
        pl.min_horizontal("first_end", "second_end"),
        (
            pl.max_horizontal("first_start", "second_start")
            - pl.min_horizontal("first_end", "second_end")
        ).clip(0),
    )
    rows = mentions.with_columns(*extract(mentions), between=between)
    is_turned, role = pl.col("source") > pl.col("target"), pl.col("role")
    pair = pl.concat_str(
        pl.min_horizontal("source", "target"), pl.max_horizontal("source", "target")
    )
    said = pl.col("between").list.join("")
    rows = (
        rows.with_columns(
            pair=pair, claim=pl.when(is_turned).then(role.replace(CONVERSE)).otherwise(role)
        )
        .filter(role.is_in(MINED_ROLES))
        .with_columns(denied=said.str.contains(_DENIED), doubted=said.str.contains(_DOUBTED))
        .remove("denied")
        .sort("doubted", -pl.col("chance"), maintain_order=True)
        .unique(["pair", "claim", "page"], keep="first", maintain_order=True)
        .unique(["pair", "claim", "sentence"], keep="first", maintain_order=True)
    )
    weight = pl.col("chance") / (1 + pl.col("doubted"))
    claims = rows.group_by("pair", "claim", maintain_order=True).agg(
        pl.all().first(),
        weight=weight.sum().round(4),
        snippets=pl.struct("page", text="sentence").head(_SHOWN),
    )
    best = (
        claims.with_columns(against=pl.col("weight").sum().over("pair") - pl.col("weight"))
        .sort(-pl.col("weight"), maintain_order=True)
        .unique("pair", keep="first", maintain_order=True)
    )
    best = known.meanings.with_traits(best.filter(~known.closure.implied(best)))
    counts = pair_counts(best.select("first", "second"), known.evidence)
    measures = count_measures(counts, known.evidence.size.pages, 1)
    return best.with_columns(
        *measures["pmi", "overlap"].fill_nan(0),
        known.closure.standing(best)["generality"],
        first=pl.when(~pl.col("in_lead")).then("first"),  # a lead's subject needs no sense check
        relation=pl.lit(RELATED),
        pattern=_pattern(),
    )


def _pattern() -> pl.Expr:
    """The last few words before the later mention, as in "X … designed by Y"."""
    word = pl.element().str.strip_chars()
    words = pl.col("between").list.eval(word.filter(~word.str.to_lowercase().is_in(DETERMINERS)))
    gap = pl.when(words.list.len() > _PATTERN_WORDS).then(pl.lit("…"))
    said = (
        words.list.tail(_PATTERN_WORDS)
        .list.join(" ")
        .str.replace_all(r"\b[XY]\b", "…")
        .str.replace_all(" ,", ",")
    )
    leads = pl.col("first_start") < pl.col("second_start")
    earlier, later = (
        pl.when(leads).then(pl.lit(one)).otherwise(pl.lit(other)) for one, other in ("XY", "YX")
    )
    return pl.concat_str(
        earlier, gap, said.replace("", None), later, separator=" ", ignore_nulls=True
    )


def role_features(candidates: pl.DataFrame) -> pl.DataFrame:
    """What the confidence of an edge with a role is reckoned from."""
    chance, role = pl.col("chance").clip(0, 0.999), pl.col("role")
    forward = {name: role.is_in([name, CONVERSE[name]]) for name in MINED_ROLES[::2]}

    def of_end(name: str, is_object: bool, test: str | tuple[str, ...]) -> pl.Expr:
        """Whether the subject or object of a role `name` is named, or is in some files."""
        source, target = (
            pl.col(f"{end}_named") if test == "named" else filed(end, *test)
            for end in ("source", "target")
        )
        is_target = (role == name) == is_object
        return forward[name] & pl.when(is_target).then(target).otherwise(source).fill_null(False)

    between = pl.col("between").list.eval(pl.element().str.strip_chars())
    following = pl.col("tokens").list.get("second_end", null_on_oob=True).fill_null(".")
    return candidates.select(
        *("doubted", "against", "closeness", "pmi", "overlap", "generality", "sure", "match"),
        *(test.alias(name) for name, test in forward.items()),
        log_odds=(chance / (1 - chance)).log(),
        more=(pl.col("weight") - pl.col("chance")).clip(0).log1p(),
        in_lead=pl.col("in_lead"),
        distance=pl.col("between").list.len().log1p(),
        joined=between.list.set_difference([",", "and", "or", "the"]).list.len() == 0,
        listed=between.list.last().is_in([",", "and", "or"]).fill_null(False),
        after_by=between.list.tail(4).list.contains("by"),
        in_later_clause=between.list.set_intersection(_CLAUSE_OPENERS).list.len() > 0,
        # "The north of England" and "the novelist Barrie" only lead up to what is meant.
        leads_on=following.str.contains(r"^ (?:of$|\p{Lu}|[\"“])") & ~pl.col("target_named"),
        ends_clause=following.str.contains(r"^[.,;]"),
        named_target=pl.col("target_named"),
        names=pl.col("source_named") & pl.col("target_named"),
        one_name=pl.col("source_named") != pl.col("target_named"),
        vague=filed("target", "Tops", "attribute", "relation", "quantity", "time"),
        in_a_named_place=of_end("located_in", True, "named")
        & of_end("located_in", True, ("location", "object")),
        person_in=of_end("located_in", False, ("person",)),
        named_maker=of_end("produces", False, "named"),
        able_maker=of_end("produces", False, ("person", "group", "body", "plant", "animal")),
        from_named=of_end("comes_from", True, "named"),
    ).cast(pl.Float64)
