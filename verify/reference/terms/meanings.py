"""What the kernel's propositions mean, in plainer ones. It is written apart from the kernel, to test that."""

from functools import lru_cache

from verify.kernel import notation as say
from verify.kernel.terms import Term, applied, make


class Unevaluable(Exception):
    """No value can be had here. The message says why."""


@lru_cache(maxsize=4096)
def admissible(measure: Term) -> Term:
    """What the parameters of a named law must satisfy."""
    a, b, *_ = (*measure.args, measure, measure)
    match measure.op:
        case "normal":
            return b >= 0
        case "gamma law" | "beta law":
            return (a > 0) & (b > 0)
        case "poisson":
            return a > 0
        case "binomial" | "sums":
            return say.each(say.integer(a), a >= 0, *([b >= 0, b <= 1] if measure.op == "binomial" else []))
    return say.each()


@lru_cache(maxsize=4096)
def meaning(term: Term) -> Term:
    """A proposition in plainer terms."""
    first, second, *rest = term.args
    a, b, *_ = (*second.args, first, first)
    if term.op in ("implies", "iff"):
        return say.either(~first, second) if term.op == "implies" else (first >> second) & (second >> first)
    if term.op == "strict":
        return say.defined(first) & second
    needs = say.each(say.defined(first), say.defined(second))
    match term.op, second.op:
        case "before", _ if {first.op, second.op} <= {"end", "top", "bottom"}:
            if first.op == second.op == "end":
                return first.args[0] < a
            return needs & (say.either() if first.op == "top" or second.op == "bottom" else say.each())
        case "inside", "lebesgue":
            return say.before(a, say.end(first)) & say.before(say.end(first), b)
        case "inside", "counting":
            at = say.end(first)
            return say.each(needs, say.integer(first), ~say.before(at, a), ~say.before(b, at))
        case "inside", "normal" | "mixture" | "sums":
            return needs
        case "inside", "gamma law" | "beta law":
            return say.each(needs, first > 0, *([first < 1] if second.op == "beta law" else []))
        case "inside", "poisson" | "binomial":
            return say.each(needs, say.integer(first), first >= 0, *[first <= a] * (second.op == "binomial"))
        case "inside", "weighted":
            return say.each(needs, say.inside(first, a), applied(b, first) > 0)
        case "near", "along integers":
            return say.integer(first) & (first > rest[0])
        case "near", "from right" | "from left" if a.op == "end":
            gap = first - a.args[0] if second.op == "from right" else a.args[0] - first
            return (gap > 0) & (gap < rest[0])
        case "near", "from right" | "from left" if a.op in ("top", "bottom"):
            return make("<", rest[0], first if a.op == "top" else -first)
    raise Unevaluable(f"{term.op!r} is asked of a {second.op}")


@lru_cache(maxsize=4096)
def soundness(term: Term) -> Term:
    """When a measure, an end or an approach is defined."""
    return say.each(*(say.defined(arg) for arg in term.args if ">" not in arg.sort), admissible(term))
