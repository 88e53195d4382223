"""A curator's sheet: writing the additions to it, and applying its decisions."""
