"""Looking at a word or an edge, in rows or as a picture."""
