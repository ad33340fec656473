"""pyproject.toml declares what the source imports."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.paths import ROOT


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_is_imported_directly_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {canonicalize_name(Requirement(line).name) for line in project["dependencies"]}
    provided = {
        package
        for package, distributions in packages_distributions().items()
        if declared.intersection(map(canonicalize_name, distributions))
    }
    sources = [path for folder in ("core", "api", "web", "plugins") for path in (ROOT / folder).rglob("*.py")]
    imported = {package for path in sources for package in imported_packages(path)}
    libraries = {package for package in imported - sys.stdlib_module_names if not package.startswith("gridwright")}
    assert libraries - provided == {"distributed"}  # It comes with the extra `cluster`, as dask[distributed].
