"""Reading a search query: its terms, and the sense of each."""
