"""Keep WordNet current."""
