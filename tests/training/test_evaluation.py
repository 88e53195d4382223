import json
import re

import polars as pl
import pytest

import lexgraft
from lexgraft.core.edges import with_inverses
from lexgraft.core.errors import InputError, LexgraftError
from lexgraft.core.locations import BUILDERS
from lexgraft.core.schemas import EDGES, LINKS, SYNSETS
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.pipeline.folder import open_build
from lexgraft.senses.shipped import MODELS
from lexgraft.training.fitting import fit
from lexgraft.training.senses.wu_palmer import WuPalmer
from lexgraft.wsd.ranker import SHIPPED_RANKER, Ranker

SAMPLE = BUILDERS / "starter-sample.xml"


def scores(rows):
    return {row["measure"]: (row["value"], row["items"]) for row in rows}


def write(path, rows):
    rows.write_csv(path, separator="\t")
    return path


@pytest.fixture(scope="module")
def linked(small_build):
    """The small build's own links, with their synsets."""
    tables = open_build(small_build).tables
    links = tables.read(LINKS).filter(position=1).select("title", id="synset")
    edges = tables.read(EDGES).filter(pl.col("relation").str.ends_with("hypernym"))
    return (
        links.join(tables.read(SYNSETS), on="id")
        .join(edges.unique("source", keep="first"), left_on="id", right_on="source", how="left")
        .sort("title")
    )


def test_wu_palmer_by_hand():
    pairs = [("b-n", "a-n"), ("c-n", "b-n"), ("d-n", "b-n"), ("y-v", "x-v")]
    edges = pl.DataFrame(pairs, ["source", "target"], orient="row").with_columns(
        relation=pl.lit("hypernym")
    )
    similarity = WuPalmer(Hierarchy(with_inverses(EDGES.conform(edges))))
    assert similarity("c-n", "d-n") == pytest.approx(2 * 2 / (3 + 3))
    assert similarity("c-n", "c-n") == 1
    assert similarity("y-v", "z-v") == pytest.approx(2 * 1 / (3 + 2))


def test_matching_counts_only_rows_whose_article_is_there(small_build, linked, tmp_path):
    two = linked.filter(pl.col("title").is_in(["Mercury (planet)", "Mercury (element)"]))
    rows = {
        "synset": [*two["id"], linked.filter(origin="wordnet")["id"][0]],
        "title": [two["title"][0], "Smartphone", "No such article"],
    }
    found = scores(
        lexgraft.open(small_build).evaluate(write(tmp_path / "gold.tsv", pl.DataFrame(rows)))
    )
    assert found["matching precision"] == found["matching recall"] == (0.5, 2)
    assert found["matching precision, by article"] == (0.5, 2)


def test_coverage_needs_the_word_and_the_title(small_build, tmp_path):
    rows = pl.DataFrame({"word": ["Apple", "pear"], "title": ["Apple Inc.", "Apple Inc."]})
    found = scores(lexgraft.open(small_build).evaluate(write(tmp_path / "wanted.tsv", rows)))
    assert found == {"wanted senses that came in": (0.5, 2)}


def test_a_dumps_links_test_disambiguation(small_build):
    accuracy, links = scores(lexgraft.open(small_build).evaluate(SAMPLE))["disambiguation accuracy"]
    assert links > 30
    assert accuracy > 0.8


def test_the_commonest_sense_of_a_word_with_one_is_right(small_build, tmp_path):
    ontology = lexgraft.open(small_build)
    (sense,) = ontology.show("smartphone")
    rows = pl.DataFrame({"word": "smartphone", "text": "a new smartphone", "senses": sense["id"]})
    found = scores(ontology.evaluate(write(tmp_path / "uses.tsv", rows)))
    assert found["accuracy of the commonest sense"] == (1, 1)
    assert found["errors, as a share of the commonest sense's"] == (None, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\n1\t2\n", "a gold file is a dump, sense-tagged"),
        (
            "lemma,pos,definition,gold,operation\nwug,noun,a dog,dog#n#99,attach\n",
            "line 2: gold is no sense",
        ),
        ("title,verdict,kind,synsets\nWug,new,kind,\n", "line 2: new and known need synsets"),
        ("title,verdict,kind,synsets\nWug,maybe,kind,\n", "line 2: verdict is new, known or no"),
    ],
)
def test_a_bad_gold_file_is_named(small_build, tmp_path, text, message):
    (tmp_path / "gold.csv").write_text(text)
    with pytest.raises(InputError, match=f"gold.csv.*{re.escape(message)}"):
        lexgraft.open(small_build).evaluate(tmp_path / "gold.csv")


def test_train_writes_every_shipped_model_with_its_features(small_build, linked, tmp_path):
    old, new = linked.filter(origin="wordnet"), linked.filter(origin="wikipedia")
    kind = pl.when(relation="instance_hypernym").then(pl.lit("name")).otherwise(pl.lit("kind"))
    verdict = pl.when(pl.int_range(pl.len()) % 5 == 0).then(pl.lit("no")).otherwise(pl.lit("new"))
    placements = pl.DataFrame(
        [
            (name, "noun", "a breed of dog", "dog#n#1", "attach")
            for name in ("cavapoo", "puggle", "pomsky")
        ],
        ["lemma", "pos", "definition", "gold", "operation"],
        orient="row",
    )
    files = [
        write(tmp_path / "matches.tsv", old.select("title", synset="id")),
        write(
            tmp_path / "verdicts.tsv",
            new.remove(pl.col("target").str.starts_with("w")).select(
                "title", verdict=verdict, kind=kind, synsets="target"
            ),
        ),
        write(tmp_path / "placements.tsv", placements),
        SAMPLE,
    ]
    found = scores(lexgraft.open(small_build).train(files, tmp_path / "models"))
    assert found["answered"] == (1, 3)
    ranker = Ranker.read(tmp_path / "models/wsd.json")
    assert ranker.weights.keys() == Ranker.read(SHIPPED_RANKER).weights.keys()
    for shipped in MODELS.glob("*.json"):
        fitted = json.loads((tmp_path / "models" / shipped.name).read_bytes())
        assert fitted.get("features") == json.loads(shipped.read_bytes()).get("features")


def test_a_fitted_scorer_needs_no_scaler_and_one_class_is_refused():
    rows = pl.DataFrame(
        {"size": [1000.0 + n for n in range(40)], "label": [n >= 20 for n in range(40)]}
    )
    probabilities = fit(rows, ["size"])(rows)
    assert ((probabilities > 0.5) == rows["label"]).all()
    with pytest.raises(LexgraftError, match="too few"):
        fit(rows.head(5), ["size"])
