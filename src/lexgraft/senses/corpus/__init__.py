"""The terms of the user's own documents: finding, ranking, defining and offering them as senses."""
