"""`irdef lsp`: serve an editor."""

from __future__ import annotations

import argparse
import gc
import importlib.util
from pathlib import Path

from irdef._extras import how_to_install

from .config import find_config
from .console import UsageError

_YOUNG_OBJECTS = 20_000  # between collections; unlike a command, a server drops what it makes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="talk on stdin and stdout, as it always does"
    )


def run(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("pygls") is None:
        raise UsageError(f"the language server needs pygls: {how_to_install('lsp')}")
    from irdef.lint import select
    from irdef.lsp import Project, Settings, serve

    from .specs import specs_under

    given = tuple(folder.resolve() for folder in args.include if folder not in args.config.include)

    def settings_in(folder: Path) -> Settings:
        try:
            config = find_config(folder)
            rules = select(config.enable, config.disable)
        except (UsageError, ValueError, OSError) as error:
            return Settings(given, problem=str(error))
        return Settings((*given, *map(Path.resolve, config.include)), config.specs, rules)

    gc.set_threshold(_YOUNG_OBJECTS)
    return serve(Project(settings_in, specs_under))
