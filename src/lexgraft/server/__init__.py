"""The SPARQL endpoint, linked data and the explorer."""
