"""The values of the kernel's terms, from their definitions. No proof, and no tactic, is consulted."""
