"""The `arbormark` command. Each module here is one verb, and holds it as `command`.

A verb's module ends in `_` where its name is Python's. It imports the engine inside its handler,
because `--help` loads them all.
"""

import importlib
import io
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

import click

from arbormark.errors import ArbormarkError
from arbormark.progress import Cancelled
from arbormark_app.cli.common.terminal import say
from arbormark_app.cli.common.window import open_window

_FAILED = 1
_INTERRUPTED = 130


class _Verbs(click.Group):
    """Finds the verbs, and turns what goes wrong in them into one line and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_verb_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        modules = _verb_modules()
        # After a typing error all are loaded, so that click can say which was meant.
        for module in [modules[cmd_name]] if cmd_name in modules else modules.values():
            self.add_command(importlib.import_module(module).command)
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt, Cancelled, click.Abort:
            say("Interrupted.")
            sys.exit(_INTERRUPTED)
        except BrokenPipeError:
            raise  # `| head` has seen enough, and click leaves quietly
        except ArbormarkError as error:
            problem = str(error)
        except OSError as error:
            problem = f"{error.filename or 'arbormark'}: {error.strerror or error}."
        except MemoryError:
            problem = "There is not enough memory for this."
        say(problem)
        sys.exit(_FAILED)


def _verb_modules() -> dict[str, str]:
    names = (module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg)
    return {name.rstrip("_"): f"{__name__}.{name}" for name in names}


@click.group(
    cls=_Verbs, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="arbormark", message="Arbormark %(version)s")
@click.pass_context
def arbormark(context: click.Context) -> None:
    """Sorts your bookmarks or files the way you would.

    Without a command, this opens the window on your library. A SOURCE is a bookmarks file, a browser
    profile, a folder of files or an Arbormark library.
    """
    if context.invoked_subcommand is None:
        open_window(None, None)


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # started without a console
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    arbormark(prog_name="arbormark")
