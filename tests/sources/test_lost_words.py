"""Templates that hold senses or words, and sentences that have lost some."""

import pytest
from sources.wiki_files import built_from

from lexgraft.core.schemas import ARTICLES, ENTRIES


@pytest.mark.parametrize(
    ("wikitext", "words"),
    [
        ("{{as of|2019|5|lc=y}}", "as of May 2019"),
        ("{{As of|2019|since=y}}", "Since 2019"),
        ("{{val|1.5|e=6|u=m|up=s}}", "1.5×10^6 m/s"),
        ("{{val|1|to|2|ul=kg}}", "1 to 2 kg"),
        ("{{hlist|long|thin}}", "long, thin"),
        ("{{plainlist|\n* long\n* thin\n}}", "long, thin"),
        ("{{NOR}} and {{KOR}}", "Norway and South Korea"),
        ("{{Nihongo foot|Kai|櫂|kai}}", "Kai"),
        ("{{tmath|n}}", "n"),
        ("wood {{citation needed}}", "wood"),
        ("wood {{Unknown note|date=May 2020}}", "wood"),
        ("wood{{Unknown note}} (from {{Unknown|x}})", "wood"),
        ("{{Unknown|ash}}", "⟨…⟩"),
        ("{{nowrap|old {{Unknown|ash}}}}", "old ⟨…⟩"),
        (r"<math>\sqrt 2</math>", "⟨…⟩"),
        (r"{{tmath|\sqrt 2}}", "⟨…⟩"),
    ],
)
def test_a_lead_keeps_a_templates_words_or_shows_the_gap(tmp_path, wikitext, words):
    built = built_from(
        tmp_path, {"Oar": f"An oar {{{{Say|or}}}} is a pole of {wikitext} for boats."}
    )
    assert built.rows(ARTICLES, "lead") == [(f"An oar is a pole of {words} for boats.",)]
    assert built.texts == [("Oar", f"An oar is a pole of {words} for boats.".replace(" ⟨…⟩", ""))]


@pytest.mark.parametrize(
    ("wikitext", "terms"),
    [
        ("{{For-multi|the band|Oar (band)}}An oar is a pole.", ["Oar"]),
        ("{{Redirect-multi|2|Oars|OAR|the band|Oar (band)}}An oar is a pole.", ["OAR", "Oars"]),
        (
            "Oar may mean:\n{{columns-list|colwidth=9em|\n* [[Oar (band)]], the band\n}}{{dab}}",
            ["Oar"],
        ),
        ("Oar may mean:\n* [[Oar (band)]], the band\n{{Portal disambiguation}}", ["Oar"]),
        ("* [[Oar (band)]], the band\n{{Human name disambiguation cleanup}}", ["Oar"]),
    ],
)
def test_no_listed_sense_is_lost(tmp_path, wikitext, terms):
    built = built_from(tmp_path, {"Oar": wikitext})
    expected = [(term, "Oar (band)", "the band") for term in terms]
    assert built.rows(ENTRIES, "term", "title", "description") == expected
    assert len(built.rows(ARTICLES, "title")) == wikitext.endswith("pole.")
