"""How well weights tell true edges from rewired ones, and how well two halves of a text agree.

The graph is WordNet 3.0, and the text that of the reference build. The code that is
measured is given WordNet without its edges, so it cannot know which are true.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score
from timing import DATA

from lexgraft.core.edges import one_per_id
from lexgraft.core.schemas import COMPANY, EDGES, FORMS, SENSES, SYNSETS, USAGE
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.evidence.index.reading import LocalIndex
from lexgraft.evidence.index.writing import write_index
from lexgraft.lexicon.inventory import Inventory
from lexgraft.relations.measures import pair_counts
from lexgraft.relations.weighing.pairs import word_pairs
from lexgraft.relations.weighing.scale import weigh
from lexgraft.relations.weights import ATTESTED_PASSAGES, count_edges
from lexgraft.sources.pages.writing import write_pages
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet
from lexgraft.wsd.usage.shares import Usage, company_of

SEED = 7
LIKE_FREQUENCY = 20  # edges, in order of their targets' counts, among which the targets rotate
PRIOR = 0.2
ATTESTED = pl.min_horizontal("source_passages", "target_passages") >= ATTESTED_PASSAGES
METHODS = ("plain PMI", "passages alone", "company alone", "evidence alone", "weight")


def prepare(folder: Path) -> None:
    """Write WordNet, and indexes of the `whole` text, each half, and a half's words `shuffled`."""
    for name in ("wordnet", "pages"):
        (folder / name).mkdir()
    read_wordnet(locate_wordnet(None)).write(folder / "wordnet")
    data = DATA / "wikipedia"
    wikis = [data / "simplewiki-2017", data / "assembled"]
    write_pages(wikis, [data / "enwiki-2023"], folder / "pages")
    random, texts = np.random.default_rng(0), {"first": [], "second": [], "shuffled": []}
    for shard in sorted((folder / "pages/text").glob("*.parquet")):
        pages = pl.read_parquet(shard)
        drawn = random.random(pages.height) < 0.5
        first = pages.filter(drawn)
        for (name, files), part in zip(
            texts.items(), (first, pages.filter(~drawn), shuffled(first)), strict=True
        ):
            files.append(folder / "pages" / f"{name}-{shard.name}")
            part.write_parquet(files[-1])
    for name, files in texts.items():
        write_index(files, folder / name)
    (folder / "whole").mkdir()
    for half in ("first", "second"):
        for shard in (folder / half).iterdir():
            (folder / "whole" / f"{shard.name}-{half}").symlink_to(shard)


def shuffled(pages: pl.DataFrame) -> pl.DataFrame:
    words = pages.select("title", pl.col("text").str.split(" ")).explode("text")
    mixed = words.with_columns(pl.col("text").shuffle(SEED))
    return mixed.group_by("title", maintain_order=True).agg(pl.col("text").str.join(" "))


class Text:
    """An index, with the use of the words of `edges` measured in it."""

    def __init__(self, index: Path, lexicon: Tables, edges: pl.DataFrame) -> None:
        self.encoder = Encoder(sentence_model())
        self.evidence = LocalIndex(index, lexicon.read(FORMS))
        ends = pl.col("synset").is_in([*edges["source"], *edges["target"]])
        words = set(lexicon.read(SENSES).filter(ends)["word"])
        usage = Usage(Inventory(lexicon, self.encoder), self.evidence).estimate(words)
        self.tables = Tables([], {**lexicon.unwritten, USAGE: usage, COMPANY: company_of(usage)})

    def plain_pmi(self, edges: pl.DataFrame) -> np.ndarray:
        """Of the same pairs of words, blind to sense, and 0 where it would be negative."""
        pairs = word_pairs(edges, self.tables)
        counts = pair_counts(pairs, self.evidence)
        joint, chance = (
            np.bincount(pairs["edge"], column, edges.height)
            for column in (
                counts["joint_passages"],
                counts["first_passages"] * counts["second_passages"],
            )
        )
        return np.log((joint * self.evidence.size.passages / chance.clip(1)).clip(1))

    def scores(self, edges: pl.DataFrame) -> pl.DataFrame:
        counts = count_edges(edges, self.tables, self.evidence, self.encoder)

        def weights(rows: pl.DataFrame, prior: float) -> pl.DataFrame:
            return weigh(rows, np.full(rows.height, prior), self.evidence.size.passages)

        alone = counts.with_columns(likeness=0.0, reliability=0.0)
        return counts.hstack(weights(counts, PRIOR)).with_columns(
            pl.Series("plain PMI", self.plain_pmi(edges)),
            weights(alone, 0.0)["weight"].alias("passages alone"),
            pl.col("likeness").fill_null(0).alias("company alone"),
            weights(counts, 0.0)["weight"].alias("evidence alone"),
        )


def with_rewired(edges: pl.DataFrame) -> pl.DataFrame:
    """The edges, and each again with another's target, of like frequency and part of speech."""
    part = pl.col("target").str.tail(1).replace("s", "a")
    ordered = edges.sort(part, "target_passages", "id")
    ordered = ordered.with_columns(like=pl.int_range(pl.len()) // LIKE_FREQUENCY)
    ordered = ordered.sample(fraction=1, shuffle=True, seed=SEED)
    ends = pl.col("target", "target_lemma")
    rewired = ordered.with_columns(
        ends.gather(pl.int_range(1, pl.len() + 1) % pl.len()).over("like")
    )
    return pl.concat([ordered.with_columns(true=True), rewired.with_columns(true=False)])


def report(folder: Path, size: int) -> None:
    wordnet = Tables([folder / "wordnet"])
    lexicon = Tables([], {table: wordnet.read(table) for table in (SYNSETS, SENSES, FORMS)})
    sample = one_per_id(wordnet.read(EDGES)).sort("id").sample(size, seed=SEED)
    whole = Text(folder / "whole", lexicon, sample)
    counted = whole.scores(sample)
    print(f"Of {size:,} edges drawn at random:")
    for label, test in {
        "have ends in 20 passages each": ATTESTED,
        "share a passage": pl.col("passages") > 0,
        "have any evidence": pl.col("support") > 0,
    }.items():
        print(f"  {counted.select(test.mean()).item():.1%} {label}")

    true = sample.with_columns(counted["source_passages"], counted["target_passages"]).filter(
        ATTESTED
    )
    edges = with_rewired(true)
    first, second = (
        Text(folder / half, lexicon, true).scores(true) for half in ("first", "second")
    )
    in_both = first.select(ATTESTED).to_series() & second.select(ATTESTED).to_series()
    first, second = first.filter(in_both), second.filter(in_both)
    told = [
        text.scores(edges).with_columns(edges["true"]).filter(ATTESTED)
        for text in (whole, Text(folder / "shuffled", lexicon, true))
    ]
    print(f"\n{true.height:,} true edges; {first.height:,} are attested in both halves.")
    print("| | AUC | AUC on shuffled words | correlation of halves |\n|---|---|---|---|")
    for method in METHODS:
        figures = [roc_auc_score(scores["true"], scores[method]) for scores in told]
        figures.append(np.corrcoef(first[method], second[method])[0, 1])
        print(f"| {method} | {' | '.join(f'{figure:.3f}' for figure in figures)} |")

    gap = (second["weight"] - first["weight"]).to_numpy()
    reach = np.hypot(
        np.where(gap > 0, first["high"], first["low"]) - first["weight"].to_numpy(),
        np.where(gap > 0, second["low"], second["high"]) - second["weight"].to_numpy(),
    )
    print(
        f"\nThe halves agree within their intervals on {np.mean(abs(gap) <= reach):.1%} of edges."
    )
    in_whole = counted.filter(ATTESTED).filter(in_both)["weight"].mean()
    print(f"Their mean weight is {first['weight'].mean():.3f}, and {in_whole:.3f} in the whole.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, default=5_000, help="how many to draw")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the indexes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).absolute()
        if not (folder / "whole").exists():
            folder.mkdir(exist_ok=True)
            prepare(folder)
        report(folder, arguments.edges)


if __name__ == "__main__":
    main()
