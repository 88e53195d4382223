import pytest
from changes.years import WORDS, Years
from wordnet_cutting import cut_wordnet, senses_of


@pytest.fixture(scope="session")
def years(tmp_path_factory):
    folder = tmp_path_factory.mktemp("years")
    cut_wordnet(folder / "wordnet", senses_of(WORDS, "n"))
    return Years(folder)


@pytest.fixture(scope="session")
def builds(years):
    """The builds of the two years."""
    return [years.build(year, f'corpus = "{year}.jsonl"') for year in ("2015", "2023")]
