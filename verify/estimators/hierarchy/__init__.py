"""The exchangeable model: each group's transformed parameter theta is N(mu, tau^2). Accurate to 1e-6.

- ``engine`` integrates over tau, under one of the ``priors``, and summarises each group.
- ``normal`` gives it the posterior given tau in closed form, with or without covariates.
- ``slices`` gives it the same for the other ``likelihoods``, by quadrature over mu. There ``centre`` finds
  where mu lies, ``joint`` and ``conditional`` integrate theta, and ``spectrum`` gives its quantiles.
- ``binning`` first replaces a great many groups by a few, by the interpolation of ``polynomials``.
- ``shared_grid`` is a faster rule for the usual table of counts, which declines any other.
- ``population`` summarises mu, tau and an unseen group.
- ``modes`` finds the joint mode, in place of all that.
"""
