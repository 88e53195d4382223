"""The figures of matching and placing."""

import polars as pl

from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.training.gold import Gold
from lexgraft.training.metrics import Figures
from lexgraft.training.senses.wu_palmer import WuPalmer


def matching_figures(gold: Gold, titles: pl.Series, matches: pl.DataFrame) -> Figures:
    """`matches` has `synset` and `title`. Only gold rows whose article is among `titles` count."""
    rows = gold.rows.filter(pl.col("title").is_in(titles.implode()))

    def verdicts(asked: str, answer: str) -> pl.Series:
        """For each gold synset or title, whether it got a right partner; null if it got none."""
        answered = (
            rows.group_by(asked)
            .agg(right=answer)
            .join(matches.select(asked, answer), on=asked, how="left")
        )
        is_right = pl.col("right").list.contains(pl.col(answer))
        return answered.select(pl.when(pl.col(answer).is_not_null()).then(is_right)).to_series()

    by_synset, by_title = verdicts("synset", "title"), verdicts("title", "synset")
    return [
        gold.figure("matching precision", by_synset.mean(), by_synset.count()),
        gold.figure("matching recall", by_synset.fill_null(False).mean(), len(by_synset)),
        gold.figure("matching precision, by article", by_title.mean(), by_title.count()),
    ]


def placing_figures(gold: Gold, targets: pl.Series, hierarchy: Hierarchy) -> Figures:
    """`targets` has a synset or null for each gold row. An unanswered row scores 0."""
    pairs = zip(targets, gold.rows["synset"], strict=True)
    similarity = WuPalmer(hierarchy)
    scores = pl.Series([similarity(got, right) if got else 0.0 for got, right in pairs])
    return [
        gold.figure("Wu & Palmer", scores.mean(), len(scores)),
        gold.figure("exact target", (scores == 1).mean(), len(scores)),
        gold.figure("answered", targets.is_not_null().mean(), len(scores)),
    ]


def is_acceptable(hierarchy: Hierarchy, target: str, right: list[str]) -> bool:
    """Whether `target` is a right hypernym, or only one step more general than one."""
    return hierarchy.ancestors(*right).get(target, 2) <= 1
