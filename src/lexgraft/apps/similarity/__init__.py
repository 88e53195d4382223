"""The default method of `similarity`: from terms to senses, profiles, features and scores."""
