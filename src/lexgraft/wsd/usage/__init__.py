"""Which sense an occurrence of a word means, and so how much each sense is used."""
