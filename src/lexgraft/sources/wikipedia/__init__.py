"""Wikipedia dumps, plain articles and corpora in; tables of pages and clean text out."""
