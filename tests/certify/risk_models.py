"""The two risks of normal means, in which most tests of verdicts are run."""

from verify.models.catalogue import risk_model

EB, COMPOUND = risk_model("eb"), risk_model("compound")
