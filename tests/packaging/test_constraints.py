import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]


def test_every_dependency_is_bounded_and_pinned_within_its_bounds():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    optional = project["optional-dependencies"] | settings["dependency-groups"]
    lines = (ROOT / "packaging/constraints.txt").read_text("utf-8").splitlines()
    pins = {canonicalize_name(name): pin for name, _, pin in (line.partition("==") for line in lines) if pin}
    for group in (project["dependencies"], *optional.values()):
        for requirement in map(Requirement, group):
            assert any(bound.operator == "<" for bound in requirement.specifier), requirement
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
