"""The grammar of shrinkage rules, and its limits."""
