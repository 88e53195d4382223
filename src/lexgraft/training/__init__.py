"""Gold files, metrics, and fitting the models that ship."""
