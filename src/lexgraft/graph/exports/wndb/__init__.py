"""Princeton's database format, as wndb(5WN), senseidx(5WN) and morphy(7WN) describe it."""
