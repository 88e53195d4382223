"""The scores and methods by name. The command line reads them, so this imports nothing."""

SCORES = ("similarity", "relatedness")
DEFAULT = "lexgraft"
PAPERS_METHODS = ("paper", "jaccard", "overlap", "dice", "pmi", "ngd")
METHODS = (DEFAULT, *PAPERS_METHODS)
