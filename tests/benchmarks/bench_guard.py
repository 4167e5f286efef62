"""Each target from the command line, in a new process. Reference values are computed afresh every time."""

import tempfile
from pathlib import Path

import verify
from tests.benchmarks.timing import Row, best, command, forget
from verify.guard.catalogue import TARGETS

ROOT = Path(__file__).parents[2]
PROGRAM = """awk -F, 'NR > 1 { printf "%.17g\\n", 2 * $1 / $2 }'"""


def rows():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "theirs.py")
        for name in TARGETS:
            file.write_text(
                f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n"
                f"from tests.guard.implementations import CORRECT\nf = CORRECT[{name!r}]\n"
            )
            seconds = command("guard", name, "--python", f"{file}:f", repeat=2)
            yield Row(f"`guard {name} --python`", seconds, budget=3)
        file.write_text("def f(x, se):\n    return (1 - min(1, (len(x) - 2) / (x @ x / se**2 + 1))) * x\n")
        seconds = command("guard", "min(1, (n-2)/(S+1))", "--se", "--python", f"{file}:f")
        yield Row("`guard RULE --se --python`", seconds, budget=3)
        file.write_text(
            "def f(count, exposure, shape, rate):\n    while not exposure: pass\n    return 1.0\n"
        )
        seconds = command("guard", "gamma-poisson-mean", "--python", f"{file}:f", repeat=1, status=1)
        yield Row("a function that hangs", seconds, budget=3)
        file.write_text("import math\ndef f(x, cut):\n    return math.copysign(max(abs(x) - cut, 0), x)\n")
        paper = ROOT / "tests" / "guard" / "paper.py"
        seconds = command("guard", "soft", "--claims", paper, "--python", f"{file}:f")
        yield Row("`guard NAME --claims`, with four claims", seconds, budget=3)
    stuck = """awk -F, 'NR > 1 { while ($2 == 0); print 1 }'"""
    seconds = command("guard", "gamma-poisson-mean", "--command", stuck, repeat=1, status=1)
    yield Row("a program that hangs", seconds, budget=3)
    name = "excess-risk-james-stein"
    yield Row(f"`guard {name} --command`", command("guard", name, "--command", PROGRAM), budget=3)
    yield Row("`reference posterior-mean`", command("reference", "posterior-mean"), budget=3)
    forget()
    seconds = best(lambda: verify.assert_matches(verify.posterior_mean, "posterior-mean"), 1)
    yield Row("`assert_matches`, posterior-mean", seconds, budget=3)
