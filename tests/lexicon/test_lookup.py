"""From what users type to senses."""

import polars as pl
import pytest

from lexgraft.core.schemas import FORMS, SENSES
from lexgraft.core.tables import Tables
from lexgraft.lexicon.forms import inflect
from lexgraft.lexicon.lookup import Lookup

SYNSETS = {
    "cafe": "00000001-n",
    "o'clock": "00000002-r",
    "warm": "00000003-s",
    "rose": "00000004-n",
    "rosé": "00000005-n",
    "lodz": "00000006-n",
    "oeuvre": "00000007-n",
}
TYPED = {
    " Cafes ": "cafe",
    "CAFÉS": "cafe",
    "cafe\N{COMBINING ACUTE ACCENT}": "cafe",
    "o’clock": "o'clock",
    "warmest": "warm",
    "00000003-a": "warm",
    "warm%5:00": "warm",
    "rose": "rose",
    "rosé": "rosé",
    "Łódź": "lodz",
    "Œuvres": "oeuvre",
}


@pytest.fixture(scope="module")
def lookup():
    senses = pl.DataFrame({"word": list(SYNSETS), "synset": list(SYNSETS.values())}).with_columns(
        pos=pl.col("synset").str.tail(1), key=pl.col("word") + "%5:00", position=1
    )
    return Lookup(Tables([], {SENSES: senses, FORMS: inflect(senses)}))


def test_one_text_and_a_column_name_the_same_senses(lookup):
    expected = {text: SYNSETS[word] for text, word in TYPED.items()}
    terms = lookup.terms([*TYPED, "rose", "zzz", ""])
    found = [(text, sense.synset) for text, term in terms.items() for sense in term.senses]
    assert found == sorted(expected.items())
    assert [(text, *lookup.synsets(text)) for text in sorted(TYPED)] == found


def test_the_word_to_look_for_in_text_keeps_its_accents(lookup):
    texts = pl.Series(["Cafes", "Café", "00000003-s", "Big_Wug", None])
    assert lookup.words(texts).to_list() == ["cafe", "café", "warm", "big wug", None]
