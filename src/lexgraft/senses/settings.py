"""What a recipe may say about senses."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class SenseSettings:
    matcher: Literal["model", "overlap"] = "model"  # `overlap` is the paper's baseline
    min_confidence: float = 0.8  # that a new sense is real and new, to be asserted
    min_term_confidence: float = 0.88  # that a term of the corpus is a lasting concept
    min_hypernym_confidence: float = 0.8  # from which a hypernym is asserted
    min_pages: int = 5  # that use a name or a new sense of a known word, besides its own
    min_word_pages: int = 5  # that use a word that the wordnet lacks altogether
    min_uses: int = 3  # of a term in the user's own documents
    wsd_tokens: int = 1_000_000  # of running text, in which the WSD model counts senses

    def __post_init__(self) -> None:
        for name in ("min_confidence", "min_term_confidence", "min_hypernym_confidence"):
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must be between 0 and 1")
        if min(self.min_pages, self.min_word_pages, self.min_uses, self.wsd_tokens) < 0:
            raise ValueError("a number of pages, uses or tokens cannot be negative")
