"""Derivations for normal means: moments, the nested rules, the posterior mean and Stein's identity."""
