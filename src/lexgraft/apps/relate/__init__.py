"""What one word is to another: its hypernym, its part, its opposite, and so on."""
