"""Features from the build's text: how often two words meet, and what stands between them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from lexgraft.evidence.protocol import Evidence
from lexgraft.evidence.tokens import fold
from lexgraft.relations.measures import pair_counts
from lexgraft.uses.relate.labels import CONVERSE
from lexgraft.uses.word_pairs import FIRST_LEADS, tokens_between

_SNIPPETS = 40  # to a pair
_GAP = 4  # tokens between its words, at most
_HALF_TRUST = 20  # passages of the rarer word
_MOST_PASSAGES = 1e6  # counts from more text are scaled down to this, near what training saw


class Cue(NamedTuple):
    between: str  # a regular expression
    says: tuple[str, ...]  # what the later word may then be to the earlier


_THE = r"(?: (?:an?|the|its|their|his|her))?"
_CUES = {  # the first that fits counts
    "such as": Cue(rf"(?:, |\( )?(?:such as|including|like|especially){_THE}", ("hyponym",)),
    "and other": Cue(r"(?:, )?(?:and|or) (?:any )?other(?: \w+)?", ("hypernym",)),
    "is a": Cue(
        r"(?:is|was|,) an?(?: \w+)?(?: of)?|are (?:\w+ )?(?:kinds|types) of", ("hypernym",)
    ),
    "called": Cue(
        rf"(?:, |\( |is |are )?(?:also |often )?(?:called|known as){_THE}", ("synonym", "hyponym")
    ),
    "bracket": Cue(r"\((?: or)?", ("synonym",)),
    "or": Cue(rf"(?:, )?(?:or|nor|/){_THE}", ("antonym", "synonym", "co_hyponym")),
    "and": Cue(rf"(?:, )?and{_THE}", ("antonym", "co_hyponym")),
    "comma": Cue(r",(?: \w+ (?:,|and|, and))?", ("co_hyponym",)),
    "but": Cue(
        rf"(?:, )?(?:but|not|but not|rather than|instead of|than|versus){_THE}", ("antonym",)
    ),
    "of the": Cue(r"of (?:an?|the|its|their|his|her)(?: \w+)?", ("holonym", "related")),
    "of": Cue(r"of", ("holonym", "related")),
    "in": Cue(rf"(?:is |are )?(?:in|on|inside|from|at){_THE}", ("holonym", "related")),
    "has": Cue(r"'s(?: \w+)?|(?:with|has|have|had|contains?)(?: \w+){0,2}", ("meronym", "related")),
    "made of": Cue(
        r"(?:\w+ )?(?:made|built|composed|consists?) (?:up |out )?(?:of|from)", ("meronym",)
    ),
    "to": Cue(rf"(?:to|into|for|by){_THE}", ("related", "antonym")),
    "is": Cue(
        r"(?:is|are|was|were|can|may|will)(?: (?:very|usually|often|also|be))?", ("related",)
    ),
    "object": Cue(r"an?|the|its|their|his|her", ("related",)),
    "next": Cue(r"", ("related",)),
}
# "X with a tilting Y" is shown as "X with a Y", and "X, oats and Y" as "X, Y".
_DESCRIBED = (
    r"^(.*(?:'s|\b(?:an?|the|its|their|his|her|other|with|has|have|had|contains?)))(?: \w+)+$"
    r"|^(,) \w+ (?:,|and|, and)$"
)
_CUE_COUNTS = [f"{end}:{name}" for end in "ab" for name in (*_CUES, "other")]


def sightings(words: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """How often (`count`) each `pair` has each `pattern`, its `cue`, and whether A leads."""
    between = tokens_between().list.eval(fold(pl.element())).list.join(" ")
    snippets = evidence.snippets(words, _SNIPPETS, _GAP)
    seen = snippets.select("pair", between=between, leads=FIRST_LEADS)
    cues = (
        pl.when(pl.col("between").str.contains(f"^(?:{cue.between})$")).then(pl.lit(name))
        for name, cue in _CUES.items()
    )
    counted = seen.group_by(seen.columns, maintain_order=True).len("count")
    return counted.with_columns(cue=pl.coalesce(*cues, pl.lit("other")))


def text_counts(words: pl.DataFrame, seen: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Whole numbers, each of which grows with the text."""
    counts = pair_counts(words, evidence)
    ends = {"first_": "a:", "second_": "b:", "joint_": "joint "}
    counts.columns = pl.Series(counts.columns).str.replace_many(ends).to_list()
    name = pl.when("leads").then(pl.lit("a:")).otherwise(pl.lit("b:")) + pl.col("cue")
    cells = np.zeros((words.height, len(_CUE_COUNTS)), np.int64)
    columns = seen.select(name.cast(pl.Enum(_CUE_COUNTS)).to_physical()).to_series()
    np.add.at(cells, (seen["pair"].to_numpy(), columns.to_numpy()), seen["count"].to_numpy())
    cues = pl.DataFrame(cells, _CUE_COUNTS, orient="row")
    return counts.hstack(cues).with_columns(**evidence.size._asdict())


def text_features(counts: pl.DataFrame) -> pl.DataFrame:
    """Rates and shares, which mean the same in a text of any size."""
    scale = (_MOST_PASSAGES / (pl.col("passages") + 1)).clip(upper_bound=1)
    features = {"text size": (pl.col("passages") * scale).log1p()}
    for unit in ("pages", "passages"):
        a, b, joint, size = (pl.col(name + unit) * scale for name in ("a:", "b:", "joint ", ""))
        chance = a * b / (size + 1)
        features[f"{unit} over chance"] = ((joint + 0.5) / (chance + 0.5)).log()
        features[f"{unit} by chance"] = chance.log1p()
        features[f"{unit} shared"] = joint.log1p()
        for end, own in (("a", a), ("b", b)):
            features[f"{end}:{unit} rate"] = (1e5 * own / (size + 1)).log1p()
            features[f"{end}:{unit} shared"] = (joint / (own + 5)).sqrt()
    snippets = pl.sum_horizontal(_CUE_COUNTS)
    features["snippets"] = snippets.log1p()
    features |= {name: (pl.col(name) / (snippets + 3)).sqrt() for name in _CUE_COUNTS}
    return counts.select(**features)


def best_patterns(seen: pl.DataFrame, relations: pl.Series) -> pl.Series:
    """For each pair, its commonest pattern that can express its relation. X is A, and Y is B."""
    says = pl.DataFrame(
        [
            (name, leads, relation if leads else CONVERSE[relation])
            for name, cue in _CUES.items()
            for relation in cue.says
            for leads in (True, False)
        ],
        ["cue", "leads", "relation"],
        orient="row",
    )
    fitting = seen.with_columns(relation=relations.gather(seen["pair"])).join(says, says.columns)
    between = pl.col("between")
    best = (
        fitting.filter(~between.str.contains(r"\bno\b"))
        .group_by("pair", "leads", between.str.replace(_DESCRIBED, "$1$2"))
        .agg(pl.col("count").sum())
        .sort("count", "between", "leads")
        .unique("pair", keep="last")
    )
    patterns = pl.repeat(None, len(relations), dtype=pl.String, eager=True)
    return patterns.scatter(best["pair"], best.select(_worded()).to_series()).alias("pattern")


def _worded() -> pl.Expr:
    """A pattern as people write it, from the words `between` and whether X `leads`."""
    between = pl.col("between")
    spaced = pl.when("leads").then("X " + between + " Y").otherwise("Y " + between + " X")
    written = spaced.str.replace_many(
        {"  ": " ", " ,": ",", " 's": "'s", " ( ": " (", " an ": " a "}
    )
    return pl.when(between.str.contains("(", literal=True)).then(written + ")").otherwise(written)


def text_trust(counts: pl.DataFrame) -> pl.Series:
    """From 0 to 1, how far the text suffices to have learnt both words' vectors."""
    fewer = pl.min_horizontal("a:passages", "b:passages")
    return counts.select((fewer / (fewer + _HALF_TRUST)).cast(pl.Float32)).to_series()
