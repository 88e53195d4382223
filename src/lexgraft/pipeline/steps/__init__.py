"""The steps of a build. Each reads the tables of earlier steps and writes its own.

A step imports its stage only when it runs, so that an unchanged build loads next to nothing.
"""
