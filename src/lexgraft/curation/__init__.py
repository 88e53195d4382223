"""Reviewing the additions, and following them from build to build."""
