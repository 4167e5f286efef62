"""The general model: theta is multivariate normal, with covariates, serial correlation or free group levels.

Given the hyperparameters (tau, and rho or the law of the log-variances), expectation propagation replaces
each likelihood by the normal factor, or *site*, that gives theta the right mean and variance. A row's
*cavity* is the resulting normal posterior without its own site. Its marginal posterior is the cavity times
its exact likelihood, times a correction for the skewness that the other rows' sites leave out. The
hyperparameters are integrated on a lattice. Nothing is random.

- ``gaussian`` is the linear algebra, in time linear in the rows; ``sites`` integrates each likelihood.
- ``propagation`` iterates the two, and ``lattice`` integrates over the hyperparameters.
- ``corrections`` gives the skewness, and ``marginals`` the summaries; ``shares`` does both for a multinomial.
- ``posterior`` puts these together.
"""
