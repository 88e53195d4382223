"""Pages and documents for the services to hold."""

import polars as pl

from lexgraft.lexicon.forms import inflect

PAGES = {
    "Apple": (
        "An '''apple''' is an edible [[fruit]] with red, yellow or green skin and crisp flesh.\n"
        "== Growing ==\nThe apple is grown in an orchard.\n[[Category:Fruits]]"
    ),
    "Apple (disambiguation)": (
        "An '''[[apple]]''' is an edible fruit.\n\n'''Apple''' may also mean:\n== Firms ==\n"
        "* [[Apple Computer]], an American technology company\n"
        "* [[Apple Valley]], a place that has no article\n{{disambiguation}}"
    ),
    "Apple Inc.": (
        "'''Apple Inc.''' is an American [[company]] that designs computers and software.\n"
        "== History ==\nIt began in a garage.\n[[Category:Computer companies]]"
    ),
    "Apple Computer": "#REDIRECT [[Apple Inc.]]",
    "Apple (unlisted)": "'''Apple''' is a [[song]] that no other page mentions.",
    "Mercury (planet)": "'''Mercury''' is the smallest [[planet]] and the nearest to the sun.",
    "Jaguar Cars": "'''Jaguar''' is a British [[company]] that makes cars.",
    "Loop": "#REDIRECT [[Pool]]",
    "Pool": "#REDIRECT [[Loop]]",
    **{
        f"Orchard {n}": f"In [[orchard]] {n} each apple is an edible fruit for cider & juice."
        for n in range(12)
    },
    **{f"Village {n}": f"Village {n} is a small [[place]] by a river." for n in range(30)},
}

DOCUMENTS = [
    *(f"On day {n} she ate an apple, the sweet edible fruit with red skin." for n in range(30)),
    *(f"Apple, the company, designs computers and software for {n} shops." for n in range(20)),
    *(f"An apple tree grew in orchard {n} beside a fruit tree." for n in range(5)),
    *(f"An eating apple costs {n} pence." for n in range(3)),
    *(f"The river ran past village {n} and on to the sea. " * 20 for n in range(60)),
]


def forms_of(*words):
    return inflect(pl.DataFrame({"word": words, "pos": "n"}))


def pairs_of(*pairs, **more):
    return pl.DataFrame(pairs, ["first", "second"], orient="row").with_columns(**more)


def marked(places, *bounds):
    """The text between each place's bounds."""
    return [
        "".join(row["tokens"][row[bounds[0]] : row[bounds[1]]]).strip()
        for row in places.iter_rows(named=True)
    ]
