"""Which hypotheses of Li (1981), Chapter II, a family of priors meets."""
