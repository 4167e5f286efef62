"""The ``ebverify`` command. Each subcommand is the ``command`` of the module of its name.

Those modules import the mathematics inside their functions, so that ``--help`` stays quick.
"""

import atexit
import gc
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

from symbolic.errors import InputError
from verify.cli.terminal import Exit

COMMANDS = (
    "run",
    "show",
    "diff",
    "replay",
    "risk",
    "certify",
    "solve",
    "guard",
    "reference",
    "shrink",
    "sample",
)


@contextmanager
def _closed_pipe() -> Iterator[None]:
    """End quietly if the reader has gone, as `head` does. Click would exit with 1, which says "false"."""
    try:
        yield
    except BrokenPipeError:
        for descriptor in (1, 2):  # or Python's last flush would fail too
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        sys.exit(int(Exit.CLOSED_PIPE))


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _closed_pipe():  # --help prints from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _closed_pipe():
            status = super().invoke(ctx)
            print(end="", flush=True)
            return status

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"verify.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ebverify")
def ebverify() -> None:
    """Verify empirical Bayes shrinkage: published results, your rules and your code.

    With no command, does `run`. Exit status: 0 all holds; 1 something is false, has regressed or
    does not match; 2 bad input; 3 undecided.
    """


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and exit with the status that it returns."""
    atexit.register(gc.freeze)  # or Python's last act is a slow search of SymPy's objects for garbage
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["run", *arguments]
    with _closed_pipe():
        status = _status(arguments)
    sys.exit(int(status))


def _status(arguments: list[str]) -> int:
    try:
        return ebverify.main(arguments, prog_name="ebverify", standalone_mode=False) or 0
    except click.ClickException as error:
        return _complain(error.format_message(), Exit.BAD_INPUT)
    except (InputError, OSError) as error:
        return _complain(str(error), Exit.BAD_INPUT)
    except click.Abort:
        return _complain("interrupted", Exit.INTERRUPTED)
    except Exception:  # Python's own status for a crash is 1 as well
        traceback.print_exc()
        return _complain("undecided: an error stopped the work", Exit.UNDECIDED)


def _complain(message: str, status: Exit) -> Exit:
    click.echo("ebverify: " + " ".join(line.strip() for line in message.splitlines()), err=True)
    return status
