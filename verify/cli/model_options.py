"""The options that choose a model, for every command about a rule.

Their names are the keywords of ``verify.models.catalogue.risk_model`` and of ``Question``.
"""

from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable)

risk_option = click.option(
    "--risk",
    type=click.Choice(["compound", "eb"], case_sensitive=False),
    default="compound",
    show_default=True,
    help="Over every theta, or in empirical Bayes risk over every w in (0, 1].",
)
_OPTIONS = (
    click.option(
        "--model",
        type=click.Choice(["normal", "poisson"], case_sensitive=False),
        default="normal",
        show_default=True,
        help="The law of the observations. With poisson, S is the total count.",
    ),
    click.option(
        "--subspace", type=int, default=0, metavar="K", help="Shrink towards a subspace of this dimension."
    ),
    click.option("--df", type=int, metavar="M", help="The variance is unknown; V estimates it on M degrees."),
    click.option("--within", metavar="T", help="Consider only |theta|^2 <= T."),
)


def model_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
