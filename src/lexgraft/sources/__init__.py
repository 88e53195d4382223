"""Outside formats in, tables out: wordnets, dumps, wikitext, corpora."""
