"""`lexgraft review --serve`: the one server that writes, and only to a review sheet."""
