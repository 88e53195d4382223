"""MiniLM, fine-tuned for WSD, POS tagging and finding phrases."""
