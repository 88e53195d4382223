"""Scoring `similarity` and `communities`, and fitting the first."""
