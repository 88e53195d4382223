"""Scoring mined edges, and fitting their confidence."""
