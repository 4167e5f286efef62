<?xml version="1.0" encoding="utf-8"?>
<testsuites name="ebverify" tests="352" failures="0" errors="0">
  <testsuite name="Li (1981): the abstract" tests="8" failures="0" errors="0">
    <testcase classname="Li (1981): the abstract" name="claim[abstract]">
      <system-out>reduced: The Bayes empirical Bayes rule is asymptotically optimal on the support of Lambda if Omega is an interval, the marginals are identifiable with a monotone likelihood ratio and a finite continuous K, and the loss and the priors are as in Theorem 2.1, 2.2 or 2.3. it rests on theorem-2.1/consistent, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981): the abstract" name="claim[abstract/sufficiency]">
      <system-out>proved: Conditions on the marginals alone do not give asymptotic optimality: some coins have the marginals of Example 2.3, and an excess risk that tends to 1/36.</system-out>
    </testcase>
    <testcase classname="Li (1981): the abstract" name="claim[abstract/method]">
      <system-out>definition: A prior Lambda on a one-dimensional family of priors G_w gives a Bayes empirical Bayes estimator.</system-out>
    </testcase>
    <testcase classname="Li (1981): the abstract" name="claim[abstract/dominates]">
      <system-out>proved: In the normal case a simple estimator, t^2 of (1.15), has less empirical Bayes risk than James-Stein's at every w, for n &gt; 6.</system-out>
    </testcase>
    <testcase classname="Li (1981): the abstract" name="claim[abstract/smooth]">
      <system-out>reduced: In the normal case the Bayes estimator is smooth, for every Lambda. Its shrinking factor has the derivative below. It is a ratio of two integrals from a sequence in which each has a multiple of the next as its derivative, so it has derivatives of all orders in S. it rests on remark-1.1/integrals, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981): the abstract" name="claim[abstract/admissible]">
      <system-out>proved: In the normal case the Bayes estimator is admissible in empirical Bayes risk, for every Lambda, among the rules in X_n and T, the sum of the earlier squares.</system-out>
    </testcase>
    <testcase classname="Li (1981): the abstract" name="claim[abstract/rate]">
      <system-out>proved: In the normal case, with Lambda = Beta(alpha, 1), the excess risk of the Bayes estimator is O(1/n) uniformly in w, so that it is asymptotically optimal.</system-out>
    </testcase>
    <testcase classname="Li (1981): the abstract" name="claim[abstract/monte-carlo]">
      <system-out>unchecked: A Monte Carlo study shows the Bayes estimator's risk to compare favourably with its competitors'.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.1: the empirical Bayes problem" tests="11" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.1]">
      <system-out>definition: The risk of a rule d under a prior G is its loss, averaged over X given theta and then over theta.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.2]">
      <system-out>definition: The Bayes envelope R(G) is the infimum of R(G, d) over the rules d. A rule d_G that attains it is Bayes.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.3]">
      <system-out>definition: An empirical Bayes rule t picks a component rule from the first n - 1 observations and applies it to the last. Its risk is the risk of that choice, averaged over the first n - 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.3/envelope]">
      <system-out>proved: If no component rule has a risk below r, as with r = R(G), then no empirical Bayes rule has.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[definition-1.1]">
      <system-out>definition: A sequence of rules is asymptotically optimal on a family of priors if R_n(G, t) tends to R(G) for each G in it.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.4/bayes-rule]">
      <system-out>proved: Under squared error the Bayes rule is the posterior mean: any other estimate a adds its squared distance from it to the posterior loss.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.4/orthogonality]">
      <system-out>proved: Where the posterior has two moments, the Bayes rule's error is orthogonal to the distance from it of any rule t, given the observations and so on average.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.4]">
      <system-out>proved: Under squared error, with E theta^2 finite, the risk of t is that of the Bayes rule, plus its mean squared distance from that rule. H is the marginal law of X, and Pi(x) the posterior.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.5]">
      <system-out>definition: The priors form a family G_w, indexed by a set Omega of real numbers.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[1.6]">
      <system-out>definition: Given a prior Lambda on w, a rule is Bayes empirical Bayes if it minimises its risk averaged over Lambda, which is this.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.1: the empirical Bayes problem" name="claim[section-1.3]">
      <system-out>unchecked: The review of earlier work, and the attributions in Sections 1.1 and 1.2.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: the compound problem, in which all n means are estimated at once" tests="2" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: the compound problem, in which all n means are estimated at once" name="claim[1.8]">
      <system-out>reduced: From n = 3 on, the compound risk per component of James-Stein's rule is below 1 at every theta.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the compound problem, in which all n means are estimated at once" name="claim[1.8/inadmissible]">
      <system-out>reduced: X itself has compound risk 1, so from n = 3 on it is inadmissible: James-Stein's rule has a smaller risk at every theta. it rests on 1.8, which is reduced</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: the normal model and its risk formula" tests="10" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.7]">
      <system-out>definition: James-Stein's rule t^1 is (1 - phi_1) X: it shrinks every observation by (n - 2)/S, where S is the sum of their squares.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.9]">
      <system-out>definition: X is N(theta, 1), and the prior G_w is N(0, (1 - w)/w) for 0 &lt; w &lt;= 1. G_1 is the point mass at 0.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.10/regret]">
      <system-out>proved: The risk of any rule d is 1 - w, plus its mean squared distance from (1 - w) X.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.10]">
      <system-out>proved: The Bayes rule against G_w is (1 - w) x: that is the posterior mean, and no rule has a smaller risk. The marginal variance of X is 1/w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.11]">
      <system-out>proved: The Bayes envelope is 1 - w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.12]">
      <system-out>definition: The rules considered shrink X_n by a factor phi that estimates w. Ex(phi) is the excess risk R_n(w, t) - R(w) of such a rule t.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.13]">
      <system-out>proved: The excess risk of a shrinking factor phi(S) is the first mean below. For a factor psi that depends in any way on X_n and on the earlier squares T, it is the second.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.13/shifted]">
      <system-out>proved: Equally, the excess risk is the mean squared error of phi(S), over w, when w S is chi-square on n + 2 degrees of freedom.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.13/stein]">
      <system-out>reduced: Equally, the excess risk is w plus the mean of a function that is free of w, if phi is absolutely continuous, phi, phi^2 S and S phi' have finite means, and S phi(S) times the density of S vanishes at 0 and at infinity.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the normal model and its risk formula" name="claim[1.13/moments]">
      <system-out>proved: For n &gt; 2k the k-th inverse moment of S is w^k/((n - 2)(n - 4)...(n - 2k)); otherwise it is infinite.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" tests="10" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.10/posterior]">
      <system-out>proved: To draw theta and then X is to draw X from N(0, 1/w), and then theta from N((1 - w) X, 1 - w).</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.10/marginal]">
      <system-out>proved: An observation is marginally N(0, 1/w).</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/one-square]">
      <system-out>proved: w times the square of an observation is chi-square on one degree of freedom.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/beta-gamma]">
      <system-out>proved: For independent gamma variables of one rate, the sum is gamma, and is independent of the first one's share, which is beta.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/past]">
      <system-out>proved: The sum of the squares of any number of observations, none included, has a probability law.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/squares]">
      <system-out>proved: w times the sum of the squares of n observations is chi-square on n degrees of freedom.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/chi-square]">
      <system-out>proved: w S is chi-square on n degrees of freedom. It is independent of the share B = X_n^2/S, which is Beta(1/2, (n - 1)/2).</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/exchangeable]">
      <system-out>proved: In the mean of a nonnegative function of S, a factor X_n^2 may be replaced by S/n.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/sum]">
      <system-out>proved: The mean of a nonnegative function of S is its mean under the chi-square law.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the laws of the observations and of their sum of squares" name="claim[1.13/positive]">
      <system-out>proved: S can be as small as any r. So a finite mean of a nonnegative function that is positive below r is positive.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: rules that dominate James-Stein's" tests="17" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.14]">
      <system-out>proved: The excess risk of James-Stein's rule is 2w/n.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.14/domination]">
      <system-out>proved: James-Stein's rule has a smaller risk than X_n itself, whose shrinking factor is 0.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.15]">
      <system-out>proved: The second rule adds 2(n - 6) X_n/S^2 to James-Stein's. Of all multiples c of X_n/S^2, that gives the least risk at w = 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.16]">
      <system-out>proved: The excess risk of the second rule.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.17]">
      <system-out>proved: For n &gt; 6 the second rule has a smaller risk than James-Stein's at every w, by at least the margin below.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.17/coefficient]">
      <system-out>proved: Other coefficients dominate too. For 0 &lt; c &lt;= 4(n - 6), adding c X_n/S^2 to James-Stein's rule never raises the risk, and lowers it for w &lt; 1. Any other c but 0 raises it at w = 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.17/construction]">
      <system-out>proved: At any stage j with n &gt; 4j - 2, the construction never raises the risk at the w for which it is made, which in the thesis is 1. It adds c X_n/S^j with the c below, the vertex of a parabola.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.18]">
      <system-out>proved: The third rule adds 2(n - 10)^2 X_n/S^3, by the same construction.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.19]">
      <system-out>proved: The fourth rule adds 2(n - 14)(n^2 - 28 n + 188) X_n/S^4, by the same construction.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.20]">
      <system-out>proved: For n &gt; 10 the third rule has a smaller risk than the second at every w, by at least the margin below.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.21]">
      <system-out>proved: For n &gt; 16 the fourth rule has a smaller risk than the third at every w, by at least the margin below.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.21/small-n]">
      <system-out>proved: From n = 15 on, where its risk is finite, t^4 dominates t^3 exactly when n &gt;= 17. At n = 15 and 16 its risk is the larger for every w up to 9/10.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.17/nested]">
      <system-out>proved: Continuing the construction gives nested risks: for n &gt; 16 each of the four rules has a smaller risk than the one before, at every w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.22/any-factor]">
      <system-out>proved: Clipping a shrinking factor to [0, 1] never raises a finite risk. It lowers it if the factor lies outside [0, 1] for all small S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.22]">
      <system-out>proved: Clipping the shrinking factor of t^j to [0, 1] gives a rule t^j+ that has a smaller risk at every w, for each n at which the risk of t^j is finite.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.22/order]">
      <system-out>certified: The clipped rules are not nested: at n = 20 and w = 1 their order is reversed.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: rules that dominate James-Stein's" name="claim[1.22/rate]">
      <system-out>proved: The positive-part rule t^1+ is asymptotically optimal at the rate 1/n, uniformly in w.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S" tests="6" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S" name="claim[1.25/likelihood]">
      <system-out>proved: L is the likelihood of w: a mean over the observations at any w is the mean at w = 1, weighted by L(w)/L(1).</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S" name="claim[1.25/integrals]">
      <system-out>proved: Under every prior the integrals in (1.25) are finite and positive.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S" name="claim[1.25]">
      <system-out>proved: The posterior mean of w depends on the observations through S alone. It lies in (0, 1].</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S" name="claim[remark-1.1/decreasing]">
      <system-out>proved: Under every prior the posterior mean of w never rises with S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S" name="claim[remark-1.1/integrals]">
      <system-out>reduced: Each integral in (1.25) has minus half the next as its derivative in S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S" name="claim[remark-1.1/slope]">
      <system-out>reduced: Under every prior the derivative of the posterior mean in S is minus half the posterior variance. it rests on remark-1.1/integrals, which is reduced</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" tests="10" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.23/given-w]">
      <system-out>proved: The risk of any rule in X_n and T, the sum of the earlier squares, is the envelope plus its mean squared distance from (1 - w) X_n.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.23]">
      <system-out>proved: The Bayes risk of a rule is the mean envelope plus its mean squared distance from (1 - w) X_n, the means being over w and the observations.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.24/posterior]">
      <system-out>proved: A mean over w and the observations may be taken over w first, with the likelihood for its weight.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.24/posterior-loss]">
      <system-out>proved: Given the observations, the posterior loss of an estimate exceeds that of the Bayes rule by the square of their difference.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.25/adding]">
      <system-out>proved: Means of nonnegative functions of the observations add, whether or not they are finite.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.25/unique]">
      <system-out>proved: Any other rule in X_n and T has a Bayes risk larger by its mean squared distance from the Bayes rule.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.24]">
      <system-out>proved: Of all rules in X_n and T, the sum of the earlier squares, the one that shrinks by the posterior mean of w has the least Bayes risk.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[1.25/finite-risk]">
      <system-out>proved: Under every prior the least Bayes risk is finite: it is at most 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[remark-1.1]">
      <system-out>proved: Under every prior the Bayes rule never decreases in X_n, whatever the other observations.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w" name="claim[remark-1.1/nested]">
      <system-out>proved: None of t^1 to t^4 is monotone in X_n: if the earlier squares add to (n - 2)/2, then t^j falls through X_n = 0 for every n &gt;= 4j - 1.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Remark 1.2: the Bayes rule is unique almost everywhere, and so admissible" tests="5" failures="0" errors="0">
    <testcase classname="Li (1981), Remark 1.2: the Bayes rule is unique almost everywhere, and so admissible" name="claim[1.25/null]">
      <system-out>proved: If a nonnegative function has integral 0, then two functions that agree wherever it is 0 have the same integral.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.2: the Bayes rule is unique almost everywhere, and so admissible" name="claim[1.25/negligible]">
      <system-out>proved: The same holds of functions of the observations.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.2: the Bayes rule is unique almost everywhere, and so admissible" name="claim[1.25/equivalent]">
      <system-out>proved: The laws of the observations at all w have the same null sets: a nonnegative function with mean 0 at one value v has mean 0 at any other.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.2: the Bayes rule is unique almost everywhere, and so admissible" name="claim[1.25/almost-everywhere]">
      <system-out>proved: A rule whose Bayes risk is no larger than the Bayes rule's equals it almost everywhere.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.2: the Bayes rule is unique almost everywhere, and so admissible" name="claim[remark-1.2]">
      <system-out>proved: Under every prior the Bayes rule is admissible on (0, 1]: a rule in X_n and T, the sum of the earlier squares, whose risk is nowhere larger has the same risk at every w.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" tests="8" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/prior]">
      <system-out>proved: Beta(alpha, 1) is a prior on (0, 1], so all that holds under every prior holds under it.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/integral]">
      <system-out>proved: The unnormalised posterior has a finite, positive integral.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/by-parts]">
      <system-out>proved: Integration by parts relates the integrals for a and a + 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/mean]">
      <system-out>proved: The mean of the posterior is a ratio of two such integrals. It lies in (0, 1), and below 2 a/S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/beta]">
      <system-out>proved: Under the Beta(alpha, 1) prior, the posterior mean of w is the mean of that density with a = n/2 + alpha.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/integral-slope]">
      <system-out>proved: The integral of the unnormalised posterior may be differentiated in S under the sign.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/slope]">
      <system-out>proved: The mean of the posterior solves a Riccati equation in S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1" name="claim[1.26/beta-slope]">
      <system-out>proved: So does the posterior mean under the Beta(alpha, 1) prior.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: the Bayes rule under a Beta prior" tests="9" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[1.26]">
      <system-out>proved: Under the Beta(alpha, 1) prior the posterior mean needs one integral.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[1.27/integral]">
      <system-out>proved: For a whole power m, the integral of the unnormalised posterior is a multiple of a tail of the exponential series.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[1.27]">
      <system-out>proved: When m = n/2 + alpha - 1 is a whole number, the posterior mean has a closed form.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[1.27/precision]">
      <system-out>certified: (1.27) gives any precision, if worked in enough digits. At n = 20, alpha = 1 and S = 1/10 it gives the value below, but its subtraction cancels more than the 16 digits of a double.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[1.26/increasing]">
      <system-out>proved: r = S w_hat has a positive derivative, and lies strictly between 0 and n + 2 alpha.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[1.29/bounds]">
      <system-out>proved: Bounds on the mean of the posterior: the first two meet as S falls to 0, and the last is close for large S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[1.29]">
      <system-out>proved: The limits of the posterior mean as S falls to 0, and of S times it as S grows.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[figure-1.1]">
      <system-out>unchecked: For n = 20, the clipped factors of t^1, t^2 and t^3 and the posterior mean for alpha = 1, against S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the Bayes rule under a Beta prior" name="claim[figure-1.1/redrawn]">
      <system-out>certified: In the redrawn figure the posterior mean is below the three clipped factors at S = 18, and above them at S = 30 and S = 60.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" tests="9" failures="0" errors="0">
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[1.28/negative]">
      <system-out>proved: For n &gt;= 4 + 2 alpha, Stein's estimate of the Bayes rule's gain in risk is negative at every S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[1.26/stein]">
      <system-out>reduced: Stein's estimate is unbiased for the compound risk of the Bayes rule.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[1.26/strawderman]">
      <system-out>reduced: For n &gt;= 4 + 2 alpha the Bayes rule, applied to every component, has compound risk below 1 at every theta. it rests on 1.26/stein, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[1.28/means]">
      <system-out>proved: w_hat, S w_hat and S w_hat^2 are bounded, and so have finite means.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[1.28/by-parts]">
      <system-out>proved: Integration by parts against the density of S relates those three means.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[1.28/unbiased]">
      <system-out>proved: The risk of the Bayes rule is 1 plus the mean of Stein's estimate of its gain, per component.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[1.28]">
      <system-out>proved: For n &gt;= 4 + 2 alpha the Bayes rule has empirical Bayes risk below 1 at every w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[remark-1.3/mixture]">
      <system-out>proved: Averaged over means that are drawn from the prior, the noncentral density of S is its marginal density.</system-out>
    </testcase>
    <testcase classname="Li (1981), Remark 1.3: for n &gt;= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1" name="claim[remark-1.3]">
      <system-out>reduced: If n &gt;= 4 + 2 alpha, the Bayes rule's empirical Bayes risk is below 1 at every w. It is the mean, as the n means are drawn from the prior, of a compound risk that is below 1. it rests on 1.26/stein, which is reduced</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: Lemma 1.1, the posterior mean is near the posterior mode" tests="3" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: Lemma 1.1, the posterior mean is near the posterior mode" name="claim[1.30]">
      <system-out>proved: For m &gt; 0 and every S, the squared distance from the posterior mean to the mode is at most 4 pi/m.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Lemma 1.1, the posterior mean is near the posterior mode" name="claim[lemma-1.1]">
      <system-out>proved: If m = n + 2 alpha - 2 is positive, the squared distance from the posterior mean to the mode w_n = min(1, m/S) is at most 4 pi/m, whatever S.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Lemma 1.1, the posterior mean is near the posterior mode" name="claim[lemma-1.1/close]">
      <system-out>proved: The posterior mean is close to the positive-part factor min(1, (n - 2)/S), whatever S.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" tests="12" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.31]">
      <system-out>proved: With m = n + 2 alpha - 2, the likelihood times the Beta(alpha, 1) density is proportional to lambda, and so is the posterior density of w on (0, 1].</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.31/mass]">
      <system-out>proved: Each interval within (0, 1) has a positive posterior mass, of at most 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.31/log-concave]">
      <system-out>proved: For m &gt; 0 both lambda(w) and lambda(1 - w) are log-concave.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.31/ratio]">
      <system-out>proved: So a step t to the right multiplies lambda by less, the further right it starts.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.32/areas]">
      <system-out>proved: The area under a tail of the posterior, beyond any point c, is the mean distance of w past c on that side.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.32]">
      <system-out>proved: The distance from the mode to the mean is at most the area under the two posterior tails.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.33]">
      <system-out>proved: The density over the posterior mass to its right never falls as w grows.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.34]">
      <system-out>proved: The density over the posterior mass to its left never rises as w grows.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.35]">
      <system-out>proved: Each tail is at most the density there over the density at the mode. Outside (0, 1) it is 0.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.36]">
      <system-out>proved: On (0, 1] the log density falls away from the mode at least as fast as a parabola.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.31/mode]">
      <system-out>proved: For m &gt; 0 the posterior mode is w_n = min(1, m/S): lambda is smaller at every other w in (0, 1].</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1" name="claim[1.37]">
      <system-out>proved: So each integral in (1.32) is at most half a Gaussian integral.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" tests="7" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" name="claim[1.39]">
      <system-out>proved: The excess risk is at most twice the sum of two errors: from the mean to the mode, and from the mode to w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" name="claim[1.40]">
      <system-out>proved: The first error is bounded by Lemma 1.1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" name="claim[1.42]">
      <system-out>proved: Without the clipping at 1, the second error has a closed form.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" name="claim[1.41]">
      <system-out>proved: The second error only grows if the mode is not clipped at 1, wherever it then stays finite.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" name="claim[1.38]">
      <system-out>proved: For n &gt; 2 the two errors of (1.39) bound the Bayes rule's excess risk.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" name="claim[1.38/small-n]">
      <system-out>proved: The bound (1.38) needs n &gt; 2, and not only the hypothesis of Lemma 1.1. At n = 2 it is undefined, and at n = 1, alpha = 2 and w = 1 it is negative, and so below the risk.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk" name="claim[1.38/not-uniform]">
      <system-out>proved: The bound (1.38) grows without limit as w falls to 0, so it gives no uniform rate.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" tests="16" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.44]">
      <system-out>definition: The function f.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.44/decreasing]">
      <system-out>proved: f decreases strictly, from its value at 0, and stays positive.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.44/mean]">
      <system-out>proved: By (1.26), S times the posterior mean is n + 2 alpha - 2 f(S). And f lies between 0 and n/2 + alpha.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.43]">
      <system-out>proved: The excess risk in terms of f, the reciprocal of the integral in (1.26).</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.44/change-of-variable]">
      <system-out>proved: For n &gt; 2, dividing by S removes two degrees of freedom: w Y is chi-square on n - 2.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.45]">
      <system-out>proved: The variance of w Y.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.46/finite]">
      <system-out>proved: Since f is bounded, f(Y), its square and Y f(Y) have finite means.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.46]">
      <system-out>proved: Y and f(Y) are negatively correlated.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.47]">
      <system-out>proved: So for n &gt; 2 the cross term can be dropped.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.48]">
      <system-out>proved: For any b &gt; 0, splitting at w Y = b bounds the mean square of f.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.48/chebyshev]">
      <system-out>refuted: With b = n/2 + alpha - 1, Chebyshev's inequality bounds P[w Y &lt;= b] in (1.48) for every n &gt; 2. the kernel derived its negation</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.48/chebyshev-repaired]">
      <system-out>proved, as repaired: Chebyshev's bound on P[w Y &lt;= b] holds for n &gt; 2 alpha + 2, which puts b below the mean of w Y.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.49]">
      <system-out>proved: With that b, the integrand of the last term exceeds 1 between 2w and 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.49/last-term]">
      <system-out>proved: So with b = n/2 + alpha - 1 and w &lt; 1/2, the last term of (1.48) is at most (1 - 2w)^-2.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[1.49/order]">
      <system-out>proved: So the mean square of f is of order n, uniformly for w &lt;= 1/4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly" name="claim[theorem-1.1]">
      <system-out>proved: For each alpha the Bayes rule is asymptotically optimal at the rate 1/n, uniformly in w.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: Maritz's delete rule" tests="8" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.50]">
      <system-out>definition: Maritz's rule delta shrinks by an estimate of w from the first n - 1 observations, clipped at 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.51]">
      <system-out>definition: Maritz's estimate of w is n - 1 over the sum T of the squares of the first n - 1 observations.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.51/delete]">
      <system-out>proved: Maritz's rule is a delete version of the positive part, up to a constant: its factor is James-Stein's on the first n - 1 observations, times (n - 1)/(n - 3), and then clipped.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.50/monotone]">
      <system-out>proved: The rule never decreases in X_n, since its factor does not depend on X_n.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.52/exact]">
      <system-out>proved: Its excess risk is the mean squared error of the clipped factor, over w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.52]">
      <system-out>proved: For n &gt; 5 its excess risk is at most that of the unclipped factor, which has a closed form.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.52/small-n]">
      <system-out>proved: The bound (1.52) needs n &gt; 5: for 2 &lt;= n &lt;= 5 the mean in it is infinite, and at n = 4 its closed form is negative.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's delete rule" name="claim[1.52/rate]">
      <system-out>proved: Maritz's delete rule is asymptotically optimal at the rate 1/n, uniformly in w.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Section 1.2: Maritz's three-point rule" tests="6" failures="0" errors="0">
    <testcase classname="Li (1981), Section 1.2: Maritz's three-point rule" name="claim[1.53]">
      <system-out>definition: D_3 is the Bayes rule against the uniform prior on the three points whose mixture of N(theta, 1) is nearest to the empirical distribution of the first n - 1 observations.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's three-point rule" name="claim[1.53/monotone]">
      <system-out>proved: Whatever the three points, and so whatever the distance, D_3 never decreases in X_n.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's three-point rule" name="claim[1.53/risk]">
      <system-out>checked: With Cramér's distance, the simulated excess risk of D_3 agrees with each figure that Table 1.1 takes from Maritz, within his stated error of 0.02 and two standard errors of the simulation.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's three-point rule" name="twin[1.53/risk]">
      <system-out>It agrees as well with the figures of Maritz's other rule. Rejected: At w = 0.500, n = 11: simulated 0.326, standard error 0.006, printed .17</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's three-point rule" name="claim[1.53/poor]">
      <system-out>checked: D_3 is poor at each w and n tested: with Cramér's distance, its simulated excess risk is over 1.5 times that of the Bayes rule t^(1). It is above James-Stein's too at w = .5 and .667, but below it at w = .909.</system-out>
    </testcase>
    <testcase classname="Li (1981), Section 1.2: Maritz's three-point rule" name="twin[1.53/poor]">
      <system-out>It is above James-Stein's at all three. Rejected: At w = 0.909, n = 11: simulated 0.143, standard error 0.004; t^(1) has 0.061 and t^1 0.165</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Table 1.1: excess risks, as printed and as they are" tests="15" failures="0" errors="0">
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1]">
      <system-out>certified: For n = 10 and 20, the printed excess risks of the Bayes rule t^(1), of t^1+ and of t^1 are right to within their rounding and, for the first two, three standard errors of 1,000 trials.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/margins]">
      <system-out>proved: For the prior variances 5, 2, 1, .5, .1 and .01, the columns w and R(w) are 1/(1 + variance) and its Bayes envelope, to three places.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/james-stein]">
      <system-out>refuted: For n = 4 the figures for t^1 are its excess risk 2w/n, rounded to two places. The statement itself, evaluated from its definitions: at n = 4, w = 10/11, Abs(Ex_Stein - printed_Stein) &lt;= 1/200 is false: Abs(Ex_Stein - printed_Stein) is about 0.00545455</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/small-n]">
      <system-out>refuted: For n = 4 too, the simulated figures are within their rounding and three standard errors of the truth. The statement itself, evaluated from its definitions: at n = 4, w = 100/101, Abs(Ex_plus - printed_plus) &lt;= 3*se_plus + 1/200 is false: Abs(Ex_plus - printed_plus) is about 0.115755 and 3*se_plus + 1/200 is about 0.0841521</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/corrected]">
      <system-out>certified: To three places, for n = 4 and w from .167 to .990, t^(1) has excess risk .125, .074, .039, .046, .118, .155 and t^1+ has .075, .139, .197, .252, .335, .364. At w = .909, t^1 has .455.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/standard-errors]">
      <system-out>certified: The standard errors of 1,000 trials are generally about 8% of the risks: their average share rounds to that.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/history]">
      <system-out>unchecked: The simulated figures came from 1,000 trials, and those for Maritz's rules from his book.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/maritz]">
      <system-out>refuted: The rows for Maritz's delete rule are the risks of (1.50), to within their rounding and the stated margin of .02. The statement itself, evaluated from its definitions: at n = 11, w = 10/11, Abs(Ex_Maritz - printed_Maritz) &lt;= 1/40 is false: Abs(Ex_Maritz - printed_Maritz) is about 0.0812239</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/maritz-corrected]">
      <system-out>certified: For n = 11 and 21 the delete rule has excess risk .120 and .066 at w = .5, .080 and .055 at w = .667, and .039 and .026 at w = .909.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/maritz-conclusion]">
      <system-out>certified: Maritz's delete rule (1.50) is poor only at some of the w tried. It is the worst of the four rules at w = .5, between the Bayes rule and James-Stein's at w = .667, and the best at w = .909.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/similar]">
      <system-out>certified: The excess risks of t^(1) and t^1+ are both small, but not alike. For n = 20 the first is 1.44 times the second at w = .167, and .40 times at w = .667. At w = 1 the ratio is 1.45 for n = 100, and 1.80 for n = 1,000.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/similar/limit]">
      <system-out>argued: At w = 1, the excess risk of t^(1) tends to twice that of t^1+ as n grows.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/unclipped]">
      <system-out>proved: t^1+ is t^1 wherever S &gt;= n - 2.</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="twin[table-1.1/unclipped]">
      <system-out>Wherever S &gt;= (n - 2)/2. Rejected: The statement itself, evaluated from its definitions: at n = 3, S = 1/2, clip(phi_1) = phi_1 is false: clip(phi_1) is 1 and phi_1 is 2</system-out>
    </testcase>
    <testcase classname="Li (1981), Table 1.1: excess risks, as printed and as they are" name="claim[table-1.1/small-w]">
      <system-out>certified: The risks of t^1+ and t^1 are similar for small w: at w = .167 they differ by under 10% for n = 4, and under 1% for n = 10 and 20.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" tests="10" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.1/assumptions]">
      <system-out>definition: Throughout the chapter the marginals H_w are identifiable, and have densities h(x|w) that are jointly measurable in x and w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.1/nonnegative]">
      <system-out>proved: A risk is nonnegative or infinite.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.1]">
      <system-out>proved: The overall risk of a procedure t is its posterior risk given the past, averaged over the past.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.3/risk]">
      <system-out>proved: The risk of a component rule against a mixture of priors is the mean of its risks against them.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.2]">
      <system-out>proved: The procedure t that uses, for each past, the component Bayes rule against the mixture (2.3) minimises the overall risk: no procedure u has less.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.3]">
      <system-out>definition: G_hat_n is the mixture of the priors G_w by Lambda_n, the posterior of w given the first n - 1 observations.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.3/not-normal]">
      <system-out>proved: A mixture of the priors N(0, v) is not normal unless v is constant: its fourth moment is infinite, or above a normal's.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.3/condition-a]">
      <system-out>definition: Condition (A): for each w0 and each neighbourhood V of it, the posterior mass outside V tends to 0 almost surely when w0 is true.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.3/posterior-mean]">
      <system-out>proved: If |psi| &lt;= B, and psi is within epsilon of psi(w0) near w0, its mean is within epsilon of psi(w0), but for 2 B times the mass that is not near.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent" name="claim[2.3/condition-a-minus]">
      <system-out>reduced: Condition (A) implies (A-): the posterior mean of each bounded continuous psi(w) tends to psi(w0) almost surely.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: bounded losses" tests="12" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.5]">
      <system-out>proved: The excess risk at w0 of the Bayes rule against any prior is at most the sum of two changes in the risk of a fixed rule, as the prior moves between that one and G_w0.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.6/mass]">
      <system-out>proved: A density integrates to 1.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.6]">
      <system-out>proved: The mixture (2.3) has the mean of the densities as its density: the two give every nonnegative u(theta) the same integral.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.7/bounded]">
      <system-out>proved: If the risks lie in [0, M] at each theta, so do the risks against any prior.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.7/distance]">
      <system-out>proved: The L1 distance between two densities lies in [0, 2].</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.7/two-priors]">
      <system-out>proved: The risks of a rule against two priors differ by at most M times the L1 distance between their densities.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.7]">
      <system-out>proved: If the risks lie in [0, M], the risk of any rule against G_w0 differs from its risk against the mixture by at most M times the posterior mean of the L1 distance between g(.|w0) and g(.|w).</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.7/continuity]">
      <system-out>reduced: If g(theta|w) is continuous in w for each theta, the L1 distance from g(.|w0) is continuous in w, and at most 2.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.8]">
      <system-out>reduced: Under (A-) the posterior mean of the distance, and with it the right side of (2.7), tends to 0 almost surely. it rests on 2.7/continuity, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.9]">
      <system-out>reduced: Given the past, the excess risk of the rule (2.2) is at most twice the right side of (2.7), and so tends to 0 almost surely. it rests on 2.8, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[2.4]">
      <system-out>reduced: If the risks are bounded, the almost sure convergence (2.9) makes the overall risk R_n(w0) tend to R(w0).</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: bounded losses" name="claim[theorem-2.1]">
      <system-out>reduced: If the component risks are bounded, and each G_w has a density that is continuous in w, then the rule (2.2) is asymptotically optimal at each w0 where (A-) holds. it rests on 2.4, which is reduced</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: the rule as a posterior mean" tests="7" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: the rule as a posterior mean" name="claim[2.10/affine]">
      <system-out>proved: If two losses differ by e + B (theta - d), where d is the posterior mean, their posterior means differ by e.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the rule as a posterior mean" name="claim[2.10]">
      <system-out>proved: Under squared error the Bayes rule is the posterior mean, wherever that exists: any other action e costs more, by a square.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the rule as a posterior mean" name="claim[2.11]">
      <system-out>proved: Under squared error the rule (2.2) is the mean of d_w(X_n) under Lambda_(n+1), the posterior given all n observations, wherever that rule exists.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the rule as a posterior mean" name="claim[2.12]">
      <system-out>definition: The hypothesis that the component Bayes rule is a finite sum of products, in which p, the phi_i and the psi_i do not depend on w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the rule as a posterior mean" name="claim[2.13]">
      <system-out>proved: The rule (2.11) misses d_w0(X_n) by the sum over i of phi_i(X_n) times the error in the posterior mean of psi_i.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the rule as a posterior mean" name="claim[2.14]">
      <system-out>definition: psi_hat_i is the mean of psi_i(w) under Lambda_(n+1).</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the rule as a posterior mean" name="claim[2.15]">
      <system-out>proved: The square of the error (2.13) is at most p times the sum of the squares of its p terms f(i).</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: the excess risk under squared error and linear loss" tests="5" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: the excess risk under squared error and linear loss" name="claim[2.16/marginal]">
      <system-out>proved: A marginal density defines a probability law.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the excess risk under squared error and linear loss" name="claim[2.16/excess]">
      <system-out>proved: For such a loss, the risk of a rule is that of the posterior mean, plus its mean regret. Under squared error this is (1.4).</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the excess risk under squared error and linear loss" name="claim[2.16/exchange]">
      <system-out>proved: A bound in the last observation x can be averaged with the first, x_1, in its place, if the rest of it is symmetric in the two.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the excess risk under squared error and linear loss" name="claim[2.17/loss]">
      <system-out>proved: Under linear loss, the regret of acting on the estimate a when the posterior mean is b is at most (k - 1) |a - b|.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the excess risk under squared error and linear loss" name="claim[2.17/finite]">
      <system-out>proved: If theta has a second moment, every rule has a finite risk under linear loss.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: the dominated convergence in Theorems 2.2 and 2.3" tests="3" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: the dominated convergence in Theorems 2.2 and 2.3" name="claim[theorem-2.2/tail]">
      <system-out>reduced: The part of an integrable function that is above n has a mean that tends to 0.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the dominated convergence in Theorems 2.2 and 2.3" name="claim[theorem-2.2/product]">
      <system-out>reduced: If the X_n have one law, under which Z is integrable, and the E_n are bounded and tend to 0 almost surely, then the mean of Z(X_n) E_n tends to 0.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the dominated convergence in Theorems 2.2 and 2.3" name="claim[theorem-2.2/sum]">
      <system-out>proved: If W_n is between 0 and a multiple of a sum of p terms whose means tend to 0, then its mean tends to 0.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" tests="7" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" name="claim[2.14/bounded]">
      <system-out>proved: The mean of a function that is at most B in size misses its value at w0 by at most 2 B.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" name="claim[2.16/regret]">
      <system-out>proved: Under squared error, the regret of the rule (2.11) at any observations is at most the sum in (2.16), before its mean is taken.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" name="claim[2.17/regret]">
      <system-out>proved: Under linear loss, the regret of the rule (2.11) at any observations is at most the sum in (2.17), before its mean is taken.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" name="claim[2.16]">
      <system-out>proved: Under squared error the excess risk at w0 is between 0 and p times the sum over i of the mean of phi_i(X_1)^2 (psi_hat_i - psi_i(w0))^2.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" name="claim[theorem-2.2]">
      <system-out>reduced: Under squared error, let (2.12) hold, where p, the phi_i and the psi_i do not depend on w, with each phi_i square integrable and each psi_i bounded and continuous. Then the rule (2.11) is asymptotically optimal at each w0 where (A-) holds and the envelope is finite. it rests on theorem-2.2/product, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" name="claim[2.17]">
      <system-out>proved: Under linear loss with k actions, the excess risk at w0 is between 0 and k - 1 times the sum over i of the mean of |phi_i(X_1) (psi_hat_i - psi_i(w0))|.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: asymptotic optimality under squared error and linear loss" name="claim[theorem-2.3]">
      <system-out>reduced: Under linear loss, let (2.12) hold, where p, the phi_i and the psi_i do not depend on w, with each phi_i integrable and each psi_i bounded and continuous. Then the rule (2.2) is asymptotically optimal at each w0 where (A-) holds and the envelope is finite. it rests on theorem-2.2/product, which is reduced</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: coins whose marginals are regular, and whose Bayes rule jumps" tests="3" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: coins whose marginals are regular, and whose Bayes rule jumps" name="claim[theorem-2.2/coins]">
      <system-out>proved: The coins have the marginals of Example 2.3. Their Bayes rule is w, except at w = 1/2.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: coins whose marginals are regular, and whose Bayes rule jumps" name="claim[theorem-2.2/coin-rule]">
      <system-out>proved: The rule (2.11) for the coins takes no notice of the prior at w = 1/2.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: coins whose marginals are regular, and whose Bayes rule jumps" name="claim[theorem-2.2/quantifier]">
      <system-out>proved: Theorem 2.2 needs one factorisation (2.12) for all w. If p, the phi_i and the psi_i could change with w, then phi = d_w and psi = 1 would serve for some coins, whose excess risk tends to 1/36.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: when the posterior of w is consistent" tests="7" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: when the posterior of w is consistent" name="claim[theorem-6.1]">
      <system-out>unchecked: Schwartz (1965), Theorem 6.1, as Li (1981) quotes it. Let w0 have a uniformly consistent test against the w at least r from it, and for each c &gt; 0 let the prior give weight to the w with K(w, w0) &gt; K(w0, w0) - c. Then the posterior mass at least r from w0 tends to 0 almost surely.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: when the posterior of w is consistent" name="claim[2.18]">
      <system-out>definition: K(w, w0) is the mean of log h(X|w) when w0 is true. The Kullback-Leibler divergence is K(w0, w0) - K(w, w0).</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: when the posterior of w is consistent" name="claim[2.18/gibbs]">
      <system-out>proved: Gibbs' inequality: where both are finite, K(w, w0) is never above K(w0, w0).</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: when the posterior of w is consistent" name="claim[2.19]">
      <system-out>proved: If h(x|w) = c(w) exp(Q(w) T(x)) b(x) with Q monotone, the joint density has a monotone likelihood ratio in the sum of the T(x_i), for every n.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: when the posterior of w is consistent" name="claim[theorem-2.4/one-side]">
      <system-out>reduced: On either side of w0, there is a uniformly consistent test against the w that are at least rho from it.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: when the posterior of w is consistent" name="claim[theorem-2.4/test]">
      <system-out>reduced: There is a uniformly consistent test of w0 against the w that are at least rho from it. it rests on theorem-2.4/one-side, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: when the posterior of w is consistent" name="claim[theorem-2.4]">
      <system-out>reduced, as repaired: Let Omega be an interval, let the marginals be identifiable, let the joint density have a monotone likelihood ratio for each n, and let K(w, w0) be finite and continuous in w. Then (A) holds at every w0 in the support of Lambda.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: Theorem 2.4 when Omega has a gap" tests="2" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: Theorem 2.4 when Omega has a gap" name="claim[theorem-2.4/gap]">
      <system-out>refuted, argued: As printed: the hypotheses of Theorem 2.4 give (A) when Omega is any set of reals, as (1.5) allows. The mean posterior mass outside V tends to 0: it is at least 1/2 for every n</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: Theorem 2.4 when Omega has a gap" name="twin[theorem-2.4/gap]">
      <system-out>With the gap closed, so that mu = w on (0, 2), the mass outside V at w0 = 1 tends to 0. Accepted, as it must be: the same checks find no counterexample</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: Theorem 2.4 joined to each of the other three" tests="3" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: Theorem 2.4 joined to each of the other three" name="claim[theorem-2.1/consistent]">
      <system-out>reduced: Under the hypotheses of Theorems 2.1 and 2.4, the rule (2.2) is asymptotically optimal on the support of Lambda, for any bounded loss. it rests on 2.3/condition-a-minus, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: Theorem 2.4 joined to each of the other three" name="claim[theorem-2.2/consistent]">
      <system-out>reduced: Under the hypotheses of Theorems 2.2 and 2.4, the rule (2.11) is asymptotically optimal on the support of Lambda, under squared error. it rests on 2.3/condition-a-minus, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: Theorem 2.4 joined to each of the other three" name="claim[theorem-2.3/consistent]">
      <system-out>reduced: Under the hypotheses of Theorems 2.3 and 2.4, the rule (2.11) is asymptotically optimal on the support of Lambda, under linear loss. it rests on 2.3/condition-a-minus, which is reduced</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" tests="17" failures="0" errors="0">
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.1]">
      <system-out>proved: X is N(theta, 1), and theta is N(0, (1 - w)/w). Its marginal density and its component Bayes rule are as follows. Only these formulas are claimed here, and not the whole example as printed: its sentence on the prior's density is false at w = 1 (see example-2.1/density).</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.2]">
      <system-out>proved: X is Poisson(theta), and theta is gamma with the shape alpha_0 and the scale w/(1 - w). Its marginal density and its component Bayes rule are as follows.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.3]">
      <system-out>proved: X is Bernoulli(theta), and theta is Beta(alpha_0, alpha_0 (1 - w)/w). Its marginal density and its component Bayes rule are as follows.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.4]">
      <system-out>proved: X is uniform on (0, theta), and theta is gamma with the shape 2 and the scale 1/w. Its marginal density and its component Bayes rule are as follows.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.2/coefficient]">
      <system-out>proved: The logarithm of the coefficient in the marginal grows no faster than x, which keeps K finite.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.1/marginal]">
      <system-out>proved: The marginal density is positive, and a mean under the marginal law is an integral against it.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.2/marginal]">
      <system-out>proved: The marginal density is positive, and a mean under the marginal law is an integral against it.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.3/marginal]">
      <system-out>proved: The marginal density is positive, and a mean under the marginal law is an integral against it.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.4/marginal]">
      <system-out>proved: The marginal density is positive, and a mean under the marginal law is an integral against it.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.1/envelope]">
      <system-out>proved: The Bayes envelope under squared error, which the thesis does not print.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.2/envelope]">
      <system-out>proved: The Bayes envelope under squared error, which the thesis does not print.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.3/envelope]">
      <system-out>proved: The Bayes envelope under squared error, which the thesis does not print.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.4/envelope]">
      <system-out>proved: The Bayes envelope under squared error, which the thesis does not print.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.1/information]">
      <system-out>proved: K(w, w0) is finite, and gives this Kullback-Leibler divergence, which is continuous in w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.2/information]">
      <system-out>proved: K(w, w0) is finite, and gives this Kullback-Leibler divergence, which is continuous in w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.3/information]">
      <system-out>proved: K(w, w0) is finite, and gives this Kullback-Leibler divergence, which is continuous in w.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers" name="claim[example-2.4/information]">
      <system-out>proved: K(w, w0) is finite, and gives this Kullback-Leibler divergence, which is continuous in w.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" tests="24" failures="0" errors="0">
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/exponential]">
      <system-out>proved: The marginals have the form (2.19), with Q strictly monotone.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.2/exponential]">
      <system-out>proved: The marginals have the form (2.19), with Q strictly monotone.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.3/exponential]">
      <system-out>proved: The marginals have the form (2.19), with Q strictly monotone.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.4/exponential]">
      <system-out>proved: The marginals have the form (2.19), with Q strictly monotone.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/exponential-below-1]">
      <system-out>proved: The marginals have the form (2.19), with Q strictly monotone, if w = 1 is left out.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[2.19/examples]">
      <system-out>proved: The marginals of all four examples have the form (2.19), with Q strictly monotone.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/density]">
      <system-out>refuted: As printed: for every w in (0, 1] the normal prior has a density, which is continuous in w for each theta. the kernel derived its negation</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/density-below-1]">
      <system-out>proved, as repaired: For every w in (0, 1) the normal prior has a density, which is continuous in w for each theta.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/regular]">
      <system-out>proved: The example meets the hypotheses of Theorem 2.4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.2/regular]">
      <system-out>proved: The example meets the hypotheses of Theorem 2.4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.3/regular]">
      <system-out>proved: The example meets the hypotheses of Theorem 2.4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.4/regular]">
      <system-out>proved: The example meets the hypotheses of Theorem 2.4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/regular-below-1]">
      <system-out>proved: The example meets the hypotheses of Theorem 2.4, if w = 1 is left out.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.2/density]">
      <system-out>proved: The prior has a density, which is continuous in w for each theta.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.3/density]">
      <system-out>proved: The prior has a density, which is continuous in w for each theta.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.4/density]">
      <system-out>proved: The prior has a density, which is continuous in w for each theta.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/factors]">
      <system-out>proved: The Bayes rule has the form (2.12), with square integrable phi_i and bounded continuous psi_i, and the envelopes are finite. So Theorems 2.2 and 2.3 apply.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.2/factors]">
      <system-out>proved: The Bayes rule has the form (2.12), with square integrable phi_i and bounded continuous psi_i, and the envelopes are finite. So Theorems 2.2 and 2.3 apply.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.3/factors]">
      <system-out>proved: The Bayes rule has the form (2.12), with square integrable phi_i and bounded continuous psi_i, and the envelopes are finite. So Theorems 2.2 and 2.3 apply.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.4/factors]">
      <system-out>proved: The Bayes rule has the form (2.12), with square integrable phi_i and bounded continuous psi_i, and the envelopes are finite. So Theorems 2.2 and 2.3 apply.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.1/hypotheses]">
      <system-out>proved: The example meets the hypotheses of Theorems 2.2 to 2.4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.2/hypotheses]">
      <system-out>proved: The example meets the hypotheses of Theorems 2.1 to 2.4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.3/hypotheses]">
      <system-out>proved: The example meets the hypotheses of Theorems 2.1 to 2.4.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems" name="claim[example-2.4/hypotheses]">
      <system-out>proved: The example meets the hypotheses of Theorems 2.1 to 2.4.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" tests="8" failures="0" errors="0">
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="claim[example-2.1/learning]">
      <system-out>checked: With w_0 = 1/2, the excess risk under each of the three losses and the mean posterior mass further than 1/10 from w0 all fall at each doubling of n from 32 to 256.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="twin[example-2.1/learning]">
      <system-out>They fall at each doubling from n = 2 to 8. Rejected: The squared error falls: 0.04, 0.039, 0.039</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="claim[example-2.2/learning]">
      <system-out>checked: With alpha_0 = 2, w_0 = 1/2, the excess risk under each of the three losses and the mean posterior mass further than 1/10 from w0 all fall at each doubling of n from 32 to 256.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="twin[example-2.2/learning]">
      <system-out>They fall at each doubling from n = 2 to 8. Rejected: The linear loss falls: 0.0073, 0.019, 0.017</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="claim[example-2.3/learning]">
      <system-out>checked: With alpha_0 = 2, w_0 = 1/2, the excess risk under each of the three losses and the mean posterior mass further than 1/10 from w0 all fall at each doubling of n from 32 to 256.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="twin[example-2.3/learning]">
      <system-out>They fall at each doubling from n = 2 to 8. Rejected: The linear loss falls: 0, 0.0025, 0.0052</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="claim[example-2.4/learning]">
      <system-out>checked: With a = 1, w_0 = 2, the excess risk under each of the three losses and the mean posterior mass further than 2/5 from w0 all fall at each doubling of n from 32 to 256.</system-out>
    </testcase>
    <testcase classname="Li (1981), Examples 2.1 to 2.4: how fast the rule learns" name="twin[example-2.4/learning]">
      <system-out>They fall at each doubling from n = 2 to 8. Rejected: The squared error falls: 0.023, 0.023, 0.021</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: the conclusion" tests="4" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: the conclusion" name="claim[conclusion]">
      <system-out>reduced, as repaired: In each of the four examples the rule (2.2) is asymptotically optimal on the support of Lambda, under squared error, linear loss or any bounded loss, except that for a bounded loss Example 2.1 must leave w = 1 out of Omega. it rests on theorem-2.1/consistent, which is reduced</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the conclusion" name="claim[conclusion/bounded-loss]">
      <system-out>refuted: As printed: in Example 2.1 the rule (2.2) is asymptotically optimal on the support of Lambda under every bounded loss. the kernel derived its negation</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the conclusion" name="claim[1.6/infinite-minimum]">
      <system-out>proved: To minimise the overall risk (1.6) is not enough. In Example 2.2, with squared error and Lambda uniform on (0, 1), the least overall risk is infinite, so every procedure minimises it: even the estimate 0, which is not asymptotically optimal.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: the conclusion" name="claim[conclusion/higher-dimensions]">
      <system-out>unchecked: For families of more dimensions, the one difficulty in using Schwartz's theorem is to find a uniformly consistent test.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" tests="11" failures="0" errors="0">
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.12/finite-sum]">
      <system-out>proved: A sum of p finite terms is finite.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.12/count]">
      <system-out>proved: A sum of p ones is p.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.12/mean-of-sum]">
      <system-out>proved: The mean of a sum of p integrable terms is the sum of their means.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.12/limit-of-sum]">
      <system-out>proved: If each of p sequences tends to 0, so does their sum.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.3/differentiable]">
      <system-out>proved: A function that agrees on Omega with a differentiable one is continuous on Omega.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.1/posterior]">
      <system-out>proved: If the likelihood has a positive, finite mean under Lambda, the posterior is a probability law, and its means are ratios of means under Lambda.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.3/sequence]">
      <system-out>proved: A sequence that comes within each epsilon of e, and stays there, tends to e.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.7/triangle]">
      <system-out>proved: The L1 norms of two functions differ by at most that of their difference.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.16/monotone]">
      <system-out>proved: If f is between 0 and B g wherever g is finite, the same holds of their means.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.16/constant]">
      <system-out>proved: Under a probability law, a constant passes out of a mean, whether that is finite or not.</system-out>
    </testcase>
    <testcase classname="Li (1981), Chapter II: small facts of analysis that its proofs use without remark" name="claim[2.16/infinite-constant]">
      <system-out>proved: Under a probability law, the mean of a constant is that constant, even if it is infinite.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Leonard: the exchangeable model for binomial logits" tests="5" failures="0" errors="0">
    <testcase classname="Leonard: the exchangeable model for binomial logits" name="claim[leonard/model]">
      <system-out>definition: Group i of m has y_i successes and f_i failures, binomial with logit a_i. The logits are N(mu, s2), mu is flat, and nu lambda / s2 is chi-square on nu degrees of freedom. Their mean is abar, and their sum of squares about it is SS. The table takes nu = 0.0001 and lambda = 1.</system-out>
    </testcase>
    <testcase classname="Leonard: the exchangeable model for binomial logits" name="claim[leonard/prior]">
      <system-out>proved: With mu and s2 integrated out, the prior of the logits is proportional to (nu lambda + SS)^(-(nu + m - 1)/2), which draws each logit a towards abar.</system-out>
    </testcase>
    <testcase classname="Leonard: the exchangeable model for binomial logits" name="claim[leonard/modal-equations]">
      <system-out>proved: At a joint mode of the log posterior, every group has y - (y + f) p = (a - abar)/s2, where p is the inverse logit of a and s2 = (nu lambda + SS)/(nu + m - 1). For this is its slope in a.</system-out>
    </testcase>
    <testcase classname="Leonard: the exchangeable model for binomial logits" name="claim[leonard/normal-approximation]">
      <system-out>proved: A group's log likelihood is concave, and peaks at its empirical logit z = ln(y/f), with dispersion v = 1/y + 1/f (the reciprocal of its curvature there). The approximation replaces the likelihood by N(z, v), and so its score by (z - a)/v.</system-out>
    </testcase>
    <testcase classname="Leonard: the exchangeable model for binomial logits" name="claim[leonard/conditional-means]">
      <system-out>proved: Under the approximation and given mu and s2, each z is N(mu, v + s2). So given s2 alone, the posterior mean of a logit lies between its z and zbar, the mean of all the z weighted by w = 1/(v + s2). The likelihood of s2 is proportional to sqrt(product of w / sum of w) exp(-sum of w (z - zbar)^2 / 2).</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Leonard: Table 1, the share of women on ten courses" tests="14" failures="0" errors="0">
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard]">
      <system-out>certified: With 20 males on course 1, the model reproduces the table. Of its 40 figures, 36 are the exact value correctly rounded. Three are one off in the last place: course 9 in columns (2) and (3) should be .420, and course 3 in column (4) .235. Course 10 in column (3) should be .172.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/course-1]">
      <system-out>refuted: Course 1 has 7 females and 10 males, a proportion of .259, and the courses have 553 students in all. The statement itself, evaluated from its definitions: Sum(female(j) + male_printed(j), (j, 1, 10)) = 553 is false: Sum(female(j) + male_printed(j), (j, 1, 10)) is 543</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/column-1]">
      <system-out>proved, as repaired: With 20 males on course 1 the courses total 170 females of 553, or .307, and column (1) holds the raw proportions.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/column-2]">
      <system-out>certified: Column (2) is the inverse logit of a joint posterior mode, correctly rounded but for course 9, where .42045 is printed .421.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/centre]">
      <system-out>certified: The estimates of column (2) are drawn towards .280, the inverse logit of the mean of the modal logits.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/column-3]">
      <system-out>refuted: Column (3) is the joint mode under the normal approximation, if only to one unit in its last place. The statement itself, evaluated from its definitions: at i = 10, Abs(p_3(i) - printed_3(i)) &lt;= 1/1000 is false: Abs(p_3(i) - printed_3(i)) is about 0.00294186</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/column-3-corrected]">
      <system-out>certified: With .420 for course 9 and .172 for course 10, column (3) is the inverse logit of a joint mode under the normal approximation, correctly rounded.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/approximations]">
      <system-out>certified: The approximations of column (3) are close to the exact modes of column (2): on every course they differ by less than .005, and by less than a sixth of the distance that column (2) moves the raw proportion.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/column-4]">
      <system-out>certified: Column (4) is the inverse logit of each logit's posterior mean under the normal approximation, correctly rounded but for course 3, where .23463 is printed .234.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/rounding]">
      <system-out>refuted: Apart from course 10 in column (3), every estimate is right to its three printed decimals. The statement itself, evaluated from its definitions: at i = 9, Abs(p_2(i) - printed_2(i)) &lt;= 1/2000 is false: Abs(p_2(i) - printed_2(i)) is about 0.000554660</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/smoothing]">
      <system-out>certified: Column (4) smooths less than the modes do: on every course its exact value lies strictly between the raw proportion and the value of column (2), and of column (3).</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/local-mode]">
      <system-out>certified: Column (2) is only a local mode. The posterior has a second one, collapsed, at which every proportion rounds to the pooled .307 and the log density is higher by 16.4.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/posterior-means]">
      <system-out>certified: With no approximation to the likelihood, the posterior means of the ten proportions are .2648, .2260, .2344, .3549, .1365, .4521, .2135, .4238, .4262, .1611. The table does not give them.</system-out>
    </testcase>
    <testcase classname="Leonard: Table 1, the share of women on ten courses" name="claim[leonard/other-models]">
      <system-out>unchecked: The same recipe serves multinomials, histograms, contingency tables and regression.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Leonard: the models of his other chapters, in our formulation" tests="14" failures="0" errors="0">
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models]">
      <system-out>definition: Each group's transformed parameter theta is normal with variance tau2 about m = x'beta, and beta is flat. The residuals u = theta - m are independent, or else a stationary AR(1).</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/regression]">
      <system-out>proved: Given beta and tau2, a normal observation y of variance v is N(m, v + tau2), and the posterior mean of theta is m + tau2/(v + tau2) (y - m).</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="twin[leonard/models/regression]">
      <system-out>With the weights of y and m exchanged. Rejected: The statement itself, evaluated from its definitions: at y = -287/5, m = -89/200000, v = 99/100000000000, tau2 = 8870, M(m + v*(y - m)/(tau2 + v)) = 0 is false: M(m + v*(y - m)/(tau2 + v)) is about -0.201929</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/coefficient]">
      <system-out>proved: Given tau2 and the other coefficients, a flat coefficient is N(B/A, 1/A), the weighted least squares fit. A is the sum of x^2/(v + tau2), and B that of x (y - the other terms)/(v + tau2).</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/binomial]">
      <system-out>proved: Given beta and tau2, the log posterior of theta for k successes and f failures has this slope. The slope falls, so there is one mode.</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/poisson]">
      <system-out>proved: Given beta and tau2, the log posterior of theta for k events in an exposure e has this slope. The slope falls, so there is one mode.</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/log-variance]">
      <system-out>proved: Given beta and tau2, the log posterior of theta for a sample variance s2 on df degrees has this slope. The slope falls, so there is one mode.</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/two-way]">
      <system-out>proved: With a factor for the rows and one for the columns, a cross-ratio of the cells' means depends on their residuals alone. So to shrink the residuals to 0 is to shrink the table towards independence.</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="twin[leonard/models/two-way]">
      <system-out>With the sign of one residual changed. Rejected: The statement itself, evaluated from its definitions: at a1 = -777000, a2 = 133/500000000000, b1 = -9410, b2 = -367, u11 = 289/1000, u12 = 6340, u21 = 159/5, u22 = 921/1000000, lambda_cell(a1, b1, u11)*lambda_cell(a2, b2, u22)/(lambda_cell(a1, b2, u12)*lambda_cell(a2, b1, u21)) = exp(u11 - u12 + u21 + u22) is false: lambda_cell(a1, b1, u11)*lambda_cell(a2, b2, u22)/(lambda_cell(a1, b2, u12)*lambda_cell(a2, b1, u21)) is about 7.73270e-2768 and exp(u11 - u12 + u21 + u22) is about 3.23192e-2740</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/multinomial]">
      <system-out>proved: Let N counts in all be Poisson with means r exp(theta), where log r is flat and the exp(theta) sum to L. Integrating r out leaves L^-N, as in the multinomial likelihood. The total mean r L is then gamma with shape N whatever theta is, and has mean N: so a cell's mean share is its Poisson mean over N.</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/ordered]">
      <system-out>proved: Let each residual be N(rho u0, tau2 (1 - rho^2)) given the one before, u0. The variance stays tau2, and correlations multiply along the order, so that they are rho to the power of the distance.</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="twin[leonard/models/ordered]">
      <system-out>With innovations of variance tau2 (1 - rho). Rejected: The statement itself, evaluated from its definitions: at tau2 = 1, u0 = 0, rho = 1/2, rho2 = 1/2, E[E[u^2; u ~ N(rho*u0, tau2*(1 - rho))]; u0 ~ N(0, tau2)] = tau2 is false: E[E[u^2; u ~ N(rho*u0, tau2*(1 - rho))]; u0 ~ N(0, tau2)] is 3/4 and tau2 is 1</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/neighbours]">
      <system-out>proved: Given its neighbours u0 and u2, a residual is N(rho (u0 + u2)/(1 + rho^2), tau2 (1 - rho^2)/(1 + rho^2)). So the precision matrix is tridiagonal.</system-out>
    </testcase>
    <testcase classname="Leonard: the models of his other chapters, in our formulation" name="claim[leonard/models/unequal-variances]">
      <system-out>proved: Let y be N(theta, v), and s2 estimate v on df degrees. Given theta, the likelihood of v is that of one sample variance on df + 1 degrees, which pools s2 with (y - theta)^2: their logs have the same slope.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Beyond the thesis: sharp bounds on the posterior mean" tests="2" failures="0" errors="0">
    <testcase classname="Beyond the thesis: sharp bounds on the posterior mean" name="claim[beyond/posterior-bounds]">
      <system-out>proved: With a = n/2 + alpha, the posterior mean of w lies between rational functions of S.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: sharp bounds on the posterior mean" name="claim[beyond/riccati]">
      <system-out>proved: With a = n/2 + alpha, the posterior mean of w solves a Riccati equation, and falls as S grows. The proof needs no theorem on differentiation under an integral.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Beyond the thesis: the best constant in Lemma 1.1" tests="8" failures="0" errors="0">
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1/ratio]">
      <system-out>proved: The ratio of the posterior density to exp(-m (w - c)^2/4) rises up to c if c &lt;= m/S, and falls from c on if c &gt;= m/S.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1/half-normal]">
      <system-out>proved: Cut off at any z &gt;= 1/sqrt(pi), the half-normal curve exp(-t^2) has a mean of at most 1/sqrt(pi).</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1/normal]">
      <system-out>proved: On each side of c, the integral against the normal curve of the distance from c, less 2/sqrt(pi m).</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1/compared]">
      <system-out>proved: Against the unnormalised posterior those integrals are not positive.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1/sides]">
      <system-out>proved: The posterior mean is at most 2/sqrt(pi m) below any c &lt;= m/S, and at most that far above any c &gt;= m/S.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1]">
      <system-out>proved: Lemma 1.1 holds with 4/pi in place of 4 pi, for every m = n + 2 alpha - 2 &gt; 0.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1/gap]">
      <system-out>proved: At S = m, where the mode is 1, the gap 1 - w_hat comes within 2/m of its bound.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the best constant in Lemma 1.1" name="claim[beyond/lemma-1.1/sharp]">
      <system-out>proved: No constant below 4/pi serves in Lemma 1.1: at S = m, where the mode is 1, the gap 1 - w_hat comes within 2/m of its bound, and so m times its square tends to 4/pi.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Beyond the thesis: Strawderman's condition is necessary" tests="4" failures="0" errors="0">
    <testcase classname="Beyond the thesis: Strawderman's condition is necessary" name="claim[beyond/remark-1.3/floor]">
      <system-out>proved: The rational bounds on w_hat give a lower bound on the risk of the Bayes rule.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: Strawderman's condition is necessary" name="claim[beyond/remark-1.3/many]">
      <system-out>proved: From n = 3 on, and for small w, the mean of S/(c + S)^2 is nearly as large as that of 1/S.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: Strawderman's condition is necessary" name="claim[beyond/remark-1.3/few]">
      <system-out>proved: Another lower bound on that mean, which serves for n = 1 and 2.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: Strawderman's condition is necessary" name="claim[beyond/remark-1.3]">
      <system-out>proved: The condition n &gt;= 4 + 2 alpha of Remark 1.3 is also necessary: for every smaller n, the risk of the Bayes rule is above 1 at all w near 0, and by at least a multiple of w.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Beyond the thesis: the risk of the Bayes rule" tests="8" failures="0" errors="0">
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/bayes-risk]">
      <system-out>proved: For every n, the excess risk of the Bayes rule is linear in the means of w_hat and of f = n/2 + alpha - S w_hat/2, the function (1.44).</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/theorem-1.1/large-n]">
      <system-out>proved: The excess risk of the Bayes rule is at most that of James-Stein's rule, 2w/n, plus a term in w/n^2.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/theorem-1.1]">
      <system-out>proved: Theorem 1.1 with an explicit constant, for every n and w: n times the excess risk of the Bayes rule is below 2 if alpha &lt;= 1, the uniform prior included, and below 2 alpha otherwise.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/theorem-1.1/at-one]">
      <system-out>proved: At w = 1, n times the excess risk of the Bayes rule is below 2, by at most a multiple of n^(-1/2).</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/theorem-1.1/limit]">
      <system-out>proved: At w = 1, n times the excess risk of the Bayes rule tends to 2 from below, for every alpha. So for alpha &lt;= 1 no constant below 2 serves in Theorem 1.1.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/theorem-1.1/floor]">
      <system-out>proved: At w = n/(n + 2 alpha), each t &gt; 0 gives a lower bound on n times the excess risk of the Bayes rule.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/theorem-1.1/large-alpha]">
      <system-out>proved: The constant 2 alpha is the best for large alpha: with n = j^2, alpha = j^3 and w = n/(n + 2 alpha), n times the excess risk, divided by alpha, tends to 2. So Theorem 1.1 is not uniform in alpha.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: the risk of the Bayes rule" name="claim[beyond/theorem-1.1/alpha-4]">
      <system-out>certified: The constant 2 does not serve for alpha = 4.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="Beyond the thesis: where each nested rule dominates the one before" tests="2" failures="0" errors="0">
    <testcase classname="Beyond the thesis: where each nested rule dominates the one before" name="claim[beyond/nested]">
      <system-out>argued: Continue the construction of (1.15) to (1.19), from t^0 = X. Then t^j dominates t^(j-1) in EB risk for every n &gt;= N_j, and for no smaller n, except that t^8 dominates t^7 at n = 31 and 32.</system-out>
    </testcase>
    <testcase classname="Beyond the thesis: where each nested rule dominates the one before" name="twin[beyond/nested]">
      <system-out>t^4 dominates t^3 from n = 15, where its risk becomes finite. Rejected: So N_4 = 17: the left side is 17 and the right side is 15</system-out>
    </testcase>
  </testsuite>
</testsuites>
