"""Wikipedia's senses: candidates, matching, placing and usage."""
