"""What a finished build can be asked."""
