"""What is public stays. `--update-goldens` adds new lines to the listing, and never removes one."""

import enum
import importlib
import inspect
import re
from importlib import resources
from pathlib import Path

from irdef import runtime
from irdef.diagnostics import Code
from irdef.resolver import bundled_specs

LISTING = Path(__file__).with_name("public_api.txt")
PACKAGES = [
    "irdef",
    "irdef.dialects",
    "irdef.rewrite",
    "irdef.runtime",
    "irdef.testing",
]
DIALECTS = [f"irdef.dialects.{spec.stem}" for spec in bundled_specs()]


def parameters(function):
    """A line for each, so that adding an optional one removes no line."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return
    required = [each.name for each in found if each.default is each.empty and each.name != "self"]
    yield f"({', '.join(required)})"
    for position, each in enumerate(found):
        if each.default is not each.empty:
            yield (
                f"({each.name}=)"
                if each.kind is each.KEYWORD_ONLY
                else f"({position}: {each.name}=)"
            )


def members(cls):
    if issubclass(cls, enum.Enum):
        yield from (f".{name}" for name in cls.__members__)
        return
    # A public base class is listed under its own name.
    owners = [
        cls,
        *(
            base
            for base in cls.__mro__[1:]
            if base.__module__.startswith("irdef.") and not hasattr(runtime, base.__name__)
        ),
    ]
    if cls.__module__ in DIALECTS:
        inherited = ("_", "Holder", "Singleton")
        owners = [cls, *(base for base in cls.__mro__ if base.__name__.startswith(inherited))]
    for name in sorted({name for owner in owners for name in vars(owner)}):
        member = getattr(cls, name, None)
        if name == "__init__" and inspect.isfunction(member):
            yield from parameters(member)
        elif not name.startswith("_") and not name.isupper():
            is_function = inspect.isfunction(member) or inspect.ismethod(member)
            yield from (f".{name}{each}" for each in (parameters(member) if is_function else [""]))


def python_api():
    for module in map(importlib.import_module, PACKAGES + DIALECTS):
        for name in module.__all__:
            thing = getattr(module, name)
            details = (
                members(thing)
                if inspect.isclass(thing)
                else parameters(thing)
                if inspect.isfunction(thing)
                else []
            )
            yield from (f"{module.__name__}.{name}{each}" for each in list(details) or [""])


def command_line(run_irdef):
    for command in re.findall(r"^    (\w+)", run_irdef("--help").stdout, re.MULTILINE):
        options = run_irdef(command, "--help").stdout.partition("\noptions:")[2]
        flags = re.findall(
            r"(?:^  |, )(--?[A-Za-z][\w=-]*)", options.partition("\nexamples:")[0], re.MULTILINE
        )
        yield from (f"irdef {command} {flag}" for flag in flags)


def language():
    prelude = (
        resources.files("irdef.resolver").joinpath("prelude.irdef").read_text(encoding="utf-8")
    )
    yield from re.findall(r"^(?:constraint|trait) \w+", prelude, re.MULTILINE)
    yield from (f"finding {code.value}" for code in Code)


def test_the_listing_is_whole_and_nothing_in_it_is_gone(run_irdef, update_goldens):
    offered = {*python_api(), *command_line(run_irdef), *language()}
    listed = set(LISTING.read_text(encoding="utf-8").splitlines())
    if update_goldens:
        listed |= offered
        LISTING.write_text("".join(f"{line}\n" for line in sorted(listed)), encoding="utf-8")
    assert sorted(listed - offered) == [], "programs may rely on these"
    assert sorted(offered - listed) == [], "if these are public for good, run --update-goldens"
