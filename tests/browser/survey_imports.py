"""Runs in the app's own Python. It imports all that the site ships, and looks for imports of what it does not."""

import dis
import gc
import importlib
import sys
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FunctionType


def import_everything():
    """Yields each module that is there but cannot be imported, with the one that it lacks."""
    # `pkgutil` would miss packages: a snapshot does not keep the `__init__` of one that it has loaded.
    library = Path(dis.__file__).parent
    for path in sorted(library.rglob("*.py*")):
        parts = path.relative_to(library).with_suffix("").parts
        name = ".".join(part for part in parts if part not in ("site-packages", "__init__"))
        try:
            if "__pycache__" not in parts:
                importlib.import_module(name)
        except ImportError as error:
            yield name, error.name


def imports_in(code, package):
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                module = resolve_name("." * level.argval + step.argval, package)
                yield from (module, *(f"{module}.{name}" for name in names.argval or ()))
    for inner in code.co_consts:
        if type(inner) is CodeType:
            yield from imports_in(inner, package)


def survey(left_out):
    broken = dict(import_everything())
    gc.unfreeze()
    wanted = {
        f"{function.__globals__['__name__']}.{function.__code__.co_qualname}"
        for function in gc.get_objects()
        if type(function) is FunctionType
        and set(left_out).intersection(imports_in(function.__code__, function.__globals__.get("__package__")))
    }
    return {"loaded": list(sys.modules), "broken": broken, "wanted": sorted(wanted)}
