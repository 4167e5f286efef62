"""Li (1981), Chapter II: one-dimensional families of priors."""
