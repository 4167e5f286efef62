"""The search for proofs. Nothing here is trusted: it only chooses which rules of the kernel to apply."""
