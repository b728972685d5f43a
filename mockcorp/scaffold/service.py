"""Writes a service, with its factory, seed, invariant and test, into an extension."""

import keyword
import re
import tomllib
from itertools import count, product
from pathlib import Path
from string import Template, ascii_uppercase

from mockcorp import registry
from mockcorp.errors import MockcorpError
from mockcorp.extensions import GROUP

MAX_NAME = 20
_TEMPLATES = Path(__file__).with_name("templates")
_PARTS = ("", "services", "fixtures", "seeds", "seeds/checks")


def extension_in(project: Path) -> Path | None:
    """The package's folder, if the project's `pyproject.toml` declares an extension."""
    file = project / "pyproject.toml"
    if not file.is_file():
        return None
    try:
        declared = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise MockcorpError(f"{file}: {error}") from None
    names = declared.get("project", {}).get("entry-points", {}).get(GROUP, {}).values()
    folders = (root / str(name) for name in names for root in (project, project / "src"))
    return next((folder for folder in folders if folder.is_dir()), None)


def write_service(name: str, project: Path) -> list[Path]:
    """Start an extension in a new or empty folder, or add to the one there. Nothing is replaced."""
    _check_name(name)
    package = extension_in(project)
    files: dict[Path, str] = {}
    if package is None:
        if project.exists() and (not project.is_dir() or any(project.iterdir())):
            raise MockcorpError(f"{project} is neither empty nor an extension; give another --out")
        _refuse_nesting(project.resolve())
        package = project / f"mockcorp_{name}"
        files[project / "pyproject.toml"] = "pyproject"
    service = package / "services" / name
    files |= {
        service / "__init__.py": "service",
        service / "models.py": "models",
        service / "api.py": "api",
        package / "fixtures" / f"{name}.py": "fixtures",
        package / "seeds" / f"{name}.py": "seed",
        package / "seeds" / "checks" / f"{name}.py": "checks",
        project / "tests" / f"test_{name}.py": "test",
    }
    if taken := next((path for path in files if path.exists()), None):
        raise MockcorpError(f"{taken} exists already")
    values = {"name": name, "package": package.name, "prefix": _free_prefix(name, package)}
    for path, template in files.items():
        text = Template((_TEMPLATES / f"{template}.tmpl").read_text(encoding="utf-8"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.substitute(values), encoding="utf-8")
    for part in _PARTS:
        (package / part / "__init__.py").touch()
    return list(files)


def _refuse_nesting(project: Path) -> None:
    for above in project.parents:
        # Only a package's own parents are read: any other pyproject.toml is not our business.
        if (above / "__init__.py").is_file():
            for root in (above.parent, above.parent.parent):
                if extension_in(root) == above:
                    raise MockcorpError(
                        f"this is inside the extension {above.name}; add to it with --out {root}"
                    )


def _check_name(name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9]*", name) or name in registry.RESERVED:
        raise MockcorpError(f"{name!r} will not do: {registry.naming_rule()}")
    if keyword.iskeyword(name) or name in ("checks", "company", "worlds"):
        raise MockcorpError(f"{name!r} will not do: Python or an extension's seeds use that name")
    if len(name) > MAX_NAME:
        raise MockcorpError(f"{name!r} would make tool names too long; use {MAX_NAME} letters")
    if name in registry.services():
        raise MockcorpError(f"there is already a service named {name}")


def _free_prefix(name: str, package: Path) -> str:
    taken = {model.prefix for model in registry.models().values()}
    for models in package.glob("services/*/models.py"):
        taken.update(re.findall(r'prefix="(\w+)"', models.read_text(encoding="utf-8")))
    stem = re.sub("[^A-Z]", "", name.upper())[:3]
    tails = ("".join(tail) for size in count() for tail in product(ascii_uppercase, repeat=size))
    return next(stem + tail for tail in tails if stem + tail not in taken)
