"""Term finding on ACTER, and samples of the new words of a build to label.

python benchmarks/terms.py acter BUILD DATA
python benchmarks/terms.py sheet BUILD ORIGIN --seed 1
python benchmarks/terms.py score
"""

from pathlib import Path

import click
import polars as pl

from lexgraft.core.schemas import SYNSETS
from lexgraft.curation.additions import new_senses
from lexgraft.lexicon.forms import inflect
from lexgraft.pipeline.folder import open_build
from lexgraft.senses.corpus.finding import find_terms
from lexgraft.sources.corpora.files import read_as_saved
from lexgraft.sources.tabular import read_table

LABELS = Path(__file__).parent / "labels"
FOLDER = click.Path(file_okay=False, exists=True, path_type=Path)


@click.group()
def cli():
    pass


@cli.command()
@click.argument("build", type=FOLDER)
@click.argument("data", type=FOLDER)
def acter(build, data):
    """Score the whole list of each domain. BUILD only gives the wordnet."""
    wordnet = open_build(build).readers().placer.inventory
    gold = read_table(data / "terms/acter-terms.tsv.xz", ["domain", "term"])
    for (domain,), right in gold.sort("domain").group_by("domain", maintain_order=True):
        texts = [text for _, text in read_as_saved([data / f"terms/acter-{domain}.jsonl.xz"])]
        terms = find_terms(texts.copy, wordnet).sort("score", "frequency", descending=True)
        rows = [
            [one.lower() for one in (lemma, *forms)]
            for lemma, forms in terms["lemma", "forms"].rows()
        ]
        fold = singulars([*right["term"], *(one for row in rows for one in row)])
        wanted, found = set(map(fold, right["term"])), {fold(one) for row in rows for one in row}
        shared, first = len(wanted & found), [fold(row[0]) in wanted for row in rows[:200]]
        click.echo(
            f"{domain}: precision {shared / len(found):.3f}, recall {shared / len(wanted):.3f}, "
            f"F1 {2 * shared / (len(found) + len(wanted)):.3f}, first 200 {sum(first) / 200:.3f}"
        )


def singulars(terms):
    """What folds a plural into the singular that is among `terms`."""
    forms = inflect(pl.DataFrame({"word": sorted(set(terms)), "pos": "n"}))
    of_plural = dict(forms.filter(pl.col("form") != pl.col("word"))["form", "word"].rows())
    return lambda term: of_plural.get(term, term)


@cli.command()
@click.argument("build", type=FOLDER)
@click.argument("origin", type=click.Choice(["corpus", "dictionary"]))
@click.option("--seed", type=int, required=True)
@click.option("--size", default=200)
def sheet(build, origin, seed, size):
    """Print asserted synsets that no model was fitted on, without their confidence."""
    tables = open_build(build).tables
    names = ("terms", "concepts", "dictionary")
    seen = {
        one
        for name in names
        for one in read_table(LABELS / f"{name}-train.tsv", ["lemma"])["lemma"]
    }
    rows = new_senses(tables).join(tables.read(SYNSETS).filter(origin=origin), "id", "semi")
    rows = rows.remove(pl.col("subject").str.split(" | ").list.first().is_in(seen)).sort("id")
    shown = ("id", "subject", "description", "relation", "object", "meanings")
    click.echo(
        rows.sample(min(size, rows.height), seed=seed).select(shown).write_csv(separator="\t")
    )


@cli.command()
def score():
    """The share of each labelled sample that has no `fault`."""
    rows = read_table(LABELS / "new-words-sample.tsv", ["origin", "lemma", "fault"])
    for (origin,), own in rows.group_by("origin", maintain_order=True):
        faults = dict(own["fault"].drop_nulls().value_counts(sort=True).rows())
        click.echo(
            f"{origin}: {own['fault'].is_null().mean():.1%} of {own.height} are fit; {faults}"
        )


if __name__ == "__main__":
    cli()
