"""Rewording a search query, sense by sense."""
