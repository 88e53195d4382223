"""What every stage shares: table schemas, ids, errors, word forms, sentence vectors."""
