"""Recipes, the steps of a build, and its report."""
