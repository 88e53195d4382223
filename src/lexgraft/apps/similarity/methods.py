"""The values of `--method`. The command line reads them, so this imports nothing."""

DEFAULT = "lexgraft"
PAPERS_METHODS = ("paper", "jaccard", "overlap", "dice", "pmi", "ngd")
METHODS = (DEFAULT, *PAPERS_METHODS)
