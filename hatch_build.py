"""Generates the bundled dialects whenever a wheel is built, an editable one included."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GenerateDialects(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "src")))
        from irdef._bundling import generate_dialects

        generate_dialects()
