"""Leonard's model for binomial logits, certified."""
