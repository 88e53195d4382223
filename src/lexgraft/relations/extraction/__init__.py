"""Typed edges, from what definitions, leads and lists state outright."""
