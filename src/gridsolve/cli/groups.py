"""Command groups that import a command only when it is run."""

from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    """`homes` gives each command's place as "module:attribute" under `gridsolve.cli`."""

    def __init__(self, *args: Any, homes: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.homes = homes

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.homes)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.homes:
            return None
        module, attribute = self.homes[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"gridsolve.cli.{module}"), attribute)
        return command


def examples(*commands: str) -> str:
    """The epilog of a command's help."""
    return "\b\nExamples:\n" + "\n".join(f"  gridsolve {command}" for command in commands)
