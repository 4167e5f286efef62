"""Verdicts for every n, and for every value of a rule's constants."""
