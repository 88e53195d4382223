"""A dictionary's words and senses that the wordnet lacks and the text uses."""
