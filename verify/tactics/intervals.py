"""Integrals over intervals that are not standard: cut at kinks, then by the fundamental theorem."""

from sympy import Add, E, Expr, Integer, erf, exp, log, pi, sqrt

from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import Term, make, subterms, variables
from verify.tactics import standard
from verify.tactics.likeness import atoms
from verify.tactics.monomials import Expander, Monomial, exponent_of
from verify.tactics.scope import Scope

_KINKS = ("if", "min", "max", "abs")


def evaluate(scope: Scope, integral: Term, x: Term, body: Term) -> list[Fact]:
    measure = integral.args[0]
    if any(x in variables(atom) for atom in atoms(body)):
        return []
    kinks = [part for part in subterms(body) if part.op in _KINKS and x in variables(part)]
    if measure.op == "counting":
        return _term_by_term(scope, integral)
    if measure.op == "binomial" and measure.args[0].op == "number":
        return [standard.density_law(scope, integral)]
    if measure.op in ("normal", "gamma law", "beta law") and kinks:
        return [standard.density_law(scope, integral)]
    if measure.op != "lebesgue":
        return []
    return _cut(scope, integral, x, body, kinks) if kinks else _by_antiderivative(scope, integral, x, body)


def _term_by_term(scope: Scope, integral: Term) -> list[Fact]:
    """A short sum."""
    low, high = integral.args[0].args
    if not low.op == high.op == "end":
        return []
    view = Expander(scope.new_variable(integral)).algebra
    length = view.expression(high.args[0] - low.args[0])
    if not length.is_Integer or length > 12:
        return []
    if length < 0:
        return [scope.law("empty sum", a=low.args[0], b=high.args[0], f=integral.args[1])]
    return [scope.law("last term", low=low, b=high.args[0], f=integral.args[1])]


def _tests(kink: Term) -> list[Term]:
    """The differences at whose zeros it may change its formula."""
    if kink.op == "if":
        return [part.args[0] - part.args[1] for part in subterms(kink.args[0]) if part.op in ("<", "<=")]
    return [kink.args[0] if kink.op == "abs" else kink.args[0] - kink.args[1]]


def _cut(scope: Scope, integral: Term, x: Term, body: Term, kinks: list[Term]) -> list[Fact]:
    """Choose the branches that hold throughout the interval, or else cut it where one changes."""
    measure, function = integral.args
    inner = scope.assuming(say.inside(x, measure))

    def chosen(term: Term) -> Term:
        if x not in variables(term) or not term.args or term.op in ("lambda", "forall"):
            return term
        args = [chosen(arg) for arg in term.args]
        if term.op in _KINKS:
            a, b = (args[0], -args[0]) if term.op == "abs" else args[-2:]
            tests = (
                (args[0], ~args[0])
                if term.op == "if"
                else (a <= b, b <= a)
                if term.op == "min"
                else (a >= b, b >= a)
            )
            for test, branch in zip(tests, (a, b), strict=True):
                if inner.by_arithmetic(test):
                    return branch
        return make(term.op, *args)

    if (smooth := chosen(body)) is not body:
        return [scope.law("integrands agree", M=measure, f=function, g=say.function(x, smooth))]
    view = Expander(x)
    low, high = measure.args
    for test in (test for kink in kinks for test in _tests(kink)):
        top = view.algebra.expression(test).as_numer_denom()[0]
        slope = top.diff(view.x)
        if (
            slope != 0
            and not slope.has(view.x)
            and not top.has(*set(view.algebra.depending_on(x)) - {view.x})
        ):
            middle = say.end(view.algebra.term(-top.xreplace({view.x: 0}) / slope))
            if scope.by_arithmetic(say.before(low, middle) & say.before(middle, high)):
                return [scope.law("adjacent intervals", f=function, low=low, middle=middle, high=high)]
    return []


def _by_antiderivative(scope: Scope, integral: Term, x: Term, body: Term) -> list[Fact]:
    measure, function = integral.args
    low, high = measure.args
    view = Expander(x)
    expansion = view.of(body)
    primitives = [_antiderivative(monomial, view.x) for monomial in expansion]
    if None in primitives:
        return []
    if scope.by_arithmetic(~say.before(low, high)):
        return [scope.law("empty interval", f=function, low=low, high=high)]
    primitive = view.algebra.term(
        Add(*(c * each for c, each in zip(expansion.values(), primitives, strict=True)))
    )
    finite = _finiteness(scope, integral, view, list(expansion))
    return [
        scope.knowing(*finite).law(
            "fundamental theorem", f=function, g=say.function(x, primitive), low=low, high=high
        )
    ]


def _finiteness(scope: Scope, integral: Term, view: Expander, monomials: list[Monomial]) -> list[Fact]:
    """That the integral is finite, as part of a standard one or because its integrand is smooth."""
    (low, high), function = integral.args[0].args, integral.args[1]
    for wider in (standard.LINE, standard.HALF_LINE):
        start, stop = wider.args
        if all(standard.kind(wider, m, view) for m in monomials) and scope.by_arithmetic(
            ~say.before(low, start)
        ):
            whole = scope.attempt(say.defined(make("integral", wider, function)))
            cuts = [(start, low, stop)] * (low is not start) + [(low, high, stop)] * (high is not stop)
            parts = [scope.law("adjacent intervals", f=function, low=a, middle=b, high=c) for a, b, c in cuts]
            if whole and (found := scope.by_arithmetic(say.defined(integral), [whole, *parts])):
                return [found]
    if low.op == high.op == "end":
        a, b, x = low.args[0], high.args[0], view.variable
        smooth = say.forall(x, ((a <= x) & (x <= b)) >> say.defined(make("derivative", function, x)))
        if found := scope.attempt(smooth):
            return [scope.knowing(found).law("continuous is integrable", f=function, a=a, b=b)]
    return []


def _antiderivative(monomial: Monomial, x: Expr) -> Expr | None:
    """For a power of something linear, or a whole power of x times exp of a quadratic."""
    powers, exponent = dict(monomial), exponent_of(monomial, x)
    if E not in powers:
        (base, power), *others = powers.items() or [(x, Integer(0))]
        if others or power.has(x) or base.diff(x).has(x) or base.diff(x) == 0:
            return None
        return (log(base) if power == -1 else base ** (power + 1) / (power + 1)) / base.diff(x)
    degree = powers.get(x, Integer(0))
    if exponent is None or set(powers) - {E, x} or not degree.is_Integer or degree < 0:
        return None
    a, b = exponent
    weight = exp(a * x**2 + b * x)
    if a == 0:
        found = [weight / b]
        for k in range(1, degree + 1):
            found.append((x**k * weight - k * found[-1]) / b)
        return found[-1]
    # By parts: the derivative of x^k weight is (k x^(k-1) + b x^k + 2 a x^(k+1)) weight.
    found = [Integer(0), sqrt(pi / -a) / 2 * exp(-(b**2) / (4 * a)) * erf(sqrt(-a) * (x + b / (2 * a)))]
    for k in range(degree):
        found.append((x**k * weight - k * found[-2] - b * found[-1]) / (2 * a))
    return found[-1]
