"""Wordnets in, tables out: WNDB folders and zips, WN-LMF files, and the lexicons of `wn`."""
