"""Mutation testing of the kernel: ``python -m tests.kernel.mutants [MODULE[:LINE,LINE] ...]``.

Each mutant runs in a fork, against the side conditions that reach its line and then some random facts, or
against its law's instances. It stops at the first failure. Survivors are printed for a reader to judge.
"""

import __future__

import ast
import gc
import os
import resource
import sys
from collections import Counter, defaultdict
from copy import deepcopy
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path
from types import CodeType, FunctionType

from tests.kernel import instances, test_laws, test_random_facts, test_side_conditions
from verify.kernel import facts, laws, terms

RANDOM_TESTS = {
    "terms": ("rules", "definitions"),
    "facts": ("rules", "definitions"),
    "calculus": ("derivatives", "limits"),
    **dict.fromkeys(["arithmetic", "atoms", "ratios", "solver"], ("arithmetic",)),
}
_PAIRS = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot), (ast.In, ast.NotIn)]
_PAIRS += [(ast.Add, ast.Sub), (ast.Mult, ast.Div), ("<", "<="), ("true", "false"), ("any", "all")]
_SWAPS = dict(_PAIRS) | {second: first for first, second in _PAIRS} | {"=": "<="}


def changes(node):
    """What may stand in the place of a node."""
    match node:
        case ast.Compare(left, [op], right) if type(op) in _SWAPS:
            yield ast.Compare(left, [_SWAPS[type(op)]()], right)
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            yield from (left, right)
        case ast.BinOp(left, op, right) if type(op) in _SWAPS:
            yield ast.BinOp(left, _SWAPS[type(op)](), right)
        case ast.BinOp(_, ast.RShift(), right) | ast.UnaryOp(_, right):
            yield right
        case ast.BoolOp(op, parts):
            for i in range(len(parts)):
                rest = parts[:i] + parts[i + 1 :]
                yield ast.BoolOp(op, rest) if len(rest) > 1 else rest[0]
        case ast.IfExp(_, first, second):
            yield from (first, second)
        case ast.If(_, body, others):
            yield ast.If(ast.Constant(False), body, others)
        case ast.List(parts, ast.Load()) if len(parts) > 1:
            yield from (ast.List(parts[:i] + parts[i + 1 :], ast.Load()) for i in range(len(parts)))
        case ast.Call(ast.Name("each") as name, parts):
            yield from (ast.Call(name, parts[:i] + parts[i + 1 :], []) for i in range(len(parts)))
        case ast.Constant(int(value)):
            yield ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.Constant(str(value)) if value in _SWAPS:
            yield ast.Constant(_SWAPS[value])
        case ast.Name(name) if name in _SWAPS:
            yield ast.Name(_SWAPS[name], ast.Load())


def mutants(node):
    """Change the tree in place, one way at a time. Yields the old node and the new."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list", "exc", "pattern"):
            continue
        for i, child in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(child, ast.AST):
                put = (
                    partial(value.__setitem__, i)
                    if isinstance(value, list)
                    else partial(setattr, node, field)
                )
                for new in changes(child):
                    put(ast.fix_missing_locations(ast.copy_location(deepcopy(new), child)))
                    yield child, new
                put(child)
                yield from mutants(child)


def cases(module, prefixes=("",)):
    for name, test in vars(module).items():
        if name.startswith(tuple(f"test_{prefix}" for prefix in prefixes)):
            marks = [mark.args for mark in getattr(test, "pytestmark", [])]
            options = [
                [
                    {names: row} if isinstance(names, str) else dict(zip(names, row, strict=True))
                    for row in rows
                ]
                for names, rows in marks
            ]
            for chosen in product(*options):
                given = {key: value for part in chosen for key, value in part.items()}
                if not given.get("seed"):
                    yield partial(test, **given)


def reaching():
    """The tests of side conditions that run each line."""
    found = defaultdict(dict)

    def trace(frame, event, argument):
        if "kernel" in frame.f_globals["__name__"]:
            found[frame.f_code.co_filename, frame.f_lineno][test] = None
            return trace
        return None

    for test in cases(test_side_conditions):
        sys.settrace(trace)
        test()
        sys.settrace(None)
    return found


def survives(work):
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_CPU, (4, 4))
        try:
            work()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def _codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _run_function(tree, path, live, tests):
    for code in _codes(compile(tree, path, "exec", __future__.annotations.compiler_flag)):
        for function in live[path, code.co_qualname] if "<" not in code.co_name else ():
            function.__code__ = code
    for cached in (terms.opened, terms.number, facts.unfolded):
        cached.cache_clear()
    if path.endswith(("solver.py", "ratios.py")):
        for value in vars(import_module(f"verify.kernel.{Path(path).stem}")).values():
            getattr(value, "cache_clear", lambda: None)()
    for test in tests:
        test()


def _run_laws(tree):
    exec(compile(tree, laws.__file__, "exec"), made := {})
    sized = {f"{name}, {size}": law(size) for name, law in made["SIZED"].items() for size in range(5)}
    for name, law in (made["LAWS"] | sized).items():
        if law is not instances.SCHEMAS[name]:
            instances.SCHEMAS[name] = law
            test_laws.test_the_law_holds_where_a_slightly_different_one_would_not(name)
            test_laws.test_the_conclusion_fails_without_a_hypothesis(name)
            test_laws.test_the_conclusion_holds_where_the_hypotheses_do(name)


def main(wanted):
    live, reached = defaultdict(list), reaching() if wanted != ["laws"] else {}
    for function in gc.get_objects():
        if type(function) is FunctionType:
            live[function.__code__.co_filename, function.__code__.co_qualname].append(function)
    for name, _, lines in (each.partition(":") for each in wanted):
        path, tally = import_module(f"verify.kernel.{name}").__file__, Counter()
        tree, later = ast.parse(Path(path).read_text(encoding="utf-8")), []
        for test in cases(test_random_facts, RANDOM_TESTS.get(name, ())):
            test()  # so that Z3's answers are remembered
            later.append(test)
        gc.freeze()
        for part in tree.body:
            for old, new in mutants(part) if name == "laws" or hasattr(part, "decorator_list") else ():
                if lines and str(old.lineno) not in lines.split(","):
                    continue
                near = [*reached.get((path, old.lineno), ()), *later]
                alone = ast.Module([part], []) if name != "laws" else tree
                work = (
                    partial(_run_laws, tree)
                    if name == "laws"
                    else partial(_run_function, alone, path, live, near)
                )
                tally[lives := survives(work)] += 1
                if lives:
                    before, after = (ast.unparse(node).split("\n")[0][:110] for node in (old, new))
                    print(f"{name}:{old.lineno}: {before}  ->  {after}", flush=True)
        print(f"{name}: {tally[False]} of {tally.total()} killed", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [*RANDOM_TESTS, "laws"])
