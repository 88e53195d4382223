"""Scoring and fitting the sense models."""
