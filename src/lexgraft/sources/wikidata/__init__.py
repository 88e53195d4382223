"""Which Wikidata item each article is about."""
