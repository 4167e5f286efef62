"""Domains, and exact decisions about signs, identities and bounds on them."""
