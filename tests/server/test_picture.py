"""The picture of a word."""

import itertools

import pytest
from graph.miniature import AWKWARD
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import lexgraft
from lexgraft.apps.words.layout import lay_out
from lexgraft.apps.words.picture import draw, write_picture
from lexgraft.core.errors import InputError


@pytest.fixture(scope="module")
def apple(miniature_build):
    return lexgraft.open(miniature_build).show("apple")


def widths(svg):
    """The width of the line to each target."""
    edges = etree.fromstring(svg).xpath("//*[@data-edge]")
    return {node[-1].text: float(line.find("{*}path").get("stroke-width")) for line, node in edges}


def test_after_adds_senses_and_weights(apple):
    before, after = draw(apple, 540, after=False), draw(apple, 540, after=True)
    assert "Apple Inc." in after and "Apple Inc." not in before
    assert len(set(widths(before).values())) == 1
    assert widths(after)["smartphone"] > widths(after)["fruit"] > widths(after)["cooking apple"]
    assert "The wordnet lacks" in draw(apple[:1], 540, after=False)


def test_a_target_without_words_goes_by_its_id(apple):
    edge = apple[0]["edges"][0] | {"target_lemma": None, "target_lemmas": []}
    assert list(widths(draw([apple[0] | {"edges": [edge]}], 900, after=True))) == [edge["target"]]


def test_files_go_by_their_suffix(apple, tmp_path):
    write_picture(apple, tmp_path / "a.svg")
    write_picture(apple, tmp_path / "a.PNG")
    assert {"Before", "After", "smartphone"} <= set(
        etree.parse(tmp_path / "a.svg").getroot().itertext()
    )
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match=r"\.svg or \.png"):
        write_picture(apple, tmp_path / "a.gif")


@given(st.text() | st.just(AWKWARD))
def test_any_text_stays_text(apple, text):
    def tags(senses):
        drawn = etree.fromstring(draw(senses, 540, after=True))
        return {element.tag for element in drawn.iter()}

    assert tags([apple[0] | {"word": text, "lemmas": [text], "definition": text}]) == tags(apple)


@given(st.integers(1, 60), st.integers(300, 900))
def test_nothing_overlaps(apple, count, width):
    layout = lay_out((apple * 20)[:count], width)
    boxes = [(card.y - card.height / 2, card.y + card.height / 2) for card in layout.cards]
    rows = [(one.y - 15, one.y + 15) for card in layout.cards for one in card.branches]
    assert len(boxes) == count
    for spans in (boxes, rows):
        assert all(upper[1] <= lower[0] for upper, lower in itertools.pairwise(spans))
        assert spans[-1][1] <= layout.height
