"""Asking services over HTTP: their settings, their dated answers, and a wiki's pages."""
