"""Naming the role between two mentions of a sentence, and mining the edges that have one."""
