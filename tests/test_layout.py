"""Imports point down the list of layers, never up."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = "cli report claims guard ledger certify tactics models estimators tables reference interval"
LAYERS = [*(f"verify.{name}" for name in PACKAGES.split()), "symbolic", "verify.kernel"]


def imports(layer):
    for path in sorted(ROOT.joinpath(*layer.split(".")).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path.name} has a relative import"
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def within(module, packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = [*LAYERS[LAYERS.index(layer) :], *([] if layer in LAYERS[-2:] else ["verify.workers"])]
    ours = [(file, module) for file, module in imports(layer) if within(module, ["verify", "symbolic"])]
    if layer == "verify.cli":  # which stands above the public names too
        ours = [(file, module) for file, module in ours if module != "verify"]
    assert ours
    assert [(file, module) for file, module in ours if not within(module, allowed)] == []


def test_symbolic_needs_only_sympy_and_arb():
    allowed = {"symbolic", "sympy", "flint", *sys.stdlib_module_names} - {"os", "io", "pathlib", "subprocess"}
    assert [(file, module) for file, module in imports("symbolic") if not within(module, allowed)] == []


def test_the_kernel_needs_only_flint_and_z3():
    allowed = {"verify.kernel", "flint", "z3", *sys.stdlib_module_names}
    assert [(file, module) for file, module in imports("verify.kernel") if not within(module, allowed)] == []


def test_references_share_no_code_with_what_they_check():
    checked = ["verify.models", "verify.certify", "verify.tactics", "verify.estimators"]
    assert [(file, module) for file, module in imports("verify.reference") if within(module, checked)] == []


def test_every_package_has_a_layer():
    assert {path.parent.name for path in ROOT.glob("verify/*/__init__.py")} == {*PACKAGES.split(), "kernel"}


def test_help_imports_no_mathematics():
    script = "import sys, verify.cli\ntry: verify.cli.main(['-h'])\nfinally: print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "verify.cli.certify" in loaded
    assert not {"sympy", "numpy", "mpmath", "flint", "matplotlib"} & set(loaded)
