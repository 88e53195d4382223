"""The defaults of `diff`. They stand apart so that `--help` need not load the tables."""

FALSE_DISCOVERY_RATE = 0.05
