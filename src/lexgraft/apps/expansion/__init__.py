"""Expanding a search query into weighted terms."""
