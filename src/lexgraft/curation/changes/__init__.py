"""What changed between two builds, or two dates of one."""
