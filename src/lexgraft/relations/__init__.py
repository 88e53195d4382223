"""Count measures, patterns, the SVM that selects new edges, and weights."""
