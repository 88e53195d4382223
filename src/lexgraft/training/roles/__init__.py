"""Fitting and scoring the extractor of roles."""
