import pytest
from sources.wiki_files import built_from

from lexgraft.core.schemas import ARTICLES, ENTRIES

LINES = {
    "[[Bass (fish)|Bass]], a food fish": ("Bass (fish)", None, "Bass", "a food fish"),
    "[[bass_(film)|''Bass'' (film)]] – a film": ("Bass (film)", None, "Bass (film)", "a film"),
    '"[[Bass (song)|Bass]]", by [[Ann Lee]]': ("Bass (song)", None, "Bass", "by Ann Lee"),
    "[[List of ships#Bass|Bass]], a tug": ("List of ships", "Bass", "Bass", "a tug"),
    "Sir [[Tom Bass]] (1900–1950), poet": ("Tom Bass", None, "Sir Tom Bass", "(1900–1950), poet"),
    "[[Low frequency]], in sound": ("Low frequency", None, "Low frequency", "in sound"),
    "In music, [[Bass (voice)|bass]]": ("Bass (voice)", None, "bass", "In music,"),
    "{{USS|Bass|SS-164}}, a submarine": ("USS Bass (SS-164)", None, "USS Bass", "a submarine"),
    "{{annotated link|Bass Rock}}": ("Bass Rock", None, "Bass Rock", ""),
    "{{lang|de|[[Bass (Adel)]]}}, a family": ("Bass (Adel)", None, "Bass (Adel)", "a family"),
    "Bass, a robot in [[Mega Man]]": (None, None, "Bass", "a robot in Mega Man"),
    "Bass, a hero of [[Bass (novel)|''Bass'']]": (None, None, "Bass", "a hero of Bass"),
    "[[Acme]] Bass, a loudspeaker": (None, None, "Acme Bass", "a loudspeaker"),
    "A kind of [[fibre]]": (None, None, "Bass", "A kind of fibre"),
    "[[wikt:bass|Bass]], a word": (None, None, "Bass", "a word"),
}


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    page = "".join(f"* {line}\n" for line in LINES) + "{{dab}}"
    built = built_from(tmp_path_factory.mktemp("entries"), {"Bass": page})
    rows = built.rows(ENTRIES, "title", "section", "label", "description")
    return dict(zip(LINES, rows, strict=True))


@pytest.mark.parametrize("line", LINES)
def test_an_entry_is_its_own_article_and_not_a_broader_one(entries, line):
    assert entries[line] == LINES[line]


def test_markers_are_whole_names_in_any_spelling(tmp_path):
    markers = ["{{Dab}}", "{{geodis}}", "{{hndis|Lee, Ann}}", "{{ disambiguation |geo}}"]
    markers += ["{{Template:Place_name disambiguation}}", "__DISAMBIG__", "{{surname}}", "{{BKL}}"]
    false_friends = ["{{Disambiguation needed}}", "{{Italic disambiguation}}", "<!-- {{dab}} -->"]
    false_friends += ["{{R to disambiguation page}}", "<nowiki>{{dab}}</nowiki>"]
    pages = {
        f"Page {number:02}": f"It is so.\n* [[Thing]]\n{marker}"
        for number, marker in enumerate(markers + false_friends)
    }
    built = built_from(tmp_path, pages, markers=["bKL"])
    titles = [(title,) for title in pages]
    assert built.rows(ENTRIES, "page") == titles[: len(markers)]
    assert built.rows(ARTICLES, "title") == titles[len(markers) :]


def test_headings_nesting_and_what_is_no_meaning(tmp_path):
    page = """{{Wiktionary}}
'''Bass''' may refer to:
== [[Music]] ==
=== Instruments ===
* [[Bass guitar]]
** [[Fretless bass]]
* Drums:
** [[Bass drum]]
== Places ==
;Australia
* [[Bass Strait]]
* [[Bass River (disambiguation)]]
* [[Bass Lake]]
* {{in title|Bass}}
== See also ==
=== Spellings ===
* [[Base]]
== Related pages ==
* [[Basse]]
{{dab}}"""
    built = built_from(tmp_path, {"Bass": page, "Bass Lake": "{{geodis}}"})
    assert built.rows(ENTRIES, "title", "headings") == [
        ("Bass guitar", ["Music", "Instruments"]),
        ("Fretless bass", ["Music", "Instruments", "Bass guitar"]),
        ("Bass drum", ["Music", "Instruments", "Drums"]),
        ("Bass Strait", ["Places", "Australia"]),
    ]


@pytest.mark.parametrize(
    ("page", "opening", "topic"),
    [
        ("Oar (disambiguation)", "An '''[[oar]]''' is a pole. It rows.", ("Oar", "a pole")),
        ("Oar (disambiguation)", "An '''oar''' is a [[pole]].", ("Oar", "a pole")),
        ("Oar (disambiguation)", "In [[rowing]], an '''oar''' is a pole.", ("Oar", "a pole")),
        ("Oar (disambiguation)", "'''[[Ann Oar]]''' (b. 1900) was a poet.", ("Ann Oar", "a poet")),
        ("Oar", "'''Oar''' usually refers to the [[paddle]].", ("Paddle", "the paddle")),
        ("Oar", "'''Oar''' is a word.", None),
        ("Oar (disambiguation)", "'''Oar''' is the name of several places:", None),
    ],
)
def test_the_primary_topic_stands_above_the_list(tmp_path, page, opening, topic):
    wikitext = f"{opening}\n\n'''Oar''' may also refer to:\n* [[Oar (album)]]\n{{{{dab}}}}"
    rows = built_from(tmp_path, {page: wikitext}).rows(
        ENTRIES, "term", "title", "description", "primary"
    )
    primary = [("Oar", *topic, True)] if topic else []
    assert rows == [*primary, ("Oar", "Oar (album)", "", False)]


def test_hatnotes_name_other_meanings(tmp_path):
    wikitext = """
{{About|the fish|the beer|Bass Ale|and|Bass Stout|other uses|Bass (disambiguation)}}
{{For|the town|Bass, Ohio#History}} {{Redirect|Perch|the unit|Perch (unit){{!}}Perch}}
{{Distinguish|Base}} {{Other uses}} {{For}} {{For|a list|List of fish}}
A '''bass''' is a fish."""
    rows = built_from(tmp_path, {"Bass (fish)": wikitext}).rows(
        ENTRIES, "term", "page", "title", "section", "description"
    )
    assert rows == [
        ("Bass", "Bass (fish)", "Bass Ale", None, "the beer"),
        ("Bass", "Bass (fish)", "Bass Stout", None, "the beer"),
        ("Bass", "Bass (fish)", "Bass, Ohio", "History", "the town"),
        ("Perch", "Bass (fish)", "Perch (unit)", None, "the unit"),
    ]


def test_a_set_index_with_much_prose_is_an_article_too(tmp_path):
    prose = "A '''boa''' is a snake. " + "It is found in warm forests. " * 40
    page = f"{prose}\n* [[Rosy boa]]\n* Any big snake\n{{{{Animal common name}}}}"
    built = built_from(tmp_path, {"Boa": page})
    assert built.rows(ARTICLES, "title") == [("Boa",)]
    assert built.rows(ENTRIES, "title") == [("Rosy boa",)]
