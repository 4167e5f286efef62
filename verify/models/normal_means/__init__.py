"""Normal means of known variance, in empirical Bayes risk and in compound risk."""
