"""What B can be to A."""

LABELS = (
    "synonym",
    "antonym",
    "hypernym",
    "hyponym",
    "co_hyponym",
    "meronym",
    "holonym",
    "related",
    "none",
)

# What A then is to B.
CONVERSE = {label: label for label in LABELS} | {
    "hypernym": "hyponym",
    "hyponym": "hypernym",
    "meronym": "holonym",
    "holonym": "meronym",
}
