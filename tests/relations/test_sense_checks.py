import polars as pl
import pytest

from lexgraft.pipeline.folder import open_build
from lexgraft.relations.sense_checks import sense_doubt

LENDER, SHORE, LOAN = "08420278-n", "09213565-n", "13398953-n"
SNIPPETS = [{"page": "Credit", "text": "The bank charges interest on each loan."}]


@pytest.fixture(scope="module")
def wsd(starter_build):
    return open_build(starter_build).readers().wsd


def test_an_edge_to_a_sense_that_its_snippet_does_not_mean_is_in_doubt(wsd):
    edges = pl.DataFrame({"source": LOAN, "target": [LENDER, SHORE], "second": "bank"})
    edges = edges.with_columns(snippets=pl.Series([SNIPPETS] * 2))
    right, wrong = sense_doubt(edges, wsd)
    assert right < 0.5 and wrong > 2
    turned = edges.rename({"source": "target", "target": "source", "second": "first"})
    assert sense_doubt(turned, wsd).to_list() == [right, wrong]
    assert sense_doubt(edges.clear(), wsd).is_empty()
