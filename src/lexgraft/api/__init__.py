"""The Python interface, a module to each group of commands. The command line calls it too."""
