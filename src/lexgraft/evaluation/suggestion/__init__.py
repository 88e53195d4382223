"""Scoring and fitting `suggest`."""
