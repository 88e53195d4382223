"""Grouping names by group-average agglomeration."""
