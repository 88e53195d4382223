import json
from importlib.resources import files

import polars as pl
import pytest

import lexgraft
from lexgraft.core.errors import InputError
from lexgraft.core.schemas import EDGES
from lexgraft.pipeline.folder import open_build

HEADER = "source,relation,target,right\n"


@pytest.fixture
def labels(small_build, tmp_path):
    """The small build's typed edges, labelled right but for the hypernyms."""
    mined = open_build(small_build).tables.read(EDGES).filter(origin="mined")
    mined = mined.filter(pl.col("relation") != "related")
    right = pl.col("relation") != "hypernym"
    mined.select("source", "relation", "target", right=right).write_csv(tmp_path / "edges.csv")
    return tmp_path / "edges.csv"


def test_only_the_edges_that_were_mined_are_scored(small_build, labels):
    rows = pl.read_csv(labels)
    labels.write_text(labels.read_text() + "02084071-n,mero_part,02084071-n,FALSE\n")
    figures = lexgraft.open(small_build).evaluate(labels)
    found = {row["measure"]: (row["value"], row["items"]) for row in figures}
    assert found["mined edges that are right"] == (round(rows["right"].mean(), 4), rows.height)
    assert found["hypernym edges that are right"][0] == 0


def test_train_writes_a_model_with_the_shipped_features(small_build, labels, tmp_path):
    figures = lexgraft.open(small_build).train(labels, tmp_path / "models")
    fitted, shipped = (
        json.loads((folder / "models/typed_edges.json").read_bytes())
        for folder in (tmp_path, files("lexgraft.relations"))
    )
    assert fitted["features"] == shipped["features"]
    found = {row["measure"]: row["value"] for row in figures}
    assert found["typed_edges, 0 to 0.5: right"] < 0.5


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,related,b,yes", "line 2: right is true or false"),
        ("00000001-n,related,00000002-n,true", "mined none"),
    ],
)
def test_useless_labels_name_their_fault(small_build, tmp_path, row, cause):
    (tmp_path / "edges.csv").write_text(HEADER + row)
    with pytest.raises(InputError, match=cause):
        lexgraft.open(small_build).evaluate(tmp_path / "edges.csv")
