"""The proof kernel: terms, facts, rules of inference and replay. It searches for nothing."""
