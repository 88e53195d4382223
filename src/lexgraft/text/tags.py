"""The part-of-speech (POS) tags: those of Universal Dependencies, with a few of them joined."""

TAGS = (
    *("NOUN", "PROPN", "VERB", "ADJ", "ADV"),
    *("AUX", "ADP", "CCONJ", "DET", "NUM", "PART", "PRON", "PUNCT", "X"),
)
WORD_CLASSES = ("n", "v", "a", "r")  # the wordnet's. A phrase has one of them, or is no unit
POS_NAMES = {  # as users write them
    **dict.fromkeys(("n", "noun"), "n"),
    **dict.fromkeys(("v", "verb"), "v"),
    **dict.fromkeys(("a", "s", "adj", "adjective"), "a"),
    **dict.fromkeys(("r", "adv", "adverb"), "r"),
}
