"""What `similarity`, `relate` and `communities` share: terms, their weights and their vectors."""
