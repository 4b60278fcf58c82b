"""The page of each kind of finding: a heading, a summary, then details and examples."""

import re
from pathlib import Path

from .codes import Code

PAGES = Path(__file__).with_name("pages")
_FENCE_OPTIONS = re.compile(r"^(```\w+) .*", re.MULTILINE)  # they are for the pages' tests


def page_of(code: Code) -> str:
    """In Markdown."""
    return _FENCE_OPTIONS.sub(r"\1", (PAGES / f"{code.value}.md").read_text(encoding="utf-8"))


def summary_of(code: Code) -> str:
    return " ".join(page_of(code).split("\n\n")[1].split())
