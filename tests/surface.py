"""The public surface, a line for each promise. `python -m tests.surface` prints it."""

import dataclasses
import inspect
from functools import cached_property
from importlib import import_module

import click

from gridsolve.cli.main import gridsolve

PACKAGES = ["gridsolve", *(f"gridsolve.{name}" for name in ("mines", "maze", "lines", "remote"))]


def commands(group=gridsolve, prefix=""):
    found = {}
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        is_group = isinstance(command, click.Group)
        found |= commands(command, f"{prefix}{name} ") if is_group else {prefix + name: command}
    return found


def public_objects():
    objects = {
        f"{package}.{name}": getattr(import_module(package), name)
        for package in PACKAGES
        for name in import_module(package).__all__
    }
    return {name: value for name, value in objects.items() if not inspect.ismodule(value)}


def members(cls):
    """The public methods and properties that gridsolve gives a class."""
    ours = [base for base in cls.__mro__[::-1] if base.__module__.startswith("gridsolve")]
    kinds = (property, cached_property, classmethod, staticmethod)
    return {
        name: member
        for base in ours
        for name, member in vars(base).items()
        if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, kinds))
    }


def promises():
    for name, command in commands().items():
        options = [item for item in command.params if isinstance(item, click.Option)]
        flags = sorted(flag for item in options for flag in item.opts + item.secondary_opts)
        yield f"gridsolve {name}: {' '.join(flags)}".strip()
    for name, value in public_objects().items():
        is_result = hasattr(value, "to_dict")
        yield name if is_result else f"{name}{_parameters(value)}"
        if dataclasses.is_dataclass(value):
            fields = [item.name for item in dataclasses.fields(value) if item.name[0] != "_"]
            yield f"{name}: {' '.join(sorted(fields))}"
        for attribute, member in sorted(members(value).items()) if inspect.isclass(value) else ():
            is_value = isinstance(member, property | cached_property)
            yield f"{name}.{attribute}{'' if is_value else _parameters(getattr(value, attribute))}"


def _parameters(function):
    signature = inspect.signature(function)
    bare = [item.replace(annotation=item.empty) for item in signature.parameters.values()]
    return str(inspect.Signature(bare))


if __name__ == "__main__":
    print("\n".join(promises()))
