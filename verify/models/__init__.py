"""The statistical models in which a rule has a risk."""
