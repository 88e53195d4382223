from hypothesis import given
from hypothesis import strategies as st

from lexgraft.text.sentences import WINDOW, windows

PARTS = [
    "Oaks grow. ",
    "elm " * 60,
    "x" * 300,
    "\n",
    "\r\n\r\n",
    " ",
    "Dr. No (b. 1900) ",
    "\u00a0",
]


@given(st.lists(st.sampled_from(PARTS), max_size=20).map("".join))
def test_windows_are_short_and_lose_nothing(text):
    parts = [text[start:end] for start, end in windows(text)]
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(part.strip() and len(part) <= WINDOW and "\n\r\n" not in part for part in parts)


def test_a_window_ends_with_a_sentence():
    text = "Warner Bros. Pictures is a film studio. " * 40
    assert all(text[start:end].rstrip().endswith("studio.") for start, end in windows(text))
