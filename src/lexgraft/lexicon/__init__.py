"""Looking up words and ids, the graph as sparse matrices, and static sense embeddings."""
