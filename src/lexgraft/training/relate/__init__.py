"""Scoring and fitting `relate`."""
