"""`related` edges, from how often and in which words the text joins two concepts."""
