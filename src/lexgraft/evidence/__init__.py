"""What the text says: page counts, joint counts and snippets, in batches."""
