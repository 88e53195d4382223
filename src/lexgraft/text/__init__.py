"""Reading English: tokens, sentences, definitions, the encoder and the tagger."""
