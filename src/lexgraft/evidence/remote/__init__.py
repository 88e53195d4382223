"""Evidence from services: a wiki's search, infini-gram and OpenSearch."""
