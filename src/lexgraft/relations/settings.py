"""What a recipe may set about the mining of relations."""

from dataclasses import dataclass, fields

# Patterns multiply with their length and their gaps, so those have a ceiling.
_RANGES = {
    "joint_threshold": (0, None),
    "pattern_length": (2, 7),
    "longest_skip": (0, 4),
    "total_skip": (0, 6),
    "pattern_frequency": (1, None),
    "group_similarity": (0, 1),
    "min_confidence": (0, 1),
    "min_typed_confidence": (0, 1),
    "min_role_confidence": (0, 1),
}


@dataclass(frozen=True)
class RelationSettings:
    """The defaults are those of Bollegala, Matsuo and Ishizuka (2011).

    >>> RelationSettings(min_confidence=80)
    Traceback (most recent call last):
    ValueError: min_confidence must be a number from 0 to 1, not 80
    """

    joint_threshold: int = 5  # γ: a pair on this many pages or fewer counts as unseen
    pattern_length: int = 5  # L: the most words in a pattern, X and Y included
    longest_skip: int = 2  # g: the most words that a pattern skips in a row
    total_skip: int = 4  # G: and in all
    pattern_frequency: int = 5  # T: the fewest snippets that must show a pattern
    group_similarity: float = 0.7  # θ: the cosine above which a pattern joins a group
    min_confidence: float = 0.7  # of a mined edge
    min_typed_confidence: float = 0.87  # of one that gets a type; others may still be `related`
    min_role_confidence: float = 0.8  # of one that gets a role

    def __post_init__(self) -> None:
        for field in fields(self):
            value, (low, high) = getattr(self, field.name), _RANGES[field.name]
            typed = type(value) in (int, field.type)
            if not (typed and low <= value and (high is None or value <= high)):
                kind = "a whole number" if field.type is int else "a number"
                bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
                raise ValueError(f"{field.name} must be {kind} {bounds}, not {value!r}")
