"""Fine-tuning the encoder, and fitting and scoring WSD."""
