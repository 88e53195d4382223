"""Drawing the merges as a tree, with each group in a colour."""

from matplotlib import colormaps
from matplotlib.figure import Figure

from lexgraft.apps.communities.grouping import Communities
from lexgraft.core.plots import new_figure

_LONGEST_LABEL = 40
_BETWEEN_GROUPS = "#999999"
_COLOURS = 7  # the palette's eighth is a grey too


def draw_dendrogram(communities: Communities) -> Figure:
    """Of 2 to `MOST_DRAWN` names."""
    names, groups = communities.leaves["name"], communities.leaves["group"]
    runs = {leaf: [leaf] for leaf in range(len(names))}
    for merge in communities.merges:
        runs[merge.kept] += runs.pop(merge.joined)
    (order,) = runs.values()

    figure = new_figure(7, 1 + 0.17 * len(names))
    axes = figure.subplots()
    palette = colormaps["Dark2"]
    in_turn = groups.gather(order).rle_id()  # so that neighbouring groups never share a colour
    colours = {leaf: palette(turn % _COLOURS) for leaf, turn in zip(order, in_turn, strict=True)}
    tips = {leaf: (1.0, float(row)) for row, leaf in enumerate(order)}
    for kept, joined, likeness in communities.merges:
        (left, top), (other_left, bottom) = tips[kept], tips.pop(joined)
        colour = colours[kept] if groups[kept] == groups[joined] else _BETWEEN_GROUPS
        corners = [left, likeness, likeness, other_left], [top, top, bottom, bottom]
        axes.plot(*corners, color=colour, linewidth=1)
        tips[kept] = likeness, (top + bottom) / 2

    axes.set_yticks(range(len(order)), names.gather(order).str.head(_LONGEST_LABEL), size=8)
    for label, leaf in zip(axes.get_yticklabels(), order, strict=True):
        label.set_color(colours[leaf])
    axes.tick_params(left=False)
    axes.spines["left"].set_visible(False)
    axes.set(xlabel="mean likeness within the merged group", ylim=(len(order), -1))
    axes.set_xlim(left=1, right=communities.merges[-1].likeness - 0.03)
    return figure
