"""The rows of `diff` as one self-contained page."""

from pathlib import Path

import polars as pl
from matplotlib.figure import Figure

from lexgraft.core.history import Trend
from lexgraft.core.html.rendering import render
from lexgraft.core.plots import NEW, OLD, WARM, new_figure
from lexgraft.curation.changes.differences import ADDED, REMOVED

_TEMPLATE = Path(__file__).with_name("report.html")
# Two words can both grow rare and be more closely tied, so a weight need not follow its use.
_MORE_BUT_LOWER, _LESS_BUT_HIGHER = "used more, but lower", "used less, but higher"
_COLOURS = {
    Trend.ROSE.value: NEW,
    Trend.FELL.value: WARM,
    _MORE_BUT_LOWER: OLD,
    _LESS_BUT_HIGHER: "#b08a2e",
}
_CHANGES = (*_COLOURS, ADDED, REMOVED)
_ROWS_LISTED, _ROWS_DRAWN = 50, 20
_POINTS_AS_SHAPES = 2_000  # more are drawn as one picture, which keeps the page small
_LABEL_WIDTH = 60


def report_page(rows: pl.DataFrame, old: str, new: str, rate: float) -> str:
    """`old` and `new` name the two builds."""
    change, gain = pl.col("change"), pl.col("new") - pl.col("old")
    rows = rows.with_columns(
        change=pl.when(gain < 0, change == Trend.ROSE)
        .then(pl.lit(_MORE_BUT_LOWER))
        .when(gain > 0, change == Trend.FELL)
        .then(pl.lit(_LESS_BUT_HIGHER))
        .otherwise(change)
    )
    by_kind = {kind: rows.filter(kind=kind) for kind in ("edge", "sense")}
    moved = {kind: of.filter(pl.col("q").is_not_null()) for kind, of in by_kind.items()}
    changes = {
        kind: {change: of.filter(change=change) for change in _CHANGES}
        for kind, of in by_kind.items()
    }
    edge = pl.concat_str("source_label", "relation", "target_label", separator=" · ")
    sense = pl.concat_str("source_label", "definition", separator=": ", ignore_nulls=True)
    return render(
        _TEMPLATE,
        old=old,
        new=new,
        rate=rate,
        changes=changes,
        listed=_ROWS_LISTED,
        drawn=_ROWS_DRAWN,
        counts=_counts(changes),
        edge_points=_points(moved["edge"]),
        edge_arrows=_arrows(moved["edge"], edge, "weight"),
        sense_arrows=_arrows(moved["sense"], sense, "share of the word's use"),
    )


def _counts(changes: dict[str, dict[str, pl.DataFrame]]) -> Figure:
    figure = new_figure(8, 2.4)
    for axes, (kind, rows) in zip(figure.subplots(1, 2), changes.items(), strict=True):
        counts = [one.height for one in rows.values()]
        bars = axes.barh(list(rows), counts, color=[_COLOURS.get(name, "#999") for name in rows])
        axes.bar_label(bars, [f"{count:,}" for count in counts], padding=3)
        axes.set(title=f"{kind}s", xticks=[], xlim=(0, 1.2 * max(*counts, 1)))
        axes.spines["bottom"].set_visible(False)
        axes.invert_yaxis()
    return figure


def _points(edges: pl.DataFrame) -> Figure | None:
    if edges.is_empty():
        return None
    figure = new_figure(4.5, 5)
    axes = figure.subplots()
    axes.axline((0, 0), slope=1, color="#aaa", linewidth=0.8)
    for change, colour in _COLOURS.items():
        rows = edges.filter(change=change)
        dots = axes.scatter(rows["old"], rows["new"], 10, colour, alpha=0.6, linewidths=0)
        dots.set(label=f"{change} ({rows.height:,})", rasterized=edges.height > _POINTS_AS_SHAPES)
    axes.set(xlabel="old weight", ylabel="new weight", xlim=(0, 1), ylim=(0, 1))
    figure.legend(frameon=False, loc="outside lower center", ncols=2)
    return figure


def _arrows(rows: pl.DataFrame, label: pl.Expr, measure: str) -> Figure | None:
    if rows.is_empty():
        return None
    cut = label.str.replace(rf"(?s)^(.{{{_LABEL_WIDTH}}}).+", "${1}…")
    drawn = rows.head(_ROWS_DRAWN).with_columns(label=cut.str.replace_all(r"\p{Cc}", " "))
    figure = new_figure(8, 0.8 + 0.24 * drawn.height)
    axes = figure.subplots()
    for place, (change, old, new) in enumerate(drawn.select("change", "old", "new").rows()):
        style = {"arrowstyle": "-|>", "color": _COLOURS[change], "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", (new, place), (old, place), arrowprops=style)
    axes.set_yticks(range(drawn.height), drawn["label"].to_list())
    axes.set(xlabel=measure, xlim=(0, 1), ylim=(drawn.height - 0.5, -0.5))
    axes.grid(axis="y", color="#eee")
    axes.set_axisbelow(True)
    return figure
