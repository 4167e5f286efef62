"""Where the kernel's gamma function, which needs a positive argument, would change what a statement says.

A reader knows that gamma(-1/2) < 0 and that 2 choose 3 is 0. To the kernel these are undefined, so that a
comparison of them is false. That makes a conclusion harder to prove, which is safe. But it makes a
hypothesis or the condition of a branch fail where the reader takes it to hold.
"""

from collections.abc import Iterator
from functools import lru_cache

from verify.kernel import arithmetic
from verify.kernel import notation as say
from verify.kernel.terms import REAL, Term, applied, called, fresh, opened

Known = tuple[Term, ...]


def beyond_gamma(statement: Term) -> Term | None:
    """An argument of gamma that may not be positive, at a place where its being undefined helps a proof."""
    for argument, known in _exposed(statement, False, ()):
        if not arithmetic.follows(say.defined(argument) >> (argument > 0), known):
            return argument
    return None


def _exposed(term: Term, helps: bool, known: Known) -> Iterator[tuple[Term, Known]]:
    """Each such argument, with what is known there. ``helps``: ``term`` is not simply asserted."""
    if not _holds_gamma(term):
        return
    op, args = term.op, term.args
    if op == "gamma" and helps:
        yield args[0], known
    if op == "call":
        *parameters, body = args[0].args
        yield from _exposed(called(body, dict(zip(parameters, args[1:], strict=True))), helps, known)
    elif op in ("lambda", "forall"):
        yield from _exposed(opened(term, fresh(args[0].sort, term, *known)), helps, known)
    elif op in ("integral", "weighted", "mixture"):
        x = fresh(REAL, term, *known)
        yield from _exposed(args[0], helps, known)
        yield from _exposed(applied(args[1], x), helps, (*known, say.inside(x, args[0])))
    elif op in ("if", "implies"):
        yield from _exposed(args[0], True, known)
        for branch, case in zip(args[1:], (args[0], ~args[0]), strict=False):
            yield from _exposed(branch, helps, (*known, case))
    elif op == "and":  # which is false anyway where a part that is free of gamma is
        for arg in args:
            yield from _exposed(arg, helps, (*known, *(part for part in args if not _holds_gamma(part))))
    else:
        for arg in args:
            yield from _exposed(arg, helps or op in ("not", "iff", "same"), known)


@lru_cache(maxsize=20_000)
def _holds_gamma(term: Term) -> bool:
    return term.op == "gamma" or any(map(_holds_gamma, term.args))
