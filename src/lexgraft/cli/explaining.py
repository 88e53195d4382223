"""How `lexgraft show` lays out the evidence for an edge."""

import click

from lexgraft.cli.printing import readable
from lexgraft.core.rows import Row

_PAIRS_SHOWN = 4
_MEASURES = {"jaccard": "Jaccard", "overlap": "overlap", "dice": "Dice", "pmi": "PMI", "ngd": "NGD"}


def print_explanation(edge: Row) -> None:
    source, target = (
        readable(edge[f"{end}_lemma"] or (edge[f"{end}_lemmas"] or [edge[end]])[:2])
        for end in ("source", "target")
    )
    is_new = edge["origin"] != "wordnet"
    heading = f"{source}  —{edge['role'] or edge['relation']}→  {target}"
    click.secho(heading, bold=True, fg="green" if is_new else None)
    for label, lines in _sections(edge).items():
        for number, line in enumerate(filter(None, lines)):
            wrapped = click.wrap_text(readable(line), 98, " " * 12, " " * 14)[12:]
            click.echo(click.style(f"  {'' if number else label:<10}", dim=True) + wrapped)
    click.echo()


def _sections(edge: Row) -> dict[str, list[str | None]]:
    origin = [edge["origin"]]
    origin += [f"confidence {edge['confidence']:.2f}"] if edge["confidence"] is not None else []
    origin += [f"“{edge['pattern']}”"] if edge["pattern"] else []
    hidden = len(edge["words"]) - _PAIRS_SHOWN
    measures = [f"{name} {edge[key]:.3g}" for key, name in _MEASURES.items() if edge["words"]]
    return {
        "id": [edge["id"]],
        "origin": [", ".join(origin)],
        "weight": [
            "{weight:.2f} (95%: {low:.2f} to {high:.2f}), support {support:.2f}, "
            "prior {prior:.2f}".format_map(edge)
        ],
        "evidence": ["{evidence}: {text_passages:,} passages".format_map(edge), edge["note"]],
        "passages": [
            "{passages:,.1f} use both in these senses, against {chance:,.2f} by chance; "
            "{source_passages:,.0f} and {target_passages:,.0f} use each".format_map(edge),
            "an end's own gloss or article is not counted" if edge["snippets"] else None,
        ],
        "company": [
            "none in the text"
            if edge["likeness"] is None
            else "likeness {likeness:.2f}, reliability {reliability:.2f}".format_map(edge)
        ],
        "words": [
            *map(_pair_line, edge["words"][:_PAIRS_SHOWN]),
            f"and {hidden} more; --format json lists them" if hidden > 0 else None,
            None if edge["words"] else "none can testify: they share a form, or are function words",
        ],
        "measures": [", ".join(measures)],
        "snippets": ["“{text}” ({page})".format_map(snippet) for snippet in edge["snippets"]],
        "pages": ["; ".join(edge["pages"])],
    }


def _pair_line(pair: Row) -> str:
    return (
        "{first} ({first_share:.0%} of {first_passages:,}) with "
        "{second} ({second_share:.0%} of {second_passages:,}): "
        "passages {joint_passages:,}, pages {joint_pages:,}"
    ).format_map(pair)
