"""How the papers' method grows with the text: Spearman on parts of a build's index.

python benchmarks/paper_growth.py BUILD [PICTURE]
"""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from timing import DATA

from lexgraft.core.plots import NEW, OLD, new_figure, save_figure
from lexgraft.evidence.index.writing import SHARD_FOLDERS
from lexgraft.pipeline.folder import open_build
from lexgraft.pipeline.readers import Readers
from lexgraft.training.gold import read_gold
from lexgraft.training.metrics import correlation_figures

GOLD = {"mc28": 0.85, "rg65": 0.86, "ws353": 0.74}  # with the paper's own figures, from the web
METHODS = {"paper": NEW, "pmi": OLD}
STRIDES = (8, 4, 2, 1)  # every nth shard, so that each part mixes the sources as the whole does


def figures(whole: Readers, scratch: Path) -> Iterator[dict[str, object]]:
    golds = [read_gold(DATA / f"similarity/{name}.tsv", whole.wordnet) for name in GOLD]
    for stride in STRIDES:
        index = scratch / f"index-{stride}"
        index.mkdir()
        for shard in sorted(whole.steps["index"].glob(SHARD_FOLDERS))[stride // 2 :: stride]:
            (index / shard.name).symlink_to(shard.absolute())
        readers = Readers({**whole.steps, "index": index}, whole.settings)
        for gold in golds:
            pairs = gold.rows.select(first="word1", second="word2")
            for method in METHODS:
                scores = readers.paper.scores(pairs, method)["score"]
                spearman, _ = correlation_figures(gold, scores, method)
                yield {"passages": readers.evidence.size.passages, **spearman}


def draw(rows: pl.DataFrame, path: Path) -> None:
    figure = new_figure(9, 3)
    panels = figure.subplots(1, len(GOLD), sharey=True)
    for axes, (name, published) in zip(panels, GOLD.items(), strict=True):
        for method, colour in METHODS.items():
            own = rows.filter(gold=f"{name}.tsv", method=method)
            size = own["passages"] / 1_000
            axes.plot(size, own["value"], "o-", color=colour, label=method)
            axes.fill_between(size, own["low"], own["high"], color=colour, alpha=0.12)
        axes.axhline(published, color=NEW, linestyle=":", label="paper, on the web")
        axes.set(title=name, xlabel="thousands of passages", ylim=(0, 1))
    panels[0].set_ylabel("Spearman")
    panels[-1].legend(loc="lower right", frameon=False)
    save_figure(figure, path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("picture", type=Path, nargs="?")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ["LEXGRAFT_CACHE"] = folder
        table = pl.DataFrame(figures(open_build(arguments.build).readers(), Path(folder)))
    print(table.write_csv(separator="\t"), end="")
    if arguments.picture:
        draw(table, arguments.picture)
