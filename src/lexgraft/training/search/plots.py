"""Akila and Jayakumar's two plots: precision against recall, and against the number of senses."""

from collections.abc import Mapping, Sequence

import polars as pl
from matplotlib.figure import Figure

from lexgraft.core.plots import NEW, OLD, WARM, new_figure
from lexgraft.training.search.comparison import BM25, OURS, RECALLS, RM3, WORDNET, Results

_STYLES = {BM25: ("grey", "o"), WORDNET: (WARM, "v"), RM3: (OLD, "s"), OURS: (NEW, "D")}
_GROUPS = 5


def precision_by_recall(title: str, results: Results) -> Figure:
    lines = {method: rows.select(*RECALLS).mean().row(0) for method, rows in results.items()}
    return _plot(title, "recall", "interpolated precision", list(RECALLS.values()), lines)


def precision_by_senses(title: str, results: Results, senses: pl.Series) -> Figure:
    """The queries in five groups of equal size, from the least ambiguous to the most."""
    group = (senses.rank("ordinal") - 1) * _GROUPS // len(senses)

    def means(values: pl.Series) -> list[float]:
        grouped = pl.DataFrame({"group": group, "value": values}).group_by("group").mean()
        return grouped.sort("group")["value"].to_list()

    lines = {method: means(rows["P@10"]) for method, rows in results.items()}
    return _plot(title, "senses per term of the query", "precision at 10", means(senses), lines)


def _plot(
    title: str, across: str, up: str, places: Sequence[float], lines: Mapping[str, Sequence[float]]
) -> Figure:
    figure = new_figure()
    axes = figure.subplots()
    for method, values in lines.items():
        colour, marker = _STYLES[method]
        axes.plot(places, values, color=colour, marker=marker, markersize=4, label=method)
    axes.set(title=title, xlabel=across, ylabel=up, ylim=(0, None))
    axes.legend(frameon=False)
    return figure
