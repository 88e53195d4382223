"""Scoring and fitting `expand` on search collections."""
